"""What every sign goes through last, recorded or notated, so that a body can do it and a viewer read it."""

import numpy as np

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.arms import reach_for
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.collisions import part_posed_hands
from signloom.shared.signs.motion.geometry import (
    Array,
    angle_between,
    cross,
    length,
    neighbourhood,
    ramp,
    rotated,
    unit,
)
from signloom.shared.signs.motion.posing import reach_of
from signloom.shared.signs.motion.skeleton import Posed

FASTEST_TURN, CALM_TURN = np.radians([55, 50])  # of a palm in one frame
_CALMING_ROUNDS = 60
_FLIP, _LONGEST_FLIP = np.radians(90), 8  # in one frame, and frames

# A finger aimed nearer than this at the viewer is hidden in its own fist.
_LEAST_ASKEW = np.radians(32)
_USUAL_ASKEW = np.array([0.5, 0, 0])  # towards the middle of the body
_CLEAR_OF_CONTACT = 30  # pixels


def correct(channels: Channels) -> None:
    """Change the frames of one sign in place."""
    part_posed_hands(_with_calm_palms(_with_pointing_shown(Posed(channels))))


def palm_turns(posed: Posed) -> Array:
    """(frames - 1, left or right): how far each palm turns from one frame to the next."""
    axes = posed.joints[skeleton.HANDS, :, :3, :3]
    return angle_between(axes[:, 1:], axes[:, :-1]).T


def drop_flips(channels: Channels) -> None:
    """Bridge the frames in which a palm flips over and back: a tracker has mistaken palm and back."""
    arms = channel.arms(channels)
    twists = arms[..., channel.TWIST]
    steps = np.abs(np.diff(twists, axis=0))
    for side in np.flatnonzero(steps.max(0, initial=0) > _FLIP):
        (sudden,) = (steps[:, side] > CALM_TURN).nonzero()
        for cluster in np.split(sudden, np.flatnonzero(np.diff(sudden) > _LONGEST_FLIP // 2) + 1):
            start, end = cluster[0], cluster[-1] + 1
            returns = abs(twists[end, side] - twists[start, side]) < _FLIP < steps[start:end, side].max()
            if returns and end - start <= _LONGEST_FLIP:
                angles = arms[start : end + 1, side, channel.TWIST :]
                angles[:] = np.linspace(angles[0], angles[-1], len(angles))


def _with_calm_palms(posed: Posed) -> Posed:
    """Spread a sudden turn over the frames around it."""
    arms = channel.arms(posed.channels)
    for attempt in range(_CALMING_ROUNDS):
        twists = np.abs(np.diff(arms[..., channel.TWIST], axis=0))
        sudden = np.maximum(palm_turns(posed), twists) > (CALM_TURN if attempt else FASTEST_TURN)
        if not sudden.any():
            break
        touched = np.zeros(arms.shape[:2], bool)
        touched[1:] = sudden
        touched[:-1] |= sudden
        # The hand keeps its path, unless the arm itself is at fault.
        angles = arms[..., channel.TWIST if attempt < _CALMING_ROUNDS // 2 else 0 :]
        angles += 0.6 * touched[..., None] * (neighbourhood(angles, 1).mean(0) - angles)
        posed = Posed(posed.channels)
    return posed


def _with_pointing_shown(posed: Posed) -> Posed:
    """Turn a hand that points at the viewer until its finger shows, unless it meets the other hand."""
    channels = posed.channels
    flexions = channel.arms(channels)[..., channel.FINGERS].reshape(-1, 2, 5, 4)[..., 1:, 1:]
    straight, curled = (
        ramp(flexions[..., 0, 1:].sum(-1), 1.2, 0.7),
        ramp(flexions[..., 2, :].sum(-1), 1.8, 2.6),
    )
    if not (straight * curled).any():
        return posed
    hands = posed.hands
    aims = unit(hands[:, :, 8] - hands[:, :, 5]) * skeleton.AS_RIGHT
    hidden = (
        straight * curled * ramp(np.arccos(-aims[..., 2].clip(-1, 1)), 1.4 * _LEAST_ASKEW, 0.8 * _LEAST_ASKEW)
    )
    if not hidden.any() or length(hands[:, 0, ::4, None] - hands[:, 1, None, ::4]).min() < _CLEAR_OF_CONTACT:
        return posed
    # One way for the whole sign, so that its movement keeps its form.
    usual = (aims * hidden[..., None]).sum(0) / np.maximum(hidden.sum(0), 1e-6)[:, None] * (1, 1, 0)
    way = unit(usual + _USUAL_ASKEW)
    lacking = _LEAST_ASKEW - np.arcsin((usual * way).sum(-1))
    lacking *= lacking > _LEAST_ASKEW / 4
    reach = reach_of(channels)
    axes = rotated(reach.axes, cross(way, skeleton.Z)[:, None], (hidden * lacking)[..., None, None])
    reach_for(channels, reach._replace(axes=axes))
    return Posed(channels)
