"""Prometheus metrics. Labels hold only routes and statuses."""

from prometheus_client import Counter, Gauge, Histogram

IN_FLIGHT = Gauge("signloom_requests_in_flight", "Requests being answered.")

_REQUESTS = Counter("signloom_requests", "Requests answered; 499 if the client left.", ["route", "status"])
_SECONDS = Histogram(
    "signloom_request_seconds",
    "Time to the end of the answer.",
    ["route"],
    buckets=(0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60, 300),
)


def count_request(route: str, status: int, seconds: float) -> None:
    _REQUESTS.labels(route, status).inc()
    _SECONDS.labels(route).observe(seconds)
