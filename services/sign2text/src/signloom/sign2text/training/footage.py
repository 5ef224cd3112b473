"""A corpus's files and their landmarks. A video is tracked once and cached by its content."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from unicodedata import normalize

from signloom.shared.core.array_cache import cached_arrays
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.recording import Recording
from signloom.shared.spoken.tables import Row
from signloom.sign2text.inputs.uploads import kind_of, read_pose_file
from signloom.sign2text.inputs.video import track_signing
from signloom.sign2text.observation import Observation, observe, shows_signer

_CACHE_VERSION = 1


def invalid_corpus(message: str) -> InvalidInputError:
    return InvalidInputError("invalid-corpus", message)


@contextmanager
def naming(where: str) -> Iterator[None]:
    """Says which file or row an error is about."""
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(error.code, f"{where}: {error.message}") from None


def file_named(table: Path, row: Row, column: str) -> Path:
    """The file that a cell names, allowing for Windows' backslashes and macOS's decomposed accents."""
    name = row[column].replace("\\", "/")
    for spelling in (row[column], name, normalize("NFC", name), normalize("NFD", name)):
        if (path := table.parent / spelling).is_file():
            return path
    problem = f"there is no file '{row[column]}'" if name else f"the {column} is empty"
    raise invalid_corpus(f"{row.where}: {problem}.")


def observe_file(path: Path) -> Observation:
    with naming(path.name):
        recording = _recording(path)
        if not shows_signer(recording):
            raise InvalidInputError("no-signer", "Nobody was found in it.")
    return observe(recording)


def _recording(path: Path) -> Recording:
    with path.open("rb") as file:
        if kind_of(file) == "pose":
            return read_pose_file(file)
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        cached = settings().cache / f"signing-{_CACHE_VERSION}" / f"{digest}.npz"
        return Recording(**cached_arrays(cached, lambda: vars(_track(file))))


def _track(file: BinaryIO) -> Recording:
    file.seek(0)
    return track_signing(file)
