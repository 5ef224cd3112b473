"""The transport to a service over HTTP.

aiohttp runs on one event loop in the background, and each calling thread waits for its own step. Giving up
closes the connection, which ends the work in the service too.
"""

import asyncio
import atexit
from collections.abc import AsyncIterator, Coroutine, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import suppress
from threading import Thread
from time import monotonic
from typing import Any, TypeVar
from urllib.parse import urlencode

import aiohttp

from signloom.shared.contracts import wire
from signloom.shared.contracts.failure import Failure
from signloom.shared.contracts.operation import Operation, RequestT, ResponseT, StreamOperation
from signloom.shared.core.current_request import ID_HEADER, WARNING_HEADER, checkpoint, current_request
from signloom.shared.core.errors import ServiceError, SignloomError, error_with_status
from signloom.shared.core.memory import MIB, reserved
from signloom.shared.core.settings import settings
from signloom.shared.serving import revisions
from signloom.shared.serving.tracing import trace_headers

T = TypeVar("T")

_PROBE_SECONDS = 2
_SILENCE_SECONDS = 3  # between checks that a silent service is alive
_MOST_UPLOADS = 64
_SERVING_CODES = {"overloaded", "deadline-exceeded", "internal-error", "draining"}


async def _open_session() -> aiohttp.ClientSession:
    # It reads no proxy variable: users' text must not go through a proxy meant for the internet.
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=2),
        timeout=aiohttp.ClientTimeout(sock_connect=3),
        skip_auto_headers=["Accept-Encoding"],
    )


_loop = asyncio.new_event_loop()
_loop.set_default_executor(ThreadPoolExecutor(_MOST_UPLOADS, "signloom-upload"))
Thread(target=_loop.run_forever, name="signloom-http", daemon=True).start()
_session = asyncio.run_coroutine_threadsafe(_open_session(), _loop).result()
atexit.register(lambda: asyncio.run_coroutine_threadsafe(_session.close(), _loop).result())


def _abort(response: aiohttp.ClientResponse) -> None:
    """Merely closed, a connection stays open until the service has read all that waits to be sent."""
    if response.connection and response.connection.transport:
        response.connection.transport.abort()
    response.close()


class HttpTransport:
    is_remote = True

    def __init__(self, name: str, url: str) -> None:
        self._name = name
        self._url = url.rstrip("/")

    def call(
        self, operation: Operation[RequestT, ResponseT], request: RequestT, timeout: float | None
    ) -> ResponseT:
        headers = {"Content-Type": "application/json", "Accept": wire.MEDIA_TYPE}
        body = request.model_dump_json(exclude_defaults=True).encode()
        answer = self._wait(self._fetch(operation.path, body, headers), timeout)
        try:
            return wire.unpack(operation.response, answer)
        except ValueError:
            raise self._wrong_answer() from None

    def stream(
        self, operation: StreamOperation[RequestT], options: RequestT, body: Iterable[bytes]
    ) -> Iterator[bytes]:
        failure: Future[Any] = Future()  # of whatever makes the body

        async def upload(chunks: Iterator[bytes]) -> AsyncIterator[bytes]:
            try:
                while (chunk := await asyncio.to_thread(next, chunks, None)) is not None:
                    for start in range(0, len(chunk), MIB):  # each is copied twice on its way out
                        yield chunk[start : start + MIB]
            except Exception as error:
                failure.set_exception(error)
                raise

        query = urlencode(options.model_dump(exclude_defaults=True, exclude_none=True))
        response = self._wait(self._send(f"{operation.path}?{query}", upload(iter(body))), None, failure)
        try:
            while chunk := self._wait(response.content.readany(), None, failure):
                yield chunk
        finally:
            _loop.call_soon_threadsafe(_abort, response)

    def revision(self) -> str:
        return self._wait(self._fetch("/revision"), _PROBE_SECONDS).decode(errors="replace")

    def check_ready(self) -> None:
        self._wait(self._fetch("/readyz"), _PROBE_SECONDS)

    async def _fetch(self, path: str, body: bytes | None = None, headers: Any = ()) -> bytes:
        async with await self._send(path, body, headers) as response:
            # Read, joined and unpacked. Only a very long answer comes without its length.
            with reserved(3 * (response.content_length or settings().max_upload_bytes)):
                return await response.read()

    async def _send(self, target: str, body: Any, headers: Any = ()) -> aiohttp.ClientResponse:
        """GET, or POST `body`. Returns once the headers of a good answer have come."""
        request = current_request()
        response = await _session.request(
            "GET" if body is None else "POST",
            self._url + target,
            data=body,
            headers=dict(headers) | trace_headers() | {ID_HEADER: request.id},
            allow_redirects=False,
        )
        request.warnings.update(response.headers.getall(WARNING_HEADER, ()))
        if revision := response.headers.get(revisions.HEADER):
            request.revisions.add((self._name, revision))
        # Every operation of ours answers with its revision.
        if response.status != 200 or not (revision or body is None):
            async with response:
                raise self._relayed_error(response.status, await response.read())
        return response

    def _wait(self, step: Coroutine[Any, Any, T], timeout: float | None, *failures: Future[T]) -> T:
        """The result of `step`. Gives up when the client leaves, the service freezes or a failure is set."""
        result = asyncio.run_coroutine_threadsafe(step, _loop)
        deadline = monotonic() + (timeout or settings().deadline_seconds)
        events: list[Future[Any]] = [result, current_request().ended, *failures]
        try:
            while not wait(events, min(_SILENCE_SECONDS, deadline - monotonic()), FIRST_COMPLETED).done:
                if monotonic() >= deadline:
                    raise TimeoutError
                asyncio.run_coroutine_threadsafe(self._check_alive(), _loop).result()
            checkpoint()
            return next(filter(Future.done, failures), result).result()
        except (aiohttp.ClientConnectorError, aiohttp.ConnectionTimeoutError):
            raise self._no_answer(503, "service-unavailable", "is down") from None
        except TimeoutError:
            raise self._no_answer(504, "service-timeout", "is not answering") from None
        except aiohttp.ClientError:
            message = f"The {self._name} service broke off. Try again."
            raise ServiceError("service-failed", message) from None
        finally:
            result.cancel()

    async def _check_alive(self) -> None:
        """Raise TimeoutError if the service is frozen. A draining one refuses the probe, yet still works."""
        with suppress(aiohttp.ClientError):
            async with asyncio.timeout(settings().service_timeout_seconds):
                (await _session.get(f"{self._url}/healthz", allow_redirects=False)).close()

    def _relayed_error(self, status: int, body: bytes) -> SignloomError:
        try:
            failure = Failure.model_validate_json(body)
        except ValueError:
            return self._wrong_answer()
        if failure.code == "not-found":  # it lacks the route
            return self._wrong_answer()
        named = f"{self._name}: {failure.message}" if failure.code in _SERVING_CODES else failure.message
        return error_with_status(status, failure.code, named)

    def _no_answer(self, status: int, code: str, state: str) -> ServiceError:
        advice = f"Check that it runs at SIGNLOOM_{self._name.upper()}_URL."
        error = ServiceError(code, f"The {self._name} service {state}. {advice}")
        error.status = status
        return error

    def _wrong_answer(self) -> ServiceError:
        setting = f"SIGNLOOM_{self._name.upper()}_URL"
        message = f"What answers at {setting} is not this version of the {self._name} service."
        return ServiceError("service-failed", message)
