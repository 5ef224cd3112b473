"""Phrasebook rows in a CSV file."""

from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from signloom.shared.contracts.failure import describe_invalid
from signloom.shared.contracts.phrasebook import Row
from signloom.shared.spoken.tables import read_table, unescape_cell
from signloom.text2gloss.phrasebook.template import invalid_row

# Each column, and its field.
_COLUMNS = {
    "text": "text",
    "glosses": "glosses",
    "list": "list_name",
    "approved_by": "approved_by",
    "approved_on": "approved_on",
    "revision": "revision",
}
_ALIASES = {
    **dict.fromkeys(["texte", "testo", "tekst", "sentence"], "text"),
    **dict.fromkeys(["gloss", "gloses", "glossen", "signs"], "glosses"),
    **dict.fromkeys(["approver", "approved", "by"], "approved_by"),
    **dict.fromkeys(["approved_at", "date", "on"], "approved_on"),
}


def read_spreadsheet(path: Path, spoken: str, list_name: str = "") -> dict[str, Row]:
    """The rows by where they stand. `list_name` is for those that name no list."""
    rows = {}
    for line in read_table(path, ["text", "glosses"], _ALIASES, spoken):
        cells = {field: unescape_cell(line[column]) for column, field in _COLUMNS.items()}
        try:
            rows[line.where] = Row(**cells | {"list_name": cells["list_name"] or list_name})
        except ValidationError as error:
            raise invalid_row(f"{line.where}: {describe_invalid(error.errors())}") from None
    if not rows:
        raise invalid_row(f"{path.name} has no row below its header.")
    return rows


def as_table(rows: Iterable[Row]) -> list[list[str]]:
    return [list(_COLUMNS), *([getattr(row, field) for field in _COLUMNS.values()] for row in rows)]
