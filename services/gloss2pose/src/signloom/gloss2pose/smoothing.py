"""Filters that calm a movement without blunting it."""

from functools import cache

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length, neighbourhood, per_frame
from signloom.shared.signs.motion.layout import Floats


@cache
def savitzky_golay_weights(window: int, order: int = 2) -> Floats:
    """The weights that give a window's centre on its best-fitting polynomial."""
    offsets = np.arange(window) - window // 2
    weights: Floats = np.linalg.pinv(np.vander(offsets, order + 1, increasing=True))[0].astype(np.float32)
    return weights


def smooth(frames: Floats, window: int = 5, order: int = 2) -> Floats:
    """A Savitzky-Golay filter of odd `window`, which keeps peaks that an average would flatten."""
    half = window // 2
    padded = frames[np.clip(np.arange(-half, len(frames) + half), 0, len(frames) - 1)]
    smoothed = np.zeros_like(frames)
    for offset, weight in enumerate(savitzky_golay_weights(window, order)):
        smoothed += weight * padded[offset : offset + len(frames)]
    return smoothed


def steady(points: Array, jitter: float, radius: int = 3) -> Array:
    """Average each point over nearby frames in which it is within about `jitter` of where it is now.

    Holds become still, while real movement, which is larger, is left sharp.
    """
    window = neighbourhood(points, radius)
    nearness = np.exp(-2 * (np.arange(-radius, radius + 1) / radius) ** 2)
    weights = per_frame(nearness, window[..., 0]) * np.exp(-0.5 * (length(window - points) / jitter) ** 2)
    steadied: Array = (window * weights[..., None]).sum(0) / weights.sum(0)[..., None]
    return steadied
