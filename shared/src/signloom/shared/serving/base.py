"""The FastAPI application that the gateway and every service start from."""

from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import PlainTextResponse
from fastapi_offline import FastAPIOffline
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, generate_latest
from starlette.middleware import Middleware

from signloom.shared.contracts.failure import Failure
from signloom.shared.core.errors import UnavailableError
from signloom.shared.serving.failures import handle_failures
from signloom.shared.serving.request_middleware import RequestMiddleware
from signloom.shared.serving.workers import run

DOCS_FILES = "/docs/files"

_BINARY = {"schema": {"type": "string", "format": "binary"}}


def base_app(
    title: str,
    upload_limits: Mapping[str, Callable[[], int]],
    check_ready: Callable[[], object],
    middleware: Sequence[Middleware] = (),
) -> FastAPI:
    """`check_ready` raises a SignloomError while the application cannot do its work.

    `middleware` runs inside `RequestMiddleware`, outermost first.
    """
    app = FastAPIOffline(
        static_url=DOCS_FILES,
        title=title,
        version=version("signloom"),
        responses={status: {"model": Failure, "description": "An error"} for status in ("4XX", "5XX")},
        redoc_url=None,
        generate_unique_id_function=lambda route: route.name,
        middleware=[Middleware(RequestMiddleware, upload_limits=upload_limits), *middleware],
        # FastAPI's own telemetry records query strings and exception messages.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.draining = False
    handle_failures(app)

    @app.get("/healthz", tags=["probes"])
    async def healthz() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz", tags=["probes"])
    async def readyz() -> dict[str, str]:
        if app.state.draining:
            raise UnavailableError("draining", "This server is shutting down.")
        await run(check_ready)
        return {"status": "ready"}

    @app.get("/metrics", tags=["probes"], response_class=Response, responses=answers("text/plain"))
    async def metrics() -> Response:
        return PlainTextResponse(generate_latest(), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    return app


def answers(*media_types: str) -> dict[int | str, dict[str, Any]]:
    """The OpenAPI `responses` of a route that returns bytes."""
    return {200: {"content": dict.fromkeys(media_types, _BINARY)}}


def takes_bytes(*, multipart: bool = False) -> dict[str, Any]:
    """The `openapi_extra` of a route that reads its body itself."""
    content: dict[str, Any] = {"application/octet-stream": _BINARY}
    if multipart:
        form = {"type": "object", "properties": {"file": _BINARY["schema"]}, "required": ["file"]}
        content["multipart/form-data"] = {"schema": form}
    return {"requestBody": {"required": True, "content": content}}
