"""A hand at the forehead or the side of the head pivots about its contact, so as not to hide the face."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from signloom.shared.signs.motion.arms import over_face, steadied
from signloom.shared.signs.motion.geometry import length, ramp
from signloom.shared.signs.notation.animation import space
from signloom.shared.signs.notation.animation.sites import HEAD_CENTRE, HEAD_RADII, on_head
from signloom.shared.signs.notation.animation.space import MIDLINE, Array
from signloom.shared.signs.notation.model import Sign, Spot

_AROUND_THE_FACE = {"headtop", "forehead", "eyebrows", "ear", "earlobe", "cheek"}
# In radians: the wrist swings out to the side, or the hand turns to lie along the cheek.
_TRIED = np.radians([(roll, yaw) for roll in (0, 18, 36, 54) for yaw in (0, 20, 40, 60)])
_COSTS = (_TRIED**2).sum(1) * 0.22
_WATCHED = [0, 2, 4, 5, 6, 8, 9, 12, 13, 17, 18, 20]
_FOREARM = np.array([[20.0], [45]])  # pixels from the wrist
_SAMPLES = 5  # frames
_FARTHEST_WRIST = MIDLINE - 20


def may_leave_face_in_view(sign: Sign) -> bool:
    """Whether it is made on the head, but not on or before the eyes, nose or mouth."""
    names = {spot.name for spot in _spots(sign) if on_head((spot,))}
    return bool(names) and names <= _AROUND_THE_FACE


def _spots(node: Any) -> Iterator[Spot]:
    if isinstance(node, Spot):
        yield node
    elif isinstance(node, tuple) or is_dataclass(node):
        for child in node if isinstance(node, tuple) else (getattr(node, each.name) for each in fields(node)):
            yield from _spots(child) if child else ()


def keep_face_in_view(wrists: Array, shaped: Array, axes: Array) -> tuple[Array, Array]:
    """The wrists and axes of a right hand whose points, in its own axes, are `shaped`."""
    points = wrists[:, None] + shaped @ axes
    heights = _above_head(points)
    at_head = steadied(steadied(ramp(heights.min(1), 70, 40)))[:, None]
    if at_head.max() < 0.5:
        return wrists, axes
    remoteness = heights + 30 * over_face(points)[..., 0]
    nearest = np.exp((remoteness.min(1, keepdims=True) - remoteness) / 5)[:, None]
    pivots = nearest @ points / nearest.sum(-1, keepdims=True)
    frames = np.flatnonzero(at_head >= 0.5)
    frames = frames[:: len(frames) // _SAMPLES + 1]
    forearms = wrists[frames, None] + _FOREARM * space.unit(space.DOWN - axes[frames, 1:2])
    around = np.concatenate([points[frames][:, _WATCHED], forearms], 1) - pivots[frames]
    tried = pivots[frames] + _pivoted(around, _TRIED[:, None, None])
    sunk = np.maximum(min(heights.min(), 0) - _above_head(tried), 0).max((1, 2))
    turns = (at_head * _TRIED[(over_face(tried).mean((1, 2, 3)) + sunk / 60 + _COSTS).argmin()])[:, None]
    wrists = (pivots + _pivoted(wrists[:, None] - pivots, turns))[:, 0]
    # A wrist past the middle of the forehead would draw its forearm over the face.
    wrists[:, :1] -= (
        0.8 * at_head * ramp(wrists[:, 1:2], 160, 130) * np.maximum(wrists[:, :1] - _FARTHEST_WRIST, 0)
    )
    return wrists, _pivoted(axes, turns)


def _above_head(points: Array) -> Array:
    """About how far points are from the head's surface."""
    heights: Array = (length((points - HEAD_CENTRE) / HEAD_RADII) - 1) * HEAD_RADII.mean()
    return heights


def _pivoted(vectors: Array, turns: Array) -> Array:
    return space.rotated(space.rotated(vectors, space.IN, turns[..., :1]), space.DOWN, turns[..., 1:])
