"""Who made a sign, and under which licence."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Credit:
    source: str
    licence: str
    url: str | None = None

    def __str__(self) -> str:
        return f"{self.source} ({', '.join(filter(None, [self.licence, self.url]))})"
