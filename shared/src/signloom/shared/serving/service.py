"""A service's operations as HTTP routes."""

from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import PlainTextResponse
from starlette.types import Receive, Scope, Send

from signloom.shared.contracts import wire
from signloom.shared.contracts.operation import Operation, Service, StreamOperation
from signloom.shared.contracts.video import MEDIA_TYPES
from signloom.shared.serving import revisions
from signloom.shared.serving.base import answers, base_app, takes_bytes
from signloom.shared.serving.workers import pulled, run, stream


def service_app(service: Service) -> FastAPI:
    upload_limits = {op.path: op.body_limit for op in service.functions if isinstance(op, StreamOperation)}
    app = base_app(f"Signloom {service.name}", upload_limits, service.check_ready)

    @app.get("/revision", tags=["probes"], response_class=PlainTextResponse)
    async def revision() -> str:
        return revisions.revision(service)

    for operation in service.functions:
        if isinstance(operation, Operation):
            _add_route(app, service, operation)
        else:
            _add_stream_route(app, service, operation)
    return app


class _Packed(Response):
    def __init__(self, parts: list[bytes], headers: dict[str, str]) -> None:
        super().__init__(None, 200, headers | {"Content-Length": str(sum(map(len, parts)))}, wire.MEDIA_TYPE)
        self._parts = parts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
        for count, part in enumerate(self._parts, 1):
            await send({"type": "http.response.body", "body": part, "more_body": count < len(self._parts)})


def _revision_header(service: Service) -> dict[str, str]:
    return {revisions.HEADER: revisions.revision(service)}


def _add_route(app: FastAPI, service: Service, operation: Operation[Any, Any]) -> None:
    function = service.functions[operation]

    async def route(message: Any, request: Request) -> Response:
        def answer() -> Response:
            headers = _revision_header(service)
            if wire.MEDIA_TYPE in request.headers.get("accept", ""):
                return _Packed(wire.pack_in_parts(function(message)), headers)
            return Response(function(message).model_dump_json(), 200, headers, "application/json")

        return await run(answer)

    route.__annotations__["message"] = operation.request
    app.post(
        operation.path,
        name=function.__name__,
        response_model=operation.response,
        responses=answers(wire.MEDIA_TYPE),
    )(route)


def _add_stream_route(app: FastAPI, service: Service, operation: StreamOperation[Any]) -> None:
    function = service.functions[operation]

    async def route(options: Any, request: Request) -> Response:
        body = pulled(request.stream())
        return await stream(
            lambda: function(options, body), operation.media_type(options), _revision_header(service)
        )

    route.__annotations__["options"] = Annotated[operation.request, Query()]
    app.post(
        operation.path,
        name=function.__name__,
        response_class=Response,
        responses=answers(*MEDIA_TYPES.values()),
        openapi_extra=takes_bytes(),
    )(route)
