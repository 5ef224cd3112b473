"""Rotations as x, y, z and w along the last axis. Leading axes broadcast."""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, cross, dot, unit


def turned(turns: Array, vectors: Array) -> Array:
    axes = turns[..., :3]
    result: Array = vectors + 2 * cross(axes, cross(axes, vectors) + turns[..., 3:] * vectors)
    return result


def product(outer: Array, inner: Array) -> Array:
    """`inner`, then `outer`."""
    (first, first_w), (second, second_w) = ((each[..., :3], each[..., 3:]) for each in (outer, inner))
    axes = first_w * second + second_w * first + cross(first, second)
    return np.concatenate([axes, first_w * second_w - dot(first, second)], axis=-1)


def inverse(turns: Array) -> Array:
    undone: Array = turns * np.array([-1, -1, -1, 1], turns.dtype)
    return undone


def between(start: Array, end: Array) -> Array:
    """The least turn from one direction to another."""
    start, end = unit(start), unit(end)
    return unit(np.concatenate([cross(start, end), 1 + dot(start, end)], axis=-1))
