"""A service's operations as HTTP routes."""

from collections.abc import Iterator
from tempfile import SpooledTemporaryFile
from typing import Annotated, Any

from fastapi import FastAPI, Query, Request, Response
from fastapi.responses import PlainTextResponse

from signloom.shared.contracts import wire
from signloom.shared.contracts.operation import Operation, Service, StreamOperation
from signloom.shared.contracts.video import MEDIA_TYPES
from signloom.shared.core.settings import settings
from signloom.shared.serving import revisions
from signloom.shared.serving.base import answers, base_app, takes_bytes
from signloom.shared.serving.workers import run, stream

_CHUNK_BYTES = 2**20


def service_app(service: Service) -> FastAPI:
    streams = {op.path: op for op in service.functions if isinstance(op, StreamOperation)}

    def body_limit(path: str) -> int:
        return streams[path].body_limit() if path in streams else settings().max_json_bytes

    app = base_app(f"Signloom {service.name}", body_limit, service.check_ready)

    @app.get("/revision", tags=["probes"], response_class=PlainTextResponse)
    async def revision() -> str:
        return revisions.revision(service)

    for operation in service.functions:
        if isinstance(operation, Operation):
            _add_route(app, service, operation)
        else:
            _add_stream_route(app, service, operation)
    return app


def _revision_header(service: Service) -> dict[str, str]:
    return {revisions.HEADER: revisions.revision(service)}


def _add_route(app: FastAPI, service: Service, operation: Operation[Any, Any]) -> None:
    function = service.functions[operation]

    async def route(message: Any, request: Request) -> Response:
        def answer() -> Response:
            headers = _revision_header(service)
            if wire.MEDIA_TYPE in request.headers.get("accept", ""):
                return Response(wire.pack(function(message)), 200, headers, wire.MEDIA_TYPE)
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
        # HTTP clients send the whole body before they read. A long one waits in an unnamed file.
        body = SpooledTemporaryFile(16 * _CHUNK_BYTES)  # noqa: SIM115 - it outlives this function
        try:
            async for chunk in request.stream():
                body.write(chunk)
        except BaseException:
            body.close()
            raise

        def produce() -> Iterator[bytes]:
            with body:
                body.seek(0)
                yield from function(options, iter(lambda: body.read(_CHUNK_BYTES), b""))

        return await stream(produce, operation.media_type(options), _revision_header(service))

    route.__annotations__["options"] = Annotated[operation.request, Query()]
    app.post(
        operation.path,
        name=function.__name__,
        response_class=Response,
        responses=answers(*MEDIA_TYPES.values()),
        openapi_extra=takes_bytes(),
    )(route)
