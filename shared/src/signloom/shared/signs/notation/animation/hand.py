"""The articulated right hand, in its own axes: towards the thumb, along the fingers, out of the palm.

Its 20 joint angles are four a digit, in degrees. A finger has its spread towards the thumb, then the
flexion of its three joints. The thumb has its spread from the fingers, its lift from the palm, then the
flexion of its two joints.
"""

import numpy as np

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.motion.layout import RIGHT_HAND
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, REST
from signloom.shared.signs.notation.animation.space import Array, square_to, unit

LOWEST = np.array([[-25.0, -5, -10, -20], *[[-30, -20, 0, -5]] * 4])
HIGHEST = np.array([[75.0, 75, 60, 80], *[[30, 95, 110, 80]] * 4])


def palm_axes(points: Array) -> Array:
    """The axes of right hands shaped (..., 21, 3), as rows."""
    along = unit(points[..., 9, :] - points[..., 0, :])
    radial = square_to(along, points[..., 5, :] - points[..., 17, :])
    return np.stack([radial, along, cross(radial, along)], -2)


_RESTING = REST[RIGHT_HAND].astype(float)
RESTING_AXES = palm_axes(_RESTING)
RESTING_POINTS = (_RESTING - _RESTING[0]) @ RESTING_AXES.T
BASES = RESTING_POINTS[1::4]
LENGTHS = HAND_BONE_LENGTHS.astype(float).reshape(5, 4)[:, 1:, None]
# The thumb is turned against the fingers, so it curls across the palm.
THUMB_CURL = np.array([-0.75, 0.62, 0.1])


def thumb_points(angles: Array) -> Array:
    """The three moving points of thumbs with angles shaped (..., 4)."""
    spread, lift, first, second = np.radians(np.moveaxis(angles, -1, 0))
    flat = np.cos(lift)
    along = np.stack([np.sin(spread) * flat, np.cos(spread) * flat, np.sin(lift)], -1)
    bends = np.stack([0 * first, first, first + second], -1)[..., None]
    bones = np.cos(bends) * along[..., None, :] + np.sin(bends) * square_to(along, THUMB_CURL)[..., None, :]
    points: Array = BASES[0] + (bones * LENGTHS[0]).cumsum(-2)
    return points


def finger_points(angles: Array) -> Array:
    """The three moving points of four fingers with angles shaped (..., 4, 4)."""
    radians = np.radians(angles)
    spread, knuckle = radians[..., :1], radians[..., 1:2]
    bends = radians[..., 1:].cumsum(-1) - knuckle
    ahead, inward = np.cos(bends), np.sin(bends)
    in_plane, sine, cosine = ahead * np.cos(spread), np.sin(knuckle), np.cos(knuckle)
    bones = np.stack(
        [ahead * np.sin(spread), in_plane * cosine - inward * sine, in_plane * sine + inward * cosine], -1
    )
    points: Array = BASES[1:, None] + (bones * LENGTHS[1:]).cumsum(-2)
    return points


def hand_points(angles: Array) -> Array:
    """The 21 points of hands with angles shaped (..., 20), each first brought within its joint's limits."""
    hands = angles.shape[:-1]
    angles = np.minimum(np.maximum(angles.reshape(*hands, 5, 4), LOWEST), HIGHEST)
    digits = np.empty((*hands, 5, 4, 3))
    digits[..., 0, :] = BASES
    digits[..., 0, 1:, :] = thumb_points(angles[..., 0, :])
    digits[..., 1:, 1:, :] = finger_points(angles[..., 1:, :])
    points = np.zeros((*hands, 21, 3))
    points[..., 1:, :] = digits.reshape(*hands, 20, 3)
    return points
