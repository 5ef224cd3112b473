"""Choosing the form of an answer by the `Accept` header."""

import re
from collections.abc import Sequence

from fastapi import HTTPException, Request

_ANY_BYTES = "application/octet-stream"
_WEIGHT = re.compile(r";q=([01]?\.?\d{1,3})")


def negotiate(request: Request, offered: Sequence[str]) -> str:
    """The type that the client wants most, or 406. The first is the route's usual answer."""
    header = ",".join(request.headers.getlist("accept")).replace(" ", "").lower()
    ranges = [(part.partition(";")[0], _WEIGHT.search(part)) for part in (header or "*/*").split(",")]
    asked = {name: (float(weight[1]) if weight else 1, -place) for place, (name, weight) in enumerate(ranges)}

    def rank(media_type: str) -> tuple[float, int, int]:
        """Its weight; then how exactly it is named, and how early."""
        names = [
            media_type,
            f"{media_type.partition('/')[0]}/*",
            "*/*",
            *[_ANY_BYTES] * (media_type == offered[0]),
        ]
        ranks = (
            (asked[name][0], -vagueness, asked[name][1])
            for vagueness, name in enumerate(names)
            if name in asked
        )
        return next(ranks, (0, 0, 0))

    if not rank(best := max(offered, key=rank))[0]:
        raise HTTPException(
            406, f"This route cannot give what Accept asks for. Use one of: {', '.join(offered)}."
        )
    return best
