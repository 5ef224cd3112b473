"""What recognition looks at: two hands and a head, in the canonical signer's pixels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.geometry import Array, blur, interpolate, length, median_filter, ramp
from signloom.shared.signs.motion.layout import CANVAS, FPS, HAND_PARENTS, Motion
from signloom.shared.signs.motion.recording import Recording
from signloom.shared.signs.motion.signer import REST, SHOULDER_WIDTH
from signloom.shared.signs.motion.tracking import (
    HANGING,
    SHOULDERS,
    SIDES,
    TrackedSigner,
    both_hands,
    follow,
    present,
)

PALM = [0, 5, 9, 13, 17]
# The outer corners of the eyes and of the mouth.
HEAD_POINTS = layout.face_points(["33", "263", "61", "291"])
HEAD = REST[HEAD_POINTS, :2].mean(0)
NECK = REST[SHOULDERS, :2].mean(0)
RELAXED = both_hands(REST) - both_hands(REST)[:, :1]

_IDLE_HEIGHT, _RAISED_HEIGHT = 455, 415  # of the palm; the shoulders are at 240 and the hips at 495
_FRAMING_SECONDS = 1.5  # each way, over which the camera's distance and aim are judged
_ABSENT_SECONDS = 0.4
_DEPTHS = (0.4, 0.6, 0.8, 1, 1.25, 1.5, 1.8)  # MediaPipe flattens hands, by an amount that varies
_LINKS = np.array([*zip(HAND_PARENTS, range(1, 21), strict=True), (0, 9), (0, 13), (5, 17), (5, 13)]).T


@dataclass(frozen=True)
class Observation:
    """Frames at FPS with nothing missing: a lost hand keeps its shape and follows its arm."""

    hands: Array  # (frames, left and right, 21, 3); only differences in z within a hand mean anything
    found: Array  # (frames, 2): whether each hand was really seen
    head: Array  # (frames, 2)

    def __len__(self) -> int:
        return len(self.hands)

    def __getitem__(self, frames: slice | Array) -> "Observation":
        return Observation(self.hands[frames], self.found[frames], self.head[frames])

    def mirrored(self) -> "Observation":
        hands, head = self.hands[:, ::-1].copy(), self.head.copy()
        hands[..., 0], head[:, 0] = CANVAS - hands[..., 0], CANVAS - head[:, 0]
        return Observation(hands, self.found[:, ::-1], head)

    @property
    def palms(self) -> Array:
        """The palms' positions, shaped (frames, 2, 2)."""
        palms: Array = self.hands[:, :, PALM, :2].mean(2)
        return palms

    @property
    def raised(self) -> Array:
        """(frames, 2): 0 for a hand that hangs or lies in the lap, 1 for one that is up."""
        return ramp(self.palms[..., 1], _IDLE_HEIGHT, _RAISED_HEIGHT)

    @property
    def hands_up(self) -> Array:
        """For each frame, whether either hand is more raised than not."""
        up: Array = self.raised.max(1) > 0.5
        return up

    @property
    def lost(self) -> Array:
        """For each frame, the share of the raised hands that were not seen."""
        raised = self.raised
        lost: Array = (raised * ~self.found).sum(1) / np.maximum(raised.sum(1), 1)
        return lost

    @property
    def effort(self) -> Array:
        """For each hand, how long it is up and how far it moves there."""
        effort: Array = (self.raised[1:] * (2 + length(np.diff(self.palms, axis=0)))).sum(0)
        return effort

    def right_dominant(self) -> "Observation":
        """Mirrored if the left hand does more of the signing."""
        left, right = self.effort
        return self.mirrored() if left > right else self


@dataclass(frozen=True)
class Take:
    """One performance of a sign. Frames outside `start` and `stop` are rest, approach and release."""

    label: str
    frames: Observation
    start: int
    stop: int


def joined(parts: Sequence[Observation]) -> Observation:
    return Observation(*(np.concatenate([vars(part)[name] for part in parts]) for name in vars(parts[0])))


def from_motion(motion: Motion) -> Observation:
    return Observation(
        both_hands(motion), np.ones((len(motion), 2), bool), motion[:, HEAD_POINTS, :2].mean(1)
    )


def shows_signer(recording: Recording) -> bool:
    return bool((shoulder_width(recording.points) > 0).sum() >= 3)


