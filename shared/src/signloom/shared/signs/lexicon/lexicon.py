"""The signs of one sign language, gathered from every pack."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import chain
from typing import TypeVar

from signloom.shared.signs.lexicon.entry import Entry, gloss_of
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.lexicon.pack_tables import Names, Positions
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.layout import Motion
from signloom.shared.spoken.folding import lookup_key

_Found = TypeVar("_Found")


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
        word = next((word for word in entry.word_priorities if key in (word, word.replace(" ", "-"))), None)
        if word is None or key == lookup_key(entry.gloss):
            return self
        return replace(self, entry=replace(entry, gloss=gloss_of(word), priority=entry.word_priorities[word]))

    def motion(self) -> Motion:
        return self.pack.motion(self.position)

    def channels(self) -> Channels:
        return self.pack.channels(self.position)


class _LazyMapping(Mapping[str, _Found]):
    """Each value is made when it is first looked up."""

    def __init__(self, keys: Collection[str], find: Callable[[str], _Found]) -> None:
        self._keys, self._find = keys, cache(find)

    def __getitem__(self, key: str) -> _Found:
        if key not in self._keys:
            raise KeyError(key)
        return self._find(key)

    def __contains__(self, key: object) -> bool:
        return key in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


SignIndex = Mapping[str, list[LexiconSign]]


class Lexicon:
    """Never changes: installing a pack makes a new one, so indexes may be cached against it.

    Every list is best first: the language itself before its fallback, a recording before notation, the
    user's packs before shipped ones, then by priority and quality.
    """

    def __init__(self, languages: Sequence[str], packs: Sequence[Pack], shipped: Sequence[Pack] = ()) -> None:
        self.signed = languages[0]
        self._rank = partial(_rank, languages, shipped)
        self._sources = [
            (pack, pack.tables.names[language])
            for language in languages
            for pack in (*packs, *shipped)
            if language in pack.languages
        ]
        # So that the indexes share their signs.
        self._sign = cache(lambda pack, position: LexiconSign(pack.entry(position), pack, position))
        self._named = cache(LexiconSign.named)
        self._keywords: dict[str, SignIndex] = {}

    @cached_property
    def signs(self) -> list[LexiconSign]:
        """Reads every entry, which the indexes do not."""
        places = ((pack, at) for pack, names in self._sources for at in sorted(names.ids.values()))
        return sorted((self._sign(*place) for place in places), key=self._rank)

    @cached_property
    def by_id(self) -> Mapping[str, LexiconSign]:
        places = {
            f"{pack.name}:{name}": (pack, position)
            for pack, names in self._sources
            for name, position in names.ids.items()
        }
        sign_at = self._sign
        return _LazyMapping(places, lambda name: sign_at(*places[name]))

    @cached_property
    def by_gloss(self) -> SignIndex:
        """The signs by the `lookup_key` of their gloss. A word for which signs were ranked names them too."""
        return self._index(lambda names: names.glosses)

    @cached_property
    def spoken_languages(self) -> list[str]:
        return sorted({spoken for _, names in self._sources for spoken in names.keywords})

    def by_keyword(self, spoken: str) -> SignIndex:
        """The signs by the `lookup_key` of each keyword."""
        if spoken not in self._keywords:
            self._keywords[spoken] = self._index(lambda names: names.keywords.get(spoken, {}))
        return self._keywords[spoken]

    def _index(self, table: Callable[[Names], Positions]) -> SignIndex:
        # `find` must not hold the lexicon, or what is cached against that would keep it alive.
        tables = [(pack, table(names)) for pack, names in self._sources]
        sign_at, named, rank = self._sign, self._named, self._rank

        def find(key: str) -> list[LexiconSign]:
            signs = (sign_at(pack, at) for pack, positions in tables for at in sorted(positions.get(key, ())))
            return sorted((named(sign, key) for sign in sorted(signs, key=rank)), key=rank)

        return _LazyMapping(dict.fromkeys(chain(*(positions for _, positions in tables))), find)


def _rank(
    languages: Sequence[str], shipped: Sequence[Pack], sign: LexiconSign
) -> tuple[int, bool, bool, int, float]:
    entry = sign.entry
    language = languages.index(entry.signed)
    return language, entry.via != "recording", sign.pack in shipped, entry.priority, -entry.quality
