"""Notated directions as vectors of the image, and small vector tools."""

import math
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.motion.geometry import dot as dot
from signloom.shared.signs.motion.geometry import rotated as rotated
from signloom.shared.signs.motion.geometry import square_to as square_to
from signloom.shared.signs.motion.layout import CANVAS
from signloom.shared.signs.notation.model import Direction, unrealisable

Array: TypeAlias = NDArray[np.float64]

MIDLINE = CANVAS / 2
LEFT: Array = np.array([1.0, 0, 0])
DOWN: Array = np.array([0.0, 1, 0])
IN: Array = np.array([0.0, 0, 1])
RIGHT, UP, OUT = -LEFT, -DOWN, -IN
MIRROR: Array = np.array([-1.0, 1, 1])

_AXES = {"l": LEFT, "r": RIGHT, "u": UP, "d": DOWN, "o": OUT, "i": IN}
_OTHER_SIDE = str.maketrans("lr", "rl")


def length(vector: Array) -> float:
    return math.hypot(*vector)


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.sqrt(dot(vectors, vectors) + 1e-18)
    return scaled


def swell(progress: Array) -> Array:
    """Rises smoothly from 0 to 1 as `progress` does, and stays there."""
    risen: Array = np.sin(np.pi / 2 * np.minimum(progress, 1)) ** 2
    return risen


def reflected(points: Array) -> Array:
    """Positions on the other side of the body."""
    mirrored: Array = points * MIRROR + LEFT * CANVAS
    return mirrored


def other_side(direction: Direction) -> Direction:
    return tuple(way.translate(_OTHER_SIDE) for way in direction)


@lru_cache(maxsize=1024)
def vector(direction: Direction) -> Array:
    total = sum((unit(sum((_AXES[axis] for axis in way), np.zeros(3))) for way in direction), np.zeros(3))
    if length(total) < 1e-6:
        raise unrealisable(f"no direction lies between {' and '.join(direction)}")
    return unit(total)


@lru_cache(maxsize=4096)
def beside(forward: Direction, side: Direction) -> Array:
    """A side of something that points `forward`: where a palm faces, an arc bulges or a circle starts.

    Sides are named as if it pointed out and had then been turned and tilted into place. Where it points
    inwards, left and right stay the signer's own.
    """
    ahead, named = vector(forward), vector(side)
    up = square_to(ahead, UP) if abs(ahead[1]) < 0.999 else OUT * ahead[1]
    left = cross(up, ahead) * (-1 if ahead[2] > 1e-6 else 1)
    if abs(named[2]) > 0.999:  # SiGML files also name a palm out or in, which can only be meant as it is
        if abs(ahead[2]) > 0.999:
            raise unrealisable("a palm cannot face along its own fingers")
        return square_to(ahead, named)
    return unit(left * named[0] - up * named[1])
