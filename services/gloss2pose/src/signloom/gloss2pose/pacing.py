"""Signs are filmed and written slowly, with long holds and many repetitions. This makes them brisker."""

from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.collisions import part_hands
from signloom.shared.signs.motion.corrections import CALM_TURN, palm_turns
from signloom.shared.signs.motion.geometry import Array, blur, length, runs
from signloom.shared.signs.motion.layout import FACE, HANDS
from signloom.shared.signs.motion.skeleton import Posed
from signloom.shared.signs.motion.timing import ease, sample


@dataclass(frozen=True, eq=False)
class Pace:
    """Lengths are in frames."""

    opening_hold: float
    inner_hold: float
    closing_hold: float
    shortest: int
    unhurried: int  # a longer sign is sped up
    most_speed_up: float
    drops_repetitions: bool = True


DICTIONARY = Pace(2, 3, 4, shortest=9, unhurried=22, most_speed_up=1.35, drops_repetitions=False)
STRESSED = Pace(1, 2, 3, shortest=7, unhurried=10, most_speed_up=1.6)
FLUENT = Pace(0.5, 1.5, 1.5, shortest=4, unhurried=4, most_speed_up=2.1)

_STILL = (1.3, 4.2)  # pixels a frame: after a large movement, more counts as still
# No movement is sped up past these, in pixels a frame and a frame squared, or it would fall between frames.
_FASTEST, _SHARPEST = 50, 32
_WATCHED = np.r_[0:21:4, 21:42:4]  # wrists and fingertips
_SHORTEST_PERIOD, _SMALLEST_STROKE = 4, 8  # frames, and pixels
_SWINGS_KEPT = 3  # a stroke, the way back, and the stroke again
_ALIKE = 0.45  # of a stroke's size


def paced(channels: Channels, pace: Pace) -> Channels:
    """A sign proper, at `pace`."""
    posed = Posed(channels)
    motion = posed.points()
    while pace.drops_repetitions and (repetition := _surplus_repetition(motion)):
        posed = Posed(_without(posed.channels, *repetition))
        motion = posed.points()
    hands = motion[:, HANDS][:, _WATCHED, :2]
    speeds = length(np.diff(hands, axis=0)).max(1, initial=0)
    bends = np.zeros(len(hands), speeds.dtype)
    bends[1:-1] = length(np.diff(hands, 2, axis=0)).max(1, initial=0)
    least = np.minimum(np.maximum(speeds / _FASTEST, np.sqrt((bends[1:] + bends[:-1]) / 2 / _SHARPEST)), 1)
    least = np.maximum(least, palm_turns(posed).max(1) / CALM_TURN)
    brisk = sample(posed.channels, timing(motion, pace, least))
    part_hands(brisk)
    return brisk


def timing(motion: Array, pace: Pace, least: Array | float = 0) -> Array:
    """The fractional frames of a sign to show. The step from each frame to the next lasts `least` or more."""
    if len(motion) < 2:
        return np.zeros(pace.shortest)
    durations = np.ones(len(motion) - 1)
    speeds = _speeds(motion)
    fast = np.interp(0.9 * (len(speeds) - 1), np.arange(len(speeds)), np.sort(speeds))  # the 90th percentile
    for start, stop in runs(speeds < min(max(0.16 * fast, _STILL[0]), _STILL[1])):
        kept = pace.closing_hold if stop == len(speeds) else pace.inner_hold if start else pace.opening_hold
        durations[start:stop] = min(1, kept / (stop - start))
    total = durations.sum()
    wanted = max(min(total, pace.unhurried), total / pace.most_speed_up, pace.shortest - 1)
    elapsed = np.concatenate([[0], np.maximum(durations * wanted / total, least).cumsum()])
    return np.interp(np.linspace(0, elapsed[-1], round(elapsed[-1]) + 1), elapsed, np.arange(len(motion)))


def _speeds(motion: Array) -> Array:
    """Per step, the speed of the fastest few points: one wiggling finger or a headshake is movement."""
    places = np.ascontiguousarray(motion[..., :2], np.float32).view(np.complex64)[..., 0]
    steps = abs(np.diff(blur(places, 0.7), axis=0))
    fingers = np.sort(steps[:, HANDS], axis=1)[:, -4:].mean(1)
    return blur(np.maximum(fingers, 1.3 * np.median(steps[:, FACE], axis=1)), 1.2)


def _surplus_repetition(motion: Array) -> tuple[int, int] | None:
    """The start and period of a round of movement that can go, and leave the movement still repeated."""
    hands = motion[:, HANDS][:, _WATCHED]
    by_axis = np.ascontiguousarray(hands.T)  # with time last, along which NumPy is quickest
    apart = np.sqrt(((by_axis[..., None] - by_axis[..., None, :]) ** 2).sum(0).max(0))
    found = []
    for period in range(_SHORTEST_PERIOD, int(len(motion) / 2.4) + 1):
        # Two strokes and the way back between them last 1.5 rounds, so about that much must recur.
        width = round(1.4 * period)
        windows = np.arange(len(motion) - period - width + 1)[:, None] + np.arange(width)
        stroke, miss = (apart.diagonal(lag)[windows].max(1) for lag in (period // 2, period))
        unlike = np.where(stroke > _SMALLEST_STROKE, miss / np.maximum(stroke, 1e-6), np.inf)
        found.append((unlike.min(), int(unlike.argmin()), period))
    least, start, period = min(found, default=(np.inf, 0, 0))
    if least >= _ALIKE:
        return None
    rounds = slice(start, start + 2 * period)
    farthest = hands[rounds][list(divmod(apart[rounds, rounds].argmax(), 2 * period))]
    swings = _swings(hands[max(start - period, 0) : start + 4 * period], *farthest)
    return (start, period) if swings - 2 >= _SWINGS_KEPT else None


def _swings(hands: Array, one: Array, other: Array) -> int:
    """How often they go most of the way from one posture to the other, or back."""
    shares = np.tensordot(hands - one, other - one, 2) / ((other - one) ** 2).sum()
    sides = shares[abs(shares - 0.5) > 0.2] > 0.5
    return int((sides[1:] != sides[:-1]).sum())


def _without(channels: Channels, start: int, period: int) -> Channels:
    """One round fades into the next, and takes its place."""
    early, late = channels[:-period], channels[period:]
    share = ease(np.clip((np.arange(len(early), dtype=np.float32) - start) / period, 0, 1))
    shorter: Channels = early + share[:, None] * (late - early)
    return shorter
