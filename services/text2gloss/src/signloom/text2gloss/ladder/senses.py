"""Chooses among the entries that share a keyword, by part of speech and context. In doubt, none."""

from collections.abc import Callable, Sequence
from functools import cache

import regex

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Formats, WordForms
from signloom.shared.signs.lexicon.entry import Entry, lookup_key
from signloom.shared.signs.lexicon.lexicon import LexiconSign

# Parts of speech that cannot stand for one another.
_FAMILIES = {
    **dict.fromkeys(["NOUN", "PROPN", "ADJ", "NUM"], "nominal"),
    **dict.fromkeys(["VERB", "AUX"], "verbal"),
    **dict.fromkeys(["ADP", "CCONJ", "SCONJ", "DET", "PRON", "PART"], "grammatical"),
}
_OTHERWISE = "*"
_USUAL = "usual"


class Senses:
    def __init__(self, spoken: str) -> None:
        data = language_data(spoken, WordForms)
        # Only where capitals mark them can we tell nouns from adjectives.
        sure = language_data(spoken, Formats).capitalises_nouns
        self._families = _FAMILIES | {"ADJ": "adjectival"} if sure else _FAMILIES
        self._assumed: dict[str, str] = {
            lookup_key(word): pos for pos, words in data.assumed.items() for word in words
        }
        self._senses = {
            lookup_key(word): [(label, frozenset(lookup_key(cues).split())) for label, cues in senses.items()]
            for word, senses in data.senses.items()
        }

    def choose(
        self,
        key: str,
        signs: Sequence[LexiconSign],
        pos: str | None,
        sense: str | None,
        context: Callable[[], frozenset[str]],
    ) -> LexiconSign | None:
        """`context` gives the keys and lemmas of the sentence."""
        if pos:
            signs = [sign for sign in signs if not self._clash(pos, self._pos(key, sign.entry))]
            if len(signs) > 1:
                signs = [sign for sign in signs if self._pos(key, sign.entry) == pos] or signs
        if sense := sense or self.sense_of(key, context):
            return next((sign for sign in signs if _words(sense) & _words(sign.entry.sense)), None)
        for label, _ in self._senses.get(key, ()):
            signs = [sign for sign in signs if not _words(label) & _words(sign.entry.sense)]
        if len(signs) < 2:
            return signs[0] if signs else None
        # Among equals, the sign named after the word beats one that only lists it as a synonym.
        equals = [sign for sign in signs if _standing(sign) == _standing(signs[0])]
        signs = [sign for sign in equals if lookup_key(sign.entry.gloss) == key] + list(signs)
        if len({sign.entry.sense for sign in signs}) == 1:
            return signs[0]
        # Senses that only the lexicon knows: the one that the sentence names, or else the unlabelled one.
        named = (
            sign
            for sign in signs
            if any(len(word) > 3 for word in _words(sign.entry.sense) & context() - {key})
        )
        return next(named, None) or next((sign for sign in signs if not sign.entry.sense), None)

    def sense_of(self, key: str, context: Callable[[], frozenset[str]]) -> str | None:
        """None for the usual sense, which an entry without a label is taken to have."""
        for label, cues in self._senses.get(key, ()):
            if _OTHERWISE in cues or not cues.isdisjoint(context()):
                return None if label == _USUAL else label
        return None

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

    def _pos(self, key: str, entry: Entry) -> str | None:
        return entry.part_of_speech or self._assumed.get(key)


senses = cache(Senses)


def _standing(sign: LexiconSign) -> tuple[object, ...]:
    return sign.pack, sign.entry.signed, sign.entry.via, sign.entry.priority


@cache
def _words(label: str | None) -> frozenset[str]:
    return frozenset(regex.findall(r"\w{3,}", lookup_key(label or "")))
