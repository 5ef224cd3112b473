"""Vectors, and filters over time, for landmarks."""

from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.motion.timing import ease

Array: TypeAlias = NDArray[Any]

_NEXT, _PREVIOUS = np.array([1, 2, 0]), np.array([2, 0, 1])


def length(vectors: Array) -> Array:
    lengths: Array = np.sqrt(np.einsum("...i,...i", vectors, vectors))
    return lengths


def unit(vectors: Array) -> Array:
    units: Array = vectors / np.maximum(length(vectors), 1e-6)[..., None]
    return units


def cross(first: Array, second: Array) -> Array:
    """`np.cross`, which is many times slower on small arrays."""
    forwards = first.take(_NEXT, -1) * second.take(_PREVIOUS, -1)
    crossed: Array = forwards - first.take(_PREVIOUS, -1) * second.take(_NEXT, -1)
    return crossed


def dot(first: Array, second: Array) -> Array:
    """Along the last axis, which it keeps."""
    product: Array = np.add.reduce(first * second, -1, keepdims=True)
    return product


def square_to(axis: Array, vectors: Array) -> Array:
    """The unit vectors nearest to `vectors` that are perpendicular to the unit `axis`."""
    return unit(vectors - dot(vectors, axis) * axis)


def rotated(vectors: Array, axis: Array, angle: Array) -> Array:
    cosine = np.cos(angle)
    about = vectors * cosine + cross(axis, vectors) * np.sin(angle)
    turned: Array = about + axis * dot(axis, vectors) * (1 - cosine)
    return turned


def nearest_rotation(matrices: Array) -> Array:
    left, _, right = np.linalg.svd(matrices)
    left[..., -1] *= np.sign(np.linalg.det(left @ right))[..., None]
    rotations: Array = left @ right
    return rotations


def angle_between(first: Array, second: Array) -> Array:
    """How far one set of axes, shaped (..., 3, 3), is turned from the other."""
    angles: Array = np.arccos(np.clip((np.einsum("...ij,...ij", first, second) - 1) / 2, -1, 1))
    return angles


def ramp(values: Array, zero: float, one: float) -> Array:
    """0 where `values` is at `zero` or beyond, 1 at `one` or beyond, and smooth in between."""
    return ease(np.minimum(np.maximum((values - zero) / (one - zero), 0), 1))


def runs(flags: Array) -> list[tuple[int, int]]:
    """The [start, stop) of each stretch of true values."""
    bounded = np.zeros(len(flags) + 2, bool)
    bounded[1:-1] = flags
    edges = (bounded[1:] != bounded[:-1]).nonzero()[0].tolist()
    return list(zip(edges[::2], edges[1::2], strict=True))


def per_frame(values: Array, like: Array) -> Array:
    return values.reshape(values.shape + (1,) * (like.ndim - values.ndim))


def interpolate(known: Array, values: Array, wanted: Array) -> Array:
    """Values at the `wanted` times, on a cubic that never overshoots. The first and last are held."""
    if len(known) == 1:
        return np.repeat(values, len(wanted), axis=0)
    steps = np.diff(known)
    slopes = np.diff(values, axis=0) / per_frame(steps, values)
    product, total = slopes[:-1] * slopes[1:], slopes[:-1] + slopes[1:]
    inner = np.divide(2 * product, total, out=np.zeros_like(total), where=product > 0)
    tangents = np.concatenate([slopes[:1], inner, slopes[-1:]])
    before = np.clip(np.searchsorted(known, wanted, "right") - 1, 0, len(steps) - 1)
    step = per_frame(steps[before], values)
    part: Array = np.clip(per_frame(wanted - known[before], values) / step, 0, 1)
    bend = step * part * (1 - part) * (tangents[before] * (1 - part) - tangents[before + 1] * part)
    curve: Array = values[before] + (values[before + 1] - values[before]) * ease(part) + bend
    return curve


def neighbourhood(frames: Array, radius: int) -> Array:
    """The frames within `radius` of each frame, along a new first axis. The ends are held."""
    offsets = np.arange(-radius, radius + 1)[:, None]
    window: Array = frames.take(np.arange(len(frames)) + offsets, 0, mode="clip")
    return window


def blur(frames: Array, sigma: float) -> Array:
    """A Gaussian average over time; `sigma` is in frames."""
    weights = _gaussian(sigma)
    window = neighbourhood(frames, len(weights) // 2)
    blurred: Array = (weights @ window.reshape(len(weights), -1)).reshape(frames.shape)
    return blurred


@lru_cache(maxsize=64)
def _gaussian(sigma: float) -> Array:
    radius = int(2.5 * sigma) + 1
    weights: Array = np.exp(-0.5 * (np.arange(-radius, radius + 1) / sigma) ** 2)
    weights /= weights.sum()
    return weights


def median_filter(frames: Array, radius: int) -> Array:
    medians: Array = np.median(neighbourhood(frames, radius), axis=0)
    return medians
