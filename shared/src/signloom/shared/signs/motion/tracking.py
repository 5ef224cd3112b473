"""A recording in the canonical signer's units, with the tracker's mistakes about hands removed."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.geometry import Array, interpolate, length, median_filter
from signloom.shared.signs.motion.layout import FPS, POINTS
from signloom.shared.signs.motion.recording import Recording, unusable
from signloom.shared.signs.motion.signer import REST, SHOULDER_WIDTH

# Arrays with an axis for the two arms keep this order.
LEFT, RIGHT = SIDES = (0, 1)
SHOULDERS, ELBOWS, WRISTS = slice(0, 2), slice(2, 4), slice(4, 6)

_SAME_HAND = 11  # pixels between matching points, below which two hands are one hand found twice
_OWN_WRIST = 60  # pixels that a hand may lie from its arm's wrist
_LEAP = 45  # pixels between frames
_LONGEST_LEAP_SECONDS = 1
_LOST_ARM_SECONDS = 0.3
HANGING = REST[SHOULDERS] + np.array([0, 290, 0])


def both_hands(points: Array) -> Array:
    """A view of shape (..., 2, 21, 3)."""
    return points[..., layout.HANDS, :].reshape(*points.shape[:-2], 2, 21, 3)


def present(points: Array) -> Array:
    """Whether each group of points (..., n, 3) is complete."""
    complete: Array = np.isfinite(points).all(axis=(-1, -2))
    return complete


@dataclass(frozen=True)
class TrackedSigner:
    """`points` and `times` are the recording's frames; the properties are at FPS, on `grid`."""

    points: Array
    times: Array

    @cached_property
    def grid(self) -> Array:
        count = int((self.times[-1] - self.times[0]) * FPS + 1e-3) + 1
        grid: Array = self.times[0] + np.arange(count) / FPS
        return grid

    @cached_property
    def found(self) -> Array:
        """(frames, 2): whether each hand was seen."""
        return self._on_grid(present(both_hands(self.points))) > 0.5

    @cached_property
    def wrists(self) -> Array:
        """(frames, 2, 3): the hand's own wrist where it was seen, joined by the arm's where it was not."""
        paths = np.stack([self._wrist(side) for side in SIDES], axis=1)
        return interpolate(self.times, paths, self.grid)

    def joint(self, index: int, default: Array) -> Array:
        """A body point on the grid, without single-frame spikes."""
        seen = present(self.points[:, [index]])
        if not seen.any():
            return np.broadcast_to(default, (len(self.grid), 3))
        return interpolate(self.times[seen], median_filter(self.points[seen, index], 1), self.grid)

    def mirrored(self) -> "TrackedSigner":
        return TrackedSigner(layout.mirrored(self.points), self.times)

    def _on_grid(self, values: Array) -> Array:
        return np.stack([np.interp(self.grid, self.times, column) for column in values.T], axis=1)

    def _wrist(self, side: int) -> Array:
        arm, hand = self.points[:, WRISTS][:, side], both_hands(self.points)[:, side, 0].copy()
        hand[:, 2] = np.nan_to_num(arm[:, 2])
        has_arm, has_hand = present(arm[:, None]), present(hand[:, None])
        if (both := has_arm & has_hand).any():
            arm = arm + interpolate(self.times[both], (hand - arm)[both], self.times) * self._near(both, 0.3)
        path = np.where(has_hand[:, None], hand, arm)
        if not (seen := has_arm | has_hand).any():
            return np.broadcast_to(HANGING[side], path.shape)
        bridged = interpolate(self.times[seen], path[seen], self.times)
        return np.where(self._near(seen, _LOST_ARM_SECONDS) > 0.4, bridged, HANGING[side])

    def _near(self, frames: Array, seconds: float) -> Array:
        """(frames, 1): 1 at the given frames, falling to 0 that many seconds from them."""
        known = self.times[frames]
        after = np.searchsorted(known, self.times).clip(0, len(known) - 1)
        gap = np.minimum(abs(known[after] - self.times), abs(known[np.maximum(after - 1, 0)] - self.times))
        nearness: Array = np.maximum(1 - gap / seconds, 0)[:, None]
        return nearness


