"""The phrasebook file of a pair of languages: JSON, version 1."""

import errno
import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Literal, TypeAlias

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from signloom.shared.core.atomic_files import write_whole
from signloom.shared.core.checksums import BLANK, verified, with_checksum
from signloom.shared.core.errors import ConflictError, TooLargeError, UnavailableError
from signloom.shared.core.settings import settings
from signloom.text2gloss.phrasebook.template import RowSlot, template

MOST_ROWS = 50_000

RowKey: TypeAlias = tuple[str, ...]


class StoredRow(BaseModel, frozen=True):
    text: str
    glosses: str  # gloss lines that name every sign's entry
    signs: dict[str, str] = {}  # each entry's digest when the row was approved
    list_name: str = ""
    approved_by: str = ""
    approved_on: str = ""
    origin: str = ""  # a digest of the path of the file that it was added from

    @property
    def revision(self) -> str:
        """Changes with all that a person writes. It starts with a letter, or a spreadsheet might round it."""
        written = [self.text, self.glosses, self.list_name, self.approved_by, self.approved_on]
        return "r" + sha256(json.dumps(written).encode()).hexdigest()[:12]


class _File(BaseModel):
    version: Literal[1]
    checksum: str = ""
    rows: list[StoredRow]


def row_key(text: str, list_name: str) -> RowKey:
    """Equal for texts that differ only in case, spacing, full stop or the names of their slots."""
    return list_name, *(f"{{{part.type}}}" if isinstance(part, RowSlot) else part for part in template(text))


def phrasebook_path(spoken: str, signed: str) -> Path:
    return settings().phrasebooks / f"{spoken}-{signed}.json"


def read_rows(path: Path) -> list[StoredRow]:
    try:
        return _File.model_validate_json(verified(path.read_bytes())).rows
    except FileNotFoundError:
        return []
    except (OSError, ValueError) as error:
        is_newer = isinstance(error, ValidationError) and error.errors()[0]["loc"] == ("version",)
        cause = "has a newer format. Upgrade Signloom" if is_newer else "cannot be read. Restore it"
        raise UnavailableError("damaged-phrasebook", f"The phrasebook {path.name} {cause}.") from None


@contextmanager
def editing(path: Path) -> Iterator[dict[RowKey, StoredRow]]:
    """The rows, to change. Other writers wait, and readers see all of the change or none."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock")):
            before = read_rows(path)
            rows = {row_key(row.text, row.list_name): row for row in before}
            yield rows
            if len(rows) > MOST_ROWS:
                raise TooLargeError("phrasebook-too-large", f"A phrasebook holds at most {MOST_ROWS:,} rows.")
            if (after := list(rows.values())) != before:
                stored = _File(version=1, checksum=BLANK, rows=after)
                content = stored.model_dump_json(indent=1, exclude_defaults=True)
                write_whole(path, with_checksum(content.encode()))
    except OSError as error:
        if error.errno in (errno.EROFS, errno.EACCES):
            message = (
                "The phrasebook is read-only here. Put the row in a file, for `signloom phrasebook add`."
            )
            raise ConflictError("read-only-phrasebook", message) from None
        message = f"The phrasebook cannot be written: {error.strerror}."
        raise UnavailableError("unwritable-phrasebook", message) from None
