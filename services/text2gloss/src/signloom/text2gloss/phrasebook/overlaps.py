"""The pairs of rows that can match the same text."""

from collections.abc import Iterator
from functools import cache

from signloom.text2gloss.phrasebook.matching import RowIndex, TextNode
from signloom.text2gloss.phrasebook.store import StoredRow
from signloom.text2gloss.phrasebook.template import SLOT_TYPES
from signloom.text2gloss.phrasebook.values import LONGEST_VALUE, SlotValues

_TAKE_A_PLAIN_NUMBER = {"number", "digits", "time"}


def overlaps(index: RowIndex, values: SlotValues) -> list[tuple[StoredRow, StoredRow]]:
    """Walks the index against itself: two places pair up where one text can lead to both."""

    @cache
    def choices(name: str) -> set[tuple[str, ...]]:
        return {keys for keys, node in _runs(index.lists.get(name, TextNode())) if node.row}

    @cache
    def accepts(kind: str, keys: tuple[str, ...]) -> bool:
        if kind not in SLOT_TYPES:
            return keys in choices(kind)
        text = "".join(f" {key}" if key[0].isalnum() else key for key in keys).replace("- ", "-").strip()
        return bool(values.glosses(kind, text.upper()))

    @cache
    def share_a_value(kind: str, other: str) -> bool:
        if kind in SLOT_TYPES and other in SLOT_TYPES:
            return kind == other or {kind, other} <= _TAKE_A_PLAIN_NUMBER
        listed, second = (other, kind) if kind in SLOT_TYPES else (kind, other)
        return any(accepts(second, keys) for keys in choices(listed))

    def steps(one: TextNode, other: TextNode) -> Iterator[tuple[TextNode, TextNode]]:
        yield from ((one.words[key], other.words[key]) for key in one.words.keys() & other.words.keys())
        for kind, after in one.slots.items():
            yield from ((after, node) for second, node in other.slots.items() if share_a_value(kind, second))
        for first, second in ((one, other), (other, one)):
            for kind, after in first.slots.items():
                for keys, node in _runs(second):
                    if _may_go_on_alike(after, node) and accepts(kind, keys):
                        yield after, node

    seen: set[frozenset[TextNode]] = set()
    waiting, pairs = [(index.sentences, index.sentences)], []
    while waiting:
        one, other = waiting.pop()
        if (pair := frozenset([one, other])) not in seen:
            seen.add(pair)
            waiting += steps(one, other)
            if one is not other and one.row and other.row:
                pairs.append((one.row, other.row) if one.row.text < other.row.text else (other.row, one.row))
    return sorted(pairs, key=lambda pair: (pair[0].text, pair[1].text))


def _runs(node: TextNode, before: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], TextNode]]:
    """Each run of words that starts at `node` and is short enough to be a value, and where it leads."""
    for key, following in node.words.items() if len(before) < LONGEST_VALUE else ():
        yield (keys := (*before, key)), following
        yield from _runs(following, keys)


def _may_go_on_alike(one: TextNode, other: TextNode) -> bool:
    return bool(one.slots or other.slots or (one.row and other.row) or one.words.keys() & other.words.keys())
