"""A stretch of signing, ready to be joined to others."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.layout import HANDS, LEFT_WRIST, Motion
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.motion.timing import sample

SEAM_CANDIDATES = 2
RESTING_RADIUS, _TOGETHER = 45, 25  # pixels


class Clip:
    """Never changes. `lead` and `tail` frames lie outside the sign proper: a seam may skip them."""

    def __init__(
        self, channels: Channels, lead: int = 0, tail: int = 0, motion: Motion | None = None
    ) -> None:
        """`motion` is the points of `channels`, where they are known already."""
        self.channels = channels
        self.lead = lead
        self.tail = tail
        if motion is not None:
            self.motion = motion
        last = len(channels) - 1
        self.entries = [max(lead - step, 0) for step in range(SEAM_CANDIDATES)]
        self.exits = [min(last - tail + step, last) for step in range(SEAM_CANDIDATES)]

    def __len__(self) -> int:
        return len(self.channels)

    @cached_property
    def motion(self) -> Motion:
        return skeleton.points(self.channels)

    @cached_property
    def seam_hands(self) -> NDArray[np.complex64]:
        """(entries or exits, candidate, 42): the hands' points in the picture, as x + iy."""
        points = self.motion[[self.entries, self.exits], HANDS]
        hands: NDArray[np.complex64] = (points[..., 0] + 1j * points[..., 1]).astype(np.complex64)
        return hands

    @cached_property
    def hands_together(self) -> list[bool]:
        """Whether they are as it starts, and as it ends."""
        left, right = self.seam_hands[:, 0].reshape(2, 2, 21).swapaxes(0, 1)
        together: list[bool] = (abs(left[:, :, None] - right[:, None]).min((1, 2)) < _TOGETHER).tolist()
        return together

    @cached_property
    def entering(self) -> list[Channels]:
        """Each of `entries` with the frame after it."""
        return [self.channels.take([entry, entry + 1], 0, mode="clip") for entry in self.entries]

    @cached_property
    def leaving(self) -> list[Channels]:
        """Each of `exits` after the frame before it."""
        return [self.channels.take([exit - 1, exit], 0, mode="clip") for exit in self.exits]

    @cached_property
    def one_handed(self) -> bool:
        """Whether the other hand rests throughout the sign proper."""
        wrists = self.motion[self.entries[0] : self.exits[0] + 1, LEFT_WRIST]
        return bool(np.abs(wrists - REST[LEFT_WRIST]).max() < RESTING_RADIUS)

    def at_speed(self, speed: float) -> "Clip":
        if speed == 1:
            return self
        last = len(self) - 1
        frames = max(2, round(len(self) / speed))
        scale = (frames - 1) / max(last, 1)
        channels = sample(self.channels, np.linspace(0, last, frames))
        return Clip(channels, int(self.lead * scale), int(self.tail * scale))

    def held(self, frames: int) -> "Clip":
        """The sign, then its last posture for `frames` more."""
        last = self.exits[0]
        shown = np.minimum(np.arange(last + 1 + frames), last)
        return Clip(self.channels[shown], self.lead, motion=self.motion[shown])


def back_to_back(clips: Sequence[Clip]) -> Clip:
    channels, motions = zip(*((clip.channels, clip.motion) for clip in clips), strict=True)
    return Clip(np.concatenate(channels), motion=np.concatenate(motions))
