"""Resampling and easing along the time axis."""

import numpy as np
from numpy.typing import ArrayLike

from signloom.shared.signs.motion.layout import Floats


def sample(frames: Floats, positions: ArrayLike) -> Floats:
    """The frames at fractional indexes, interpolated linearly."""
    clipped = np.clip(np.asarray(positions, np.float32), 0, len(frames) - 1)
    before = clipped.astype(np.intp)
    start = frames[before]
    between: Floats = frames[np.minimum(before + 1, len(frames) - 1)] - start
    between *= (clipped % 1).reshape(-1, *[1] * (frames.ndim - 1))
    between += start
    return between


def ease(progress: Floats) -> Floats:
    """The cubic that leaves 0 and reaches 1 at rest."""
    eased: Floats = progress * progress * (3 - 2 * progress)
    return eased
