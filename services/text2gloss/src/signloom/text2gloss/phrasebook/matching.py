"""Finding the row that a text matches, at a cost that does not grow with the number of rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from signloom.shared.contracts.glosses import Gloss, Span
from signloom.text2gloss.phrasebook.store import StoredRow, read_rows
from signloom.text2gloss.phrasebook.template import SLOT_TYPES, Slot, Token, template
from signloom.text2gloss.phrasebook.values import LONGEST_VALUE, SlotValues


@dataclass(slots=True, eq=False)
class Node:
    """A place in the rows' texts, and what may follow it."""

    words: dict[str, "Node"] = field(default_factory=dict)
    slots: dict[str, "Node"] = field(default_factory=dict)  # by type
    row: StoredRow | None = None  # whose text ends here


class Value(NamedTuple):
    span: Span
    signs: list[Gloss] | StoredRow  # a row, where it was chosen from a list


class Match(NamedTuple):
    row: StoredRow
    values: tuple[Value, ...]  # in the order of the text's slots


class RowIndex:
    def __init__(self, rows: Iterable[StoredRow]) -> None:
        self.rows = list(rows)
        self.sentences = Node()
        self.lists: dict[str, Node] = {}
        for row in self.rows:
            node = self.lists.setdefault(row.list_name, Node()) if row.list_name else self.sentences
            for part in template(row.text):
                branches, key = (node.slots, part.type) if isinstance(part, Slot) else (node.words, part)
                node = branches.get(key) or branches.setdefault(key, Node())
            node.row = row

    def match(self, text: str, tokens: Sequence[Token], values: SlotValues) -> Match | None:
        """Of several, the row that leaves least of the text to slots that are no list."""
        tokens = tokens[:-1] if tokens and tokens[-1].key == "." else tokens

        def walk(node: Node, start: int, found: tuple[Value, ...]) -> Iterator[Match]:
            for position in range(start, len(tokens)):
                for kind, after in node.slots.items():
                    for end, signs in self._values(kind, after, text, tokens, position, values):
                        value = Value((tokens[position].start, tokens[end - 1].end), signs)
                        yield from walk(after, end, (*found, value))
                if not (following := node.words.get(tokens[position].key)):
                    return
                node = following
            if node.row:
                yield Match(node.row, found)

        return min(walk(self.sentences, 0, ()), key=_openness, default=None)

    def _values(
        self, kind: str, after: Node, text: str, tokens: Sequence[Token], start: int, values: SlotValues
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
            goes_on = after.row if end == len(tokens) else after.slots or tokens[end].key in after.words
            written = text[tokens[start].start : tokens[end - 1].end]
            if goes_on and (glosses := values.glosses(kind, written, opens_sentence)):
                yield end, glosses


def _openness(match: Match) -> tuple[int, int, str]:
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
