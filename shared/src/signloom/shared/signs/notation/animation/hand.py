"""The skeleton's hand as notation shapes it: 20 angles in degrees, with the thumb's usual roll."""

import numpy as np

from signloom.shared.signs.motion import hand
from signloom.shared.signs.motion.hand import BASES as BASES
from signloom.shared.signs.motion.hand import HIGHEST as HIGHEST
from signloom.shared.signs.motion.hand import LENGTHS as LENGTHS
from signloom.shared.signs.motion.hand import LOWEST as LOWEST
from signloom.shared.signs.notation.animation.space import Array


def hand_channels(angles: Array) -> Array:
    """The skeleton's 21 angles for angles shaped (..., 20), each first brought within its joint's limits."""
    return _rolled(np.minimum(np.maximum(angles, LOWEST.ravel()), HIGHEST.ravel()))


def hand_points(angles: Array) -> Array:
    return hand.hand_points(hand_channels(angles))


def thumb_points(angles: Array) -> Array:
    """The three moving points of thumbs with angles shaped (..., 4)."""
    whole = np.concatenate([angles, np.zeros((*angles.shape[:-1], 16))], -1)
    return hand.hand_points(_rolled(whole))[..., 2:5, :]


def finger_points(angles: Array) -> Array:
    """The three moving points of four fingers with angles shaped (..., 4, 4)."""
    hands = angles.shape[:-2]
    whole = np.zeros((*hands, 21))
    whole[..., 4:20] = np.radians(angles.reshape(*hands, 16))
    return hand.hand_points(whole)[..., 5:, :].reshape(*hands, 4, 4, 3)[..., 1:, :]


def _rolled(degrees: Array) -> Array:
    angles = np.radians(degrees)
    return np.concatenate([angles, hand.thumb_roll(angles, hand.THUMB_CURL)[..., None]], -1)
