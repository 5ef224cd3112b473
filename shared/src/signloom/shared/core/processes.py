"""Spreading a command's work over processes."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from functools import partial
from itertools import islice
from multiprocessing import get_context, parent_process
from threading import Lock, Thread
from typing import Any, TypeVar

from signloom.shared.core.errors import UnavailableError
from signloom.shared.core.memory import spare_shares

_STANDARD_ERROR = 2
_Item = TypeVar("_Item")
_Result = TypeVar("_Result")
_spare_cores = Lock()
_helping_with: Any = None  # in a helper, the function that it maps


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def parallel_map(count: int) -> Iterator[Callable[..., Iterable[Any]]]:
    """A `map` over `count` processes; for one, in this process."""
    if count <= 1:
        with _claiming_spare_cores():  # one process means one core
            yield map
        return
    with _workers(count, " Run the command again with fewer --jobs: it resumes.") as executor:
        yield executor.map


@contextmanager
def on_spare_cores(
    function: Callable[[_Item], _Result], memory: int, most: int
) -> Iterator[Callable[[Iterable[_Item]], Iterator[_Result]]]:
    """Maps `function`, helped by up to `most` processes of `memory` bytes, on cores that no other job has.

    They start at once, and are given `function` as they do, so it may hold shared memory.
    """
    with _claiming_spare_cores() as spare, spare_shares(memory, min(spare, most)) as helpers:
        if not helpers:
            yield partial(map, function)
            return
        with _workers(helpers, function=function) as executor:
            for _ in range(helpers):
                executor.submit(int)  # a pool starts a process only for a task
            yield partial(_shared_out, function, executor, helpers)


def most_ahead(helpers: int) -> int:
    """How many items `on_spare_cores` may begin after the one whose result is in use."""
    return 3 * helpers + 2


def _shared_out(
    function: Callable[[_Item], _Result], executor: ProcessPoolExecutor, helpers: int, items: Iterable[_Item]
) -> Iterator[_Result]:
    """Each helper has an item in hand and one waiting. This process does the others, and the last."""
    results: deque[Future[_Result]] = deque()
    remaining = iter(items)
    upcoming = deque(islice(remaining, 1))
    while upcoming:
        item = upcoming.popleft()
        upcoming.extend(islice(remaining, 1))
        if upcoming and sum(not result.done() for result in results) < 2 * helpers:
            results.append(executor.submit(_help_with, item))
        else:
            results.append(Future())
            results[-1].set_result(function(item))
        if results[0].done() or len(results) > most_ahead(helpers):
            yield results.popleft().result()
    yield from (result.result() for result in results)


@contextmanager
def _workers(
    count: int, advice: str = "", function: Callable[[Any], Any] | None = None
) -> Iterator[ProcessPoolExecutor]:
    executor = ProcessPoolExecutor(count, get_context("spawn"), _start_worker, (function,))
    try:
        yield executor
    except BrokenProcessPool:
        raise UnavailableError("worker-died", f"A worker died, perhaps for lack of memory.{advice}") from None
    finally:
        executor.shutdown(cancel_futures=True)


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


def _start_worker(function: Callable[[Any], Any] | None) -> None:
    global _helping_with
    _helping_with = function
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # stop at once on Ctrl-C; the parent reports it
    # MediaPipe's native code logs several lines for each clip. Errors still reach the parent.
    os.dup2(os.open(os.devnull, os.O_WRONLY), _STANDARD_ERROR)
    Thread(target=_end_with_parent, daemon=True).start()


def _help_with(item: Any) -> Any:
    return _helping_with(item)


def _end_with_parent() -> None:
    """A worker would wait for ever for work from a parent that was killed."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
