"""Who made a sign, and under which licence."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Credit:
    source: str
    licence: str
    url: str | None = None
