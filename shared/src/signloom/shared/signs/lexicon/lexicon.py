"""The signs of one sign language, gathered from every pack."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Any

from signloom.shared.signs.lexicon.entry import Entry, gloss_of, lookup_key
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.layout import Motion


class LexiconSign:
    def __init__(self, pack: Pack, position: int, row: dict[str, Any], name: str | None = None) -> None:
        self.pack, self.position, self.row, self._name = pack, position, row, name

    @property
    def id(self) -> str:
        return f"{self.pack.name}:{self.row['id']}"

    @property
    def priority(self) -> int:
        return int(self.row["word_priorities"][self._name] if self._name else self.row["priority"])

    @cached_property
    def entry(self) -> Entry:
        entry = self.pack.entry(self.position)
        return replace(entry, gloss=gloss_of(self._name), priority=self.priority) if self._name else entry

    def named(self, key: str) -> "LexiconSign":
        """A sign that was ranked for several words takes the name and the priority of the one asked for."""
        words = self.row["word_priorities"]
        word = next((word for word in words if key in (word, word.replace(" ", "-"))), None)
        if word is None or key == lookup_key(self.row["gloss"]):
            return self
        return LexiconSign(self.pack, self.position, self.row, word)

    def motion(self) -> Motion:
        return self.pack.motion(self.position)

    def channels(self) -> Channels:
        return self.pack.channels(self.position)


class SignIndex(Mapping[str, list[LexiconSign]]):
    """Signs by name. Those of a name are put in order when it is first looked up."""

    def __init__(
        self,
        signs: dict[str, list[LexiconSign]],
        ordered: Callable[[str, list[LexiconSign]], list[LexiconSign]],
    ) -> None:
        self._signs = signs
        self._ordered = cache(lambda key: ordered(key, signs[key]))

    def __getitem__(self, key: str) -> list[LexiconSign]:
        return self._ordered(key)

    def __contains__(self, key: object) -> bool:
        return key in self._signs

    def __iter__(self) -> Iterator[str]:
        return iter(self._signs)

    def __len__(self) -> int:
        return len(self._signs)


class Lexicon:
    """Never changes: installing a pack makes a new one, so indexes may be cached against it.

    Every list is best first: the language itself before its fallback, a recording before notation, the
    user's packs before shipped ones, then by priority and quality.
    """

    def __init__(self, languages: Sequence[str], packs: Sequence[Pack], shipped: Sequence[Pack] = ()) -> None:
        self.signed = languages[0]
        self._languages, self._shipped = languages, shipped
        signs = (
            LexiconSign(pack, position, row)
            for pack in (*packs, *shipped)
            if not set(languages).isdisjoint(pack.languages)
            for position, row in enumerate(pack.rows)
            if row["signed"] in languages
        )
        self.signs = sorted(signs, key=self._rank)
        self.named = cache(LexiconSign.named)  # so that the indexes share their signs
        self._keywords: dict[str, SignIndex] = {}

    @cached_property
    def by_id(self) -> dict[str, LexiconSign]:
        return {sign.id: sign for sign in self.signs}

    @cached_property
    def by_gloss(self) -> SignIndex:
        """The signs by the `lookup_key` of their gloss. A word for which signs were ranked names them too."""
        return self._index(lambda row: [row["gloss"], *map(gloss_of, row["word_priorities"])])

    @cached_property
    def spoken_languages(self) -> list[str]:
        return sorted({spoken for sign in self.signs for spoken in sign.row["keywords"]})

    def by_keyword(self, spoken: str) -> SignIndex:
        """The signs by the `lookup_key` of each keyword."""
        if spoken not in self._keywords:
            self._keywords[spoken] = self._index(lambda row: row["keywords"].get(spoken, ()))
        return self._keywords[spoken]

    def _index(self, names: Callable[[dict[str, Any]], Iterable[str]]) -> SignIndex:
        index: dict[str, list[LexiconSign]] = {}
        for sign in self.signs:
            for name in names(sign.row):
                index.setdefault(lookup_key(name), []).append(sign)
        return SignIndex(index, self._ordered)

    def _ordered(self, key: str, signs: list[LexiconSign]) -> list[LexiconSign]:
        return sorted((self.named(sign, key) for sign in dict.fromkeys(signs)), key=self._rank)

    def _rank(self, sign: LexiconSign) -> tuple[int, bool, bool, int, float]:
        row = sign.row
        language, shipped = self._languages.index(row["signed"]), sign.pack in self._shipped
        return language, row["via"] != "recording", shipped, sign.priority, -row["quality"]
