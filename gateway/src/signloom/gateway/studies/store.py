"""A study's folder: its videos, and an SQLite file with its sentences, raters and ratings."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path
from secrets import token_urlsafe
from time import time
from typing import Annotated, NamedTuple
from zlib import crc32

import msgpack
from pydantic import Field, ValidationError

from signloom.gateway.studies.assignment import Task
from signloom.gateway.studies.plan import NAME_PATTERN, Direction, invalid_study
from signloom.shared.contracts.operation import Message, Request
from signloom.shared.core.checksums import changed_files, list_checksums
from signloom.shared.core.errors import NotFoundError, UnavailableError
from signloom.shared.core.settings import settings

VERSION = 2
DATABASE = "study.sqlite"
LINK_PREFIX = "/study"

_WITHOUT_CHECKSUM = 1  # that version gains one when it is first written to
_TABLES = """
CREATE TABLE study (contents TEXT NOT NULL);
CREATE TABLE outputs (system TEXT, sentence INT, output TEXT NOT NULL, PRIMARY KEY (system, sentence));
CREATE TABLE raters (name TEXT PRIMARY KEY, link_hash TEXT UNIQUE);
CREATE TABLE tasks (
    rater TEXT, position INT, part INT, system TEXT, sentence INT, shown INT, kind TEXT,
    rating TEXT, rated_at REAL, PRIMARY KEY (rater, position)
);
"""


class Shown(Message):
    """A text, or the name of a video in the study's folder."""

    text: str | None = None
    video: str | None = None


class SourceSentence(Shown):
    id: str
    document: str


class SignInTime(Message):
    gloss: str
    start_ms: int
    end_ms: int
    entry: str | None = None
    words: str = ""


class Output(Shown):
    """One system's translation of one sentence. Only Signloom's own have `signs` and `evidence`."""

    frames: int  # of the signing, on whichever side that is
    signs: list[SignInTime] = []
    evidence: float | None = None


class Contents(Message):
    direction: Direction
    signed: str
    spoken: str
    instructions: str | None
    sentences: list[SourceSentence]


class Judgement(Request):
    score: int = Field(ge=0, le=100)
    marks: list[Annotated[int, Field(ge=0, le=10**8)]] = Field([], max_length=200)  # wrong signs, in ms
    comment: str = Field("", max_length=2000)
    seconds: float = Field(0, ge=0, le=10**7)  # spent on the sentence


class AssignedTask(NamedTuple):
    rater: str
    task: Task
    judgement: Judgement | None
    rated_at: float | None


class Study:
    def __init__(self, folder: Path, database: sqlite3.Connection) -> None:
        self.folder = folder
        self._database = database

    def fill(
        self, contents: Contents, outputs: dict[str, list[Output]], tasks: dict[str, list[Task]]
    ) -> None:
        """Write a new study. `outputs` are by system, and `tasks` by rater."""
        list_checksums(self.folder, self.folder.glob("*.mp4"))
        self._database.executescript(_TABLES)
        self._database.execute("INSERT INTO study VALUES (?)", [contents.model_dump_json()])
        for system, translations in outputs.items():
            rows = ((system, index, output.model_dump_json()) for index, output in enumerate(translations))
            self._database.executemany("INSERT INTO outputs VALUES (?, ?, ?)", rows)
        for rater, own in tasks.items():
            self._database.execute("INSERT INTO raters VALUES (?, NULL)", [rater])
            insert = "INSERT INTO tasks VALUES (?, ?, ?, ?, ?, ?, ?, NULL, NULL)"
            self._database.executemany(insert, ((rater, index, *task) for index, task in enumerate(own)))

    def contents(self) -> Contents:
        return Contents.model_validate_json(self._database.execute("SELECT * FROM study").fetchone()[0])

    def output(self, system: str, sentence: int) -> Output:
        query = "SELECT output FROM outputs WHERE system = ? AND sentence = ?"
        return Output.model_validate_json(self._database.execute(query, [system, sentence]).fetchone()[0])

    def video(self, name: str | None) -> Path:
        if not (name and (path := self.folder / name).is_file()):
            raise NotFoundError("not-found", "This study has no such video.")
        if changed := changed_files(self.folder, [path]):
            raise UnavailableError("damaged-study", f"The study's {changed[0]} is damaged. Restore a copy.")
        return path

    def new_link(self, rater: str) -> str:
        """The secret of a link that replaces the rater's earlier one. Only its hash is kept."""
        secret = token_urlsafe(24)
        update = "UPDATE raters SET link_hash = ? WHERE name = ?"
        if not self._database.execute(update, [_hash(secret), rater]).rowcount:
            raise invalid_study(f"This study has no rater '{rater}'. Raters are named rater-1, rater-2...")
        return secret

    def rater_of(self, secret: str) -> str:
        query = "SELECT name FROM raters WHERE link_hash = ?"
        if row := self._database.execute(query, [_hash(secret)]).fetchone():
            return str(row[0])
        raise _no_study()

    def tasks(self, rater: str | None = None) -> list[AssignedTask]:
        """One rater's tasks in their order, or everyone's."""
        if rater:
            return self._tasks("WHERE rater = ?", [rater])
        return self._tasks("", [])

    def task(self, rater: str, position: int) -> Task:
        if found := self._tasks("WHERE rater = ? AND position = ?", [rater, position]):
            return found[0].task
        raise NotFoundError("not-found", "This study has no such sentence.")

    def rate(self, rater: str, position: int, judgement: Judgement) -> None:
        self.task(rater, position)
        update = "UPDATE tasks SET rating = ?, rated_at = ? WHERE rater = ? AND position = ?"
        self._database.execute(update, [judgement.model_dump_json(), time(), rater, position])

    def _tasks(self, condition: str, values: Sequence[object]) -> list[AssignedTask]:
        rows = self._database.execute(f"SELECT * FROM tasks {condition} ORDER BY rater, position", values)
        return [
            AssignedTask(rater, Task(*task), rating and Judgement.model_validate_json(rating), rated_at)
            for rater, _, *task, rating, rated_at in rows
        ]


