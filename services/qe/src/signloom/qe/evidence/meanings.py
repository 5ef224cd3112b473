"""What a text says, as the units that signs must answer for."""

from dataclasses import dataclass

from signloom.qe.inputs.numbers import is_digits, numbers
from signloom.qe.inputs.text import Text
from signloom.shared.contracts.glosses import Omission, Sentence, Span
from signloom.shared.signs.numerals import NUMBER


@dataclass(slots=True)
class MeaningUnit:
    gloss: str  # the gloss expected for it, else its words
    span: Span | None
    negation: bool = False
    number: bool = False
    step: str | None = None  # how text2gloss came by the gloss
    pointing: bool = False
    added: bool = False  # by grammar, which another system may show in another way
    name: bool | None = None  # None where only an analysis of the text can tell

    def words(self, text: Text) -> str:
        return (text[self.span] if self.span else "") or self.gloss


def glossed_meanings(text: Text, sentences: list[Sentence], omitted: list[Omission]) -> list[MeaningUnit]:
    """The units of a glossing. It is checked against its text, since it may have been edited or be wrong."""
    meanings = [
        MeaningUnit(
            gloss.gloss,
            gloss.span,
            gloss.negation,
            gloss.step == "number" or bool(NUMBER.fullmatch(gloss.gloss)),
            gloss.step,
            bool(gloss.pointing),
            bool(gloss.shows),
            gloss.name if sentence.glosser == "lemma" else None,
        )
        for sentence in sentences
        for gloss in sentence.glosses
    ]
    if not all(meaning.span for meaning in meanings) and text.words:
        return plain_meanings(text)
    grammar = [omission.span for omission in omitted if omission.reason != "no-sign"]
    spans = {meaning.span for meaning in meanings}
    lacking = [
        omission for omission in omitted if omission.reason == "no-sign" and omission.span not in spans
    ]
    missing = [MeaningUnit(omission.text, omission.span) for omission in lacking if omission.span]
    accounted = _covered(text, [*spans, *grammar, *(omission.span for omission in lacking)])
    # Most glossings account for every letter, which spares analysing their text again.
    if any(character.isalnum() for character, flag in zip(text.text, accounted, strict=True) if not flag):
        missing += [
            MeaningUnit(text[word.span], word.span) for word in text.content if not accounted[word.start]
        ]
    negating = {word.start for word in text.negations} if missing else ()
    for meaning in missing:
        meaning.negation = bool(meaning.span and meaning.span[0] in negating)
        meaning.number = is_digits(meaning.gloss)
    return meanings + missing


def plain_meanings(text: Text) -> list[MeaningUnit]:
    """The units of a text that text2gloss has not read."""
    quantities = [number for number in numbers(text) if number.firm]
    meanings = [MeaningUnit(".".join(number.parts), number.span, number=True) for number in quantities]
    meanings += [MeaningUnit(word.text, word.span, negation=True) for word in text.negations]
    taken = _covered(text, [meaning.span for meaning in meanings])
    return meanings + [MeaningUnit(word.text, word.span) for word in text.content if not taken[word.start]]


def _covered(text: Text, spans: list[Span | None]) -> bytearray:
    """1 for each character in one of `spans`."""
    flags, reached = bytearray(len(text.text)), 0
    for start, end in sorted(filter(None, spans)):
        start, end = max(start, reached), min(end, len(flags))
        if start < end:
            flags[start:end], reached = b"\1" * (end - start), end
    return flags
