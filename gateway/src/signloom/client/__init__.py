"""The Python API: the same calls in this process and against a gateway."""

from signloom.client.client import Client
from signloom.shared.core.errors import SignloomError

__all__ = ["Client", "SignloomError"]
