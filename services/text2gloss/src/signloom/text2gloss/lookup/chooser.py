"""Chooses among the entries that share a keyword, by part of speech and meaning. In doubt, none."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import exp
from typing import TypeAlias

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Formats
from signloom.shared.signs.lexicon.lexicon import LexiconSign
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import REMEMBERED_FORMS
from signloom.text2gloss.senses.entries import EntryMeanings, entry_meanings, label_words
from signloom.text2gloss.senses.model import Meanings, Weighed

Barred: TypeAlias = frozenset[str | None]  # parts of speech that an entry must not have

# Parts of speech that cannot stand for one another.
_FAMILIES = {
    **dict.fromkeys(["NOUN", "PROPN", "ADJ", "NUM"], "nominal"),
    **dict.fromkeys(["VERB", "AUX"], "verbal"),
    **dict.fromkeys(["ADP", "CCONJ", "SCONJ", "DET", "PRON", "PART"], "grammatical"),
}
_COMMON = 0.15  # the share of a word's uses from which a dictionary is likely to list a meaning


class SignChooser:
    """For one lexicon, whose entries' meanings it works out on first use."""

    def __init__(self, keywords: Mapping[str, Sequence[LexiconSign]], spoken: str) -> None:
        self._keywords, self._spoken = keywords, spoken
        # Only where capitals mark them can we tell nouns from adjectives.
        sure = language_data(spoken, Formats).capitalises_nouns
        self._families = _FAMILIES | {"ADJ": "adjectival"} if sure else _FAMILIES
        self._meanings = lru_cache(REMEMBERED_FORMS)(self._entry_meanings)
        self._shortlist = lru_cache(REMEMBERED_FORMS)(self._find_shortlist)

    def choose(
        self,
        key: str,
        pos: str | None,
        barred: Barred,
        meant: Weighed | str | None,
        context: frozenset[str],
    ) -> LexiconSign | None:
        """`meant` may be the label that a reading asks for. `context` has the sentence's words."""
        if isinstance(meant, str):
            wanted = label_words(meant)
            return next(
                (s for s in self._fitting(key, pos, barred) if wanted & label_words(s.entry.sense)), None
            )
        meanings, likely = (meant.meanings, meant.likely) if meant else (None, frozenset[int]())
        signs = self._shortlist(key, pos, barred, meanings, likely)
        if len(signs) < 2:
            return signs[0] if signs else None
        # Senses that only the lexicon knows: the one that the sentence names, or else the unlabelled one.
        named = (
            sign
            for sign in signs
            if any(len(word) > 3 for word in label_words(sign.entry.sense) & context - {key})
        )
        return next(named, None) or next((sign for sign in signs if not sign.entry.sense), None)

    def _fitting(self, key: str, pos: str | None, barred: Barred) -> list[LexiconSign]:
        return [
            sign
            for sign in self._keywords[key]
            if sign.entry.part_of_speech not in barred
            and not (pos and self._clash(pos, sign.entry.part_of_speech))
        ]

    def _find_shortlist(
        self, key: str, pos: str | None, barred: Barred, meanings: Meanings | None, likely: frozenset[int]
    ) -> list[LexiconSign]:
        """The best sign that has all the `likely` meanings, or several whose labels differ."""
        signs = self._fitting(key, pos, barred)
        if meanings:
            signs = [sign for sign in signs if likely <= self._meanings(sign, meanings).positions]
            if signs and self._meanings(signs[0], meanings).is_labelled:
                return signs[:1]
            if self._may_be_homonyms(signs, meanings):
                return []
        # Among equals, the sign named after the word beats one that only lists it as a synonym.
        equals = [sign for sign in signs if _standing(sign) == _standing(signs[0])]
        equals.sort(key=lambda sign: (sign.entry.part_of_speech != pos, lookup_key(sign.entry.gloss) != key))
        return [*equals, *signs] if len({sign.entry.sense for sign in signs}) > 1 else equals[:1]

    def _entry_meanings(self, sign: LexiconSign, meanings: Meanings) -> EntryMeanings:
        return entry_meanings(sign.entry, meanings, self._spoken)

    def _may_be_homonyms(self, signs: Sequence[LexiconSign], meanings: Meanings) -> bool:
        """Two entries SCHLOSS that nothing labels or ranks may be the castle and the lock."""
        if len(signs) < 2 or self._meanings(signs[1], meanings).is_labelled:
            return False
        first, second = ((*_standing(sign), sign.entry.sense) for sign in signs[:2])
        return first == second and _is_homonym(meanings)

    def _clash(self, word: str, entry: str | None) -> bool:
        if entry is None or word == entry:
            return False
        if {word, entry} in ({"ADV", "NOUN"}, {"ADV", "VERB"}, {"INTJ", "NOUN"}):
            return True
        return (
            word in self._families
            and entry in self._families
            and self._families[word] != self._families[entry]
        )


def _standing(sign: LexiconSign) -> tuple[object, ...]:
    return sign.pack, sign.entry.signed, sign.entry.via, sign.entry.priority


def _is_homonym(meanings: Meanings) -> bool:
    rarer = zip(meanings.each[1:], meanings.priors[""][1:], strict=True)
    return any(meaning.synset and exp(prior) >= _COMMON for meaning, prior in rarer)