def study_folder(name: str) -> Path:
    if not re.fullmatch(NAME_PATTERN, name):
        raise invalid_study("A study's name has up to 64 letters, digits, hyphens and underscores.")
    return settings().home / "studies" / name


@contextmanager
def open_study(name: str) -> Iterator[Study]:
    folder = study_folder(name)
    if not (folder / DATABASE).is_file():
        raise _no_study()
    with connected(folder) as study:
        yield study


@contextmanager
def connected(folder: Path) -> Iterator[Study]:
    """One transaction. When it has ended without an error, its changes are on the disk."""
    try:
        with closing(sqlite3.connect(folder / DATABASE, timeout=30)) as database, database:
            database.execute("PRAGMA synchronous = EXTRA")
            _verify(database)
            yield Study(folder, database)
            if database.in_transaction:
                database.execute(f"PRAGMA user_version = {VERSION}")
                database.execute(f"PRAGMA application_id = {_checksum(database)}")
    except (sqlite3.Error, ValidationError, UnicodeError) as error:
        cause = error if isinstance(error, sqlite3.Error) else "it is damaged"
        raise UnavailableError("damaged-study", f"The study cannot be read or written: {cause}.") from None


def _verify(database: sqlite3.Connection) -> None:
    """SQLite finds damage to its structure. For the rows, its `application_id` field holds a checksum."""
    database.execute("BEGIN")
    version, checksum, structure = (
        database.execute(f"PRAGMA {name}").fetchone()[0]
        for name in ("user_version", "application_id", "integrity_check(1)")
    )
    if version > VERSION:
        message = f"The study has format {version}. Upgrade Signloom to open it."
        raise UnavailableError("damaged-study", message)
    if structure != "ok":
        raise sqlite3.DatabaseError("it is damaged. Restore a copy")
    if version != _WITHOUT_CHECKSUM and checksum != _checksum(database):
        accept = f"PRAGMA user_version = {_WITHOUT_CHECKSUM}"
        raise sqlite3.DatabaseError(f"its checksum is wrong. Restore a copy, or accept it with: {accept}")
    database.commit()


def _checksum(database: sqlite3.Connection) -> int:
    checksum = 0
    tables = "SELECT name, sql FROM sqlite_master WHERE type = 'table' ORDER BY name"
    for name, definition in database.execute(tables).fetchall():
        rows = database.execute(f'SELECT * FROM "{name}" ORDER BY rowid').fetchall()
        checksum = crc32(msgpack.packb([definition, rows]), checksum)
    return checksum - 2**32 * (checksum >> 31)  # the field is signed


def _hash(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def _no_study() -> NotFoundError:
    return NotFoundError("unknown-study", "There is no such study, or this link has been replaced.")
