"""Connections to a service that wait as long as it works, but not for a frozen one or a client that left.

Giving up closes the connection, which cancels the work in the service too.
"""

from contextlib import suppress
from functools import cache
from math import inf
from ssl import SSLContext
from time import monotonic
from typing import Any

import httpcore

from signloom.shared.core.current_request import checkpoint
from signloom.shared.core.settings import settings

_GLANCE_SECONDS = 0.25
_SILENCE_SECONDS = 3  # between checks that a silent service is alive


@cache
def pool(url: str) -> httpcore.ConnectionPool:
    # httpcore reads no proxy variable: users' text must not go through a proxy meant for the internet.
    return httpcore.ConnectionPool(max_connections=None, keepalive_expiry=2, network_backend=_Backend(url))


class _Backend(httpcore.SyncBackend):
    def __init__(self, url: str) -> None:
        self._url = url

    def connect_tcp(self, *arguments: Any, **options: Any) -> httpcore.NetworkStream:
        return _WatchfulStream(super().connect_tcp(*arguments, **options), self._url)


class _WatchfulStream(httpcore.NetworkStream):
    def __init__(self, stream: httpcore.NetworkStream, url: str) -> None:
        self._stream = stream
        self._url = url

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        began = checked = monotonic()
        while monotonic() - began < (timeout or inf):
            with suppress(httpcore.ReadTimeout):
                return self._stream.read(max_bytes, _GLANCE_SECONDS)
            checkpoint()
            if monotonic() - checked > _SILENCE_SECONDS:
                self._check_alive()
                checked = monotonic()
        raise httpcore.ReadTimeout

    def _check_alive(self) -> None:
        """Raises a timeout if it is not. A draining service refuses the probe, yet still answers us."""
        timeouts = dict.fromkeys(("connect", "write", "read"), settings().service_timeout_seconds)
        with suppress(httpcore.NetworkError, httpcore.ProtocolError):
            _probes().request("GET", f"{self._url}/healthz", extensions={"timeout": timeouts})

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        checkpoint()
        self._stream.write(buffer, timeout)

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self, ssl_context: SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore.NetworkStream:
        return _WatchfulStream(self._stream.start_tls(ssl_context, server_hostname, timeout), self._url)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)


@cache
def _probes() -> httpcore.ConnectionPool:
    return httpcore.ConnectionPool(max_connections=None, max_keepalive_connections=0)
