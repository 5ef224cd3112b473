"""How smoothly the hands move."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from signloom.shared.contracts.quality import Smoothness
from signloom.shared.contracts.signing import TimedSign
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.layout import FRAME_MS, LEFT_HAND, RIGHT_HAND, Floats
from signloom.shared.signs.motion.signer import SHOULDER_WIDTH

# Both wrists, then the tips of both index fingers.
_WATCHED = np.array([hand.start + point for point in (0, 8) for hand in (LEFT_HAND, RIGHT_HAND)])


def measure_smoothness(
    points: Floats, timeline: Sequence[TimedSign] = (), shoulder_width: float = SHOULDER_WIDTH
) -> Smoothness:
    """`points` are frames at 25 a second; those that are NaN are passed over."""
    # Each x and y as one complex number, with time as the last axis, along which NumPy is quickest.
    watched = np.ascontiguousarray(points.swapaxes(0, 1)[_WATCHED, :, :2], np.float32)
    places = watched.view(np.complex64)[..., 0]
    steps = places[:, 1:] - places[:, :-1]
    bends = steps[:, 1:] - steps[:, :-1]
    leaps, jerks = _farthest(steps[:2]), _farthest(bends[:, 1:] - bends[:, :-1])
    seams = [
        (before.end_ms // FRAME_MS - 1, after.start_ms // FRAME_MS)
        for before, after in pairwise(timeline)
        if before.sentence == after.sentence
    ]
    seam = None
    if seams:
        ends = places[:2].take(seams, axis=1, mode="clip")
        seam = float(_farthest(ends[..., 1] - ends[..., 0]).sum()) / len(seams) / shoulder_width
    worst = int(leaps.argmax()) if len(leaps) else None
    return Smoothness(
        frames=len(points),
        jerk=float(jerks.sum()) / max(np.count_nonzero(jerks), 1) / shoulder_width,
        leap=0 if worst is None else float(leaps[worst]) / shoulder_width,
        leap_ms=(worst or 0) * FRAME_MS,
        seam=seam,
    )


def _farthest(moves: Array) -> Array:
    """At each time, the longest of the points' moves that is known."""
    longest: Array = np.fmax.reduce(abs(moves), initial=0)
    return longest
