"""Translates sentences with one model, splitting and retrying so that each comes out whole."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from signloom.shared.contracts.text import GenderOutcome, Untranslated
from signloom.text2text.characters import ShieldedText, repair, shield
from signloom.text2text.models.engine import Engine, Output
from signloom.text2text.models.pieces import Pieces, text_of
from signloom.text2text.models.table import Leg
from signloom.text2text.sentences import halves

# Between our languages, a translation this much shorter than a source of some length has lost a clause.
_SHORTEST_SHARE = 0.45
_SOME_LENGTH = 40


@dataclass(frozen=True)
class Segment:
    """What a model reads at once: a sentence, or part of a long one."""

    source: str
    shielded: ShieldedText
    prompt: list[str]
    output: Output | None = None  # None where the source is copied
    text: str = ""  # the output, with the placeholders still in it
    untranslated: list[Untranslated] = field(default_factory=list)
    gender_outcome: GenderOutcome = "nothing-to-mark"

    def result(self) -> str:
        return self.shielded.restore(self.text) if self.output else self.source

    def is_covered_by(self, output: Output) -> bool:
        written, read = text_of(output.pieces), self.shielded.text
        cut_short = len(read) >= _SOME_LENGTH and len(written) < _SHORTEST_SHARE * len(read)
        # T5 makes "No. 2001/108 (I)" of "No."
        invented = len(written) > 2 * len(read) and _has(str.isdigit, written) and not _has(str.isdigit, read)
        return output.ended and _has(str.isalpha, written) and not (cut_short or invented)

    def with_output(self, output: Output, language: str, pieces: Pieces) -> "Segment":
        text, unwritable = repair(text_of(output.pieces), self.source, language, pieces)
        return replace(self, output=output, text=text, untranslated=_unreadable(self.shielded) + unwritable)


def translate_segments(engine: Engine, leg: Leg, groups: Sequence[Sequence[str]]) -> list[list[Segment]]:
    """The segments of each group of sentences. What is too long, or comes out cut short, is halved."""
    instruction = engine.manifest.instruction(leg)

    def read(text: str, shielded: ShieldedText | None = None) -> Segment:
        shielded = shielded or shield(text, engine.pieces)
        prompt = engine.pieces.prompt(instruction, shielded.text)
        return Segment(text, shielded, prompt, untranslated=_unreadable(shielded))

    # A key is a group, a sentence in it, and the path through the retries: sorted keys are reading order.
    todo: dict[tuple[int, ...], Segment] = {
        (index, number): read(text) for index, group in enumerate(groups) for number, text in enumerate(group)
    }
    done: dict[tuple[int, ...], Segment] = {}
    while todo:
        prompts = {
            tuple(segment.prompt): segment.prompt
            for segment in todo.values()
            if segment.shielded.has_words and len(segment.prompt) <= engine.longest_source
        }
        outputs = dict(zip(prompts, engine.translate(list(prompts.values())), strict=True))
        tried, todo = todo, {}
        for key, segment in tried.items():
            output = outputs.get(tuple(segment.prompt))
            if not segment.shielded.has_words:
                done[key] = segment
            elif output and segment.is_covered_by(output):
                done[key] = segment.with_output(output, leg.target, engine.pieces)
            elif (not output or len(segment.source) >= _SOME_LENGTH) and (parts := halves(segment.source)):
                todo |= {(*key, number): read(part) for number, part in enumerate(parts)}
            elif segment.shielded.text.endswith("."):  # the model may have taken it for an abbreviation
                todo[key] = read(segment.source, segment.shielded.without_stop())
            else:
                lost = Untranslated(text=segment.source, reason="no-translation")
                done[key] = replace(segment, untranslated=[lost])
    found: list[list[Segment]] = [[] for _ in groups]
    for key in sorted(done):
        found[key[0]].append(done[key])
    return found


def _has(kind: Callable[[str], bool], text: str) -> bool:
    return any(map(kind, text))


def _unreadable(shielded: ShieldedText) -> list[Untranslated]:
    return [Untranslated(text=text, reason="unreadable") for text in shielded.unreadable]
