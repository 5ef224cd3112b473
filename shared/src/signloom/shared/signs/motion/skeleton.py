"""The signer's skeleton, and its points by forward kinematics.

Vectors are rows, in the image's axes and pixels. A joint's frame is a 4 x 4 matrix: its three axes, then its
place. Along an arm the axes are those of the hand: towards the thumb, along the bone, out of the palm. The
left arm is a right one behind a mirror at the root of its collarbone.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import face_weights, hand, layout
from signloom.shared.signs.motion.channels import ARMS, CHANNELS, NOD, WEIGHTS, Channels
from signloom.shared.signs.motion.geometry import Array, cross
from signloom.shared.signs.motion.layout import CANVAS, FACE, POINTS, Floats, Motion
from signloom.shared.signs.motion.signer import FOREARM, REST, UPPER_ARM

X, Y, Z = np.eye(3)
_NO_AXIS = np.zeros(3)

HIPS_PLACE = REST[[layout.LEFT_HIP, layout.RIGHT_HIP]].mean(0).astype(float)
SPINE_PLACE = np.array([CANVAS / 2, 445, 0])
NECK_PLACE = np.array([CANVAS / 2, 222, 6])
HEAD_PLACE = np.array([CANVAS / 2, 160, 10])
SHOULDER_PLACE = REST[layout.RIGHT_SHOULDER].astype(float)
COLLARBONE = 72
COLLAR_PLACE = SHOULDER_PLACE + COLLARBONE * X

MIRROR = np.diag([-1.0, 1, 1])
AS_RIGHT = np.array([(-1, 1, 1), (1, 1, 1)], np.float32)  # for vectors shaped (..., left or right, 3)
# An upper arm's angles are ambiguous along the axis that it is raised about. With the arm raised this far
# out from straight ahead, that axis runs through the chest and behind the shoulder, where no elbow goes.
RAISED_OUTWARDS = np.radians(25)
_OUT_AND_FORWARDS = -np.sin(RAISED_OUTWARDS) * X - np.cos(RAISED_OUTWARDS) * Z
HANGING = np.array([_OUT_AND_FORWARDS, Y, cross(_OUT_AND_FORWARDS, Y)])


class Link(NamedTuple):
    """A joint: where it lies in its parent's frame, and the turns it makes, each within the one before."""

    offset: Array
    angles: tuple[int, int, int]
    about: tuple[Array, Array, Array]
    start: Array = np.eye(3)  # its axes before any turn


def _upright(offset: Array, angles: slice) -> Link:
    return Link(offset, (angles.start, angles.start + 1, angles.start + 2), (-Y, X, Z))


def _arm(first: int, flip: Array) -> list[Link]:
    shrug, forward, lift, across, turn, elbow, twist, sideways, flexion = range(first, first + 9)
    return [
        Link((COLLAR_PLACE - SPINE_PLACE) @ flip, (shrug, forward, 0), (Z, -Y, _NO_AXIS), flip),
        Link(-COLLARBONE * X, (lift, across, turn), (-Z, X, -Y), HANGING),
        Link(UPPER_ARM * Y, (elbow, twist, 0), (-Z, -Y, _NO_AXIS)),
        Link(FOREARM * Y, (sideways, flexion, 0), (-Z, X, _NO_AXIS)),
    ]


def _links() -> list[Link]:
    """Ordered so that the links at one distance from the hips lie together, as do their parents."""
    left, right = _arm(channel.LEFT.start, MIRROR), _arm(channel.RIGHT.start, np.eye(3))
    spine, neck = _upright(SPINE_PLACE, channel.SPINE), _upright(NECK_PLACE - SPINE_PLACE, channel.NECK)
    head = _upright(HEAD_PLACE - NECK_PLACE, channel.HEAD)
    return [spine, neck, left[0], right[0], head, left[1], right[1], left[2], right[2], left[3], right[3]]


LINKS = _links()
# Where each joint lies in `LINKS` and in `joint_frames`. Pairs are left, then right.
SPINE, NECK, HEAD = 0, 1, 4
COLLARS, UPPER_ARMS, FOREARMS, HANDS = slice(2, 4), slice(5, 7), slice(7, 9), slice(9, 11)


def _expansion(link: Link) -> Array:
    """(27, 16): the link's matrix is linear in the products of (1, cosine, sine) of its three angles."""

    def terms(axis: Array) -> Array:
        if not axis.any():
            return np.array([np.eye(3), np.zeros((3, 3)), np.zeros((3, 3))])
        along = np.outer(axis, axis)
        return np.array([along, np.eye(3) - along, cross(axis, np.eye(3))])

    outer, middle, inner = map(terms, link.about)
    matrices = np.zeros((3, 3, 3, 4, 4))
    matrices[..., :3, :3] = inner @ middle[:, None] @ outer[:, None, None] @ link.start
    matrices[0, 0, 0, 3] = *link.offset, 1
    return matrices.reshape(27, 16)


