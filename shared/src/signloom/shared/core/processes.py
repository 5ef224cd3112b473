"""Spreading a command's work over processes."""

import os
import signal
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing import get_context, parent_process
from threading import Thread
from typing import Any

from signloom.shared.core.errors import UnavailableError

_STANDARD_ERROR = 2


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def parallel_map(count: int) -> Iterator[Callable[..., Iterable[Any]]]:
    """A `map` over `count` processes; for one, in this process."""
    if count <= 1:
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
