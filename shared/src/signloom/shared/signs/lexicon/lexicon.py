"""The signs of one sign language, gathered from every pack."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

from signloom.shared.signs.lexicon.entry import Entry, gloss_of, lookup_key
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.layout import Motion


@dataclass(frozen=True, slots=True, eq=False)
class LexiconSign:
    entry: Entry
    pack: Pack
    position: int

    @property
    def id(self) -> str:
        return f"{self.pack.name}:{self.entry.id}"

    def named(self, key: str) -> "LexiconSign":
        """A sign that was ranked for several words takes the name and the priority of the one asked for."""
        entry = self.entry
        if key not in entry.word_priorities or key == lookup_key(entry.gloss):
            return self
        return replace(self, entry=replace(entry, gloss=gloss_of(key), priority=entry.word_priorities[key]))

    def motion(self) -> Motion:
        return self.pack.motion(self.position)

    def channels(self) -> Channels:
        return self.pack.channels(self.position)


class Lexicon:
    """Never changes: installing a pack makes a new one, so indexes may be cached against it.

    Every list is best first: the language itself before its fallback, a recording before notation, the
    user's packs before shipped ones, then by priority and quality.
    """

    def __init__(self, languages: Sequence[str], packs: Sequence[Pack], shipped: Sequence[Pack] = ()) -> None:
        self.signed = languages[0]
        self._languages, self._shipped = languages, shipped
        signs = (
            LexiconSign(entry, pack, position)
            for pack in (*packs, *shipped)
            if not set(languages).isdisjoint(pack.languages)
            for position, entry in enumerate(pack.entries)
            if entry.signed in languages
        )
        self.signs = sorted(signs, key=self._rank)
        self._named = cache(LexiconSign.named)  # so that the indexes share their signs
        self._keywords: dict[str, dict[str, list[LexiconSign]]] = {}

    @cached_property
    def by_id(self) -> dict[str, LexiconSign]:
        return {sign.id: sign for sign in self.signs}

    @cached_property
    def by_gloss(self) -> dict[str, list[LexiconSign]]:
        """The signs by the `lookup_key` of their gloss. A word for which signs were ranked names them too."""
        return self._index(lambda entry: [entry.gloss, *entry.word_priorities])

    @cached_property
    def spoken_languages(self) -> list[str]:
        return sorted({spoken for sign in self.signs for spoken in sign.entry.keywords})

    def by_keyword(self, spoken: str) -> dict[str, list[LexiconSign]]:
        """The signs by the `lookup_key` of each keyword."""
        if spoken not in self._keywords:
            self._keywords[spoken] = self._index(lambda entry: entry.keywords.get(spoken, ()))
        return self._keywords[spoken]

    def _index(self, names: Callable[[Entry], Iterable[str]]) -> dict[str, list[LexiconSign]]:
        index: dict[str, list[LexiconSign]] = {}
        for sign in self.signs:
            for key in dict.fromkeys(map(lookup_key, names(sign.entry))):
                index.setdefault(key, []).append(self._named(sign, key))
        for signs in index.values():
            if len(signs) > 1:
                signs.sort(key=self._rank)
        return index

    def _rank(self, sign: LexiconSign) -> tuple[int, bool, bool, int, float]:
        entry = sign.entry
        language, shipped = self._languages.index(entry.signed), sign.pack in self._shipped
        return language, entry.via != "recording", shipped, entry.priority, -entry.quality
