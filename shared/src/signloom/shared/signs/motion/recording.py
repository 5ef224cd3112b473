"""Landmarks as a tracker saw them, before any cleaning."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion.layout import Floats


@dataclass(frozen=True)
class Recording:
    points: Floats  # (frames, POINTS, 3) in square pixels, NaN where a point was not found
    times: NDArray[np.float64]  # seconds, rising


def unusable(reason: str) -> InvalidInputError:
    """The error for which one clip is skipped."""
    return InvalidInputError("unusable-clip", reason)
