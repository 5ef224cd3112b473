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
_SUGGESTION = "suggestion"  # a draft's column
_ALIASES = {
    **dict.fromkeys(["texte", "testo", "tekst", "sentence"], "text"),
    **dict.fromkeys(["gloss", "gloses", "glossen", "signs"], "glosses"),
    **dict.fromkeys(["approver", "approved", "by"], "approved_by"),
    **dict.fromkeys(["approved_at", "date", "on"], "approved_on"),
}


def read_spreadsheet(path: Path, spoken: str, list_name: str = "") -> tuple[dict[str, Row], int]:
    """The approved rows by where they stand, and the number of a draft's rows that nobody has approved.

    `list_name` is for rows that name no list.
    """
    lines = read_table(path, ["text", "glosses"], _ALIASES, spoken)
    if not lines:
        raise invalid_row(f"{path.name} has no row below its header.")
    rows = {}
    for line in lines:
        cells = {field: unescape_cell(line[column]) for column, field in _COLUMNS.items()}
        if _SUGGESTION in line.cells and not cells["glosses"]:
            if not cells["approved_by"]:
                continue
            cells["glosses"] = unescape_cell(line[_SUGGESTION])
        try:
            rows[line.where] = Row(**cells | {"list_name": cells["list_name"] or list_name})
        except ValidationError as error:
            raise invalid_row(f"{line.where}: {describe_invalid(error.errors())}") from None
    return rows, len(lines) - len(rows)


def as_table(rows: Iterable[Row]) -> list[list[str]]:
    return [list(_COLUMNS), *([getattr(row, field) for field in _COLUMNS.values()] for row in rows)]


def as_draft(suggestions: Iterable[tuple[str, str]]) -> list[list[str]]:
    """Texts with the machine's glosses, which stand apart so that they never pass for a person's."""
    header = ["text", _SUGGESTION, "glosses", "approved_by", "approved_on"]
    return [header, *([text, glosses, "", "", ""] for text, glosses in suggestions)]