def follow(recording: Recording) -> TrackedSigner:
    points = recording.points.astype(np.float64).reshape(-1, POINTS, 3)
    seen = present(points[:, SHOULDERS])
    if seen.sum() < 3:
        raise unusable("No signer was found.")
    points, times = points[seen], recording.times[seen]
    shoulders = points[:, SHOULDERS]
    # Turning narrows the shoulders, so the wider frames are the true ones.
    width = np.percentile(length(shoulders[:, 0, :2] - shoulders[:, 1, :2]), 70)
    if width < 1e-6:
        raise unusable("No signer was found.")
    points[..., :2] -= np.median(shoulders.mean(1), axis=0)[:2]
    points *= SHOULDER_WIDTH / width
    points[..., :2] += REST[SHOULDERS, :2].mean(0)
    hands = both_hands(points)
    hands[~present(hands) | (np.ptp(hands[..., :2], axis=2).max(-1) < 2)] = np.nan
    hands[..., 2] -= hands[..., :1, 2].copy()
    _give_hands_to_their_arms(hands, points[:, WRISTS])
    for side in SIDES:
        _drop_glitches(hands[:, side], times)
        _undo_leaps(points, times, side)
    return TrackedSigner(points, times)


def _give_hands_to_their_arms(hands: Array, wrists: Array) -> None:
    """Undo swaps, and drop a hand that was found twice or far from any arm. NaN compares as false."""

    def gaps(arms: Array) -> Array:
        return length(hands[:, :, 0, :2] - arms[..., :2])

    apart = length(hands[:, LEFT, :, :2] - hands[:, RIGHT, :, :2])
    # Palms pressed together also coincide in the picture, but there the arms agree with them.
    arms_differ = length(wrists[:, LEFT, :2] - wrists[:, RIGHT, :2]) > apart[:, 0] + 2 * _SAME_HAND
    twice = apart.mean(-1) < np.where(arms_differ, 2.5 * _SAME_HAND, _SAME_HAND)
    hands[twice, np.nan_to_num(gaps(wrists)[twice]).argmax(-1)] = np.nan
    own, other = gaps(wrists), gaps(wrists[:, ::-1])
    misplaced = (own > _OWN_WRIST / 2) & (other < own / 2.5)
    swapped = misplaced.any(-1) & (misplaced | ~present(hands)).all(-1)
    hands[swapped] = hands[swapped, ::-1]
    own, other = gaps(wrists), gaps(wrists[:, ::-1])
    hands[(own > 2 * _OWN_WRIST) | ((own > _OWN_WRIST) & (other < own / 2))] = np.nan


def _drop_glitches(hand: Array, times: Array) -> None:
    """Drop a hand of impossible size, and a shape that comes and goes faster than fingers can."""
    seen = np.flatnonzero(present(hand))
    if len(seen) < 3:
        return
    shapes = hand[seen] - hand[seen, :1]
    sizes = length(shapes[:, [5, 9, 13, 17]]).mean(-1)
    odd = (sizes < 0.5 * np.median(sizes)) | (sizes > 2 * np.median(sizes))
    steps = length(np.diff(shapes[..., :2], axis=0)).mean(-1)
    across = length((shapes[2:] - shapes[:-2])[..., :2]).mean(-1)
    close = times[seen[2:]] - times[seen[:-2]] < 0.1
    odd[1:-1] |= close & (np.minimum(steps[:-1], steps[1:]) > 9 + 1.5 * across)
    hand[seen[odd]] = np.nan


def _undo_leaps(points: Array, times: Array, side: int) -> None:
    """Put back a half-hidden arm that the tracker moved to the other hand for a moment."""
    hands, arms = both_hands(points), points[:, WRISTS, :2]
    seen = present(hands)
    paths = np.where(seen[..., None], hands[:, :, 0, :2], arms)
    path, other = paths[:, side], paths[:, 1 - side]
    doubtful = ~seen[:, side] | (length(path - arms[:, side]) > _LEAP) | (length(path - other) < _LEAP)
    steps = length(np.diff(path, axis=0))
    back = 0
    for left in np.flatnonzero(steps[1:] > _LEAP) + 1:
        sudden = left == back or steps[left - 1] < 0.4 * steps[left]
        limit = np.searchsorted(times, times[left] + _LONGEST_LEAP_SECONDS)
        home = (length(path[left + 2 : limit] - path[left]) < 0.7 * _LEAP) & seen[left + 2 : limit, side]
        if left < back or not (sudden and seen[left, side] and home.any()):
            continue
        away = slice(left + 1, left + 2 + int(home.argmax()))
        nearer = np.mean(length(path[left] - other[away]) - length(path[away] - other[away]))
        if nearer > _LEAP / 2 and doubtful[away].mean() > 0.6 and seen[away, 1 - side].mean() > 0.6:
            back, ends = away.stop, [left, away.stop]
            joints = [ELBOWS.start + side, WRISTS.start + side]
            points[away, joints] = interpolate(times[ends], points[ends][:, joints], times[away])
            hands[away, side] = np.nan
