"""Finding the row that a text matches, at a cost that does not grow with the number of rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from signloom.shared.contracts.glosses import Gloss, Span
from signloom.text2gloss.phrasebook.store import StoredRow, read_rows
from signloom.text2gloss.phrasebook.template import SLOT_TYPES, RowSlot, Token, template
from signloom.text2gloss.phrasebook.values import LONGEST_VALUE, SlotValues


@dataclass(slots=True, eq=False)
class TextNode:
    """A place in the rows' texts, and what may follow it."""

    words: dict[str, "TextNode"] = field(default_factory=dict)
    slots: dict[str, "TextNode"] = field(default_factory=dict)  # by type
    row: StoredRow | None = None  # whose text ends here

    def ending_row(self, exclaims: bool) -> StoredRow | None:
        """The row that ends here, with a full stop or with "!". Of both, the one that ends like the text."""
        exclaimed = self.words["!"].row if "!" in self.words else None
        return (exclaimed or self.row) if exclaims else (self.row or exclaimed)


class Value(NamedTuple):
    span: Span
    signs: list[Gloss] | StoredRow  # a row, where it was chosen from a list


class RowMatch(NamedTuple):
    row: StoredRow
    values: tuple[Value, ...]  # in the order of the text's slots


class RowIndex:
    def __init__(self, rows: Iterable[StoredRow]) -> None:
        self.rows = list(rows)
        self.sentences = TextNode()
        self.lists: dict[str, TextNode] = {}
        for row in self.rows:
            node = self.lists.setdefault(row.list_name, TextNode()) if row.list_name else self.sentences
            for part in template(row.text):
                branches, key = (node.slots, part.type) if isinstance(part, RowSlot) else (node.words, part)
                node = branches.get(key) or branches.setdefault(key, TextNode())
            node.row = row

    def match(self, text: str, tokens: Sequence[Token], values: SlotValues) -> RowMatch | None:
        """Of several, the row that leaves least of the text to slots that are no list."""
        mark = tokens[-1].key if tokens else ""
        tokens = tokens[:-1] if mark in (".", "!") else tokens

        def walk(node: TextNode, start: int, found: tuple[Value, ...]) -> Iterator[RowMatch]:
            for position in range(start, len(tokens)):
                for kind, after in node.slots.items():
                    for end, signs in self._values(kind, after, text, tokens, position, values):
                        value = Value((tokens[position].start, tokens[end - 1].end), signs)
                        yield from walk(after, end, (*found, value))
                if not (following := node.words.get(tokens[position].key)):
                    return
                node = following
            if row := node.ending_row(mark == "!"):
                yield RowMatch(row, found)

        return min(walk(self.sentences, 0, ()), key=_openness, default=None)

    def _values(
        self, kind: str, after: TextNode, text: str, tokens: Sequence[Token], start: int, values: SlotValues
    ) -> Iterator[tuple[int, list[Gloss] | StoredRow]]:
        """Each value that starts here, with its end."""
        if kind not in SLOT_TYPES:
            node = self.lists.get(kind)
            for end in range(start + 1, len(tokens) + 1):
                if not (node := node and node.words.get(tokens[end - 1].key)):
                    return
                if node.row:
                    yield end, node.row
            return
        opens_sentence = not start or tokens[start - 1].key in ".!?:"
        for end in range(start + 1, min(start + LONGEST_VALUE, len(tokens)) + 1):
            goes_on = (
                after.ending_row(False)
                if end == len(tokens)
                else after.slots or tokens[end].key in after.words
            )
            written = text[tokens[start].start : tokens[end - 1].end]
            if goes_on and (glosses := values.glosses(kind, written, opens_sentence)):
                yield end, glosses


def _openness(match: RowMatch) -> tuple[int, int, str]:
    free = sum(value.span[1] - value.span[0] for value in match.values if isinstance(value.signs, list))
    return free, len(match.values), match.row.text


def current_index(path: Path) -> RowIndex | None:
    """As the file has it now; None where there is no file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    state = status.st_ino, status.st_mtime_ns, status.st_size
    if (known := _indexes.get(path)) is None or known[0] != state:
        known = _indexes[path] = state, RowIndex(read_rows(path))
    return known[1]


_indexes: dict[Path, tuple[object, RowIndex]] = {}
