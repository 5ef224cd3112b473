"""Batches made of the sentences of all waiting requests."""

from collections import deque
from collections.abc import Callable, Sequence, Sized
from concurrent.futures import Future
from threading import Condition
from typing import Generic, TypeVar

from signloom.shared.core.current_request import checkpoint
from signloom.shared.core.errors import AbandonedError

Item = TypeVar("Item", bound=Sized)
Result = TypeVar("Result")

# With padding. 32 of the longest sources would take over 1 GiB, and keep others waiting for minutes.
MOST_PIECES = 1024


class Batcher(Generic[Item, Result]):
    """Callers take turns to run a batch for everyone, so there is no thread to stop and no timer to wait for.

    Requests take turns too: a short one waits for one batch of a long one, never for all of it.
    """

    def __init__(self, work: Callable[[list[Item]], list[Result]], size: int) -> None:
        self._work = work
        self._size = size
        self._turn = Condition()
        self._busy = False
        self._first_has_more = False
        self._waiting: deque[list[tuple[Item, Future[Result]]]] = deque()

    def __call__(self, items: Sequence[Item]) -> list[Result]:
        jobs: list[tuple[Item, Future[Result]]] = [(item, Future()) for item in items]
        if jobs:
            with self._turn:
                self._waiting.append(sorted(jobs, key=lambda job: len(job[0])))
        try:
            for _, future in jobs:
                while batch := self._claim(future):
                    self._run(batch)
                    checkpoint()
        except AbandonedError:
            with self._turn:
                self._drop({future for _, future in jobs})
            raise
        return [future.result() for _, future in jobs]

    def _drop(self, futures: set[Future[Result]]) -> bool:
        """Takes jobs off the queue. Returns whether its first request has any left."""
        left = [[job for job in request if job[1] not in futures] for request in self._waiting]
        self._waiting = deque(request for request in left if request)
        return bool(left and left[0])

    def _claim(self, wanted: Future[Result]) -> list[tuple[Item, Future[Result]]]:
        """Waits until `wanted` is done, or until the next batch is this caller's to run."""
        with self._turn:
            self._turn.wait_for(lambda: wanted.done() or not self._busy)
            if wanted.done():
                return []
            self._busy = True
            # Sentences of like length finish together, and need little padding.
            length = len(self._waiting[0][0][0])
            everyone = [job for request in self._waiting for job in request]
            batch = sorted(everyone, key=lambda job: abs(len(job[0]) - length))[: self._size]
            while batch[1:] and len(batch) * max(len(item) for item, _ in batch) > MOST_PIECES:
                batch.pop()
            self._first_has_more = self._drop({future for _, future in batch})
            return batch

    def _run(self, batch: list[tuple[Item, Future[Result]]]) -> None:
        try:
            for (_, future), result in zip(batch, self._work([item for item, _ in batch]), strict=True):
                future.set_result(result)
        except BaseException as error:
            for _, future in batch:
                if not future.done():
                    future.set_exception(error)
            if not isinstance(error, Exception):
                raise
        finally:
            with self._turn:
                if self._first_has_more:  # it goes behind those that arrived meanwhile
                    self._waiting.rotate(-1)
                self._busy = False
                self._turn.notify_all()
