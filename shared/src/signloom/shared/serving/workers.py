"""Running blocking work off the event loop, in bounded threads behind bounded queues.

Each route has threads of its own, so a long video or a stalled service holds up no other route.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Generator, Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from functools import cache
from typing import Any, TypeVar

from fastapi.responses import StreamingResponse
from starlette.types import Receive, Scope, Send

from signloom.shared.core.current_request import checkpoint, current_request
from signloom.shared.core.errors import DeadlineError, UnavailableError
from signloom.shared.core.settings import settings

T = TypeVar("T")


async def run(work: Callable[[], T]) -> T:
    """The result of `work`, done in one of the current route's threads."""
    pool = _pool(current_request().path, settings().threads, settings().queue)
    ticket = pool.admit()
    future = pool.submit(work)
    # Abandoned work counts until it really ends.
    future.add_done_callback(lambda _: pool.tickets.discard(ticket))
    return await _result(future)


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


def pulled(chunks: AsyncIterator[bytes]) -> Iterator[bytes]:
    """A request's body for a worker thread, received only as fast as that thread reads it."""
    loop = asyncio.get_running_loop()

    async def receive() -> bytes | None:
        return await anext(chunks, None)

    def pull() -> bytes | None:
        chunk = asyncio.run_coroutine_threadsafe(receive(), loop)
        events: list[Future[Any]] = [chunk, current_request().ended]
        try:
            wait(events, return_when=FIRST_COMPLETED)
            checkpoint()
            return chunk.result()
        finally:
            chunk.cancel()

    return iter(pull, None)


class _Pool:
    def __init__(self, threads: int, queue: int) -> None:
        self.tickets: set[object] = set()  # one for each job that runs or waits
        self._capacity = threads + queue
        self._executor = ThreadPoolExecutor(threads, "signloom")

    def admit(self) -> object:
        if len(self.tickets) >= self._capacity:
            raise UnavailableError("overloaded", "Too many requests wait on this route. Try again shortly.")
        self.tickets.add(ticket := object())
        return ticket

    def submit(self, work: Callable[[], T]) -> Future[T]:
        return self._executor.submit(copy_context().run, work)


@cache
def _pool(_name: str, threads: int, queue: int) -> _Pool:
    return _Pool(threads, queue)


async def _result(future: Future[T]) -> T:
    """Wait until the deadline. Cancelling this takes work that has not begun off its queue."""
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
        self._pool = _pool(name, settings().stream_threads, settings().stream_queue)
        self._ticket = self._pool.admit()
        self._chunks = produce()

    async def next(self) -> bytes | None:
        self._step = self._pool.submit(lambda: next(self._chunks, None))
        return await _result(self._step)

    def close(self) -> None:
        """Returns at once; the generator is closed when its present step ends."""
        self._step.add_done_callback(lambda _: self._pool.submit(self._release))

    def _release(self) -> None:
        self._pool.tickets.discard(self._ticket)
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