_EXPANSIONS = np.array([_expansion(link) for link in LINKS], np.float32)
_LINK_ANGLES = np.array([link.angles for link in LINKS]).T
_UP_TO_THE_HEAD = np.array([SPINE, NECK, HEAD])
_INTO_THE_HEAD = np.r_[np.eye(3, 4), [[*-HEAD_PLACE, 1]]].astype(np.float32)


def joint_frames(channels: Channels) -> Floats:
    """(LINKS, frames, 4, 4): each joint's frame in the image."""
    frames = _link_matrices(channels, slice(None))
    frames[1:4] = frames[1:4] @ frames[0]
    frames[4:7] = frames[4:7] @ frames[1:4]
    frames[FOREARMS] = frames[FOREARMS] @ frames[UPPER_ARMS]
    frames[HANDS] = frames[HANDS] @ frames[FOREARMS]
    return frames


def _link_matrices(channels: Channels, links: Array | slice) -> Floats:
    """(links, frames, 4, 4): each joint's frame in its parent's."""
    angles = channels.T[_LINK_ANGLES[:, links]]
    terms = np.ones((3, *angles.shape), np.float32)
    np.cos(angles, out=terms[1])
    np.sin(angles, out=terms[2])
    products = (terms[:, None, None, 0] * terms[:, None, 1]) * terms[:, 2]
    matrices: Floats = products.reshape(27, *angles.shape[1:]).transpose(1, 2, 0) @ _EXPANSIONS[links]
    return matrices.reshape(*angles.shape[1:], 4, 4)


class Posed:
    """The skeleton in some frames. Each part is worked out once, so change angles only through `replace`."""

    def __init__(self, channels: Channels) -> None:
        self.channels = channels
        self.joints = joint_frames(channels)

    @cached_property
    def hands(self) -> Floats:
        """(frames, left or right, 21, 3)."""
        shapes = hand.homogeneous_points(channel.arms(self.channels)[..., channel.HAND].reshape(-1, 21))
        hands: Floats = shapes.reshape(-1, 2, 21, 4) @ self.joints[HANDS, :, :, :3].swapaxes(0, 1)
        return hands

    def points(self) -> Motion:
        motion = np.empty((len(self.channels), POINTS, 3), np.float32)
        motion[:, : layout.LEFT_HIP] = self.joints[UPPER_ARMS.start :, :, 3, :3].swapaxes(0, 1)
        motion[:, layout.LEFT_HIP : FACE.start] = REST[layout.LEFT_HIP : FACE.start]
        _face_on(self.joints[HEAD], self.channels, out=motion[:, FACE])
        motion[:, layout.HANDS] = self.hands.reshape(-1, 42, 3)
        return motion

    def replace(self, frames: Array, channels: Channels) -> None:
        new = Posed(channels)
        self.hands[frames], self.joints[:, frames], self.channels[frames] = new.hands, new.joints, channels


def points(channels: Channels) -> Motion:
    return Posed(channels).points()


def hand_points(channels: Channels) -> Floats:
    return Posed(channels).hands


def face_points(channels: Channels) -> Floats:
    """(frames, 128, 3)."""
    spine, neck, head = _link_matrices(channels, _UP_TO_THE_HEAD)
    return _face_on(head @ (neck @ spine), channels)


def _face_on(heads: Floats, channels: Channels, out: Floats | None = None) -> Floats:
    at_rest = face_weights.homogeneous_points(channels[:, WEIGHTS])
    face: Floats = np.matmul(at_rest, _INTO_THE_HEAD @ heads[..., :3], out=out)
    return face


def _mirror_order() -> tuple[Array, Floats]:
    order, signs = np.arange(CHANNELS), np.ones(CHANNELS, np.float32)
    order[ARMS] = np.roll(order[ARMS], channel.PER_ARM)
    order[WEIGHTS] = WEIGHTS.start + face_weights.OPPOSITE
    signs[channel.TRUNK_AND_HEAD] = np.where(np.arange(9) % 3 == NOD, 1, -1)
    return order, signs


_OPPOSITE, _SIGNS = _mirror_order()


def mirrored(channels: Channels) -> Channels:
    """The same frames, signed with the other hand."""
    flipped: Channels = channels.take(_OPPOSITE, axis=-1) * _SIGNS
    return flipped
