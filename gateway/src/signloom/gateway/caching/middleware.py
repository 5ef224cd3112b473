"""ETags, ranges and the response cache.

An answer is remembered with the revision of every service that had a part in it, and reused only after each
has confirmed that revision. So a new lexicon or model shows in the very next answer, in either shape.
"""

import hashlib
from collections.abc import Collection

from cachetools import TTLCache
from prometheus_client import Counter
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from signloom.gateway import services
from signloom.gateway.caching.answer import Answer
from signloom.shared.contracts.operation import Service
from signloom.shared.core.current_request import current_request
from signloom.shared.core.errors import SignloomError
from signloom.shared.core.memory import hold
from signloom.shared.core.settings import settings
from signloom.shared.serving import revisions
from signloom.shared.serving.body_writer import LONGEST_UNCHUNKED_BYTES
from signloom.shared.serving.workers import run

_LIFETIME_SECONDS = 600
_ENTRY_OVERHEAD_BYTES = 2048
# Each key has entries of its own, so that timing cannot tell one caller what another has asked.
_VARYING = ("accept", "content-type", "authorization")
_GATEWAY = Service("gateway")
_HITS = Counter("signloom_cache_hits", "Answers served from the response cache.")


class Caching:
    """`paths` are the routes whose answers follow from the request and the services' data alone."""

    def __init__(self, app: ASGIApp, paths: Collection[str]) -> None:
        self.app = app
        self._paths = paths
        self._answers: TTLCache[bytes, Answer] = TTLCache(
            settings().response_cache_mb * 2**20, _LIFETIME_SECONDS, getsizeof=_size
        )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._answers.expire()
        if scope["type"] != "http" or scope["path"] not in self._paths:
            await self.app(scope, receive, send)
            return
        request = Request(scope, receive)
        body = await request.body() if request.method == "POST" else b""
        asked = (request.method, scope["path"], scope["query_string"], *map(request.headers.get, _VARYING))
        key = hashlib.sha256(repr(asked).encode() + body).digest()

        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] in (200, 206, 304):
                MutableHeaders(scope=message)["cache-control"] = _cache_control(request.method)
            await send(message)

        if (answer := self._answers.get(key)) and await _is_current(answer):
            _HITS.inc()
            await answer.send(send_with_policy, request.method, request.headers)
            return
        self._answers.pop(key, None)
        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        largest = int(self._answers.maxsize) // 8
        recorder = _Recorder(send_with_policy, key, request.method, request.headers, largest)
        await self.app(scope, replay, recorder.send)
        # Safari fetches a video in many ranges, and must not have it made again for each.
        room = largest * (4 if "range" in request.headers else 1)
        if (made := recorder.finished) and _size(made) <= room and _is_reusable():
            self._answers[key] = made


class _Recorder:
    """Gives an answer its ETag and keeps a copy. A stream is held back only as long as it must be."""

    def __init__(self, send: Send, key: bytes, method: str, asked: Headers, largest: int) -> None:
        self.finished: Answer | None = None
        self._send, self._key, self._method, self._asked, self._largest = send, key, method, asked, largest
        self._answer: Answer | None = None
        self._chunks: list[bytes] = []
        self._bytes = 0
        self._streaming = False

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start" and message["status"] == 200:
            self._answer = _tagged(self._key, MutableHeaders(raw=message["headers"]))
            return
        if (answer := self._answer) is None:
            await self._send(message)
            return
        self._chunks.append(message["body"])
        self._bytes += len(message["body"])
        more = message.get("more_body")
        if not self._streaming and more:
            hold(len(message["body"]))
        if not more:
            answer.body, self.finished = b"".join(self._chunks), answer
            self._chunks = []
        if self._streaming:
            await self._send(message)
        elif not more:
            await answer.send(self._send, self._method, self._asked)
        elif not self._must_hold(answer):
            self._streaming = True
            await self._send({"type": "http.response.start", "status": 200, "headers": [*answer.headers.raw]})
            await self._send({**message, "body": b"".join(self._chunks)})
        if self._streaming and self._bytes > self._largest:
            self._answer, self._chunks = None, []

    def _must_hold(self, answer: Answer) -> bool:
        if self._bytes > LONGEST_UNCHUNKED_BYTES:
            return False
        # A short video comes in one chunk, and can then be sent with its length.
        ranged = self._asked.get("range", "bytes=0-") != "bytes=0-"
        return answer.is_known_to(self._asked) or (
            self._method == "GET" and (ranged or len(self._chunks) == 1)
        )


def _tagged(key: bytes, headers: MutableHeaders) -> Answer:
    used = frozenset(current_request().revisions)
    tag = hashlib.sha256(key + repr([revisions.revision(_GATEWAY), *sorted(used)]).encode()).hexdigest()[:32]
    # Text may be gzipped on its way out, so its bytes are not promised.
    weak = headers.get("content-type", "").endswith(("json", "xml"))
    headers["etag"] = f'W/"{tag}"' if weak else f'"{tag}"'
    return Answer(headers, used)


def _is_reusable() -> bool:
    request = current_request()
    return not request.warnings and all(seen != services.FAILED for _, seen in request.revisions)


def _cache_control(method: str) -> str:
    seconds = min(settings().cdn_seconds, current_request().shareable_seconds)
    return (
        f"public, max-age={seconds}"
        if seconds and method == "GET" and _is_reusable()
        else "private, no-cache"
    )


async def _is_current(answer: Answer) -> bool:
    def confirm() -> bool:
        try:
            return all(services.transport(name).revision() == seen for name, seen in answer.revisions)
        except SignloomError:
            return False

    return await run(confirm)


def _size(answer: Answer) -> int:
    return len(answer.body) + _ENTRY_OVERHEAD_BYTES
