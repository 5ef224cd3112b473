"""Running an application: logs, traces and metrics on the way up, draining on the way down."""

import ctypes
import platform
import socket
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI
from prometheus_client import start_http_server
from uvicorn.importer import import_from_string

from signloom.shared.core.settings import settings
from signloom.shared.serving.logs import start_logging
from signloom.shared.serving.protocol import BoundedProtocol
from signloom.shared.serving.tracing import start_tracing

_KEEP_ALIVE_SECONDS = 620  # Google's load balancers keep a connection for 600
_M_ARENA_MAX = -8  # from malloc.h


def run_server(service: str, host: str, port: int) -> None:
    _use_one_heap()
    start_logging(service)
    endpoint = settings().otlp_endpoint
    flush_traces = start_tracing(service, endpoint) if endpoint else lambda: None
    app = import_from_string(f"signloom.{service}.app:app")
    if metrics_port := settings().metrics_port:
        start_http_server(metrics_port, host)
    config = uvicorn.Config(
        app,
        host,
        port,
        http=BoundedProtocol,
        ws="none",
        log_config=None,
        access_log=False,  # it would hold users' text, which the sign.mt routes carry in the query
        server_header=False,
        proxy_headers=bool(settings().trusted_proxies),
        forwarded_allow_ips=[str(network) for network in settings().trusted_proxies],
        timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        timeout_lame_duck=settings().drain_delay_seconds,
        timeout_graceful_shutdown=settings().drain_seconds,
    )
    _DrainingServer(config, app, flush_traces).run()


def _use_one_heap() -> None:
    """Each MediaPipe tracker starts threads; with a heap for each, freed memory piles up unused."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


class _DrainingServer(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, app: FastAPI, flush_traces: Callable[[], object]) -> None:
        super().__init__(config)
        self._app = app
        self._flush_traces = flush_traces

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.draining = True
        await super().shutdown(sockets)
        self._flush_traces()
