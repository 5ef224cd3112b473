"""The transport to a service in this process."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, cast

from signloom.gateway.components import entry_points
from signloom.shared.contracts.operation import Operation, RequestT, ResponseT, Service, StreamOperation
from signloom.shared.core.current_request import CURRENT
from signloom.shared.serving import revisions


@cache
class LocalTransport:
    is_remote = False

    def __init__(self, name: str) -> None:
        self.service: Service = entry_points("services")[name].load()

    def call(
        self, operation: Operation[RequestT, ResponseT], request: RequestT, timeout: float | None
    ) -> ResponseT:
        return cast(ResponseT, self._function(operation)(request))

    def stream(
        self, operation: StreamOperation[RequestT], options: RequestT, body: Iterable[bytes]
    ) -> Iterator[bytes]:
        return cast(Iterator[bytes], self._function(operation)(options, body))

    def revision(self) -> str:
        return revisions.revision(self.service)

    def check_ready(self) -> None:
        self.service.check_ready()

    def _function(self, operation: Any) -> Callable[..., Any]:
        if request := CURRENT.get(None):
            request.revisions.add((self.service.name, self.revision()))
        return self.service.functions[operation]
