"""The fewest keys of the joints' rotations that keep every fingertip in its place."""

import numpy as np

from signloom.gateway.animation import bones
from signloom.gateway.animation.keyframes import Keys
from signloom.shared.signs.motion import humanoid
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.geometry import Array, cross, length
from signloom.shared.signs.motion.layout import Floats

_FINGERTIP_ERROR = 0.0048  # metres
# Quaternions differ by half the angle between them.
_LARGEST_TOLERANCE = np.radians(3) / 2
_COARSEST_STEP = 0.004  # a rounder quaternion would not pass for one of length 1
# How many joints' errors add up at a fingertip, at a guess. The last is all of them, which cannot fail.
_ERRORS_ADDED = (2.7, 4, 8)


def _chain(index: int) -> list[int]:
    """A joint and those that carry it, less the hips."""
    parent = humanoid.JOINTS[index].parent
    return [] if parent is None else [index, *_chain(parent)]


_REACHES = np.array([bones.reach(index) for index in range(len(humanoid.JOINTS))])
_OFFSETS = np.array([joint.offset for joint in humanoid.JOINTS], np.float32)
_TIPS = np.array([joint.tip for joint in humanoid.JOINTS if joint.tip], np.float32)
_CHAINS = np.array([_chain(index) for index, joint in enumerate(humanoid.JOINTS) if joint.tip])


def joint_keys(channels: Channels) -> Keys:
    rotations = _rotations(channels)
    wanted = _fingertips(rotations)
    for added in _ERRORS_ADDED:
        tolerances = np.minimum(_FINGERTIP_ERROR / added / _REACHES / 2, _LARGEST_TOLERANCE)
        keys = Keys.of(rotations, tolerances, np.minimum(tolerances, _COARSEST_STEP))
        if length(_fingertips(keys.played()) - wanted).max() <= _FINGERTIP_ERROR:
            break
    return keys


def _rotations(channels: Channels) -> Floats:
    """With no jump in sign, which players that interpolate each component apart would show as a spin."""
    rotations = humanoid.rotations(channels)
    flips = np.einsum("fjq,fjq->fj", rotations[1:], rotations[:-1]) < 0
    rotations[1:][np.logical_xor.accumulate(flips)] *= -1
    return rotations


def _fingertips(rotations: Floats) -> Array:
    """(frames, 10, 3), from the hips."""
    places: Array = _TIPS
    for joints in _CHAINS.T:
        axes, cosines = rotations[:, joints, :3], rotations[:, joints, 3:]
        places = _OFFSETS[joints] + places + 2 * cross(axes, cross(axes, places) + cosines * places)
    return places
