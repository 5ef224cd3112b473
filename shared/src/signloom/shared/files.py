"""Reading users' text files, and writing files whole or not at all."""

import os
import sys
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from signloom.shared.errors import InvalidInputError

# What Windows saves for our languages when it does not save Unicode.
_CODE_PAGES = ["cp1252", "cp1253"]
_DRAFT_NAME = ".signloom-{}.part"


def decode_text(data: bytes, name: str) -> str:
    try:
        # Unicode is taken at its word: a detector would see noise in HamNoSys's private-use symbols.
        text = data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        text = str(from_bytes(data, cp_isolation=_CODE_PAGES, threshold=1.0).best() or "\0")
    if "\0" in text:
        raise InvalidInputError("unreadable-file", f"{name} is not text. Save it as UTF-8.")
    return text


def read_text(path: Path) -> str:
    return decode_text(path.read_bytes(), path.name)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete."""
    with drafting(path.parent, Path.touch) as draft:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


@contextmanager
def drafting(folder: Path, create: Callable[[Path], None]) -> Iterator[Path]:
    """A hidden file or folder, removed at the end or, after a kill, by the next process to write here."""
    _sweep(folder)
    draft = folder / _DRAFT_NAME.format(uuid4().hex)
    fresh = draft.with_suffix(".new")  # a name that no sweep takes, until it is locked
    try:
        create(fresh)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None
    try:
        with _locked(fresh, alone=False):
            yield fresh.rename(draft)
    finally:
        _remove(draft)


@cache
def _sweep(folder: Path) -> None:
    """Once in a process, since a cache's folder is written to as often as it has files."""
    for draft in folder.glob(_DRAFT_NAME.format("*")):
        with suppress(OSError), _locked(draft, alone=True) as abandoned:
            if abandoned:
                _remove(draft)


@contextmanager
def _locked(path: Path, alone: bool) -> Iterator[bool]:
    """Whether the lock was had. The system frees it when its process dies."""
    if sys.platform == "win32":
        yield False
        return
    import fcntl

    descriptor, locked = os.open(path, os.O_RDONLY), False
    try:
        with suppress(OSError):
            fcntl.flock(descriptor, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            locked = True
        yield locked
    finally:
        os.close(descriptor)


def _remove(draft: Path) -> None:
    if draft.is_dir():
        from shutil import rmtree

        rmtree(draft)
    else:
        draft.unlink(missing_ok=True)
