"""OpenTelemetry traces, when `SIGNLOOM_OTLP_ENDPOINT` is set.

Ready-made instrumentation records query strings and exception messages, which hold users' text.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING

from signloom.shared.core.current_request import current_request
from signloom.shared.core.extras import require_extra

if TYPE_CHECKING:
    from opentelemetry.trace import Tracer

_tracer: "Tracer | None" = None


def start_tracing(service: str, endpoint: str) -> Callable[[], object]:
    """Returns the function that sends the last spans."""
    global _tracer
    require_extra("ops", "opentelemetry", "opentelemetry.sdk")
    from opentelemetry.exporter.otlp.json.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": f"signloom-{service}"}))
    exporter = OTLPSpanExporter(f"{endpoint.rstrip('/')}/v1/traces", timeout=3)
    provider.add_span_processor(BatchSpanProcessor(exporter))
    _tracer = provider.get_tracer("signloom")
    return provider.shutdown


@contextmanager
def server_span(headers: Mapping[str, str] | None) -> Iterator[Callable[[str, str, int], None]]:
    """Continues the trace in `headers`. Yields a function to call with the method, route and status."""
    if _tracer is None or headers is None:
        yield lambda *_: None
        return
    from opentelemetry.trace import SpanKind, StatusCode
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    def describe(method: str, route: str, status: int) -> None:
        span.update_name(f"{method} {route}")
        span.set_attributes(
            {
                "http.request.method": method,
                "http.route": route,
                "http.response.status_code": status,
                "signloom.request_id": current_request().id,
            }
        )
        if status >= 500:
            span.set_status(StatusCode.ERROR)

    parent = TraceContextTextMapPropagator().extract(headers)
    with _tracer.start_as_current_span(
        "request", parent, SpanKind.SERVER, record_exception=False, set_status_on_exception=False
    ) as span:
        yield describe


def trace_headers() -> dict[str, str]:
    """What makes another service continue the current trace."""
    headers: dict[str, str] = {}
    if _tracer is not None:
        from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

        TraceContextTextMapPropagator().inject(headers)
    return headers
