"""The frames between two postures: every joint turns from one to the other, so no bone changes length."""

from functools import lru_cache

import numpy as np

from signloom.gloss2pose.smoothing import savitzky_golay_weights
from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion.channels import CHANNELS, Channels
from signloom.shared.signs.motion.corrections import FASTEST_TURN
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.motion.timing import ease

# How much of a sign's own velocity carries into a transition.
_MOMENTUM = 0.5
# Rows: 1, t, t², t³. Columns: start, end, start tangent, end tangent.
_HERMITE = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [-3, 3, -2, -1], [2, -2, 1, 1]])
_WINDOW = 5
# Only the arms and the trunk swing on. Wrists, fingers and the face would pass their limits.
_SWINGING = np.zeros(CHANNELS, bool)
_SWINGING[channel.TRUNK_AND_HEAD] = channel.arms(_SWINGING)[:, : channel.ELBOW] = True
_EASED_PEAK = 1.5  # the top speed of an eased move, over its mean


def bridge(start: Floats, end: Floats, frames: int) -> Channels:
    """`frames` frames strictly between two still postures."""
    between: Channels = start + _eased(frames) * (end - start)
    return between


@lru_cache(maxsize=256)
def _eased(frames: int) -> Floats:
    return ease(np.linspace(0, 1, frames + 2, dtype=np.float32)[1:-1, None])


@lru_cache(maxsize=256)
def parting(frames: int) -> Channels:
    """What a transition adds, so that hands which were or will be together pass clear of each other.

    Both swing outwards, and the dominant one goes in front.
    """
    arc = np.zeros((frames, CHANNELS), np.float32)
    lift_across_turn_elbow = [(-0.09, 0, -0.14, 0.09), (0.18, 0, -0.14, -0.22)]
    shares = np.sin(np.linspace(0, np.pi, frames + 2)[1:-1])
    channel.arms(arc)[..., channel.UPPER_ARM.start : channel.TWIST] = np.multiply.outer(
        shares, lift_across_turn_elbow
    )
    return arc


def frames_to_turn(starts: Floats, ends: Floats) -> Floats:
    """For each arm of each pair of postures: how many frames between them keep its palm from flipping."""
    turns = np.abs(channel.arms(ends - starts)[..., channel.REACH])
    # The joints' turns add up only where they share an axis, so this lies between their sum and their norm.
    total = (turns.sum(-1) + 2 * np.sqrt(np.einsum("...i,...i", turns, turns))) / 3
    frames: Floats = np.ceil(total * np.float32(_EASED_PEAK / FASTEST_TURN)) - 1
    return frames


def bridges(ends: Floats, counts: list[int]) -> Channels:
    """Transitions of `counts` frames, back to back.

    `ends` is (transitions, 4, CHANNELS): the last two frames before each, and the first two after it.
    """
    weights = np.concatenate([_weights(count) for count in counts])
    blends = weights @ ends.repeat(counts, axis=0)
    return np.where(_SWINGING, blends[:, 1], blends[:, 0])


@lru_cache(maxsize=256)
def _weights(count: int) -> Floats:
    """(count, 2, 4): how each frame blends the four ends, plainly eased and swinging.

    A swing is a cubic that takes up the signs' velocities, under a Savitzky-Golay filter.
    """
    before, start, end, after = np.eye(4)
    pull = _MOMENTUM * (count + 1)
    powers = np.linspace(0, 1, count + 2)[1:-1, None] ** np.arange(4)
    cubic = powers @ _HERMITE @ np.array([start, end, pull * (start - before), pull * (after - end)])
    path = np.concatenate([[before, start], cubic, [end, after]])
    swing = np.lib.stride_tricks.sliding_window_view(path, _WINDOW, axis=0) @ savitzky_golay_weights(_WINDOW)
    return np.asarray(np.stack([bridge(start, end, count), swing], axis=1), np.float32)
