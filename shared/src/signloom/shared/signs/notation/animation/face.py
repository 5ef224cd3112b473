"""The non-manual parts of a sign: movements of the head and brows."""

import numpy as np

from signloom.shared.signs.motion.channels import HEAD, Channels
from signloom.shared.signs.motion.face_marks import MARKS, show_mark
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.notation.animation import space
from signloom.shared.signs.notation.animation.space import IN, LEFT

_SWINGS = {"nod": LEFT * 0.16, "sway": IN * 0.12}  # axis, times radians
_SWINGS_PER_SECOND = 2.5
_LEAN = 0.2  # radians
_ONSET_SECONDS = 0.16


def express(motion: Channels, marks: tuple[str, ...]) -> None:
    """Adds marks to the frames: one of `MARKS`, a swing, or "head-" and the direction of a lean."""
    for mark in sorted(MARKS & set(marks)):
        show_mark(mark, motion)
    seconds = np.arange(len(motion))[:, None] / FPS
    for mark in sorted(set(marks) - MARKS):
        strength = space.swell(np.minimum(seconds, seconds[::-1]) / _ONSET_SECONDS)
        if mark in _SWINGS:
            turn, strength = _SWINGS[mark], strength * np.sin(2 * np.pi * _SWINGS_PER_SECOND * seconds)
        else:
            across, down, inwards = space.vector((mark.removeprefix("head-"),))
            turn = _LEAN * (IN * across + LEFT * (down * (abs(across) < 0.1) - inwards))
        motion[:, HEAD] += strength * (-turn[1], turn[0], turn[2])
