"""Reads the gloss names that a model proposes, and checks them against the text.

Corpora write a negated sign as neg-HABEN, a possessive as poss-EUCH, a spelled word as E+R+Z, a variant
as HABEN2, umlauts as two letters, and German numbers as spoken: FUENF ZWANZIG is 25 (and
PHOENIX has SECHSZEHN for 16).
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from text_to_num import alpha2digit

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Formats
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.spoken.analysis.analyser import analyser
from signloom.shared.spoken.analysis.sentence import AnalysedSentence, plain_clauses
from signloom.shared.spoken.wording import is_negative_sign
from signloom.text2gloss.lookup.units import Unit

_PREFIX = re.compile(r"(?:(negalp|neg)|poss|loc|cl)-(?=.)", re.IGNORECASE)
_VARIANT = re.compile(r"(?<=[^\W\d]{3})\d$|-PLUSPLUS$")
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue"}


@dataclass
class Proposed:
    name: str
    negation: bool = False
    negated: bool = False  # the sign that a negation belongs to
    spelled: bool = False
    number: str | None = None
    unit: Unit | None = None  # the words that it translates
    exact: bool = False

    @property
    def spellings(self) -> list[str]:
        restored = self.name.lower()
        for umlaut, letters in _UMLAUTS.items():
            restored = restored.replace(letters, umlaut)
        return [self.name, restored.replace("sechszehn", "sechzehn")]


def read_proposal(
    names: Sequence[str], sentence: AnalysedSentence, units: Sequence[Unit], spoken: str
) -> list[Proposed]:
    proposal: list[Proposed] = []
    for written in names:
        prefix = _PREFIX.match(written)
        name = _VARIANT.sub("", written[prefix.end() :] if prefix else written)
        if not any(map(str.isalnum, name)) or name.startswith("__"):  # a corpus's own marks, as __ON__
            continue
        proposed = Proposed(name.replace("+", ""), spelled="+" in name)
        proposed.number = next(filter(None, (_number(text, spoken) for text in proposed.spellings)), None)
        proposed.negation = is_negative_sign(proposed.spellings[1], spoken)
        proposal.append(proposed)
        if prefix and prefix[1] and not proposed.negation:
            proposed.negated = True
            proposal.append(Proposed(min(analyser(spoken).word_class("not"), default="not"), negation=True))
    return _with_numbers_aligned(proposal, _numbers(sentence, units, spoken), _minus(spoken))


def objection(
    proposal: Sequence[Proposed], sentence: AnalysedSentence, units: Sequence[Unit], spoken: str
) -> str | None:
    """Why the proposal must not be signed, if so."""
    if not proposal:
        return "The model gave no gloss."
    covered = {id(proposed.unit) for proposed in proposal}
    said = [unit for unit in units if unit.glosses[0].negation]
    signed = sum(proposed.negation for proposed in proposal)
    if signed < len(said):
        return "The model lost a negation."
    if signed > len(said):
        return "The model added a negation."
    if said and _may_deny_something_else(proposal, sentence, units):
        return "The model may have moved a negation."
    if any(id(unit) not in covered for _, unit in _numbers(sentence, units, spoken)):
        return "The model lost or changed a number."
    if any(proposed.number and not proposed.unit for proposed in proposal):
        return "The model added a number."
    exact = {id(proposed.unit) for proposed in proposal if proposed.exact}
    if any(unit.from_glossary and id(unit) not in exact for unit in units):
        return "The model did not follow the glossary."
    return None


def _may_deny_something_else(
    proposal: Sequence[Proposed], sentence: AnalysedSentence, units: Sequence[Unit]
) -> bool:
    """A list of glosses shows no scope, so a negation is only trusted where it can have but one."""
    if len(list(plain_clauses(sentence.words))) > 1:
        return True
    denied = {id(unit) for unit in units if "headshake" in unit.glosses[0].non_manual}
    covered = {id(proposed.unit) for proposed in proposal}
    return any(proposed.negated and id(proposed.unit) not in denied for proposed in proposal) or any(
        id(unit) in denied - covered and sentence.words[unit.positions.start].reading.pos in ("VERB", "NOUN")
        for unit in units
    )


def _with_numbers_aligned(
    proposal: list[Proposed], numbers: list[tuple[str, Unit]], minus: str
) -> list[Proposed]:
    """Numbers must come in the text's order, since "5 to 10" is not "10 to 5"."""
    aligned: list[Proposed] = []
    place = 0
    while place < len(proposal):
        proposed, size = proposal[place], 1
        if proposed.number and numbers:
            value, unit = numbers[0]
            size = next(
                (size for size in (1, 2, 3) if _value(proposal[place : place + size], minus) == value), 0
            )
            if size:
                proposed.unit = unit
                numbers = numbers[1:]
            if size > 1:  # it now stands for the whole run
                proposed.name = proposed.number = value
        aligned.append(proposed)
        place += size or 1
    return aligned


def _value(run: Sequence[Proposed], minus: str) -> str | None:
    parts = [proposed.number or "?" for proposed in run]
    if len(parts) > 1 and parts[0] == minus:
        value = _value(run[1:], minus)
        return value and f"-{value}"
    if len(parts) == 2 and re.fullmatch(r"[1-9] [2-9]0", " ".join(parts)):
        return parts[1][0] + parts[0]
    return parts[0] if len(parts) == 1 else None


def _numbers(sentence: AnalysedSentence, units: Sequence[Unit], spoken: str) -> list[tuple[str, Unit]]:
    found = []
    for unit in units:
        word, gloss = sentence.words[unit.positions.start], unit.glosses[0]
        if gloss.step == "number":
            found.append((gloss.gloss, unit))
        elif len(unit.positions) == 1 and (number := _number(word.text, spoken)):
            found.append((number, unit))
    return found


def _number(text: str, spoken: str) -> str | None:
    """Digits, of an ordinal too; or the word for minus, without which a number is another."""
    if text.lower() == _minus(spoken) or NUMBER.fullmatch(text):
        return text.lower()
    try:
        digits = re.fullmatch(r"(\d+)\D*", alpha2digit(text.lower(), spoken, 0))
    except ValueError:  # a language that text2num does not know
        return None
    return digits[1] if digits else None


def _minus(spoken: str) -> str:
    return language_data(spoken, Formats).symbols.get("−", "-")
