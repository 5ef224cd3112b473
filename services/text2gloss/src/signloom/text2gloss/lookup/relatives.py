"""Other words whose sign may serve for a word: its family, and the parts of a compound."""

from collections.abc import Callable, Iterator
from functools import cache

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import WordForms
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import morphology

_SHORTEST_PART = 3
_MOST_PARTS = 3


class Relatives:
    def __init__(self, spoken: str) -> None:
        data = language_data(spoken, WordForms)
        self._morphology = morphology(spoken)
        self._families: dict[str, list[str]] = {}
        for family in data.related:
            members = [lookup_key(member.replace("_", " ")) for member in family.split("/")]
            for member in members:
                self._families.setdefault(member, []).extend(other for other in members if other != member)
        self.degrees = data.degrees
        self._derivations = [derivation.split(">") for derivation in data.derivations]
        self._agreement, self._reflexive, compounds = data.agreement, data.reflexive, data.compounds
        self.splits_at_hyphens, self._links = compounds.hyphenated, compounds.links
        self._opaque = tuple(map(lookup_key, compounds.opaque))
        self._heads = tuple(map(lookup_key, compounds.heads))
        self._participle_ending = compounds.participle_ending
        self._false_parts = frozenset(map(lookup_key, compounds.false_parts))

    def reflexive(self, verb: str) -> str:
        """As a dictionary lists it: "se lever", "s'asseoir"."""
        return self._reflexive["before_vowel" if verb[0] in "aeiouéèêh" else "before_consonant"] + verb

    def without_agreement(self, key: str) -> list[str]:
        return [key.removesuffix(ending) for ending in self._agreement if key.endswith(ending)]

    def family(self, key: str) -> Iterator[str]:
        yield from self._families.get(key, ())
        for ending, base in self._derivations:
            if key.endswith(ending) and len(key) > len(ending) + 2:
                yield key.removesuffix(ending) + base

    def parts(self, key: str, known: bool, has_sign: Callable[[str], bool]) -> list[str]:
        """The keys of a closed compound's parts, if each has a sign and the whole means their sum.

        A compound that is common enough for the dictionary (`known`) often has a meaning of its own, so it
        is only split before a head that keeps its sense.
        """
        if not self._links or key.endswith(self._opaque) or (known and not key.endswith(self._heads)):
            return []
        stem = key.removesuffix(self._participle_ending)
        if stem != key and self._morphology.form(stem).verb == stem:
            return []  # "Lernende" are people who learn, and no end of learning
        parts = self._split(key, lambda part: part not in self._false_parts and has_sign(part), _MOST_PARTS)
        return parts if parts and (parts[-1] in self._heads or not known) else []

    def _split(self, key: str, has_sign: Callable[[str], bool], most: int) -> list[str]:
        for cut in range(len(key) - _SHORTEST_PART, _SHORTEST_PART - 1, -1):
            first, rest = key[:cut], key[cut:]
            # A link is dropped ("arbeits-"), or else the first part is a verb's stem ("wasch-").
            stems = [first.removesuffix(link) for link in self._links if first.endswith(link)]
            stem = next((stem for stem in (*stems, first + "en") if len(stem) > 2 and has_sign(stem)), None)
            if stem and has_sign(rest) and self._morphology.form(rest).verb != rest:
                return [stem, rest]
            if stem and most > 2 and (others := self._split(rest, has_sign, most - 1)):
                return [stem, *others]
        return []


relatives = cache(Relatives)
