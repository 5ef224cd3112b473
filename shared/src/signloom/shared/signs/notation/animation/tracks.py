"""Tracks: the states of both hands over time, shaped (samples, 2, channels), and how they are joined."""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.notation.animation.space import OUT, Array, dot, swell, unit
from signloom.shared.signs.notation.animation.state import ANGLES, CHANNELS, POINTING, TWIST, WRIST
from signloom.shared.signs.notation.model import unrealisable

RATE = 2 * FPS
MAX_SECONDS = 20

_EFFORTS = np.zeros(CHANNELS)  # of a change by 1
_EFFORTS[WRIST], _EFFORTS[POINTING], _EFFORTS[TWIST], _EFFORTS[ANGLES] = 1 / 70, 1, 1 / 1.6, 1 / 90


def samples(seconds: float) -> int:
    """The length of a track, of which both ends are counted."""
    check_length(seconds * RATE)
    return max(round(seconds * RATE), 1) + 1


def check_length(count: float) -> None:
    if count > MAX_SECONDS * RATE:
        raise unrealisable(f"it would last more than {MAX_SECONDS} seconds")


@lru_cache(maxsize=256)
def progress(count: int, eased: bool = True) -> Array:
    """From 0 to 1: at a steady pace, or as a hand moves from rest to rest in the LSF recordings."""
    time = np.linspace(0, 1, count)
    return swell(time) if eased else time


def at(track: Array, shares: Array) -> Array:
    """The states at shares of a track's duration."""
    position = np.clip(shares, 0, 1) * (len(track) - 1)
    before = position.astype(int)
    start = track[before]
    between: Array = (
        start + (track[np.minimum(before + 1, len(track) - 1)] - start) * (position % 1)[:, None, None]
    )
    return between


def stretched(track: Array, count: int) -> Array:
    check_length(count)
    return track if count == len(track) else at(track, progress(count, False))


def with_soft_ends(track: Array) -> Array:
    """A steady track that now speeds up from rest and slows down to it."""
    ramp = min(7, len(track))
    time = np.arange(len(track) + ramp - 1) + 0.5
    speed = swell(np.minimum(time, time[::-1]) / ramp)
    return at(track, np.append(0, speed.cumsum()) / speed.sum())


def rounded(track: Array) -> Array:
    """The same ends, with the corners cut."""
    if len(track) < 7:
        return track
    padded = np.concatenate([2 * track[0] - track[3:0:-1], track, 2 * track[-1] - track[-2:-5:-1]])
    totals = np.concatenate([0 * padded[:1], padded.cumsum(0)])
    smoothed: Array = (totals[7:] - totals[:-7]) / 7
    return smoothed


def held(states: Array, seconds: float) -> Array:
    return np.repeat(states[None], samples(seconds), 0)


def effort(start: Array, end: Array) -> float:
    """How unlike two pairs of states are: about 1 for an ordinary movement, turn or change of shape."""
    return float((abs(end - start) * _EFFORTS).max())


def seconds_for(effort: float) -> float:
    """Longer movements are faster, so they take only a little longer."""
    return 0.13 + 0.22 * float(np.sqrt(effort))


def between(start: Array, end: Array, count: int | None = None, eased: bool = True) -> Array:
    shares = progress(count or samples(seconds_for(effort(start, end))), eased)[:, None, None]
    track: Array = start + (end - start) * shares
    # Fingers that swing to the opposite direction pass through pointing out.
    opposed = np.maximum(-dot(unit(start[:, POINTING]), unit(end[:, POINTING])), 0)
    if opposed.any():
        detour = OUT + 0.3 * np.array([1, -1, 0]) * np.abs(start[:, POINTING][:, 2:])
        track[:, :, POINTING] += 4 * shares * (1 - shares) * opposed * detour
    return track


def joined(tracks: list[Array]) -> Array:
    """One after another, with a transition wherever one does not start as the last ended."""
    pieces = [tracks[0]]
    count = len(tracks[0])
    for previous, track in pairwise(tracks):
        if effort(previous[-1], track[0]) > 0.02:
            pieces.append(between(previous[-1], track[0])[1:])
            count += len(pieces[-1])
        pieces.append(track[1:])
        check_length(count := count + len(track))
    return np.concatenate(pieces)
