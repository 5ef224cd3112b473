"""Writing files whole or not at all."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from shutil import rmtree
from typing import BinaryIO
from uuid import uuid4

_TEMPORARY_NAME = ".signloom-{}.part"


def write_whole(path: Path, content: bytes | Iterable[bytes]) -> None:
    with replacing(path) as file:
        file.writelines([content] if isinstance(content, bytes) else content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete."""
    with temporary_path(path.parent, Path.touch) as temporary:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)


@contextmanager
def temporary_path(folder: Path, create: Callable[[Path], None]) -> Iterator[Path]:
    """A hidden file or folder, removed at the end or, after a kill, by the next process to write here."""
    _sweep(folder)
    temporary = folder / _TEMPORARY_NAME.format(uuid4().hex)
    fresh = temporary.with_suffix(".new")  # a name that no sweep takes, until it is locked
    try:
        create(fresh)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(folder)) from None
    try:
        with _locked(fresh, alone=False):
            yield fresh.rename(temporary)
    finally:
        _remove(temporary)


@cache
def _sweep(folder: Path) -> None:
    """Remove abandoned files, once in a process: a cache's folder is written to as often as it has files."""
    for temporary in folder.glob(_TEMPORARY_NAME.format("*")):
        with suppress(OSError), _locked(temporary, alone=True) as abandoned:
            if abandoned:
                _remove(temporary)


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


def _remove(temporary: Path) -> None:
    if temporary.is_dir():
        rmtree(temporary)
    else:
        temporary.unlink(missing_ok=True)
