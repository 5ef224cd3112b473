"""The measurements of a body, in the T-pose."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from signloom.gateway.animation.bones import INDEX, PLACES
from signloom.gateway.animation.figure.body import body
from signloom.gateway.animation.figure.face import face
from signloom.gateway.animation.kinematics import FINGERTIPS, OFFSETS, PARENTS
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_weights import expression
from signloom.shared.signs.motion.geometry import Array, length
from signloom.shared.signs.motion.humanoid import to_metres
from signloom.shared.signs.motion.signer import REST

HEAD, SPINE = INDEX["head"], INDEX["spine"]


@dataclass(frozen=True)
class Physique:
    offsets: Array  # like `kinematics.OFFSETS`
    # Opposite corners of a box, (2, 3), measured from its joint.
    face: Array  # from cheek to cheek, from the chin to as far above the eyes, and forwards to the lips
    trunk: Array  # from shoulder to shoulder, from the hips up to them, and forwards to the chest

    @classmethod
    def measure(cls, places: Array, eye_height: float, head: Array, trunk: Array) -> "Physique":
        """From the places of the moving joints, and the points of the head's and the trunk's surfaces."""
        offsets = places - places[PARENTS[: len(places)]]
        offsets[0] = places[0]
        # No file says where a finger ends, so its last bone is in proportion to the one before.
        last = PARENTS[FINGERTIPS]
        tips = offsets[last] * (length(OFFSETS[FINGERTIPS]) / length(OFFSETS[last]))[:, None]

        head, eyes = head - places[HEAD], eye_height - places[HEAD, 1]
        lower = head[head[:, 1] < eyes]
        front = lower[lower[:, 2] > 0.4 * lower[:, 2].max()]  # without the ears, the neck and most hair
        cheek = np.abs(front[:, 0]).max()
        middle = front[np.abs(front[:, 0]) < cheek / 3]
        chin = middle[:, 1].min()
        lips = middle[middle[:, 1] < chin + 0.4 * (eyes - chin), 2].max()

        shoulder, hips = places[[INDEX["leftUpperArm"], 0]] - places[SPINE]
        chest = trunk[:, 2].max() - places[SPINE, 2]
        return cls(
            np.concatenate([offsets, tips]),
            np.array([(-cheek, chin, 0), (cheek, 2 * eyes - chin, lips)]),
            np.array([(-shoulder[0], hips[1], 0), (shoulder[0], shoulder[1], chest)]),
        )

    @property
    def arm_length(self) -> float:
        return float(length(self.offsets[[INDEX["leftLowerArm"], INDEX["leftHand"]]]).sum())


@cache
def signer() -> Physique:
    """That of our own figure, for which all signing is made."""
    eye_height = to_metres(REST[layout.LEFT_EYE])[:, 1].mean()
    parts = body()
    trunk = parts.points[(parts.joints == SPINE).any(axis=1)]
    return Physique.measure(PLACES[: FINGERTIPS.start], eye_height, face(expression()).points, trunk)
