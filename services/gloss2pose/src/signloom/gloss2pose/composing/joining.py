"""Clips to one continuous motion."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from signloom.gloss2pose.composing.clip import SEAM_CANDIDATES, Clip
from signloom.gloss2pose.composing.transition import bridges
from signloom.gloss2pose.smoothing import savitzky_golay_weights
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import POINTS, Floats, Motion

# A transition lasts this many frames plus the time that its farthest point travels: 0.2 s for 110 pixels.
_BASE_FRAMES = 2.5
_PIXELS_PER_FRAME = 45
_LONGEST_FRAMES = 9
# How much of a sign's own velocity carries into a transition, and at most how far it pulls, in pixels.
_MOMENTUM = 0.5
_LONGEST_TANGENT = 40

_ARMS = slice(layout.LEFT_ELBOW, layout.RIGHT_WRIST + 1)
_WINDOW = np.arange(-2, 3)


def join(clips: Sequence[Clip], speed: float = 1) -> tuple[list[Motion], list[range]]:
    """The motion of two or more clips, in pieces not to be changed, and the frames that each clip takes."""
    exits, entries = _closest_seams(clips)
    parts = [
        clip.motion[first : last + 1]
        for clip, first, last in zip(clips, [0, *entries], [*exits, len(clips[-1].motion) - 1], strict=True)
    ]
    between, counts = _transitions(parts, speed)

    pieces = [parts[0]]
    places = [range(len(parts[0]))]
    used = 0
    for part, count in zip(parts[1:], counts, strict=True):
        pieces += [between[used : used + count], part]
        used += count
        start = places[-1].stop + count
        places.append(range(start, start + len(part)))
    arms = np.concatenate([piece[:, _ARMS] for piece in pieces])
    _smooth_arms(between, arms, np.array([f for a, b in pairwise(places) for f in range(a.stop, b.start)]))
    return pieces, places


def _closest_seams(clips: Sequence[Clip]) -> tuple[list[int], list[int]]:
    """For each neighbouring pair, the exit and entry frames at the least L2 distance."""
    postures = np.array([clip.seam_postures for clip in clips])
    gaps = postures[:-1, 1, :, None] - postures[1:, 0, None]
    closest = np.einsum("...i,...i", gaps, gaps).reshape(len(gaps), -1).argmin(axis=1).tolist()
    exits = [clip.exits[pair // SEAM_CANDIDATES] for clip, pair in zip(clips, closest, strict=False)]
    entries = [clip.entries[pair % SEAM_CANDIDATES] for clip, pair in zip(clips[1:], closest, strict=True)]
    return exits, entries


def _transitions(parts: Sequence[Motion], speed: float) -> tuple[Motion, list[int]]:
    ends: Floats = np.array(
        [(a[-1], b[0], a[max(len(a) - 2, 0)], b[min(1, len(b) - 1)]) for a, b in pairwise(parts)]
    ).reshape(-1, 4, POINTS, 3)
    travel = ends[:, 1, layout.HANDS, :2] - ends[:, 0, layout.HANDS, :2]
    farthest = np.sqrt(np.einsum("...i,...i", travel, travel).max(axis=1))
    frames = np.minimum(_BASE_FRAMES + farthest / _PIXELS_PER_FRAME, _LONGEST_FRAMES)
    counts = np.maximum(np.rint(frames / speed), 2).astype(np.intp)

    # The neighbouring frames give way to tangents.
    tangents = ends[:, 2:]
    tangents -= ends[:, :2]
    tangents[:, 0] *= -1
    tangents *= (_MOMENTUM * (counts + 1)).astype(np.float32)[:, None, None, None]
    np.minimum(np.maximum(tangents, -_LONGEST_TANGENT), _LONGEST_TANGENT, out=tangents)  # `clip` is slower
    return bridges(ends, counts), counts.tolist()


def _smooth_arms(between: Motion, arms: Floats, frames: NDArray[np.intp]) -> None:
    """Savitzky-Golay over the elbows and wrists of the transitions, which lie at `frames` of all `arms`.

    A hand follows its wrist rigidly, so its shape stays sharp.
    """
    windows = arms.reshape(len(arms), -1).take(frames[:, None] + _WINDOW, axis=0, mode="clip")
    smoothed = (savitzky_golay_weights(len(_WINDOW)) @ windows).reshape(-1, 4, 3)
    between[:, layout.HANDS] += (smoothed - between[:, _ARMS])[:, 2:].repeat(21, axis=1)
    between[:, _ARMS] = smoothed
