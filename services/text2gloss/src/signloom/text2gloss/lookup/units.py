"""What a look-up gives: a sign or spelling for some words, their glosses, and the words left out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from signloom.shared.contracts.glosses import Gloss, NonManual, Omission, Span, Step
from signloom.shared.signs.lexicon.lexicon import LexiconSign
from signloom.shared.spoken.analysis.sentence import AnalysedSentence, negates
from signloom.shared.spoken.word import Word


class WordSign(NamedTuple):
    step: Step
    text: str  # the gloss
    sign: LexiconSign | None = None


def signed(step: Step, sign: LexiconSign) -> WordSign:
    return WordSign(step, sign.entry.gloss, sign)


def spelled(text: str) -> WordSign:
    return WordSign("fingerspelling", text.upper().replace(" ", "-"))


@dataclass(frozen=True, slots=True)
class Unit:
    """Some words of a sentence and their glosses. Glossers move units and never take them apart."""

    positions: range
    glosses: list[Gloss]
    from_glossary: bool = False
    implied_subject: bool = False  # the pronoun for a verb's ending, as in "mangio"


def make_gloss(
    found: WordSign, span: Span | None, non_manual: Sequence[NonManual], negation: bool, plural: bool = False
) -> Gloss:
    sign = found.sign
    return Gloss(
        gloss=found.text,
        span=span,
        step=found.step,
        entry=sign.id if sign else None,
        hamnosys=sign.entry.hamnosys if sign else None,
        signwriting=sign.entry.signwriting if sign else None,
        non_manual=list(non_manual),
        plural=plural,
        negation=negation,
    )


def make_unit(sentence: AnalysedSentence, positions: range, signs_found: list[WordSign]) -> Unit:
    word = sentence.words[positions.start]
    marks, negation = sentence.non_manual[positions.start], negates(word)
    plural = word.has("plural")
    for position in positions[1:]:
        marks = max(marks, sentence.non_manual[position], key=len)
        negation = negation or negates(sentence.words[position])
    span = word.start, sentence.words[positions[-1]].end
    glosses = [
        make_gloss(found, span, marks, negation, plural and found is signs_found[-1]) for found in signs_found
    ]
    if word.reading.pos == "PROPN":
        glosses[0].name = True
    if word.by_digit:
        glosses[0].by_digit = True
    return Unit(positions, glosses)


def omissions(text: str, words: Sequence[Word], units: Sequence[Unit], lost: bool = False) -> list[Omission]:
    """The words in no unit. `lost` says that they may be more than grammar."""
    # By start, since the parts of a contraction share a span.
    signed = {words[position].start for unit in units for position in unit.positions}
    omitted: dict[Span, Omission] = {}
    for word in words:
        if word.start not in signed and word.kind != "punctuation" and (span := word.span) not in omitted:
            meaningful = word.kind == "symbol" or (lost and not word.has("omit") and not word.has("joined"))
            omitted[span] = Omission(
                text=text[word.start : word.end],
                span=span,
                reason="glossary" if word.has("dropped") else "no-sign" if meaningful else "grammar",
            )
    return list(omitted.values())
