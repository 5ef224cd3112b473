"""Stretches of frames, and the milliseconds of a seen sign."""

from signloom.shared.contracts.recognition import SeenSign
from signloom.shared.signs.motion.layout import FRAME_MS

SHORTEST_SIGN = 6  # frames in which a candidate is evidence of a sign, even below the threshold
SEAM = 3  # frames on each side of a sign, which it explains too


def timed(start: int, stop: int) -> dict[str, int]:
    return {"start_ms": start * FRAME_MS, "end_ms": stop * FRAME_MS}


def frames_of(sign: SeenSign, margin: int = 0) -> slice:
    return slice(max(sign.start_ms // FRAME_MS - margin, 0), sign.end_ms // FRAME_MS + margin)


def bridged(stretches: list[tuple[int, int]], gap: int) -> list[tuple[int, int]]:
    """With those joined that lie at most `gap` frames apart."""
    joined = stretches[:1]
    for start, stop in stretches[1:]:
        joined.append((joined.pop()[0] if start - joined[-1][1] <= gap else start, stop))
    return joined
