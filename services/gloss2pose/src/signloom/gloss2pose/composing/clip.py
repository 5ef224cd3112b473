"""A stretch of motion, ready to be joined to others."""

from functools import cached_property

import numpy as np

from signloom.shared.signs.motion.layout import ARMS_AND_HANDS, Floats, Motion
from signloom.shared.signs.motion.timing import sample

SEAM_CANDIDATES = 5


class Clip:
    """`lead` and `tail` frames lie outside the sign proper: a seam may skip them."""

    def __init__(self, motion: Motion, lead: int = 0, tail: int = 0) -> None:
        self.motion = motion
        self.lead = lead
        self.tail = tail
        last = len(motion) - 1
        self.entries = [max(lead - step, 0) for step in range(SEAM_CANDIDATES)]
        self.exits = [min(last - tail + step, last) for step in range(SEAM_CANDIDATES)]

    @cached_property
    def seam_postures(self) -> Floats:
        """The arms and hands at each of `entries` and of `exits`, flattened."""
        postures: Floats = self.motion[self.entries + self.exits].take(ARMS_AND_HANDS, axis=1)
        return postures.reshape(2, SEAM_CANDIDATES, -1)

    def at_speed(self, speed: float) -> "Clip":
        if speed == 1:
            return self
        last = len(self.motion) - 1
        frames = max(2, round(len(self.motion) / speed))
        scale = (frames - 1) / max(last, 1)
        motion = sample(self.motion, np.linspace(0, last, frames))
        return Clip(motion, int(self.lead * scale), int(self.tail * scale))

    def held(self, frames: int) -> "Clip":
        """The sign, then its last posture for `frames` more."""
        last = self.exits[0]
        return Clip(self.motion[np.minimum(np.arange(last + 1 + frames), last)], self.lead)
