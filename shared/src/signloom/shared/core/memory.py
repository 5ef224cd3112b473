"""Admitting work by the memory that it needs. Outside a server, nothing is refused."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from threading import Lock

from signloom.shared.core.current_request import CURRENT, CurrentRequest
from signloom.shared.core.errors import UnavailableError
from signloom.shared.core.settings import settings

MIB = 2**20

_ALWAYS_ADMITTED = MIB
# Small work may pass the budget by a quarter, so that large work breaks no stream that has begun.
_SMALL = 24 * MIB
_MOST_SPARE = 128 * MIB
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")
_lock = Lock()
_in_use = 0


@contextmanager
def reserved(size: float) -> Iterator[None]:
    """Count `size` bytes for the length of the block, or refuse with 503."""
    if (request := CURRENT.get(None)) is None:
        yield
        return
    _take(request, int(size), int(size))
    try:
        yield
    finally:
        _count(request, -int(size))


def hold(size: int) -> None:
    """Count `size` more bytes until the request ends, or refuse with 503."""
    if request := CURRENT.get(None):
        _take(request, size, request.memory_bytes + size)
        request.ended.add_done_callback(lambda _: _count(request, -size))


def held(chunks: Iterable[bytes], copies: int) -> Iterator[bytes]:
    """The chunks of a body that will be in memory `copies` times, each counted as it comes."""
    for chunk in chunks:
        hold(copies * len(chunk))
        yield chunk


def spare_bytes() -> int:
    """What one request may keep just to save time. All that do so together stay within half the budget."""
    if CURRENT.get(None) is None:
        return _MOST_SPARE
    return min(_MOST_SPARE, (_budget() // 2 - _in_use) // settings().threads)


@contextmanager
def spare_shares(size: int, most: int) -> Iterator[int]:
    """Count as many times `size` as half the budget has room for, up to `most`, and say how many."""
    if CURRENT.get(None):
        most = max(min(most, (_budget() // 2 - _in_use) // size), 0)
    with reserved(most * size):
        yield most


def _take(request: CurrentRequest, size: int, whole: int) -> None:
    """`whole` is the size of the job that these bytes are a part of."""
    total, own = _count(request, size)
    budget = _budget()
    is_alone = total - own <= budget // 8  # else the largest legal job might never run
    if whole > _ALWAYS_ADMITTED and total > budget * (1.25 if whole <= _SMALL else 1) and not is_alone:
        _count(request, -size)
        raise UnavailableError(
            "overloaded", "Other requests hold the memory for this one. Try again shortly."
        )


def _count(request: CurrentRequest, size: int) -> tuple[int, int]:
    global _in_use
    with _lock:
        _in_use += size
        request.memory_bytes += size
        return _in_use, request.memory_bytes


def _budget() -> int:
    return (settings().work_memory_mb or _machine_mib() // 2) * MIB


@cache
def _machine_mib() -> int:
    """The container's limit, or the machine's memory."""
    import psutil  # only a server needs it, and it would add 20 ms to every command

    limit: int = psutil.virtual_memory().total
    for path in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # "max" means none
            limit = min(limit, int(Path(path).read_text()))
    return limit // MIB
