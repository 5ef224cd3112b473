"""The head for given face weights: features laid on a solid skull, in the pixels of the face's points.

x is from the midline, y runs down and z away from the viewer. Points move in proportion to the weights, so
that morph targets add up to the same face.
"""

from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from signloom.gateway.animation.bones import INDEX
from signloom.gateway.animation.figure.meshes import (
    HAIR,
    SKIN,
    Mesh,
    capsule,
    joined,
    outline,
    ring_normals,
    sheet,
    solid,
)
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_weights import columns, face_points, gaze
from signloom.shared.signs.motion.geometry import Array, unit
from signloom.shared.signs.motion.humanoid import to_metres
from signloom.shared.signs.motion.layout import CANVAS, FACE, Floats
from signloom.shared.signs.motion.signer import REST

_HEAD = INDEX["head"]
_MIDLINE = np.array([CANVAS / 2, 0, 0])
_NEUTRAL = REST - _MIDLINE
_WHITE, _IRIS, _DARK, _BROW = (250, 248, 244), (104, 66, 44), (26, 18, 20), (54, 34, 32)
_LIPS, _MOUTH, _TONGUE = (190, 96, 92), (56, 18, 24), (238, 118, 132)
# Height, half width, and the depths of front and back.
_SKULL = np.array(
    [
        *((62, 0, 4, 4), (64, 14, -10, 18), (70, 27, -24, 33), (79, 36, -34, 43), (90, 41, -39, 48)),
        *(
            (104, 43, -41, 50),
            (120, 43, -42.5, 48),
            (134, 42, -45, 42),
            (146, 40, -47, 34),
            (158, 37, -48, 22),
        ),
        *((167, 31, -47, 8), (174, 23, -45, -8), (179, 12, -41, -22), (181, 0, -33, -33)),
    ],
    float,
).T
_SQUARENESS, _SIDES = 2.5, 28
_LOWEST_MOUTH = 158  # an open jaw takes the chin down with it, so a lip below this is no further back
_LAYER = 0.3  # pixels between features that cover each other
# Each lip's edge from the viewer's left to the right, as places in its outline.
_UPPER, _LOWER = [5, 4, 3, 2, 1, 0, 19, 18, 17, 16, 15], list(range(5, 16))
_DROOP = np.outer(1.6 * np.linspace(-1, 1, 11) ** 2, (0, 1))  # of the neutral lips, which would look sad
_EYE_SCALE = np.array([1.1, 1.3])  # larger than life, to be legible
_GAZE_SHIFTS = np.array([2 * (gaze(1, 0) - gaze(-1, 0)), 1.2 * (gaze(0, -1) - gaze(0, 1))]).T


def face(weights: Floats) -> Mesh:
    points = _points(weights)
    parts = [_skin(points - _NEUTRAL), *_mouth(points, weights), _fixed_parts()]
    for eye, brow in ((layout.RIGHT_EYE, layout.RIGHT_BROW), (layout.LEFT_EYE, layout.LEFT_BROW)):
        parts += _eye(points[eye, :2], _NEUTRAL[eye, :2], weights @ _GAZE_SHIFTS)
        order = slice(None, None, 1 if brow is layout.RIGHT_BROW else -1)
        parts.append(_feature([points[brow[:5][order], :2], points[brow[:4:-1][order], :2]], _BROW, 5))
    return joined(parts)


def _points(weights: Floats) -> Array:
    points: Array = _NEUTRAL.copy()
    points[FACE] = face_points(weights) - _MIDLINE
    return points


def _skull(heights: Array, grown: float = 0) -> Array:
    """Rings, at heights shaped (rings, 1 or _SIDES)."""
    widths, fronts, backs = (np.interp(heights, _SKULL[0], values) for values in _SKULL[1:])
    across, forwards = outline(_SIDES, _SQUARENESS)
    depths = (fronts + backs) / 2 - forwards * (backs - fronts) / 2
    rings = np.stack(np.broadcast_arrays(across * widths, heights, depths), -1)
    centre = np.array([0, 120, 4])
    placed: Array = to_metres(centre + (rings - centre) * (1 + grown) + _MIDLINE)
    return placed


def _skin(moved: Array) -> Mesh:
    """It follows the face's outline at each height."""
    rings = _skull(_SKULL[0, :, None])
    shifts = to_metres(moved) - to_metres(np.zeros(3))
    half = len(layout.FACE_OVAL) // 2
    right, left = (
        np.stack([np.interp(_SKULL[0], _NEUTRAL[side, 1], shift) for shift in shifts[side].T], -1)[:, None]
        for side in (layout.FACE_OVAL[: half + 1], layout.FACE_OVAL[: half - 1 : -1])
    )
    leftness = (outline(_SIDES)[0][:, None] + 1) / 2
    return sheet(rings + right + (left - right) * leftness, ring_normals(rings), SKIN, _HEAD, closed=True)


