"""The parts of a hand, which way they face, and which hides which."""

import numpy as np
from numpy.typing import NDArray

from signloom.pose2video.styles.avatar.shapes import dot, floats, length, lerp, squared_gaps, unit
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.geometry import ramp
from signloom.shared.signs.motion.layout import Floats

FACE_ON = 0.45  # the cosine beyond which the viewer plainly sees the palm or the back
KNUCKLES = [2, 5, 9, 13, 17]

# The thumb's first bone lies within the palm. Bone b runs from point STARTS[b] to the next point.
STARTS = np.array([point for digit in layout.DIGITS for point in digit[:-1] if point != 1])
_BONES = np.arange(len(STARTS))
PALM = len(STARTS)  # its number among the parts
IS_FIRST = np.isin(STARTS, KNUCKLES)
IS_LAST = (STARTS + 1) % 4 == 0
_PARENTS = np.where(IS_FIRST, PALM, _BONES - 1)
_CHILDREN = np.where(IS_LAST, _BONES, _BONES + 1)
DIGITS = STARTS // 4
THUMB, THUMB_TIP = slice(0, 2), 1


def blend(*rows: dict[int, float]) -> Floats:
    """Rows of weights, each of which makes a point out of the hand's 21."""
    weights = np.zeros((len(rows), len(layout.HAND_NAMES)), np.float32)
    for row, shares in zip(weights, rows, strict=True):
        row[list(shares)] = list(shares.values())
    return weights


_PALM_SURFACE = blend(*({0: 1 - share, point: share} for point in KNUCKLES for share in (0.3, 0.65, 1)))
_PALM_EDGE = 9  # how far the palm reaches beyond those points


def pointing_at_viewer(points: Floats) -> Floats:
    """For each finger, (frames, 4): 1 where it is straight and seen from its tip, fading to 0."""
    fingers = points[:, 5:].reshape(-1, 4, 4, 3)
    reach = length(np.diff(fingers, axis=2)).sum(axis=(2, 3))
    return floats(ramp((fingers[:, :, 0, 2] - fingers[:, :, 3, 2]) / np.maximum(reach, 1), 0.72, 0.94))


def joint_caps(start: Floats, end: Floats, radii: Floats, turn: NDArray[np.intp]) -> tuple[Floats, Floats]:
    """Which ends of each bone are outlined.

    No line should cross a joint, so of two bones that meet only the first painted has a cap, unless the
    second is folded over it and hides it.
    """
    start, end = start[..., :2], end[..., :2]

    def capped(neighbours: NDArray[np.intp], their_far_ends: Floats) -> Floats:
        share = dot(their_far_ends - start, end - start) / (dot(end - start, end - start) + 1e-3)
        hidden = length(their_far_ends - lerp(start, end, share.clip(0, 1))) < 0.8 * radii
        first = (turn[:, neighbours] >= turn[:, _BONES])[..., None]
        return floats(first | hidden & (neighbours != PALM)[:, None])

    return capped(_PARENTS, start[:, _BONES - 1]), capped(_CHILDREN, end[:, _CHILDREN])


def _forward(points: Floats) -> Floats:
    return unit(points[:, [5, 9, 13, 17]].mean(axis=1, keepdims=True) - points[:, :1])


def back_of_hand(points: Floats, handedness: int) -> Floats:
    return unit(np.cross(_forward(points), points[:, [5]] - points[:, [17]]) * handedness)


def back_directions(points: Floats, along: Floats, handedness: int) -> tuple[Floats, Floats]:
    """The direction in which the back of the hand faces, and that of each bone."""
    back = back_of_hand(points, handedness)
    thumb_side = np.cross(back, _forward(points)) * handedness
    bones = np.cross(along, thumb_side) * handedness
    # The thumb's nail faces away from the fingers, and rolls towards the palm's side as it crosses the palm.
    thumb = along[:, THUMB]
    nail = 0.7 * thumb_side + back * (0.25 + 0.9 * dot(thumb, thumb_side))
    bones[:, THUMB] = nail - thumb * dot(nail, thumb)
    return back, unit(bones)


def painting_order(
    points: Floats, start: Floats, end: Floats, facing: Floats
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """The parts from back to front, and which bones curl over the palm on the viewer's side."""
    middle = (start + end) / 2
    surface = _PALM_SURFACE @ points
    gaps = squared_gaps(middle, surface)
    weights = 1 / (gaps + 20) ** 2
    behind = middle[..., 2] > (weights * surface[:, None, :, 2]).sum(axis=-1) / weights.sum(axis=-1)
    # Digits curl only to the palm's side. Where that is plain, it is surer than a tracker's depths.
    behind = np.where(np.abs(facing) > FACE_ON, facing < 0, behind)
    # A digit that leads away from the palm is painted after it, so that the palm's outline does not cut it.
    outward = unit((start - surface.mean(axis=1, keepdims=True))[..., :2])
    leaving = dot(unit(end - start)[..., :2], outward)[..., 0] > 0.3
    leaving &= (squared_gaps(end, surface) > _PALM_EDGE**2).all(axis=2)
    for bone in _BONES[~IS_FIRST]:
        leaving[:, bone] &= leaving[:, bone - 1]
    layers = np.c_[np.where(behind & ~leaving, 0, 2), np.ones(len(points))]
    # Such a digit is painted as one, and so is a straight finger: side by side, the bones of two would
    # alternate and break the line between them.
    along = unit(end - start)
    straight = (dot(along, along[:, _BONES - 1])[..., 0] > 0.8) & (DIGITS > 0)
    pieces = np.cumsum(IS_FIRST | ~(leaving | straight), axis=1)
    depths, together = middle[..., 2], pieces[:, :, None] == pieces[:, None]
    shared = (together * depths[:, None]).sum(axis=-1) / together.sum(axis=-1)
    depths = np.c_[shared + (depths - shared) / 100, np.zeros(len(points))]
    return np.lexsort((-depths, layers), axis=1), ~behind & ~leaving
