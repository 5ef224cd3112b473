"""The fewest keys of the joints' rotations that keep every fingertip in its place."""

import numpy as np

from signloom.gateway.animation import bones
from signloom.gateway.animation.keyframes import Keys
from signloom.gateway.animation.kinematics import FINGERTIPS, posed
from signloom.shared.signs.motion import humanoid
from signloom.shared.signs.motion.geometry import Array, length
from signloom.shared.signs.motion.layout import Floats

_FINGERTIP_ERROR = 0.0048  # metres
# Quaternions differ by half the angle between them.
_LARGEST_TOLERANCE = np.radians(3) / 2
_COARSEST_STEP = 0.004  # a rounder quaternion would not pass for one of length 1
# How many joints' errors add up at a fingertip, at a guess. The last is all of them, which cannot fail.
_ERRORS_ADDED = (2.7, 4, 8)
_REACHES = np.array([bones.reach(index) for index in range(len(humanoid.JOINTS))])


def joint_keys(rotations: Floats) -> Keys:
    """From those of `humanoid.rotations`."""
    # Players that interpolate each component apart would show a jump in sign as a spin.
    flips = np.einsum("fjq,fjq->fj", rotations[1:], rotations[:-1]) < 0
    rotations = rotations.copy()
    rotations[1:][np.logical_xor.accumulate(flips)] *= -1
    wanted = _fingertips(rotations)
    for added in _ERRORS_ADDED:
        tolerances = np.minimum(_FINGERTIP_ERROR / added / _REACHES / 2, _LARGEST_TOLERANCE)
        keys = Keys.of(rotations, tolerances, np.minimum(tolerances, _COARSEST_STEP))
        if length(_fingertips(keys.played()) - wanted).max() <= _FINGERTIP_ERROR:
            break
    return keys


def _fingertips(rotations: Floats) -> Array:
    return posed(rotations)[1][:, FINGERTIPS]
