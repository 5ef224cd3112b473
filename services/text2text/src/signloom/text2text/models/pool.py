"""The loaded models, within a bound on their memory."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from threading import Condition
from typing import Generic, TypeVar

from signloom.shared.core.checksums import changed_files
from signloom.shared.core.errors import UnavailableError
from signloom.shared.core.settings import settings
from signloom.text2text.models.engine import Engine
from signloom.text2text.models.store import converted

Loaded = TypeVar("Loaded")


class Pool(Generic[Loaded]):
    """Unloads the least recently used idle models to make room, and waits while all are busy.

    A model larger than the bound is loaded alone.
    """

    def __init__(self, load: Callable[[Path], Loaded], limit_bytes: int) -> None:
        self._load = load
        self._limit = limit_bytes
        self._changed = Condition()
        self._loaded: OrderedDict[Path, tuple[Loaded, int]] = OrderedDict()
        self._users: Counter[Path] = Counter()
        self._waiting_for_room = 0

    @contextmanager
    def using(self, folder: Path) -> Iterator[Loaded]:
        with self._changed:
            # Without this, steady use of the loaded models would keep another out for ever.
            self._changed.wait_for(lambda: not self._waiting_for_room)
            if folder not in self._loaded:
                self._admit(folder)
            self._loaded.move_to_end(folder)
            self._users[folder] += 1
            model = self._loaded[folder][0]
        try:
            yield model
        finally:
            with self._changed:
                self._users[folder] -= 1
                self._changed.notify_all()

    def _admit(self, folder: Path) -> None:
        size = sum(path.stat().st_size for path in folder.iterdir())
        self._waiting_for_room += 1
        try:
            while self._loaded and size + sum(held for _, held in self._loaded.values()) > self._limit:
                if idle := next((other for other in self._loaded if not self._users[other]), None):
                    del self._loaded[idle]
                else:
                    self._changed.wait()
            self._loaded[folder] = self._load(folder), size
        finally:
            self._waiting_for_room -= 1
            self._changed.notify_all()


@contextmanager
def engine_for(model: str) -> Iterator[Engine]:
    with _pool(settings().text2text_memory_mb).using(converted(model)) as engine:
        yield engine


@cache
def _pool(megabytes: int) -> Pool[Engine]:
    return Pool(_load, megabytes * 2**20)


def _load(folder: Path) -> Engine:
    try:
        if changed := changed_files(folder, folder.iterdir()):
            raise ValueError(f"{changed[0]} has the wrong checksum")
        return Engine(folder)
    except Exception as error:  # tokenizers raises plain Exceptions
        message = (
            f"The converted model in {folder} is damaged ({error}). Remove that folder to convert it again."
        )
        raise UnavailableError("unreadable-model", message) from None
