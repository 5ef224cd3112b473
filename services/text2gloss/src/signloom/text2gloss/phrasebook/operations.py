"""The phrasebook's operations."""

from signloom.shared.contracts.phrasebook import Row, Rows, RowSearch, RowToRemove, RowToSave, SavedRow
from signloom.text2gloss.phrasebook.book import FaultyRowsError, Phrasebook


def list_rows(search: RowSearch) -> Rows:
    book = Phrasebook(search.spoken, search.signed)
    rows = book.near(search.near) if search.near else book.rows
    page = rows[search.offset : search.offset + search.limit]
    return Rows(total=len(rows), rows=[book.listed(row) for row in page])


def save_row(row: RowToSave) -> SavedRow:
    book = Phrasebook(row.spoken, row.signed)
    try:
        (change,) = book.add({"": row})
    except FaultyRowsError as found:
        raise found.errors[""] from None
    return SavedRow(
        status=change.status, row=book.listed(change.row), warnings=list(book.warnings([change.row]))
    )


def remove_row(row: RowToRemove) -> Row:
    book = Phrasebook(row.spoken, row.signed)
    return Row(**dict(book.listed(book.remove(row.text, row.list_name, row.revision))))
