"""Where rotations put a humanoid's points: its moving joints, then its ten fingertips."""

import numpy as np

from signloom.gateway.animation.quaternions import product, turned
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.humanoid import JOINTS

FINGERTIPS = slice(len(JOINTS), None)
PARENTS = np.array(
    [joint.parent or 0 for joint in JOINTS] + [n for n, joint in enumerate(JOINTS) if joint.tip]
)
# The signer's own, each from its parent in the T-pose.
OFFSETS = np.array(
    [joint.offset for joint in JOINTS] + [joint.tip for joint in JOINTS if joint.tip], np.float32
)


def _generations() -> list[Array]:
    """The joints that the hips carry, those that these carry, and so on."""
    depths = np.zeros(len(JOINTS), int)
    for joint in range(1, len(JOINTS)):
        depths[joint] = depths[PARENTS[joint]] + 1
    return [np.flatnonzero(depths == depth) for depth in range(1, depths.max() + 1)]


_GENERATIONS = _generations()


def posed(rotations: Array, offsets: Array = OFFSETS) -> tuple[Array, Array]:
    """From each joint's rotation within its parent: its rotation in the world, and every point's place."""
    turns = rotations.copy()
    for joints in _GENERATIONS:
        turns[:, joints] = product(turns[:, PARENTS[joints]], rotations[:, joints])
    places = turned(turns[:, PARENTS], offsets)
    for points in (*_GENERATIONS, FINGERTIPS):
        places[:, points] += places[:, PARENTS[points]]
    return turns, places
