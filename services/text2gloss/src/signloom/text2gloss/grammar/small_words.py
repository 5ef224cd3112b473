"""Words that signers leave out, and short forms for those that would be spelled."""

import re
from itertools import groupby

from signloom.shared.signs.lexicon.lexicon import LexiconSign
from signloom.shared.spoken.scanning.conventions import UNITS
from signloom.text2gloss.grammar.clauses import PERSONS
from signloom.text2gloss.grammar.draft import SentenceDraft
from signloom.text2gloss.grammar.signs import GrammarSigns
from signloom.text2gloss.lookup.units import Unit

_UNIT_SYMBOL = re.compile(r"(?<=[\d\s])[A-Za-z/]+$")


def leave_out(draft: SentenceDraft) -> None:
    """Before the look-up, where a phrase of the lexicon or glossary may still take them in."""
    for word, tags in zip(draft.words, draft.tags, strict=True):
        reading = word.reading
        # A preposition that its reading renames, as in "à partir de", has a meaning of its own.
        if "omit" in tags and not (reading.pos == "ADP" and (reading.names or reading.sense)):
            word.add_flag("omit")


def is_set_phrase(draft: SentenceDraft, positions: range, sign: LexiconSign) -> bool:
    """Dictionaries list "I see" and "know that", which would swallow a pronoun or name a sense by accident.

    Such a phrase holds only where it is all that is said. A recording's label was chosen for sentences.
    """
    words = draft.words
    around = (*words[positions.start - 1 : positions.start], *words[positions.stop : positions.stop + 1])
    if sign.entry.via == "recording" or all(word.kind == "punctuation" for word in around):
        return True
    has_pronoun = any(draft.tags[n] & PERSONS and not words[n].has("joined") for n in positions)
    return not has_pronoun and sum(not words[n].has("omit") for n in positions) > 1


def spare_spelling(draft: SentenceDraft, signs: GrammarSigns, text: str) -> None:
    """A spelled word takes a near sign, goes if it is optional, or as a unit keeps its symbol."""
    kept = []
    for span, group in groupby(draft.units, lambda unit: unit.glosses[0].span):
        units = list(group)
        if (
            span
            and len(units) > 1
            and units[0].glosses[0].step == "number"
            and any(map(_is_spelled, units[1:]))
        ):
            symbol = _UNIT_SYMBOL.search(text[slice(*span)])
            if symbol and symbol[0] in UNITS:
                letters = {"gloss": symbol[0].replace("/", "").upper(), "plural": False}
                first = next(filter(_is_spelled, units[1:])).glosses[0]
                positions = range(units[1].positions.start, units[-1].positions.stop)
                units[1:] = [Unit(positions, [first.model_copy(update=letters)])]
        for unit in units:
            word, old = draft.words[unit.positions.start], unit.glosses[0]
            if (
                _is_spelled(unit)
                and len(unit.positions) == 1
                and not (old.negation or word.reading.sense or old.name)
            ):
                keywords = () if word.has("unusual") else signs.grammar.near.get(word.lemma_key, ())
                if near := signs.first_of(keywords):
                    near.span, near.non_manual = old.span, old.non_manual
                    unit.glosses[:] = [near]
                elif "optional" in draft.tags[unit.positions.start]:
                    continue
            kept.append(unit)
    draft.units = kept or draft.units


def _is_spelled(unit: Unit) -> bool:
    return not unit.from_glossary and len(unit.glosses) == 1 and unit.glosses[0].step == "fingerspelling"
