"""What surrounds every request: an id, limits, cancellation, errors in the common shape, and a record."""

import logging
import re
from collections.abc import Callable
from secrets import token_hex
from time import perf_counter
from urllib.parse import quote

from anyio import CancelScope
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from signloom.shared.core.current_request import CURRENT, ID_HEADER, WARNING_HEADER, CurrentRequest
from signloom.shared.serving import metrics, tracing
from signloom.shared.serving.body_reader import BodyReader
from signloom.shared.serving.failures import EXPECTED, failure_answer

PROBES = {"/healthz", "/readyz", "/metrics", "/revision"}

_log = logging.getLogger("signloom")
_SAFE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_CLIENT_LEFT = 499  # only in logs and metrics


class RequestMiddleware:
    """`body_limit` gives the most bytes that a path accepts."""

    def __init__(self, app: ASGIApp, body_limit: Callable[[str], int]) -> None:
        self.app = app
        self.body_limit = body_limit
        self._large_bodies: dict[BodyReader, int] = {}
        self._routes: set[str] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        headers, path = Headers(scope=scope), scope["path"]
        offered = headers.get(ID_HEADER, "")
        request = CurrentRequest(offered if _SAFE_ID.fullmatch(offered) else token_hex(16), path)
        CURRENT.set(request)
        began = perf_counter()
        with tracing.server_span(None if path in PROBES else headers) as describe_span:
            with metrics.IN_FLIGHT.track_inprogress():
                status = await self._answer(scope, receive, send, headers, request)
            seconds = perf_counter() - began
            # A path that is not a route may hold anything, even a user's text.
            if getattr(scope.get("route"), "path", None) == path:
                self._routes.add(path)
            route = path if path in self._routes else "other"
            describe_span(scope["method"], route, status)
        metrics.count_request(route, status, seconds)
        if path not in PROBES or status != 200:
            fields = {"method": scope["method"], "route": route, "status": status, "key": request.key_name}
            _log.info("request", extra={"fields": fields | {"ms": round(1000 * seconds, 1)}})

    async def _answer(
        self, scope: Scope, receive: Receive, send: Send, headers: Headers, request: CurrentRequest
    ) -> int:
        status = None

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], *_common_headers(request)]
            await send(message)

        work = CancelScope()
        declared = int(headers.get("content-length", 0))
        body = BodyReader(receive, declared, self.body_limit(scope["path"]), self._large_bodies, work.cancel)
        if scope["method"] == "GET":
            body.watch()
        try:
            with work:
                await self.app(scope, body.receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            if status or not isinstance(error, EXPECTED):
                _log.error("request failed", exc_info=error)
            if status:  # the stream is left unfinished, so that the client sees it break
                return failure_answer(error).status_code
            await failure_answer(error)(scope, receive, send_with_headers)
        finally:
            request.ended.set_result(None)
            body.close()
        return status or _CLIENT_LEFT


def _common_headers(request: CurrentRequest) -> list[tuple[bytes, bytes]]:
    headers = [(ID_HEADER, request.id), ("X-Content-Type-Options", "nosniff")]
    headers += [(WARNING_HEADER, quote(warning, " ',:%")) for warning in sorted(request.warnings)]
    return [(name.lower().encode(), value.encode()) for name, value in headers]
