"""The skeleton as a VRM 1.0 humanoid: glTF's axes (+Y up, facing +Z, the left hand at +X), in metres.

In the rest pose, VRM's T-pose, every rotation is the identity. The hips never move, and there are no legs.
"""

from typing import NamedTuple

import numpy as np

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import hand, skeleton
from signloom.shared.signs.motion.channels import CHANNELS, Channels
from signloom.shared.signs.motion.geometry import Array, unit
from signloom.shared.signs.motion.layout import Floats

METRES_PER_PIXEL = 0.002
HIPS_HEIGHT = 0.92  # metres above the floor

_IMAGE_TO_GLTF = np.array([1.0, -1, -1])
_DIGITS = ("Thumb", "Index", "Middle", "Ring", "Little")
_THUMB_BONES, _FINGER_BONES = ("Metacarpal", "Proximal", "Distal"), ("Proximal", "Intermediate", "Distal")


class Joint(NamedTuple):
    name: str  # VRM's
    parent: int | None  # its place in `JOINTS`, before this joint's own
    offset: tuple[float, float, float]  # from the parent, in the rest pose
    tip: tuple[float, float, float] | None  # from the last joint of a digit to its end


def to_metres(points: Array) -> Array:
    """Points of the image, in the humanoid's space."""
    placed: Array = (points - skeleton.HIPS_PLACE) * _IMAGE_TO_GLTF * METRES_PER_PIXEL + (0, HIPS_HEIGHT, 0)
    return placed


def rotations(channels: Channels) -> Floats:
    """(frames, JOINTS, 4): each joint's rotation within its parent, as x, y, z, w with w never negative."""
    turns = _REST_AXES.swapaxes(-1, -2) @ _axes(channels)
    return _quaternions(turns @ turns[:, _PARENTS].swapaxes(-1, -2))


def _parents() -> dict[str, str | None]:
    parents = {"hips": None, "spine": "hips", "neck": "spine", "head": "neck"}
    for side in ("left", "right"):
        arm = ["spine", *(side + part for part in ("Shoulder", "UpperArm", "LowerArm", "Hand"))]
        parents |= zip(arm[1:], arm, strict=False)
        for digit in _DIGITS:
            bones = [side + digit + bone for bone in (_THUMB_BONES if digit == "Thumb" else _FINGER_BONES)]
            parents |= zip(bones, [arm[-1], *bones], strict=False)
    return parents


def _in_order(hips: Array, links: Array, digits: Array) -> Array:
    """Values for the hips, for `skeleton.LINKS` and for (side, 15 bones), in the order of `JOINTS`."""
    pairs = (skeleton.COLLARS, skeleton.UPPER_ARMS, skeleton.FOREARMS, skeleton.HANDS)
    left, right = (links[[pair.start + side for pair in pairs]] for side in (0, 1))
    trunk = links[[skeleton.SPINE, skeleton.NECK, skeleton.HEAD]]
    return np.concatenate([hips[None], trunk, left, digits[0], right, digits[1]])


def _axes(channels: Channels) -> Array:
    """(frames, JOINTS, 3, 3), in the image."""
    links = skeleton.joint_frames(channels)[..., :3, :3]
    angles = channel.arms(channels)[..., channel.HAND].reshape(-1, 21)
    digits = hand.bone_axes(angles).reshape(-1, 2, 15, 3, 3).transpose(1, 2, 0, 3, 4)
    hips = np.broadcast_to(np.eye(3, dtype=np.float32), links.shape[1:])
    return _in_order(hips, links, digits @ links[skeleton.HANDS, None]).swapaxes(0, 1)


def _t_pose() -> Channels:
    pose = np.zeros((1, CHANNELS), np.float32)
    arms = channel.arms(pose)
    arms[..., channel.UPPER_ARM] = np.pi / 2, skeleton.RAISED_OUTWARDS - np.pi / 2, np.pi / 2
    arms[..., channel.FINGERS.start] = np.radians(45)  # the thumb points forwards and outwards
    return pose


def _joints() -> list[Joint]:
    links = skeleton.joint_frames(_T_POSE)[:, 0].astype(float)
    shape = hand.homogeneous_points(channel.arms(_T_POSE)[0, :, channel.HAND])
    digits = (shape @ links[skeleton.HANDS, :, :3])[:, 1:].reshape(2, 5, 4, 3)
    places = to_metres(_in_order(skeleton.HIPS_PLACE, links[:, 3, :3], digits[:, :, :3].reshape(2, 15, 3)))
    tips = iter((to_metres(digits[:, :, 3]) - to_metres(digits[:, :, 2])).reshape(-1, 3))

    def rounded(vector: Array) -> tuple[float, float, float]:
        x, y, z = (vector.round(6) + 0).tolist()
        return x, y, z

    return [
        Joint(
            name,
            parent if index else None,
            rounded(places[index] - places[parent] * bool(index)),
            rounded(next(tips)) if name.endswith("Distal") else None,
        )
        for index, (name, parent) in enumerate(zip(_NAMES, _PARENTS, strict=True))
    ]


def _quaternions(turns: Array) -> Floats:
    """Of rotations that turn rows in the image's axes."""
    trace = np.einsum("...ii", turns)[..., None, None]
    # Four times the quaternion's outer product with itself: its largest row is the surest multiple of it.
    outer = np.empty((*turns.shape[:-2], 4, 4), turns.dtype)
    outer[..., :3, :3] = turns + turns.swapaxes(-1, -2) + (1 - trace) * np.eye(3)
    outer[..., 3, :3] = outer[..., :3, 3] = (turns - turns.swapaxes(-1, -2))[..., (1, 2, 0), (2, 0, 1)]
    outer[..., 3:, 3:] = 1 + trace
    largest = outer.diagonal(0, -2, -1).argmax(-1)[..., None, None]
    quaternions = unit(np.take_along_axis(outer, largest, -2)[..., 0, :]) * (*_IMAGE_TO_GLTF, 1)
    return np.where(quaternions[..., 3:] < 0, -quaternions, quaternions).astype(np.float32)


_NAMES = list(_parents())
_PARENTS = [_NAMES.index(parent or "hips") for parent in _parents().values()]
_T_POSE = _t_pose()
_REST_AXES = _axes(_T_POSE)
JOINTS = _joints()
