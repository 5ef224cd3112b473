"""Spreading a command's work over processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import Any, TypeVar

from signloom.shared.core.errors import UnavailableError
from signloom.shared.core.memory import spare_shares

_STANDARD_ERROR = 2
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_spare_cores = Lock()


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def parallel_map(count: int) -> Iterator[Callable[..., Iterable[Any]]]:
    """A `map` over `count` processes; for one, in this process."""
    if count <= 1:
        with _claiming_spare_cores():  # one process means one core
            yield map
        return
    executor = ProcessPoolExecutor(count, get_context("spawn"), _start_worker)
    try:
        yield executor.map
    except BrokenProcessPool:
        message = (
            "A worker died, perhaps for lack of memory. Run the command again with fewer --jobs: it resumes."
        )
        raise UnavailableError("worker-died", message) from None
    finally:
        executor.shutdown(cancel_futures=True)


def map_on_spare_cores(
    function: Callable[[_Item], _Result], items: Iterable[_Item], memory: int, most: int
) -> Iterator[_Result]:
    """`map`, helped by up to `most` processes of `memory` bytes, on cores that no other job here has."""
    with _claiming_spare_cores() as spare, spare_shares(memory, min(spare, most)) as helpers:
        if not helpers:
            yield from map(function, items)
            return
        executor = ProcessPoolExecutor(helpers, get_context("spawn"), _start_worker)
        try:
            yield from _shared_out(function, items, executor, helpers)
        except BrokenProcessPool:
            raise UnavailableError("worker-died", "A worker died, perhaps for lack of memory.") from None
        finally:
            executor.shutdown(cancel_futures=True)


def _shared_out(
    function: Callable[[_Item], _Result], items: Iterable[_Item], executor: ProcessPoolExecutor, helpers: int
) -> Iterator[_Result]:
    """Each helper has an item in hand and one waiting. This process does the others."""
    results: deque[Future[_Result]] = deque()
    for item in items:
        if sum(not result.done() for result in results) < 2 * helpers:
            results.append(executor.submit(function, item))
        else:
            results.append(Future())
            results[-1].set_result(function(item))
        if results[0].done() or len(results) > 6 * helpers:
            yield results.popleft().result()
    yield from (result.result() for result in results)


@contextmanager
def _claiming_spare_cores() -> Iterator[int]:
    """How many there are: none in a worker, or while another job of this process has them."""
    if parent_process() or not _spare_cores.acquire(blocking=False):
        yield 0
        return
    try:
        yield cores() - 1
    finally:
        _spare_cores.release()


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop at once on Ctrl-C; the parent reports it
    # MediaPipe's native code logs several lines for each clip. Errors still reach the parent.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker would wait for ever for work from a parent that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
