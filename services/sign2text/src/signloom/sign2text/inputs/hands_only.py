"""Landmarks of hands alone, as MediaPipe Hands gives them: no body, and slots that are not left and right."""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, interpolate, length, ramp, runs, unit
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS
from signloom.shared.signs.motion.tracking import HANGING, LEFT, RIGHT, SIDES, present
from signloom.sign2text.observation import (
    HEAD,
    NECK,
    PALM,
    Observation,
    filled_shapes,
    proportions,
)

_ASPECTS = (9 / 16, 3 / 4, 1, 4 / 3, 3 / 2, 16 / 9)
# With no body to go by, the picture is taken to frame the signer from the waist up.
_PICTURE_HEIGHT = 430  # canonical pixels
_NECK_IN_PICTURE = (0.5, 0.47)
_SAME_HAND = 12  # canonical pixels between matching points
_APPEARING = 35  # costs as much as a hand moving this far in one frame
_LOST_SECONDS, _SINKING_SECONDS = 0.7, 0.25
_GLIMPSE = 4  # frames


def observe_hands(hands: Array) -> Observation:
    """`hands` is (frames at FPS, 2, 21, 3) in shares of the picture's width and height, NaN where absent."""
    hands = hands.astype(np.float32)
    hands[..., :2] -= _NECK_IN_PICTURE
    hands[..., 2] -= hands[..., :1, 2].copy()
    hands *= proportions(hands, _ASPECTS) * _PICTURE_HEIGHT
    hands[..., :2] += NECK
    hands[length(hands[:, 0, :, :2] - hands[:, 1, :, :2]).mean(-1) < _SAME_HAND, 1] = np.nan
    seen = present(hands).any(-1)
    if seen.any():
        hands[seen] = _left_then_right(hands[seen])
        _rejoin_glimpses(hands)

    times = np.arange(len(hands)) / FPS
    whole, found = np.empty_like(hands), present(hands)
    for side in SIDES:
        wrists = np.broadcast_to(HANGING[side], (len(times), 3))
        if (seen := found[:, side]).any():
            # A hand that is lost for long has sunk out of the picture.
            before = np.maximum.accumulate(np.where(seen, times, -np.inf))
            after = np.minimum.accumulate(np.where(seen, times, np.inf)[::-1])[::-1]
            sunk = ramp(np.minimum(times - before, after - times), 0, _SINKING_SECONDS)
            sunk[after - before < _LOST_SECONDS] = 0
            paths = interpolate(times[seen], hands[seen, side, 0], times)
            wrists = paths + sunk[:, None] * (wrists - paths)
        whole[:, side] = wrists[:, None] + filled_shapes(times, hands[:, side], side, times)
    return Observation(whole, found, np.tile(HEAD, (len(times), 1)))


def _rejoin_glimpses(hands: Array) -> None:
    """A hand that shows for a moment, just while the other is lost, is that other hand."""
    for side in np.argsort(present(hands).sum(0)):
        found = present(hands)
        for start, stop in runs(found[:, side]):
            others = found[:, 1 - side]
            if (
                stop - start <= _GLIMPSE
                and not others[start:stop].any()
                and others[max(start - _GLIMPSE, 0) : stop + _GLIMPSE].any()
            ):
                hands[start:stop] = hands[start:stop, ::-1]


def _left_then_right(hands: Array) -> Array:
    """Each frame's slots kept or swapped, whichever keeps hands on their paths and true to their shapes."""
    choices = np.stack([hands, hands[:, ::-1]], axis=1)
    fit = np.nan_to_num(_rightness(choices))
    costs = fit[..., LEFT] - fit[..., RIGHT]
    palms = choices[..., PALM, :2].mean(-2)
    moves = length(palms[1:, :, None] - palms[:-1, None])
    changes = np.isnan(palms[1:, :, None, :, 0]) != np.isnan(palms[:-1, None, :, :, 0])
    steps = (np.nan_to_num(moves).clip(0, 3 * _APPEARING) + _APPEARING * changes).sum(-1)
    totals, origins = costs[0], []
    for step, cost in zip(steps, costs[1:], strict=True):
        origins.append((step + totals).argmin(1))
        totals = (step + totals).min(1) + cost
    path = [int(totals.argmin())]
    for origin in reversed(origins):
        path.append(origin[path[-1]])
    chosen: Array = choices[np.arange(len(hands)), path[::-1]]
    return chosen


def _rightness(hands: Array) -> Array:
    """Evidence for a right hand: its digits curl to one side of the palm, and it keeps to its own side."""
    shapes = hands - hands[..., :1, :]
    normal = unit(np.cross(shapes[..., 5, :], shapes[..., 17, :]))
    curl = (shapes[..., [3, 4, 8, 12, 16, 20], :].mean(-2) * normal).sum(-1)
    aside = (NECK[0] - hands[..., 0, 0]) / 60
    evidence: Array = 12 * np.tanh(4 * curl / HAND_BONE_LENGTHS.max()) + 6 * np.tanh(aside)
    return evidence
