"""A request's incoming side: limits on its body, and noticing that its client has left."""

import asyncio
from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from signloom.shared.core.settings import settings

_SMALL_BODY_BYTES = 2**20


class BodyReader:
    """All requests share `large_bodies`. Errors are HTTPExceptions, which FastAPI's parser lets out."""

    def __init__(
        self,
        receive: Receive,
        declared: int,
        limit: int,
        large_bodies: dict["BodyReader", int],
        on_leaving: Callable[[], None],
    ) -> None:
        self._receive = receive
        self._declared = declared
        self._limit = limit
        self._large_bodies = large_bodies
        self._on_leaving = on_leaving
        self._received = 0
        self._watcher: asyncio.Task[None] | None = None

    async def receive(self) -> Message:
        if self._watcher:
            return await self._receive()
        self._check(self._declared, 0)
        seconds = settings().body_timeout_seconds
        try:
            async with asyncio.timeout(seconds):
                message = await self._receive()
        except TimeoutError:
            advice = f"No part of the body came for {seconds} s. Send it again."
            raise HTTPException(408, advice, {"Connection": "close"}) from None
        self._received += len(message.get("body", b""))
        self._check(self._received, self._received)
        if not message.get("more_body"):
            self.watch()
        return message

    def watch(self) -> None:
        """Watch for the client leaving, once no more of the body is wanted."""

        async def wait_for_leaving() -> None:
            while (await self._receive())["type"] != "http.disconnect":
                pass
            self._on_leaving()

        self._watcher = asyncio.create_task(wait_for_leaving())

    def close(self) -> None:
        self._large_bodies.pop(self, None)
        if self._watcher:
            self._watcher.cancel()

    def _check(self, size: int, held: int) -> None:
        if size > self._limit:
            raise HTTPException(413, f"The body is over {self._limit} bytes, the limit. Send less at a time.")
        if held > _SMALL_BODY_BYTES:
            upload = max(settings().max_upload_bytes, settings().max_json_bytes)
            self._large_bodies[self] = min(held, upload)
            if sum(self._large_bodies.values()) > 2 * upload:
                del self._large_bodies[self]
                raise HTTPException(503, "Too many large uploads are in progress. Try again shortly.")
