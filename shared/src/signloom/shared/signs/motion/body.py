"""Head, shoulders and trunk that move under a sign without changing it: the hands keep their contacts."""

import numpy as np

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import layout, skeleton
from signloom.shared.signs.motion.arms import reach_for
from signloom.shared.signs.motion.channels import CHANNELS, HEAD, NOD, SHRUG, SPINE, TILT, WEIGHTS, Channels
from signloom.shared.signs.motion.face_fitting import CENTRE
from signloom.shared.signs.motion.geometry import Array, blur, length, ramp
from signloom.shared.signs.motion.posing import as_right_arms
from signloom.shared.signs.motion.signer import REST

_RESTING_WRISTS = REST[[layout.LEFT_WRIST, layout.RIGHT_WRIST], :2]
_FOLLOWING = [
    *(SPINE.start + TILT, HEAD.start + NOD, HEAD.start + TILT),
    *(channel.LEFT.start + SHRUG, channel.RIGHT.start + SHRUG),
]
# Radians of those for 100 pixels of the left wrist's x and y, then the right's, as fitted to the LSF
# recordings by benchmarks/liveliness.py. The head never turns, which could be read as a headshake.
_FIT = np.array(
    [
        [-0.006, 0, 0.032, -0.024, -0.007],
        [0.002, -0.009, -0.016, -0.024, -0.009],
        [-0.006, 0, 0.032, 0.007, 0.024],
        [-0.002, -0.009, 0.016, -0.009, -0.024],
    ]
)
_STROKE_NOD = 0.025  # how far the head sinks over a sign, in the same recordings
# A fit keeps only what the arms predict. Doubled, the head moves nearly as far as the recorded ones do.
_GAINS = np.array([2, 2, 2, 1, 1])
_FULL_STROKE = 40  # pixels
_INERTIA = 1.5  # frames
# From the middle of the face: a hand this near goes with the head, and one this far stays where it is.
_AT_THE_HEAD, _CLEAR_OF_THE_HEAD = 75, 105


def with_the_arms(channels: Channels) -> Channels:
    """What head, shoulders and trunk add to a sign that was made for the arms alone."""
    wrists = skeleton.joint_frames(channels)[skeleton.HANDS, :, 3, :2].swapaxes(0, 1)
    added = np.zeros((len(channels), CHANNELS), np.float32)
    added[:, _FOLLOWING] = (wrists - _RESTING_WRISTS).reshape(-1, 4) / 100 @ _FIT
    travelled = length(np.diff(wrists, axis=0, prepend=wrists[:1])).max(axis=1).cumsum()
    added[:, HEAD.start + NOD] += _STROKE_NOD * travelled / max(travelled[-1], _FULL_STROKE)
    added[:, _FOLLOWING] *= _GAINS
    return np.asarray(blur(added, _INERTIA), np.float32)


def move_body(channels: Channels, added: Channels) -> None:
    """Add angles of the trunk, neck, head and shoulders, and face weights, in place.

    The trunk carries the hands along. A hand at the head goes with the head; no hand goes with its shoulder.
    """
    channels[:, SPINE] += added[:, SPINE]
    posed = skeleton.Posed(channels)
    before, hands = posed.joints.swapaxes(0, 1), posed.hands
    channels[:, SPINE.stop :] += added[:, SPINE.stop :]
    channels[:, WEIGHTS] = channels[:, WEIGHTS].clip(0, 1)
    after = skeleton.joint_frames(channels).swapaxes(0, 1)
    shifts = _going_with_the_head(hands, before[:, skeleton.HEAD], after[:, skeleton.HEAD])
    elbows, wrists = before[:, skeleton.FOREARMS, 3, :3] + shifts / 2, hands[:, :, 0] + shifts
    axes = before[:, skeleton.HANDS, :3, :3]
    reach_for(channels, as_right_arms(after[:, skeleton.COLLARS], elbows, wrists, axes))


def _going_with_the_head(hands: Array, before: Array, after: Array) -> Array:
    """Each hand's shift, (frames, 2, 3), with which its point nearest the face keeps its place there."""
    on_head = (hands - before[:, None, 3:, :3]) @ before[:, None, :3, :3].swapaxes(-1, -2)
    distances = length(on_head + skeleton.HEAD_PLACE - CENTRE)
    nearest = distances.min(axis=-1, keepdims=True)
    if nearest.min() >= _CLEAR_OF_THE_HEAD:
        return np.zeros_like(hands[:, :, 0])
    shares = np.exp((nearest - distances) / 4)[:, :, None]
    moves = on_head @ after[:, None, :3, :3] + after[:, None, 3:, :3] - hands
    shifts: Array = (shares @ moves)[:, :, 0] / shares.sum(-1)
    return shifts * ramp(nearest, _CLEAR_OF_THE_HEAD, _AT_THE_HEAD)
