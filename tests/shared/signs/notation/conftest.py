import numpy as np
import pytest

from signloom.shared.signs.motion import arms, layout, posing
from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.motion.hand import THUMB_CURL, palm_axes
from signloom.shared.signs.motion.layout import CANVAS
from signloom.shared.signs.motion.signer import FOREARM, HAND_BONE_LENGTHS, UPPER_ARM, hand_bones
from signloom.shared.signs.notation.animation import hand
from signloom.shared.signs.notation.animation.space import dot, square_to, unit
from signloom.shared.signs.notation.synthesis import from_hamnosys

_PIXELS, _DEGREES = 0.05, 1.0  # what rounding may add
_SHORT = {
    "[": "parbegin",
    "]": "parend",
    "(": "seqbegin",
    ")": "seqend",
    "<": "fusionbegin",
    ">": "fusionend",
    "+": "plus",
    "/": "between",
}


@pytest.fixture(scope="session")
def names():
    """names("fist [ moveu ]") gives full symbol names."""
    return lambda text: " ".join(f"ham{_SHORT.get(word, word)}" for word in text.split())


@pytest.fixture(scope="session")
def signed(names):
    return lambda text: from_hamnosys(names(text)).motion


@pytest.fixture(scope="session")
def anatomy_faults():
    """anatomy_faults(motion) gives the kinds of fault in any frame, measured from the points alone."""
    return _anatomy_faults


@pytest.fixture(scope="session")
def joint_angles():
    return _joint_angles


def _anatomy_faults(motion):
    if not np.isfinite(motion).all():
        return ["missing point"]
    faults = set()
    for frames in (motion, layout.mirrored(motion)):
        arm = frames[:, [layout.RIGHT_SHOULDER, layout.RIGHT_ELBOW, layout.RIGHT_WRIST]].astype(float)
        points = frames[:, layout.RIGHT_HAND].astype(float)
        bones = np.linalg.norm(
            np.concatenate([np.diff(arm, axis=1), hand_bones(frames[:, layout.RIGHT_HAND])], 1), axis=-1
        )
        upper, fore = np.moveaxis(unit(np.diff(arm, axis=1)), 1, 0)
        axes = palm_axes(points)
        elbow = np.degrees(np.arccos(np.clip(dot(upper, fore), -1, 1)))
        angles = _joint_angles((points - points[:, :1]) @ axes.swapaxes(-1, -2))
        checks = {
            "bone length": np.abs(bones - [UPPER_ARM, FOREARM, *HAND_BONE_LENGTHS]) > _PIXELS,
            "hand off its wrist": np.abs(points[:, 0] - arm[:, 2]) > _PIXELS,
            "off the canvas": (points[..., :2] < 0) | (points[..., :2] > CANVAS),
            "elbow": (elbow < posing.ELBOW_FLEXION[0] - _DEGREES)
            | (elbow > posing.ELBOW_FLEXION[1] + _DEGREES),
            "wrist": arms.wrist_strain((axes @ fore[..., None])[..., 0]) > 1.01,
            "finger joint": (angles < hand.LOWEST - _DEGREES) | (angles > hand.HIGHEST + _DEGREES),
        }
        faults |= {name for name, broken in checks.items() if broken.any()}
    return sorted(faults)


def _joint_angles(points):
    """The inverse of `hand.hand_points`, shaped (..., 5, 4)."""
    bones = unit(np.diff(points[..., 1:, :].reshape(*points.shape[:-2], 5, 4, 3), axis=-2))
    first = bones[..., 0, :]
    angles = np.empty((*first.shape[:-1], 4))
    angles[..., 1:, 0] = np.arcsin(first[..., 1:, 0])
    angles[..., 1:, 1] = np.arctan2(first[..., 1:, 2], first[..., 1:, 1])
    angles[..., 0, 0] = np.arctan2(first[..., 0, 0], first[..., 0, 1])
    angles[..., 0, 1] = np.arcsin(first[..., 0, 2])
    curl = unit(cross(np.array([1.0, 0, 0]), first))
    curl[..., 0, :] = square_to(first[..., 0, :], THUMB_CURL)
    bends = np.arctan2(dot(bones, curl[..., None, :]), dot(bones, first[..., None, :]))[..., 0]
    angles[..., 2:] = (np.diff(bends) + np.pi) % (2 * np.pi) - np.pi
    return np.degrees(angles)
