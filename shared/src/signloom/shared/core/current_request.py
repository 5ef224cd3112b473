"""What the code that works on a request knows of it, in whichever thread it runs."""

from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field

from signloom.shared.core.errors import AbandonedError

ID_HEADER = "X-Request-ID"
WARNING_HEADER = "Signloom-Warning"


@dataclass
class CurrentRequest:
    id: str = ""  # follows the request through every service
    path: str = ""
    key_name: str | None = None
    shareable_seconds: int = 0  # how long anyone who sends this very request may have its answer
    memory_bytes: int = 0
    ended: Future[None] = field(default_factory=Future)  # done once nobody waits for the answer
    # Each service that had a part in the answer, with the revision of its data.
    revisions: set[tuple[str, str]] = field(default_factory=set)
    warnings: set[str] = field(default_factory=set)


CURRENT: ContextVar[CurrentRequest] = ContextVar("current_request")


def current_request() -> CurrentRequest:
    """The request being answered; outside a server, a blank one."""
    return CURRENT.get(None) or CurrentRequest()


def checkpoint() -> None:
    """Call this in a long loop: it ends the work once nobody waits for the answer."""
    if (request := CURRENT.get(None)) and request.ended.done():
        raise AbandonedError("abandoned", "The client has left, or the deadline has passed.")
