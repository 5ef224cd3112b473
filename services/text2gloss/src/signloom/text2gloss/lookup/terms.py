"""The glosses that a glossary row gives, and the face over them."""

from signloom.shared.contracts.glosses import Gloss, NonManual
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.gloss_line.signs import GlossLines
from signloom.shared.spoken.analysis.sentence import AnalysedSentence
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.wording import is_negative_sign

DROP = "-"  # in place of glosses
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")


def term_glosses(written: str, notation: GlossLines) -> list[Gloss]:
    """A sign's whole name, which may hold spaces, or else a gloss line."""
    if (written := written.strip()) == DROP:
        return []
    try:
        whole = notation.whole_name(written)
        glosses = [whole] if whole else notation.read(written, spell_unknown=True).glosses
    except InvalidInputError as error:
        raise InvalidInputError("invalid-glossary", f"In the glossary's '{written}': {error}") from None
    for gloss in glosses:
        gloss.step = gloss.step or "glossary"
    return glosses


def mark_term(
    glosses: list[Gloss], marks: list[NonManual], sentence: AnalysedSentence, positions: range, spoken: str
) -> None:
    """Add the `marks` of the term's words. A row that writes brows or a headshake places those itself."""
    written = {mark == "headshake" for gloss in glosses for mark in gloss.non_manual}
    spread = _spread(glosses, marks, sentence, positions, spoken) if len(glosses) > 1 else [marks]
    for gloss, own in zip(glosses, spread, strict=True):
        gloss.non_manual = [
            *(mark for mark in own if (mark == "headshake") not in written),
            *gloss.non_manual,
        ]


def _spread(
    glosses: list[Gloss], marks: list[NonManual], sentence: AnalysedSentence, positions: range, spoken: str
) -> list[list[NonManual]]:
    """The marks of each gloss, since a negation or a condition may reach only some.

    A gloss that names one of the term's words takes that word's marks, and any other those that all share.
    """
    marked = [
        (word, sentence.non_manual[position])
        for position in positions
        if (word := sentence.words[position]).kind != "punctuation" and word.reading.pos in (None, *_CONTENT)
    ]
    shared = [mark for mark in marks if all(mark in found for _, found in marked)]
    negated = "headshake" in marks
    spread: list[list[NonManual]] = []
    for gloss in glosses:
        name = lookup_key(gloss.gloss)
        own = next((found for word, found in marked if name in (word.key, word.lemma_key)), shared)
        shakes = negated and "headshake" not in own and is_negative_sign(gloss.gloss, spoken)
        spread.append([*own, "headshake"] if shakes else list(own))
    is_lost = negated and not any("headshake" in own for own in spread)
    return [marks] * len(glosses) if is_lost else spread
