"""Every error as an answer in the common shape."""

from collections.abc import Mapping

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from signloom.shared.contracts.failure import Failure, describe_invalid
from signloom.shared.core.current_request import current_request
from signloom.shared.core.errors import SignloomError

EXPECTED = (SignloomError, RequestValidationError, HTTPException)

_HTTP_CODES = {
    400: "invalid-request",
    401: "unauthorized",
    403: "forbidden",
    404: "not-found",
    405: "method-not-allowed",
    406: "not-acceptable",
    408: "body-too-slow",
    413: "body-too-large",
    416: "invalid-range",
    429: "rate-limited",
    503: "overloaded",
}


def handle_failures(app: FastAPI) -> None:
    async def handle(_: Request, error: Exception) -> Response:
        return failure_answer(error)

    for kind in EXPECTED:
        app.add_exception_handler(kind, handle)


def failure_answer(error: Exception) -> Response:
    if isinstance(error, SignloomError):
        return _answer(error.status, error.code, error.message)
    if isinstance(error, RequestValidationError):
        return _answer(422, "invalid-request", describe_invalid(error.errors()))
    if isinstance(error, HTTPException):
        code = _HTTP_CODES.get(error.status_code, "http-error")
        hint = ". The routes are listed at /docs." if error.status_code in (404, 405) else ""
        return _answer(error.status_code, code, error.detail + hint, error.headers)
    return _answer(500, "internal-error", "Signloom failed on this request. Report it with the request id.")


def _answer(status: int, code: str, message: str, headers: Mapping[str, str] | None = None) -> Response:
    printable = message.encode(errors="replace").decode()
    body = Failure(code=code, message=printable, request_id=current_request().id).model_dump_json()
    usual = {503: {"Retry-After": "1"}, 401: {"WWW-Authenticate": "Bearer"}}.get(status, {})
    return Response(body, status, {**usual, **(headers or {})}, "application/json")
