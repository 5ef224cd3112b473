"""Calling a service: over HTTP where `SIGNLOOM_<NAME>_URL` is set, else in this process."""

from collections.abc import Iterable, Iterator
from functools import cache

from signloom.gateway.components import offered
from signloom.shared.contracts.operation import Operation, RequestT, ResponseT, Service, StreamOperation
from signloom.shared.core.current_request import CURRENT, checkpoint, current_request
from signloom.shared.core.errors import SignloomError
from signloom.shared.core.settings import settings
from signloom.shared.serving import revisions

NAMES = tuple(offered("services"))
FAILED = "failed"  # in place of a revision, so that an answer made without a service is never reused


def call(
    operation: Operation[RequestT, ResponseT], request: RequestT, timeout: float | None = None
) -> ResponseT:
    """`timeout` shortens the wait for a remote service."""
    checkpoint()
    try:
        if url := _url(operation.service):
            from signloom.gateway import remote

            return remote.call(url, operation, request, timeout)
        response: ResponseT = _used(operation.service).functions[operation](request)
    except Exception as error:
        if not isinstance(error, SignloomError) or error.status >= 500:
            current_request().revisions.add((operation.service, FAILED))
        raise
    return response


def stream(operation: StreamOperation[RequestT], options: RequestT, body: Iterable[bytes]) -> Iterator[bytes]:
    if url := _url(operation.service):
        from signloom.gateway import remote

        return remote.stream(url, operation, options, body)
    chunks: Iterator[bytes] = _used(operation.service).functions[operation](options, body)
    return chunks


def revision(name: str) -> str:
    if url := _url(name):
        from signloom.gateway import remote

        return remote.probe(url, name, "/revision")
    return revisions.revision(name)


def check_ready(name: str) -> None:
    if url := _url(name):
        from signloom.gateway import remote

        remote.probe(url, name, "/readyz")
    else:
        _local(name)
        revisions.check_data(name)


def is_remote(name: str) -> bool:
    return bool(_url(name))


def _url(name: str) -> str | None:
    url: str | None = getattr(settings(), f"{name}_url")
    return url and url.rstrip("/")


def _used(name: str) -> Service:
    if request := CURRENT.get(None):
        request.revisions.add((name, revisions.revision(name)))
    return _local(name)


@cache
def _local(name: str) -> Service:
    service: Service = offered("services")[name].load()
    return service
