"""The canonical signer, onto whom every recording is fitted and every notation is animated.

`rest.txt` holds the rest frame, one point a line. Its proportions follow those measured on the open LSF
clips, and its face is a symmetric average of their signers, so it is nobody's likeness. Packs store faces
as offsets from it: changing it needs a new pack format.
"""

from pathlib import Path

import numpy as np

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import Floats, Motion

REST: Floats = np.loadtxt(Path(__file__).with_name("rest.txt"), np.float32)
REST.flags.writeable = False


def _distance(first: int, second: int) -> float:
    return float(np.linalg.norm(REST[first] - REST[second]))


SHOULDER_WIDTH = _distance(layout.LEFT_SHOULDER, layout.RIGHT_SHOULDER)
UPPER_ARM = _distance(layout.RIGHT_SHOULDER, layout.RIGHT_ELBOW)
FOREARM = _distance(layout.RIGHT_ELBOW, layout.RIGHT_WRIST)


def hand_bones(hands: Floats) -> Floats:
    """The 20 bone vectors of hands shaped (..., 21, 3)."""
    bones: Floats = hands[..., 1:, :] - hands.take(layout.HAND_PARENTS, axis=-2)
    return bones


HAND_BONE_LENGTHS: Floats = np.linalg.norm(hand_bones(REST[layout.RIGHT_HAND]), axis=-1)

# Row p sums the bones that lead from the wrist to point p.
_CHAINS = np.zeros((21, 20), np.float32)
for _bone, _parent in enumerate(layout.HAND_PARENTS):
    _CHAINS[_bone + 1] = _CHAINS[_parent]
    _CHAINS[_bone + 1, _bone] = 1


def hand_from_bones(bones: Floats) -> Floats:
    """The inverse of `hand_bones`, with the wrist at the origin."""
    return _CHAINS @ bones


def resting(frames: int) -> Motion:
    return np.repeat(REST[None], frames, axis=0)
