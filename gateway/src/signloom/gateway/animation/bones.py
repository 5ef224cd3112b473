"""The humanoid of every 3D file: the signer's joints, then legs, which never move but which VRM requires."""

import numpy as np

from signloom.shared.signs.motion import humanoid
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.humanoid import Joint


def _with_legs() -> list[Joint]:
    joints = list(humanoid.JOINTS)
    for side, sign in (("left", 1), ("right", -1)):
        thigh = len(joints)
        joints += [
            Joint(f"{side}UpperLeg", 0, (0.08 * sign, -0.04, 0), None),
            Joint(f"{side}LowerLeg", thigh, (0, -0.4, 0), None),
            Joint(f"{side}Foot", thigh + 1, (0, -0.41, 0), (0, -0.03, 0.14)),
        ]
    return joints


def _places() -> Array:
    places = np.array([joint.offset for joint in JOINTS])
    for index, joint in enumerate(JOINTS):
        if joint.parent is not None:
            places[index] += places[joint.parent]
    return places


JOINTS = _with_legs()
INDEX = {joint.name: index for index, joint in enumerate(JOINTS)}
CHILDREN = [[INDEX[one.name] for one in JOINTS if one.parent == index] for index in range(len(JOINTS))]
PLACES = _places()  # in the T-pose


def reach(index: int) -> float:
    """How far from a joint, in metres, anything that it carries can be."""
    further = [np.linalg.norm(JOINTS[child].offset) + reach(child) for child in CHILDREN[index]]
    # The head, which carries no joint, is about this tall.
    return float(max(further, default=np.linalg.norm(JOINTS[index].tip or 0.2)))
