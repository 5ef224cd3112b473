"""Tables that find a pack's signs without reading every entry. They derive from its index, and are cached."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib.metadata import version
from typing import Any, NamedTuple

import msgpack
import numpy as np

from signloom.shared.core.array_cache import Arrays, cached_arrays
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.entry import gloss_of
from signloom.shared.spoken.folding import lookup_key

Positions = dict[str, Sequence[int]]  # by `lookup_key`
_release = cache(version)


class Names(NamedTuple):
    """Those of one sign language."""

    ids: dict[str, int]
    glosses: Positions
    keywords: dict[str, Positions]  # by spoken language


class PackTables:
    def __init__(self, name: str, fingerprint: int, read_index: Callable[[], dict[str, Any]]) -> None:
        def make() -> Arrays:
            return {"tables": np.frombuffer(msgpack.packb(_tables(**read_index())), np.uint8)}

        path = settings().cache / "lexicons" / f"{name}.npz"
        kept = cached_arrays(path, make, f"{_release('signloom')} {fingerprint}")
        self._records, names = msgpack.unpackb(kept["tables"], use_list=False)
        self.names = {signed: Names(*tables) for signed, tables in names.items()}

    def __len__(self) -> int:
        return len(self._records)

    def record(self, position: int) -> Any:
        """The entry and the body, as the index has them."""
        return msgpack.unpackb(self._records[position])


def _tables(entries: list[dict[str, Any]], bodies: list[Any]) -> tuple[list[bytes], dict[str, Any]]:
    names: dict[str, Any] = {}
    for position, entry in sorted(enumerate(entries), key=lambda pair: pair[1]["priority"]):
        ids, glosses, keywords = names.setdefault(entry["signed"], ({}, {}, {}))
        ids[entry["id"]] = position
        # A word for which signs were ranked names them too.
        lists = [(glosses, [entry["gloss"], *map(gloss_of, entry["word_priorities"])])]
        lists += [(keywords.setdefault(spoken, {}), words) for spoken, words in entry["keywords"].items()]
        for table, words in lists:
            for key in dict.fromkeys(map(lookup_key, words)):
                table.setdefault(key, []).append(position)
    return list(map(msgpack.Packer().pack, zip(entries, bodies, strict=True))), names
