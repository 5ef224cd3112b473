"""Inverse kinematics: the joint angles that put the hands where they are wanted."""

from typing import NamedTuple

import numpy as np

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import hand, layout, skeleton
from signloom.shared.signs.motion.channels import CHANNELS, Channels
from signloom.shared.signs.motion.geometry import Array, cross, dot, length, square_to
from signloom.shared.signs.motion.signer import FOREARM, REST, UPPER_ARM
from signloom.shared.signs.motion.skeleton import COLLAR_PLACE, COLLARS, HANGING, SHOULDER_PLACE

ELBOW_FLEXION = (20, 152)  # degrees
FARTHEST, NEAREST = np.sqrt(
    UPPER_ARM**2 + FOREARM**2 + 2 * UPPER_ARM * FOREARM * np.cos(np.radians(ELBOW_FLEXION))
)
# Generous, since an arm turns further with its elbow than recordings and notation make it.
_MIDDLE_TWIST, _TWIST_EITHER_WAY = np.radians([30, 150])


class Reach(NamedTuple):
    """Arms over time, each as if it were the right arm of an upright signer with level shoulders."""

    elbows: Array  # (frames, left or right, 3)
    wrists: Array
    axes: Array  # (frames, left or right, 3, 3): those of the hand


def reach_of(channels: Channels) -> Reach:
    frames = skeleton.joint_frames(channels).swapaxes(0, 1)
    elbows, wrists = frames[:, skeleton.FOREARMS, 3, :3], frames[:, skeleton.HANDS, 3, :3]
    return as_right_arms(frames[:, COLLARS], elbows, wrists, frames[:, skeleton.HANDS, :3, :3])


def as_right_arms(collars: Array, elbows: Array, wrists: Array, axes: Array) -> Reach:
    """From the image, for the collarbones' frames (frames, left or right, 4, 4)."""
    back = collars[..., :3, :3].swapaxes(-1, -2).astype(float)
    places = (np.stack([elbows, wrists], -2) - collars[..., 3:, :3]) @ back + COLLAR_PLACE
    return Reach(places[..., 0, :], places[..., 1, :], axes @ back)


def elbow_circle(wrists: Array) -> tuple[Array, Array, Array]:
    """Where the elbows of wrists within reach can lie: the circle's centre, unit axis and radius."""
    line = wrists - SHOULDER_PLACE
    distance = length(line)[..., None]
    line /= distance
    along = (UPPER_ARM**2 - FOREARM**2 + distance**2) / (2 * distance)
    return SHOULDER_PLACE + line * along, line, np.sqrt(UPPER_ARM**2 - along**2)


def arm_angles(reach: Reach) -> Array:
    """From UPPER_ARM to WRIST, for consecutive frames whose elbows lie on their `elbow_circle`."""
    upper, forearm = (reach.elbows - SHOULDER_PLACE) / UPPER_ARM, (reach.wrists - reach.elbows) / FOREARM
    flexing = square_to(upper, forearm)
    hinge = cross(flexing, upper)

    hanging, flexing = upper @ HANGING.T, flexing @ HANGING.T
    out, down = hanging[..., 0], hanging[..., 1]
    in_hand = (reach.axes @ forearm[..., None])[..., 0]
    thumb = reach.axes[..., 0, :]
    angles = [
        np.arctan2(-down, out) + np.pi / 2,  # on past the vertical
        np.arctan2(hanging[..., 2], np.hypot(out, down)),
        np.arctan2(flexing[..., 2], flexing[..., 0] * down - flexing[..., 1] * out),
        np.arccos(dot(upper, forearm)[..., 0]),
        _continuous(np.arctan2(dot(thumb, hinge), dot(thumb, cross(forearm, hinge)))[..., 0]),
        np.arctan2(-in_hand[..., 0], np.hypot(in_hand[..., 1], in_hand[..., 2])),
        np.arctan2(-in_hand[..., 2], in_hand[..., 1]),
    ]
    return np.stack(angles, -1)


def _continuous(twists: Array) -> Array:
    """The same twists, give or take whole turns: within what a forearm can do, and with the fewest jumps."""
    nearest: Array = (twists - _MIDDLE_TWIST + np.pi) % (2 * np.pi) + _MIDDLE_TWIST - np.pi
    for side in np.flatnonzero((np.abs(nearest[1:] - nearest[:-1]) > np.pi).any(0)):
        choices = nearest[:, side, None] + 2 * np.pi * np.arange(-1, 2)
        strains = np.maximum(np.abs(choices - _MIDDLE_TWIST) - _TWIST_EITHER_WAY, 0) ** 2
        jumps = np.abs(choices[1:, :, None] - choices[:-1, None])
        costs, paths = strains[0], np.arange(3)[:, None]
        for jump, strain in zip(jumps, strains[1:], strict=True):  # Viterbi's algorithm
            best = (costs + jump).argmin(1)
            costs, paths = (costs + jump).min(1) + strain, np.c_[paths[best], np.arange(3)]
        nearest[:, side] = choices[np.arange(len(choices)), paths[costs.argmin()]]
    return nearest


def set_reach(channels: Channels, reach: Reach) -> None:
    channel.arms(channels)[..., channel.REACH] = arm_angles(reach)


def _rest() -> Channels:
    rest = np.zeros((1, CHANNELS), np.float32)
    elbow, wrist = (
        REST[None, None, [layout.RIGHT_ELBOW, layout.RIGHT_WRIST]].astype(float).transpose(2, 0, 1, 3)
    )
    set_reach(rest, Reach(elbow, wrist, hand.RESTING_AXES[None, None]))
    channel.arms(rest)[..., channel.HAND] = hand.hand_angles(hand.RESTING_POINTS)
    rest.flags.writeable = False
    return rest


_REST = _rest()


def at_rest(frames: int) -> Channels:
    return _REST.repeat(frames, axis=0)
