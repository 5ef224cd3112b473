"""Between frames and the milliseconds of a seen sign."""

from signloom.shared.contracts.recognition import SeenSign
from signloom.shared.signs.motion.layout import FRAME_MS


def timed(start: int, stop: int) -> dict[str, int]:
    return {"start_ms": start * FRAME_MS, "end_ms": stop * FRAME_MS}


def frames_of(sign: SeenSign, margin: int = 0) -> slice:
    return slice(max(sign.start_ms // FRAME_MS - margin, 0), sign.end_ms // FRAME_MS + margin)
