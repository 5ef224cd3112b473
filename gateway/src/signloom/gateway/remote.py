"""Operations over HTTP. A service's error reaches the caller as if it had been raised here."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

import httpcore

from signloom.gateway.connections import pool
from signloom.shared.contracts import wire
from signloom.shared.contracts.failure import Failure
from signloom.shared.contracts.operation import Operation, RequestT, ResponseT, StreamOperation
from signloom.shared.core.current_request import ID_HEADER, WARNING_HEADER, current_request
from signloom.shared.core.errors import BadGatewayError, DeadlineError, SignloomError, UnavailableError
from signloom.shared.core.settings import settings
from signloom.shared.serving import revisions
from signloom.shared.serving.tracing import trace_headers

_CONNECT_SECONDS = 3
_PROBE_SECONDS = 2
_SERVING_CODES = {"overloaded", "deadline-exceeded", "internal-error", "draining"}


def call(
    url: str, operation: Operation[RequestT, ResponseT], request: RequestT, timeout: float | None
) -> ResponseT:
    headers = {"Content-Type": "application/json", "Accept": wire.MEDIA_TYPE}
    body = request.model_dump_json().encode()
    with _exchange(operation.service, url, operation.path, body, headers, timeout) as response:
        answer = response.read()
    try:
        return wire.unpack(operation.response, answer)
    except ValueError:
        raise _bad_answer(operation.service) from None


def stream(
    url: str, operation: StreamOperation[RequestT], options: RequestT, body: Iterable[bytes]
) -> Iterator[bytes]:
    query = urlencode(options.model_dump(exclude_defaults=True, exclude_none=True))
    with _exchange(operation.service, url, f"{operation.path}?{query}", iter(body)) as response:
        yield from response.iter_stream()


def probe(url: str, service: str, path: str) -> str:
    """A short question that waits in no queue."""
    with _exchange(service, url, path, None, patience=_PROBE_SECONDS) as response:
        return response.read().decode(errors="replace")


@contextmanager
def _exchange(
    service: str,
    url: str,
    target: str,
    body: bytes | Iterator[bytes] | None,
    headers: dict[str, str] | None = None,
    patience: float | None = None,
) -> Iterator[httpcore.Response]:
    timeouts = {
        "connect": patience or _CONNECT_SECONDS,
        "write": patience or settings().service_timeout_seconds,
        "read": patience or settings().deadline_seconds,
    }
    sent = {**(headers or {}), **trace_headers(), ID_HEADER: current_request().id}
    current_request().used_network = True
    method = "GET" if body is None else "POST"
    advice = f"Check that it runs at SIGNLOOM_{service.upper()}_URL."
    try:
        with pool(url).stream(
            method, url + target, headers=[*sent.items()], content=body, extensions={"timeout": timeouts}
        ) as response:
            stamped = _take_stamps(service, response)
            if response.status != 200:
                raise _failure(service, response)
            if body is not None and not stamped:
                raise _bad_answer(service)
            yield response
    except (httpcore.ConnectError, httpcore.ConnectTimeout):
        raise UnavailableError("service-unavailable", f"The {service} service is down. {advice}") from None
    except httpcore.TimeoutException:
        raise DeadlineError("service-timeout", f"The {service} service is not answering. {advice}") from None
    except (httpcore.NetworkError, httpcore.ProtocolError):
        raise BadGatewayError("service-failed", f"The {service} service broke off. Try again.") from None


def _take_stamps(service: str, response: httpcore.Response) -> bool:
    """Note the answer's revision and warnings. Without a revision it is not from one of our operations."""
    request, stamped = current_request(), False
    for name, value in response.headers:
        if name.lower() == revisions.HEADER.lower().encode():
            request.revisions.add((service, value.decode("latin-1")))
            stamped = True
        elif name.lower() == WARNING_HEADER.lower().encode():
            request.warnings.add(value.decode("latin-1"))
    return stamped


def _failure(service: str, response: httpcore.Response) -> SignloomError:
    try:
        failure = Failure.model_validate_json(response.read())
    except ValueError:
        return _bad_answer(service)
    if failure.code == "not-found":  # it lacks the route
        return _bad_answer(service)
    named = f"{service}: {failure.message}" if failure.code in _SERVING_CODES else failure.message
    error = SignloomError(failure.code, named)
    error.status = response.status
    return error


def _bad_answer(service: str) -> SignloomError:
    message = f"What answers at SIGNLOOM_{service.upper()}_URL is not this version of the {service} service."
    return BadGatewayError("service-failed", message)
