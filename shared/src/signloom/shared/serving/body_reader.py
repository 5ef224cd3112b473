"""A request's incoming side: limits on its body, and noticing that its client has left."""

import asyncio
from collections.abc import Callable

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from signloom.shared.core.errors import UnavailableError
from signloom.shared.core.memory import hold
from signloom.shared.core.settings import settings

# Once parsed, a JSON value can become a model or a validation error, however short it was.
_BYTES_PER_JSON_VALUE = 500
_LIMIT_BYTES_PER_JSON_VALUE = 20
_LIMIT_BYTES_PER_JSON_OBJECT = 160  # each becomes a model while the event loop waits


class BodyReader:
    """Without an `upload_limit`, the body is JSON. Errors are HTTPExceptions, which FastAPI lets out."""

    def __init__(
        self, receive: Receive, declared: int, upload_limit: int | None, on_leaving: Callable[[], None]
    ) -> None:
        self._receive = receive
        self._declared = declared
        self._is_json = upload_limit is None
        self._limit = upload_limit or settings().max_json_bytes
        self._on_leaving = on_leaving
        self.timeout_seconds = settings().body_timeout_seconds
        self._received = self._values = self._objects = 0
        self._watcher: asyncio.Task[None] | None = None

    async def receive(self) -> Message:
        if self._watcher:
            return await self._receive()
        self._check_size(self._declared)
        seconds = self.timeout_seconds
        try:
            async with asyncio.timeout(seconds):
                message = await self._receive()
        except TimeoutError:
            advice = f"No part of the body came for {seconds} s. Send it again."
            raise HTTPException(408, advice, {"Connection": "close"}) from None
        chunk = message.get("body", b"")
        self._received += len(chunk)
        self._check_size(self._received)
        if self._is_json:
            self._admit_json(chunk)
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
        if self._watcher:
            self._watcher.cancel()

    def _check_size(self, size: int) -> None:
        if size > self._limit:
            raise HTTPException(413, f"The body is over {self._limit} bytes, the limit. Send less at a time.")

    def _admit_json(self, chunk: bytes) -> None:
        values = sum(map(chunk.count, (b",", b"[", b"{")))
        self._values += values
        self._objects += chunk.count(b"{")
        for kind, count, most in (
            ("values", self._values, self._limit // _LIMIT_BYTES_PER_JSON_VALUE),
            ("objects", self._objects, self._limit // _LIMIT_BYTES_PER_JSON_OBJECT),
        ):
            if count > most:
                raise HTTPException(413, f"The JSON has over {most} {kind}, the limit. Send less at a time.")
        try:
            hold(8 * len(chunk) + _BYTES_PER_JSON_VALUE * values)
        except UnavailableError as error:
            raise HTTPException(503, error.message) from None
