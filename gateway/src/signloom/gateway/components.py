"""What the other components offer the gateway, which may not import them."""

from functools import cache
from importlib.metadata import EntryPoint, distribution
from typing import Literal


@cache
def entry_points(kind: Literal["commands", "services"]) -> dict[str, EntryPoint]:
    """The entry points of pyproject.toml, by name. Searching all distributions would slow each start."""
    entries = distribution("signloom").entry_points.select(group=f"signloom.{kind}")
    return {entry.name: entry for entry in entries}
