"""Calling a service: over HTTP where `SIGNLOOM_<NAME>_URL` is set, else in this process."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from signloom.gateway.components import entry_points
from signloom.gateway.services.local import LocalTransport
from signloom.shared.contracts.operation import Operation, RequestT, ResponseT, StreamOperation
from signloom.shared.core.current_request import checkpoint, current_request
from signloom.shared.core.errors import SignloomError
from signloom.shared.core.settings import settings

NAMES = tuple(entry_points("services"))
FAILED = "failed"  # in place of a revision, so that an answer made without a service is never reused


class Transport(Protocol):
    """The way to one service. Its methods block, and raise the errors that the service raises."""

    is_remote: bool

    def call(
        self, operation: Operation[RequestT, ResponseT], request: RequestT, timeout: float | None
    ) -> ResponseT: ...

    def stream(
        self, operation: StreamOperation[RequestT], options: RequestT, body: Iterable[bytes]
    ) -> Iterator[bytes]: ...

    def revision(self) -> str: ...

    def check_ready(self) -> None: ...


def transport(name: str) -> Transport:
    if url := getattr(settings(), f"{name}_url"):
        from signloom.gateway.services.remote import HttpTransport  # aiohttp takes 0.1 s to import

        return HttpTransport(name, url)
    return LocalTransport(name)


def call(
    operation: Operation[RequestT, ResponseT], request: RequestT, timeout: float | None = None
) -> ResponseT:
    """Run an operation. `timeout` shortens the wait for a remote service."""
    checkpoint()
    try:
        return transport(operation.service).call(operation, request, timeout)
    except Exception as error:
        if not isinstance(error, SignloomError) or error.status >= 500:
            current_request().revisions.add((operation.service, FAILED))
        raise


def stream(operation: StreamOperation[RequestT], options: RequestT, body: Iterable[bytes]) -> Iterator[bytes]:
    """Run an operation whose answer may begin while `body` is still being made."""
    return transport(operation.service).stream(operation, options, body)
