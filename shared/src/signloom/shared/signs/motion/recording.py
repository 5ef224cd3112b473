"""Landmarks as a tracker saw them, before any cleaning."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import Floats


@dataclass(frozen=True)
class Recording:
    points: Floats  # (frames, POINTS, 3) in square pixels, NaN where a point was not found
    times: NDArray[np.float64]  # seconds, rising


def turned_upright(values: Floats, shown: NDArray[np.floating[Any]]) -> Floats:
    """Points shaped (..., 2 or more), after the quarter turns that stand a signer up.

    `shown` is some frames of that signer in our layout, with NaN where a point was not found.
    """
    places = shown[..., 0].astype(np.float64) + 1j * shown[..., 1].astype(np.float64)
    neck = places[:, [layout.LEFT_SHOULDER, layout.RIGHT_SHOULDER]].mean(1, keepdims=True)
    for downwards in (neck - places[:, layout.FACE], places[:, [layout.LEFT_HIP, layout.RIGHT_HIP]] - neck):
        if len(seen := downwards[np.isfinite(downwards) & (downwards != 0)]):
            for _ in range(round(1 - np.angle((seen / abs(seen)).mean()) / (np.pi / 2)) % 4):
                values = np.concatenate([-values[..., 1:2], values[..., :1], values[..., 2:]], axis=-1)
            break
    return values


def unusable(reason: str) -> InvalidInputError:
    """The error for which one clip is skipped."""
    return InvalidInputError("unusable-clip", reason)
