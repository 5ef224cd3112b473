"""What a batch has written: `manifest.csv` for people, and a hidden record for the next run."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from signloom.shared.core.atomic_files import write_whole
from signloom.shared.spoken.tables import write_table


class Outcome(BaseModel):
    """One row of the manifest."""

    id: str
    status: Literal["written", "unchanged", "failed"]
    file: str = ""
    duration_ms: int | None = None
    coverage: str = ""
    quality: float | None = None
    source: str = ""
    credits: str = ""
    text: str
    error: str = ""


class WrittenFile(BaseModel):
    """A file that is in the folder, and what it was made from."""

    outcome: Outcome
    size: int
    text_digest: str  # of the request, the code, the lexicons and the phrasebook
    gloss_digest: str  # of the glosses and all that comes after them


class _Records(BaseModel):
    version: Literal[1] = 1
    by_id: dict[str, WrittenFile]


class BatchManifest:
    """Each shard has files of its own, so that several can share a folder."""

    def __init__(self, folder: Path, shard: tuple[int, int]) -> None:
        suffix = "" if shard[1] == 1 else f"-{shard[0]}-of-{shard[1]}"
        self.path = folder / f"manifest{suffix}.csv"
        self._records_path = folder / f".signloom-batch{suffix}.json"
        self.records: dict[str, WrittenFile] = {}
        with suppress(FileNotFoundError, ValidationError):  # without it, everything is made again
            self.records = _Records.model_validate_json(self._records_path.read_bytes()).by_id

    def save_records(self) -> None:
        write_whole(self._records_path, _Records(by_id=self.records).model_dump_json().encode())

    def write(self, outcomes: Iterable[Outcome]) -> None:
        write_table(self.path, [Outcome.model_fields, *(dict(outcome).values() for outcome in outcomes)])
