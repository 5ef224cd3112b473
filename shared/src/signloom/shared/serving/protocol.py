"""uvicorn's HTTP/1.1, with bounds on what the application never sees: heads, refused bodies, stalls."""

import asyncio
from collections.abc import Callable
from secrets import token_hex
from typing import cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from signloom.shared.contracts.failure import Failure
from signloom.shared.core.settings import settings
from signloom.shared.serving.request_middleware import ON_DISCONNECT

_HEADER_BYTES = 64 * 1024
_URL_BYTES_PER_CHARACTER = 12  # four bytes of UTF-8, each percent-encoded
# Long enough for most clients to finish sending, which they do before they read the refusal.
_LINGER_SECONDS = 2


class BoundedProtocol(HttpToolsProtocol):
    _head_bytes: int | None = 0  # None while a body arrives
    _refused_at: float | None = None
    _requests = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._check_progress(None, 0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._watchdog.cancel()
        # ASGI tells of this only after the rest of the body, which a long video reads slowly.
        if self.cycle and (notify := self.cycle.scope.get(ON_DISCONNECT)):
            cast(Callable[[], None], notify)()
        super().connection_lost(exc)

    def _check_progress(self, before: object, stalled: int) -> None:
        """Drops a client that never ends its head, or stops reading: an unsent answer stays in memory."""
        unsent, seconds = self.transport.get_write_buffer_size(), settings().body_timeout_seconds
        now = (self._requests, unsent)
        stalled = stalled + seconds if now == before and (unsent or self._head_bytes) else 0
        # A video player may pause its download for minutes.
        if stalled >= (settings().deadline_seconds if unsent else 2 * seconds):
            self.transport.abort()
        self._watchdog = self.loop.call_later(seconds, self._check_progress, now, stalled)

    def data_received(self, data: bytes) -> None:
        if self._head_bytes is not None:
            self._head_bytes += len(data)
        super().data_received(data)
        limit = _HEADER_BYTES + _URL_BYTES_PER_CHARACTER * settings().max_text_characters
        if (self._head_bytes or 0) > limit and not self.transport.is_closing():
            self._refuse(f"The URL and headers are over {limit} bytes, the limit. Send long text with POST.")

    def on_headers_complete(self) -> None:
        self._head_bytes = self._refused_at = None
        self._requests += 1
        # httptools cannot parse a URL over 65,535 bytes, which the longest text exceeds.
        self.url, _, query = self.url.partition(b"?")
        super().on_headers_complete()
        self.scope["query_string"] = query

    def on_body(self, body: bytes) -> None:
        super().on_body(body)
        if self.cycle and self.cycle.response_complete:
            self._refused_at = self._refused_at or self.loop.time()
            if self.loop.time() > self._refused_at + _LINGER_SECONDS:
                self.transport.close()

    def on_message_complete(self) -> None:
        self._head_bytes = 0
        super().on_message_complete()

    def _refuse(self, message: str) -> None:
        body = Failure(code="url-too-long", message=message, request_id=token_hex(16)).model_dump_json()
        head = "HTTP/1.1 414 URI Too Long\r\ncontent-type: application/json\r\nconnection: close"
        self.transport.write(f"{head}\r\ncontent-length: {len(body)}\r\n\r\n{body}".encode())
        self.transport.close()
