"""The articulated right hand, in its own axes: towards the thumb, along the fingers, out of the palm.

It has 21 angles: four a digit, then the thumb's roll. A finger has its spread towards the thumb, then the
flexion of its three joints. The thumb has its spread from the fingers, its lift from the palm, then the
flexion of its two joints. Unrolled, it curls towards the fingers; rolled, towards the palm's side.
"""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, cross, square_to, unit
from signloom.shared.signs.motion.layout import RIGHT_HAND
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, REST

ROLL = 20
# The limits of each digit's joints, in degrees.
LOWEST = np.array([[-25.0, -5, -10, -20], *[[-30, -20, 0, -5]] * 4])
HIGHEST = np.array([[75.0, 75, 60, 80], *[[30, 95, 110, 80]] * 4])
# The thumb is turned against the fingers, so it usually curls across the palm.
THUMB_CURL = np.array([-0.75, 0.62, 0.1])


def palm_axes(points: Array) -> Array:
    """The axes of hands shaped (..., 21, 3), as rows. For a left hand the third leaves its back."""
    along = unit(points[..., 9, :] - points[..., 0, :])
    radial = square_to(along, points[..., 5, :] - points[..., 17, :])
    return np.stack([radial, along, cross(radial, along)], -2)


_RESTING = REST[RIGHT_HAND].astype(float)
RESTING_AXES = palm_axes(_RESTING)
RESTING_POINTS = (_RESTING - _RESTING[0]) @ RESTING_AXES.T
BASES = RESTING_POINTS[1::4]
LENGTHS = HAND_BONE_LENGTHS.astype(float).reshape(5, 4)[:, 1:, None]


def _angle_sums() -> Array:
    """From the 21 angles to, for each digit: its two angles at the base, its roll, and three bones' bends."""
    sums = np.zeros((6, 5, 21), np.float32)
    for digit in range(5):
        first = 4 * digit
        # A finger flexes, then spreads. The thumb is built alike, with its axes exchanged.
        sums[(1, 0) if digit else (0, 1), digit, (first, first + 1)] = 1
        sums[4:, digit, first + 2] = sums[5, digit, first + 3] = 1
    sums[2, 0, ROLL] = 1
    return sums.reshape(30, 21)


def _bone_sums() -> Array:
    """From the bones' directions, and a 1, to the 21 points, each followed by a 1."""
    sums = np.zeros((46, 21, 4), np.float32)
    directions = sums[:45].reshape(3, 3, 5, 21, 4)  # axis, bone, digit
    for digit in range(5):
        base = 4 * digit + 1
        sums[45, base : base + 4, :3] = BASES[digit]
        for bone in range(3):
            axes = np.eye(3) if digit else np.eye(3)[::-1]
            directions[:, bone, digit, base + 1 + bone : base + 4, :3] = axes[:, None] * LENGTHS[digit, bone]
    sums[45, :, 3] = 1
    return sums.reshape(46, 84)


_ANGLE_SUMS, _BONE_SUMS = _angle_sums(), _bone_sums()


def hand_points(angles: Array) -> Array:
    """The 21 points of hands with angles shaped (..., 21)."""
    return homogeneous_points(angles.reshape(-1, 21)).reshape(*angles.shape[:-1], 21, 4)[..., :3]


def homogeneous_points(angles: Array) -> Array:
    """For angles shaped (hands, 21): points shaped (hands, 21, 4), which one matrix both turns and moves."""
    # Hands are the last axis, along which NumPy is quickest.
    sums = (_ANGLE_SUMS @ angles.T).reshape(6, 5, -1)
    cosines, sines = np.cos(sums), np.sin(sums)
    along, curl = _base_axes(cosines, sines)
    directions = np.ones((46, len(angles)), sums.dtype)
    np.add(along * cosines[3:], curl * sines[3:], out=directions[:45].reshape(3, 3, 5, -1))
    points: Array = (directions.T @ _BONE_SUMS).reshape(-1, 21, 4)
    return points


def bone_axes(angles: Array) -> Array:
    """(hands, digit, bone, 3, 3) for angles shaped (hands, 21): each bone's hinge, length and inner side."""
    sums = (_ANGLE_SUMS @ angles.T).reshape(6, 5, -1)
    cosines, sines = np.cos(sums), np.sin(sums)
    along, curl = _base_axes(cosines, sines)
    axes = np.stack([along * cosines[3:] + curl * sines[3:], curl * cosines[3:] - along * sines[3:]])
    axes[:, :, :, 0] = axes[:, ::-1, :, 0]
    along, curl = axes.transpose(0, 4, 3, 2, 1)
    return np.stack([cross(along, curl), along, curl], -2)


def _base_axes(cosines: Array, sines: Array) -> tuple[Array, Array]:
    """The direction of each digit's first bone and that in which it curls, shaped (3, 1, 5, hands)."""
    along, curl = axes = np.zeros((2, 3, *sines.shape[1:]), sines.dtype)
    along[0], along[1], along[2] = sines[1], cosines[1] * cosines[0], cosines[1] * sines[0]
    curl[1], curl[2] = -sines[0], cosines[0]
    lifted = along[:, 0] * -sines[1, 0]
    lifted[0] += 1
    curl[:, 0] = lifted * (sines[2, 0] / cosines[1, 0]) - curl[:, 0] * cosines[2, 0]
    return axes[0, :, None], axes[1, :, None]


def thumb_roll(angles: Array, curl: Array) -> Array:
    """The roll at which thumbs, with angles shaped (..., 2 or more), curl most nearly towards `curl`."""
    spread, lift = angles[..., 0], angles[..., 1]
    across, ahead, out = curl[..., 0], curl[..., 1], curl[..., 2]
    lifted = out * np.cos(lift) - (across * np.sin(spread) + ahead * np.cos(spread)) * np.sin(lift)
    roll: Array = np.arctan2(lifted, ahead * np.sin(spread) - across * np.cos(spread))
    return roll


def hand_angles(points: Array) -> Array:
    """The inverse of `hand_points`. Of points that no hand can take, the bones keep near their directions."""
    bones = unit(np.diff(points[..., 1:, :].reshape(*points.shape[:-2], 5, 4, 3), axis=-2))
    first = bones[..., 0, :]
    angles = np.zeros((*points.shape[:-2], 21))
    digits = angles[..., :ROLL].reshape(*first.shape[:-1], 4)
    digits[..., 1:, 0] = np.arcsin(first[..., 1:, 0].clip(-1, 1))
    digits[..., 1:, 1] = np.arctan2(first[..., 1:, 2], first[..., 1:, 1])
    digits[..., 0, 0] = np.arctan2(first[..., 0, 0], first[..., 0, 1])
    digits[..., 0, 1] = np.arcsin(first[..., 0, 2].clip(-1, 1))
    # A straight thumb, or one bent backwards, is taken to curl as thumbs usually do.
    bent = bones[..., 0, 1:, :].sum(-2) - 2 * first[..., 0, :]
    bent = bent * np.sign(bent @ THUMB_CURL)[..., None] + 0.01 * THUMB_CURL
    angles[..., ROLL] = thumb_roll(angles, bent)
    curl = bone_axes(angles.reshape(-1, 21))[:, :, 0, 2].reshape(first.shape)
    bends = np.arctan2(bones @ curl[..., None], bones @ first[..., None])[..., 0]
    digits[..., 2:] = (np.diff(bends) + np.pi / 2) % (2 * np.pi) - np.pi / 2
    return angles
