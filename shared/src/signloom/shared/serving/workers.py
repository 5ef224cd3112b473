"""Running blocking work off the event loop, in bounded threads behind bounded queues.

Each route has threads of its own, so a long video or a stalled service holds up no other route.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Generator, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import copy_context
from functools import cache
from time import perf_counter
from typing import TypeVar

from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from signloom.shared.core.current_request import current_request
from signloom.shared.core.errors import DeadlineError, UnavailableError
from signloom.shared.core.settings import settings

T = TypeVar("T")

# Less than the interpreter's switch interval, for which a busy thread may hold up the loop anyway.
_QUICK_SECONDS = 0.004


async def run(work: Callable[[], T]) -> T:
    await asyncio.sleep(0)  # else a run of quick jobs would never let the loop turn
    lane = _lane(current_request().path, settings().threads, settings().queue)
    place = lane.admit()
    future = lane.submit(lambda: lane.timed(work))
    # NumPy hands the GIL over dozens of times in a quick job: waiting is cheaper than taking it each time.
    if lane.is_quick and len(lane.places) == 1 and _ends_quickly(future):
        lane.places.discard(place)
        return future.result()
    # Abandoned work keeps its place until it really ends.
    future.add_done_callback(lambda _: lane.places.discard(place))
    return await _result(future)


def _ends_quickly(future: Future[T]) -> bool:
    with suppress(TimeoutError):
        future.exception(_QUICK_SECONDS)
    return future.done()


async def stream(
    start: Callable[[], Iterator[bytes]], media_type: str, headers: Mapping[str, str] | None = None
) -> StreamingResponse:
    """Answer with chunks as they are made. An error before the first is still an error answer."""
    producer = _Producer(start)
    try:
        return _Stream(await producer.next(), producer, media_type, headers)
    except BaseException:
        producer.close()
        raise


class _Lane:
    def __init__(self, threads: int, queue: int) -> None:
        self.places: set[object] = set()
        self._capacity = threads + queue
        self._executor = ThreadPoolExecutor(threads, "signloom")
        self.is_quick = False  # the last job was, and waited for no other process

    def admit(self) -> object:
        if len(self.places) >= self._capacity:
            raise UnavailableError("overloaded", "Too many requests wait on this route. Try again shortly.")
        self.places.add(place := object())
        return place

    def timed(self, work: Callable[[], T]) -> T:
        began = perf_counter()
        try:
            return work()
        finally:
            self.is_quick = perf_counter() - began < _QUICK_SECONDS and not current_request().used_network

    def submit(self, work: Callable[[], T]) -> Future[T]:
        return self._executor.submit(copy_context().run, work)


@cache
def _lane(_name: str, threads: int, queue: int) -> _Lane:
    return _Lane(threads, queue)


async def _result(future: Future[T]) -> T:
    """Cancelling this takes work that has not begun off its queue."""
    seconds = settings().deadline_seconds
    try:
        async with asyncio.timeout(seconds) as deadline:
            return await asyncio.wrap_future(future)
    except TimeoutError:
        if not deadline.expired():
            raise
        message = f"No answer after {seconds} s. Send less at a time, or raise SIGNLOOM_DEADLINE_SECONDS."
        raise DeadlineError("deadline-exceeded", message) from None


class _Producer:
    """Takes a thread for one chunk at a time, so streams take turns and a slow reader holds none."""

    def __init__(self, start: Callable[[], Iterator[bytes]]) -> None:
        def produce() -> Generator[bytes, None, None]:
            yield from start()

        name = f"{current_request().path} streams"
        self._lane = _lane(name, settings().stream_threads, settings().stream_queue)
        self._place = self._lane.admit()
        self._chunks = produce()

    async def next(self) -> bytes | None:
        self._step = self._lane.submit(lambda: next(self._chunks, None))
        return await _result(self._step)

    def close(self) -> None:
        """Returns at once; the generator is closed when its present step ends."""
        self._step.add_done_callback(lambda _: self._lane.submit(self._release))

    def _release(self) -> None:
        self._lane.places.discard(self._place)
        self._chunks.close()


class _Stream(StreamingResponse):
    def __init__(
        self, first: bytes | None, producer: _Producer, media_type: str, headers: Mapping[str, str] | None
    ) -> None:
        async def body(chunk: bytes | None) -> AsyncIterator[bytes]:
            while chunk is not None:
                yield chunk
                chunk = await producer.next()

        super().__init__(body(first), media_type=media_type, headers=headers)
        self._producer = producer

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            # `RequestMiddleware` cancels this when the client goes away.
            await self.stream_response(send)
        finally:
            self._producer.close()