@cache
def _fixed_parts() -> Mesh:
    def lump(
        start: ArrayLike, end: ArrayLike, radii: tuple[float, float], front: ArrayLike, flat: float
    ) -> Mesh:
        ends = to_metres(np.array([start, end]) + _MIDLINE)
        return solid(
            capsule(ends[0], ends[1], radii, front, 12, flat), np.multiply(SKIN, (1, 0.96, 0.95)), _HEAD
        )

    across, forwards = outline(_SIDES)
    hairline = (
        np.interp(forwards, (-1, -0.35, -0.05, 0.35, 0.75, 1), (152, 146, 112, 108, 88, 85)) + 2 * across
    )
    heights = _SKULL[0, 0] + np.linspace(0, 1, 10)[:, None] ** 1.7 * (hairline - _SKULL[0, 0])
    hair = np.r_[_skull(heights, 0.08), _skull(heights[-1:] + 1, -0.03)]
    nose = lump((0, 119, -40.5), (0, 136, -49), (0.006, 0.0125), (0, 0, 1), 1)
    nostrils = lump((-4.5, 139, -46), (4.5, 139, -46), (0.008, 0.008), (0, 0, 1), 1)
    ears = [
        lump((45 * side, 123, 4), (42 * side, 135, 1), (0.016, 0.011), (side, 0, 0.6), 0.4)
        for side in (1, -1)
    ]
    return joined([solid(hair, HAIR, _HEAD), nose, nostrils, *ears])


def _depth(x: Array, y: Array) -> Array:
    widths, fronts, backs = (np.interp(np.minimum(y, _LOWEST_MOUTH), _SKULL[0], row) for row in _SKULL[1:])
    forwards = (1 - abs(x / widths) ** _SQUARENESS).clip(0) ** (1 / _SQUARENESS)
    depths: Array = (fronts + backs) / 2 - forwards * (backs - fronts) / 2
    return depths


def _feature(lines: ArrayLike, colour: ArrayLike, layer: int) -> Mesh:
    """What lies between lines of (x, y), each left to right and below the one before."""
    x, y = np.moveaxis(np.asarray(lines), -1, 0)
    right, depth, below = _depth(np.array([x + 0.1, x, x]), np.array([y, y, y + 0.1]))
    normals = unit(np.stack([right - depth, depth - below, np.full_like(x, 0.1)], -1))
    grid = to_metres(np.stack([x, y, depth - _LAYER * (layer + 1.5)], -1) + _MIDLINE)
    return sheet(grid, normals, colour, _HEAD)


def _disc(centre: Array, radii: ArrayLike) -> Array:
    angles = np.linspace(np.pi, 0, 9)
    arcs = np.stack([np.c_[np.cos(angles), bulge * np.sin(angles)] for bulge in (-1, 1)])
    placed: Array = centre + arcs * np.asarray(radii)
    return placed


def _eye(points: Array, neutral: Array, looking: Array) -> Iterator[Mesh]:
    """Lids in the skin's colour hide what of the iris lies outside the eye."""
    centre = neutral.mean(axis=0)
    order = slice(None, None, 1 if centre[0] < 0 else -1)
    edges = [list(range(9))[order], [0, *range(15, 7, -1)][order]]
    (upper, lower), (top, bottom) = (
        centre + (each[edges] - centre) * _EYE_SCALE for each in (points, neutral)
    )
    arch = np.outer(np.sin(np.linspace(0.3, np.pi - 0.3, 9)), (0, 1))
    yield _feature([upper, lower], _WHITE, 0)
    yield _feature(_disc(centre + looking, 3.9), _IRIS, 1)
    yield _feature(_disc(centre + looking, 1.9), _DARK, 2)
    yield _feature([top - 6.5 * arch, upper], SKIN, 3)
    yield _feature([lower, bottom + 5 * arch], SKIN, 3)
    yield _feature([upper - 1.1 * arch, upper + 0.3 * arch], _DARK, 4)


def _mouth(points: Array, weights: Floats) -> Iterator[Mesh]:
    """Teeth show where the lips are drawn back from where the jaw alone would put them."""
    covering = weights.copy()
    covering[columns("mouthUpperUp", "mouthLowerDown")] = 0
    (top, bottom), (upper, lower), (bite, lower_teeth) = (
        source[lips, :2][[_UPPER, _LOWER]] - _DROOP
        for source, lips in (
            (points, layout.OUTER_LIPS),
            (points, layout.INNER_LIPS),
            (_points(covering), layout.INNER_LIPS),
        )
    )
    yield _feature([upper, lower], _MOUTH, 0)
    yield _feature(np.array([upper, bite + 0.15 * (lower_teeth - bite)])[:, 1:-1], _WHITE, 1)
    yield _feature(np.array([lower_teeth + 0.25 * (lower - lower_teeth), lower])[:, 2:-2], _WHITE, 1)
    yield _feature([top, upper], np.multiply(_LIPS, 0.92), 2)
    yield _feature([lower, bottom], _LIPS, 2)
    [out] = weights[columns("tongueOut")]
    yield _feature(_disc(lower[5], (9 * out, 7 * out)), _TONGUE, 4)
