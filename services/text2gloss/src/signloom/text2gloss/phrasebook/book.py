"""One phrasebook: adding, finding, checking and removing its rows."""

from collections.abc import Collection, Iterator, Mapping
from typing import Literal, NamedTuple

from signloom.shared.contracts.glosses import TextRequest
from signloom.shared.contracts.phrasebook import ListedRow, Row
from signloom.shared.core.errors import ConflictError, InvalidInputError, NotFoundError
from signloom.text2gloss.job import GlossingJob
from signloom.text2gloss.phrasebook.approval import Approval
from signloom.text2gloss.phrasebook.matching import RowIndex, current_index
from signloom.text2gloss.phrasebook.overlaps import overlaps
from signloom.text2gloss.phrasebook.store import RowKey, StoredRow, editing, phrasebook_path, row_key
from signloom.text2gloss.phrasebook.template import SLOT_TYPES, invalid_row, list_key, slots, template
from signloom.text2gloss.phrasebook.values import SlotValues

_LEAST_LIKENESS = 0.5
_MOST_MISTAKES = 50


class RowChange(NamedTuple):
    status: Literal["added", "replaced", "unchanged"]
    row: StoredRow
    before: StoredRow | None


class FaultyRowsError(InvalidInputError):
    """The mistakes of a file, by where each row stands."""

    def __init__(self, errors: Mapping[str, InvalidInputError]) -> None:
        self.errors = errors
        super().__init__("invalid-row", "Nothing was added. Correct the rows above.")


class Phrasebook:
    def __init__(self, spoken: str, signed: str) -> None:
        self.spoken, self.signed = spoken, signed
        self._job = GlossingJob(TextRequest(text="", spoken=spoken, signed=signed, allow_empty=True))
        self._approval = Approval(self._job)
        self._path = phrasebook_path(spoken, self._job.lexicon.signed)

    @property
    def rows(self) -> list[StoredRow]:
        return self._index().rows

    def listed(self, row: StoredRow) -> ListedRow:
        written = row.model_dump(exclude={"glosses", "signs", "origin"})
        glosses = self._approval.short_glosses(row)
        return ListedRow(**written, glosses=glosses, revision=row.revision, problem=self.problem(row))

    def problem(self, row: StoredRow) -> str | None:
        """Why the row cannot be used."""
        try:
            self._approval.sentences(row)
        except InvalidInputError as error:
            return error.message
        return _missing_list(row, self._index().lists)

    def add(self, rows: Mapping[str, Row], origin: str = "", replace: bool = False) -> list[RowChange]:
        """Add all of `rows`, which are named by where they stand, or none.

        A different row for the same text is replaced only if it has the row's `revision`; or, with no
        revision given, if it came from the same `origin`; or with `replace`.
        """
        errors: dict[str, InvalidInputError] = {}
        approved: dict[RowKey, tuple[str, StoredRow]] = {}
        for where, row in rows.items():
            try:
                new = self._approval.approve(row, origin)
                other, twin = approved.setdefault(row_key(new.text, new.list_name), (where, new))
                if twin.glosses != new.glosses:
                    raise invalid_row(f"{other} gives the same text other glosses. Keep one.")
            except InvalidInputError as error:
                errors[where] = error
                if len(errors) == _MOST_MISTAKES:  # finding the nearest glosses of each takes time
                    raise FaultyRowsError(errors) from None
        with editing(self._path) as stored:
            lists = {key[0] for key in (*stored, *approved)}
            changes = []
            for key, (where, new) in approved.items():
                try:
                    if missing := _missing_list(new, lists):
                        raise invalid_row(missing)
                    changes.append(_change(stored.get(key), new, rows[where].revision, replace))
                    stored[key] = changes[-1].row
                except InvalidInputError as error:
                    errors[where] = error
            if errors:
                raise FaultyRowsError({where: errors[where] for where in rows if where in errors})
        return changes

    def remove(self, text: str, list_name: str = "", revision: str | None = None) -> StoredRow:
        with editing(self._path) as stored:
            row = stored.pop(row_key(text, list_key(list_name)), None)
            if row is None:
                raise NotFoundError("unknown-row", f"No row has the text '{text[:200]}'.")
            if revision not in (None, row.revision):
                raise _conflict(row)
            return row

    def near(self, text: str) -> list[StoredRow]:
        """The sentences that share most words with `text`, nearest first: a start for a person."""
        words = set(template.__wrapped__(text))  # past the cache, which must not keep a visitor's text

        def likeness(row: StoredRow) -> float:
            own = set(template(row.text))
            return 2 * len(words & own) / (len(words) + len(own))

        alike = [row for row in self.rows if not row.list_name and likeness(row) >= _LEAST_LIKENESS]
        return sorted(alike, key=likeness, reverse=True)

    def warnings(self, rows: Collection[StoredRow]) -> Iterator[str]:
        """What a person should look at, though the rows can be used."""
        for row in filter(self._approval.lost_negation, rows):
            yield f"'{row.text}' negates, and its glosses have no headshake or negative sign."
        texts = {row.text for row in rows}
        for one, other in overlaps(self._index(), SlotValues(self._job)):
            if one.text in texts or other.text in texts:
                yield f"'{one.text}' and '{other.text}' can match the same text. The more specific is used."

    def _index(self) -> RowIndex:
        return current_index(self._path) or RowIndex(())


def _change(old: StoredRow | None, new: StoredRow, seen: str, replace: bool) -> RowChange:
    if old is None:
        return RowChange("added", new, None)
    # A file that is added again approves no changed sign, even where a spreadsheet has rewritten its dates.
    has_changed_sign = new.glosses == old.glosses and new.signs != old.signs
    is_untouched = new.origin and not replace and (has_changed_sign or new.revision in (old.revision, seen))
    if is_untouched or (new.revision, new.signs) == (old.revision, old.signs):
        return RowChange("unchanged", old, old)
    if replace or (seen == old.revision if seen else new.origin and new.origin == old.origin):
        return RowChange("replaced", new, old)
    raise _conflict(old)


def _conflict(row: StoredRow) -> ConflictError:
    who = f", approved by {row.approved_by}" if row.approved_by else ""
    return ConflictError(
        "edit-conflict", f"The phrasebook has another version of '{row.text}'{who}. Look at it first."
    )


def _missing_list(row: StoredRow, lists: Collection[str]) -> str | None:
    for slot in slots(row.text):
        if slot.type not in SLOT_TYPES and slot.type not in lists:
            return f"'{slot.type}' is no list, and none of the types {', '.join(SLOT_TYPES)}."
    return None
