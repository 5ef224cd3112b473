"""What surrounds every request: an id, limits, cancellation, errors in the common shape, and a record."""

import logging
import re
from collections.abc import Callable, Mapping
from secrets import token_hex
from time import perf_counter
from typing import cast

from anyio import CancelScope
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from signloom.shared.core.current_request import CURRENT, ID_HEADER, CurrentRequest
from signloom.shared.core.settings import settings
from signloom.shared.serving import metrics, tracing
from signloom.shared.serving.body_reader import BodyReader
from signloom.shared.serving.body_writer import BodyWriter
from signloom.shared.serving.failures import EXPECTED, failure_answer

PROBES = {"/healthz", "/readyz", "/metrics", "/revision"}
ON_DISCONNECT = "signloom.on_disconnect"  # in the scope: a function for the server to call

_log = logging.getLogger("signloom")
_SAFE_ID = re.compile(r"[\w-]{1,64}", re.ASCII)
_CLIENT_LEFT = 499  # only in logs and metrics


class RequestMiddleware:
    """`upload_limits` gives the most bytes for each path whose body is not JSON."""

    def __init__(self, app: ASGIApp, upload_limits: Mapping[str, Callable[[], int]]) -> None:
        self.app = app
        self._upload_limits = upload_limits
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
        work = CancelScope()
        scope[ON_DISCONNECT] = work.cancel
        limit = self._upload_limits.get(scope["path"])
        declared = int(headers.get("content-length", 0))
        body = BodyReader(receive, declared, limit() if limit else None, work.cancel)
        answer = BodyWriter(send, request)

        async def receive_body() -> Message:
            if answer.status:  # the rest of a stream's body may wait for a model in another service
                body.timeout_seconds = settings().deadline_seconds
            return await body.receive()

        if scope["method"] == "GET":
            body.watch()
        try:
            with work:
                await self.app(scope, receive_body, answer.send)
        except ClientDisconnect:
            return _CLIENT_LEFT
        except Exception as raised:
            # Starlette wraps an error that comes after the route has begun to answer.
            wrapped = isinstance(raised, RuntimeError) and isinstance(raised.__cause__, EXPECTED)
            error = cast(Exception, raised.__cause__ if wrapped else raised)
            failure = failure_answer(error)
            if not isinstance(error, EXPECTED):
                _log.error("request failed", exc_info=error)
            elif answer.status:
                _log.warning("stream broke off", extra={"fields": {"code": getattr(error, "code", None)}})
            if answer.status:  # the stream is left unfinished, so that the client sees it break
                return failure.status_code
            await failure(scope, receive, answer.send)
        finally:
            request.ended.set_result(None)
            body.close()
        return answer.status or _CLIENT_LEFT