def normalised(recording: Recording) -> TrackedSigner:
    """`follow`, for a signer who may step closer or be cut to. Needs `shows_signer`."""
    widths = shoulder_width(recording.points)
    seen = widths > 0
    points, times = recording.points[seen], recording.times[seen]
    framing = np.column_stack([points[:, SHOULDERS, :2].mean(1), widths[seen]])
    radius = min(round(_FRAMING_SECONDS / np.median(np.diff(times))), 2 * FPS)
    framing = median_filter(np.pad(framing, ((radius, radius), (0, 0)), "symmetric"), radius)
    framing = framing[radius : radius + len(points), None]
    points[..., :2] -= framing[..., :2]
    return follow(Recording(points * (SHOULDER_WIDTH / framing[..., 2:]), times))


def observe(recording: Recording) -> Observation:
    """From the recording's time 0 to its end. Where nobody is seen, the hands hang."""
    grid = np.arange(int(recording.times[-1] * FPS + 1e-3) + 1) / FPS
    hands = np.tile(HANGING[:, None] + RELAXED, (len(grid), 1, 1, 1)).astype(np.float32)
    found, head = np.zeros((len(grid), 2), bool), np.tile(HEAD, (len(grid), 1))
    if shows_signer(recording):
        track = normalised(recording)
        there = distance_to_nearest(track.times, grid) < _ABSENT_SECONDS
        times = grid[there]
        wrists = interpolate(track.grid, track.wrists * (1, 1, 0), times)
        depth = proportions(both_hands(track.points))
        for side in SIDES:
            hand = both_hands(track.points)[:, side]
            shapes = filled_shapes(track.times, hand, side, times) * depth
            hands[there, side] = wrists[:, side, None] + shapes
            found[there, side] = np.interp(times, track.times, present(hand)) > 0.5
        corners = track.points[:, HEAD_POINTS]
        if (seen := present(corners)).any():
            head[there] = blur(interpolate(track.times[seen], corners[seen, :, :2].mean(1), times), 0.7)
    return Observation(hands, found, head)


def filled_shapes(known: Array, hand: Array, side: int, times: Array) -> Array:
    """A hand with its wrist at the origin, at `times`, across the frames that lost it."""
    seen = present(hand)
    if not seen.any():
        return np.broadcast_to(RELAXED[side], (len(times), 21, 3))
    known, shapes = known[seen], (hand[seen] - hand[seen, :1]).astype(np.float32)
    # A long gap is mostly a rest between two signs: each keeps its own shape for its half of it.
    gaps = np.flatnonzero(np.diff(known) > _ABSENT_SECONDS)
    middles = (known[gaps] + known[gaps + 1]) / 2
    places = np.r_[known, middles - 0.1, middles + 0.1]
    order = np.argsort(places)
    return interpolate(places[order], shapes[np.r_[: len(known), gaps, gaps + 1][order]], times)


def proportions(hands: Array, aspects: Sequence[float] = (1,)) -> Array:
    """Factors for x, y and z: those under which the hands best keep a hand's proportions as they turn."""
    hands = hands[present(hands)]
    if not len(hands):
        return np.ones(3, np.float32)
    hands = hands[:: len(hands) // 200 + 1]
    squares = np.square(hands[:, _LINKS[0]] - hands[:, _LINKS[1]])
    usual = np.square(RELAXED[0, _LINKS[0]] - RELAXED[0, _LINKS[1]]).sum(-1, keepdims=True)
    factors = np.array([(aspect, 1, aspect * depth) for aspect in aspects for depth in _DEPTHS], np.float32)
    best: Array = factors[np.log(squares @ np.square(factors).T / usual + 1e-12).std(1).mean(0).argmin()]
    return best


def distance_to_nearest(known: Array, times: Array) -> Array:
    after = np.searchsorted(known, times).clip(0, len(known) - 1)
    distances: Array = np.minimum(abs(known[after] - times), abs(known[np.maximum(after - 1, 0)] - times))
    return distances


def shoulder_width(points: Array) -> Array:
    """Of one frame, or of each of several. 0 where the shoulders were not found."""
    shoulders = points[..., SHOULDERS, :2].astype(np.float64)
    widths: Array = np.nan_to_num(length(shoulders[..., 0, :] - shoulders[..., 1, :]), posinf=0)
    return widths
