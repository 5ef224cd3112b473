"""A gateway's public routes over HTTP, with its errors raised as they are in process."""

from collections.abc import Iterator
from typing import Any

import httpx

from signloom.gateway.composition import MessageT, flat_model, flatten, unflatten
from signloom.shared.contracts.failure import Failure
from signloom.shared.contracts.operation import Message
from signloom.shared.core.errors import ServiceError, UnavailableError, error_with_status


class Gateway:
    def __init__(self, url: str, key: str | None, timeout: float) -> None:
        headers = {"Accept": "application/json, */*"} | ({"Authorization": f"Bearer {key}"} if key else {})
        self._http = httpx.Client(base_url=url, headers=headers, timeout=timeout)

    def get(self, path: str, query: Message, answer: type[MessageT]) -> MessageT:
        return _read(answer, self._exchange("GET", path, params=_given(query)))

    def call(
        self, path: str, request: Message, answer: type[MessageT], upload: bytes | None = None
    ) -> MessageT:
        return _read(answer, self.stream(path, request, upload))

    def stream(
        self, path: str, request: Message, upload: bytes | None = None, accept: str | None = None
    ) -> Iterator[bytes]:
        """Post `request` as JSON, or as the query of an `upload`."""
        headers = {"Accept": accept} if accept else {}
        if upload is None:
            return self._exchange("POST", path, headers=headers, json=_given(request))
        return self._exchange("POST", path, headers=headers, params=_given(request), content=upload)

    def close(self) -> None:
        self._http.close()

    def _exchange(self, method: str, path: str, **content: Any) -> Iterator[bytes]:
        try:
            with self._http.stream(method, path, **content) as response:
                if response.status_code != 200:
                    failure = _read(Failure, response.iter_bytes())
                    raise error_with_status(response.status_code, failure.code, failure.message)
                yield from response.iter_bytes()
        except (httpx.ConnectError, httpx.UnsupportedProtocol) as error:
            raise UnavailableError(
                "service-unavailable", f"The gateway cannot be reached: {error}"
            ) from error
        except httpx.RequestError as error:
            raise ServiceError("service-failed", "The gateway broke off or timed out. Try again.") from error


def _given(request: Message) -> dict[str, Any]:
    return flatten(request).model_dump(mode="json", exclude_defaults=True)


def _read(answer: type[MessageT], chunks: Iterator[bytes]) -> MessageT:
    body = b"".join(chunks)
    try:
        return answer(**unflatten(answer, dict(flat_model(answer).model_validate_json(body))))
    except ValueError:
        raise ServiceError("service-failed", "What answers at this URL is not a Signloom gateway.") from None
