"""A shake of the head, which can negate a sentence with no sign of the hands."""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, blur
from signloom.sign2text.observation import Observation

_SWING = 3.0  # pixels from one side to the other
_SWING_FRAMES = 9  # at most
_SWINGS = 3


def shaking(observation: Observation) -> Array:
    """For each frame, whether it lies in a run of quick sideways swings."""
    head = blur(observation.head, 0.8)
    turns = np.flatnonzero(np.diff(np.diff(head[:, 0]) > 0)) + 1
    sideways = np.abs(np.diff(head[turns, 0]))
    swings = (sideways > _SWING) & (np.diff(turns) <= _SWING_FRAMES)
    shakes = np.zeros(len(head), bool)
    for first in range(len(swings) - _SWINGS + 1):
        run, frames = slice(first, first + _SWINGS), slice(turns[first], turns[first + _SWINGS] + 1)
        # A hand that passes the face drags its landmarks about, up and down as much as sideways.
        if swings[run].all() and np.ptp(head[frames, 1]) < sideways[run].min():
            shakes[frames] = True
    return shakes
