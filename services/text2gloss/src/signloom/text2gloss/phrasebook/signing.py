"""A text's approved sentences, in place of the machine's."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from signloom.shared.contracts.glosses import Gloss, Sentence, Span
from signloom.shared.core.current_request import checkpoint
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.gloss_line.syntax import slot_of
from signloom.shared.spoken.analysis.sentence import negates
from signloom.text2gloss.job import Glossed, GlossingJob
from signloom.text2gloss.phrasebook.approval import MOST_SENTENCES, Approval
from signloom.text2gloss.phrasebook.matching import RowMatch, current_index
from signloom.text2gloss.phrasebook.store import StoredRow, phrasebook_path
from signloom.text2gloss.phrasebook.template import slots, tokens
from signloom.text2gloss.phrasebook.values import SlotValues

_QUOTED_CHARACTERS = 120


class Found(NamedTuple):
    """What the phrasebook has for one sentence of a text."""

    sentences: list[Sentence]  # empty where the row of an earlier sentence covers it
    problem: str | None = None  # why its row cannot be used


def find_approved(job: GlossingJob) -> dict[int, Found]:
    """By the sentence's index."""
    found: dict[int, Found] = {}
    if not (index := current_index(phrasebook_path(job.spoken, job.lexicon.signed))):
        return found
    spans = [(words[0].start, words[-1].end) for words in job.sentences]
    tokenised, values = [tokens(job.text, *span) for span in spans], SlotValues(job)
    for first in range(len(spans)):
        checkpoint()
        for end in () if first in found else range(min(first + MOST_SENTENCES, len(spans)), first, -1):
            match = index.match(job.text, [token for one in tokenised[first:end] for token in one], values)
            if match and not _hides_a_negation(match, range(first, end), job):
                try:
                    sentences = _filled(match, spans[first:end], job)
                except InvalidInputError as error:
                    found[first] = Found([], f"The phrasebook's row is not used. {error.message}")
                else:
                    found |= {first: Found(sentences)} | dict.fromkeys(range(first + 1, end), Found([]))
                break
    return found


def with_phrasebook(
    job: GlossingJob, glosser: Callable[[GlossingJob], Iterable[Glossed]], approved_only: bool
) -> Iterator[Glossed]:
    """The glosser reads approved sentences too, since a later pronoun or tense may depend on them."""
    found = find_approved(job)
    unapproved = [n for n in range(len(job.sentences)) if n not in found or found[n].problem]
    if approved_only and unapproved:
        words, known = job.sentences[unapproved[0]], found.get(unapproved[0])
        text = job.text[words[0].start : words[-1].end][:_QUOTED_CHARACTERS]
        cause = known.problem if known else "The phrasebook has no row for it."
        raise InvalidInputError("not-approved", f"The sentence '{text}' is not approved. {cause}")
    by_machine = list(glosser(job)) if unapproved else []
    for number in range(len(job.sentences)):
        if (known := found.get(number)) and not known.problem:
            yield from (Glossed(sentence, []) for sentence in known.sentences)
            continue
        if known:
            by_machine[number].sentence.fallback = known.problem
        yield by_machine[number]


def _hides_a_negation(match: RowMatch, sentences: range, job: GlossingJob) -> bool:
    """Whether a name negates in its sentence, though it did not alone."""
    typed = zip(slots(match.row.text), match.values, strict=True)
    names = [value.span for slot, value in typed if slot.type == "name"]
    return bool(names) and any(
        negates(word) and any(start <= word.start < end for start, end in names)
        for number in sentences
        for word in job.analyse(job.sentences[number]).words
    )


def _filled(match: RowMatch, spans: Sequence[Span], job: GlossingJob) -> list[Sentence]:
    approval = Approval(job)
    values = {slot.name: value for slot, value in zip(slots(match.row.text), match.values, strict=True)}
    sentences = approval.sentences(match.row)
    if len(sentences) != len(spans):
        spans = [(spans[0][0], spans[-1][1])] * len(sentences)
    for sentence, span in zip(sentences, spans, strict=True):
        glosses = []
        for gloss in sentence.glosses:
            if value := values.get(slot_of(gloss) or ""):
                signs = value.signs
                if isinstance(signs, StoredRow):
                    signs = [sign for one in approval.sentences(signs) for sign in one.glosses]
                glosses += _in_slot(signs, gloss, value.span if span[0] <= value.span[0] < span[1] else span)
            else:
                glosses.append(gloss.model_copy(update={"span": span}))
        job.mark_spelled_numbers(glosses)
        sentence.glosses, sentence.span, sentence.source = glosses, span, "phrasebook"
    return sentences


def _in_slot(signs: list[Gloss], slot: Gloss, span: Span) -> list[Gloss]:
    """A value's signs under the slot's face and options. The slot's pause follows the last."""
    options = {name: getattr(slot, name) for name in slot.model_dump(exclude_defaults=True)}
    for name in ("gloss", "pause_ms"):
        options.pop(name, None)
    filled = []
    for sign in signs:
        marks = list(dict.fromkeys([*slot.non_manual, *sign.non_manual]))
        filled.append(sign.model_copy(update={**options, "span": span, "non_manual": marks}))
    filled[-1].pause_ms = slot.pause_ms or filled[-1].pause_ms
    return filled
