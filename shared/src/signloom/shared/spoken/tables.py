"""CSV files as people and spreadsheets save them."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from math import isfinite
from pathlib import Path

from signloom.shared.core.atomic_files import write_whole
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.text_files import read_text

_SEPARATORS = ",;\t|"
_HEADER_SEARCH_ROWS = 20
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")

# A spreadsheet runs a cell that starts with one of these, unless an apostrophe comes first.
_NEEDS_QUOTE = ("=", "+", "-", "@", "\t", "\r", "'")


class NoHeaderError(InvalidInputError):
    """The file may be a sound table of another kind."""


@dataclass(frozen=True)
class Row:
    where: str  # "index.csv line 7", for messages
    cells: Mapping[str, str]
    separator: str = ","

    def __getitem__(self, column: str) -> str:
        """The trimmed cell, empty where the file has no such column."""
        return self.cells.get(column, "")

    def number(self, column: str) -> float | None:
        """With a decimal point or comma; None for an empty cell. Anything else raises `ValueError`."""
        if not self[column]:
            return None
        # Spreadsheets write semicolons where the comma is decimal. Elsewhere 1,200 may be either.
        is_ambiguous = self.separator != ";" and _THOUSANDS.fullmatch(self[column])
        if is_ambiguous or not isfinite(number := float(self[column].replace(",", "."))):
            raise ValueError(self[column])
        return number


def read_table(
    path: Path, required: Sequence[str], aliases: Mapping[str, str] | None = None, spoken: str | None = None
) -> list[Row]:
    """The rows below the first line that names every `required` column.

    Column names are compared in snake case; `aliases` maps other spellings to the caller's names.
    """
    text = read_text(path, spoken)
    for separator in _SEPARATORS:
        lines = _lines(text, separator, path.name)
        try:
            headers = (_columns(cells, aliases or {}) for _, cells in islice(lines, _HEADER_SEARCH_ROWS))
            columns = next((header for header in headers if set(required) <= set(header)), None)
        except InvalidInputError:
            continue  # quotes only parse under the right separator
        if columns:
            return _rows(lines, columns, separator, path.name)
    raise NoHeaderError("invalid-table", f"{path.name} needs a header row with: {', '.join(required)}.")


def read_texts(path: Path, spoken: str | None) -> list[Row]:
    """The rows of a .csv or .tsv file with a `text` column, or the lines of any other file.

    Without an `id` column, ids count from 1. Among lines, an empty one starts the next `document`.
    """
    if path.suffix.lower() in (".csv", ".tsv"):
        rows = read_table(path, ["text"], dict.fromkeys(["texte", "testo", "tekst"], "text"), spoken)
    else:
        rows, document, after_gap = [], 1, False
        for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path, spoken)), 1):
            if text := line.strip():
                document += after_gap and bool(rows)
                rows.append(Row(f"{path.name} line {number}", {"text": text, "document": str(document)}))
            after_gap = not text
    has_ids = any("id" in row.cells for row in rows)
    return (
        rows
        if has_ids
        else [replace(row, cells={**row.cells, "id": str(n)}) for n, row in enumerate(rows, 1)]
    )


def escape_cell(text: str) -> str:
    """`text` as a cell that no spreadsheet takes for a formula."""
    return f"'{text}" if text.lstrip(" ").startswith(_NEEDS_QUOTE) else text


def unescape_cell(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].lstrip(" ").startswith(_NEEDS_QUOTE) else cell


def write_table(path: Path, rows: Iterable[Iterable[object]], encoding: str = "utf-8-sig") -> None:
    """Replace `path` with a CSV file. Spreadsheets need the default's byte order mark to see UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows([escape_cell(c) if isinstance(c, str) else c for c in row] for row in rows)
    write_whole(path, text.getvalue().encode(encoding))


def _lines(text: str, separator: str, name: str) -> Iterator[tuple[str, list[str]]]:
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    last_line = 0
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield f"{name} line {last_line + 1}", [cell.strip() for cell in cells]
            last_line = reader.line_num
    except csv.Error as error:
        message = f"{name} line {last_line + 1} is not valid CSV ({error}). Check its quotation marks."
        raise InvalidInputError("invalid-table", message) from None


def _columns(cells: list[str], aliases: Mapping[str, str]) -> list[str]:
    names = [re.sub(r"[\s-]+", "_", cell.casefold()) for cell in cells]
    return [name if aliases.get(name, name) in names else aliases[name] for name in names]


def _rows(lines: Iterator[tuple[str, list[str]]], columns: list[str], separator: str, name: str) -> list[Row]:
    if repeated := [column for column in columns if column and columns.count(column) > 1]:
        raise InvalidInputError("invalid-table", f"{name} has two columns named '{repeated[0]}'. Keep one.")
    rows = []
    for where, cells in lines:
        if any(cells[len(columns) :]):
            message = f"{where} has more cells than the header. Quote any cell that holds the separator."
            raise InvalidInputError("invalid-table", message)
        rows.append(Row(where, dict(zip(columns, cells, strict=False)), separator))
    return rows
