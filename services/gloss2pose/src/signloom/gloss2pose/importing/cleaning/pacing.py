"""Dictionary signing is slow and ends in long holds. This brings it to the pace of a sentence."""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, blur, length, runs
from signloom.shared.signs.motion.layout import FACE, HANDS

# In frames.
_OPENING_HOLD, _INNER_HOLD, _CLOSING_HOLD = 2, 3, 4
_SHORTEST_SIGN = 9
_UNHURRIED_SIGN = 22
_MAX_SPEED_UP = 1.35
_STILL = (1.3, 4.2)  # pixels a frame: after a large movement, more counts as still


def pace(motion: Array) -> Array:
    """The fractional frames of a sign to show, one for each frame of the result."""
    if len(motion) < 2:
        return np.zeros(_SHORTEST_SIGN)
    durations = np.ones(len(motion) - 1)
    speeds = _speeds(motion)
    for start, stop in runs(speeds < np.clip(0.16 * np.percentile(speeds, 90), *_STILL)):
        kept = _CLOSING_HOLD if stop == len(durations) else _OPENING_HOLD if start == 0 else _INNER_HOLD
        durations[start:stop] = min(1, kept / (stop - start))
    total = durations.sum()
    wanted = max(min(total, _UNHURRIED_SIGN), total / _MAX_SPEED_UP, _SHORTEST_SIGN - 1)
    elapsed = np.concatenate([[0], durations.cumsum()])
    return np.interp(np.linspace(0, total, round(wanted) + 1), elapsed, np.arange(len(motion)))


def _speeds(motion: Array) -> Array:
    """Per step, the speed of the fastest few points: one wiggling finger or a headshake is movement."""
    steps = length(np.diff(blur(motion[..., :2], 0.7), axis=0))
    fingers = np.sort(steps[:, HANDS], axis=1)[:, -4:].mean(1)
    return blur(np.maximum(fingers, 1.3 * np.median(steps[:, FACE], axis=1)), 1.2)
