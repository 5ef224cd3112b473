"""Clips to one continuous motion."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from signloom.gloss2pose.composing.clip import SEAM_CANDIDATES, Clip
from signloom.gloss2pose.composing.transition import bridge, bridges, frames_to_turn
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.channels import CHANNELS, LEFT, Channels
from signloom.shared.signs.motion.layout import BODY, FACE, POINTS, Floats, Motion

# A transition lasts this many frames plus the time that its farthest point travels: 0.16 s for 130 pixels.
_BASE_FRAMES = 1.4
_PIXELS_PER_FRAME = 50
_LONGEST_FRAMES = 8
# For how many frames of a one-handed sign the other hand may still be leaving, or already be coming.
_OVERLAP_FRAMES = 4


@dataclass(frozen=True, slots=True)
class Joined:
    """Clips and the transitions between them. Its head and face may be changed before `points` is called."""

    channels: Channels
    places: list[range]  # the frames that each clip takes
    _motion: Motion  # the clips' own points
    _unposed: NDArray[np.intp]  # the frames that have none

    def points(self, changed_faces: NDArray[np.bool_]) -> Motion:
        self._motion[self._unposed] = skeleton.points(self.channels[self._unposed])
        changed_faces[self._unposed] = False
        if changed_faces.any():
            self._motion[changed_faces, FACE] = skeleton.face_points(self.channels[changed_faces])
        return self._motion


def join(clips: Sequence[Clip], speed: float = 1) -> Joined:
    """`clips` are two or more."""
    exits, entries, travels = _closest_seams(clips)
    cuts = [
        slice(first, last + 1)
        for first, last in zip([0, *entries], [*exits, len(clips[-1]) - 1], strict=True)
    ]
    parts = [clip.channels[cut] for clip, cut in zip(clips, cuts, strict=True)]
    ends: Floats = np.array(
        [(a[max(len(a) - 2, 0)], a[-1], b[0], b[min(1, len(b) - 1)]) for a, b in pairwise(parts)]
    )
    frames = np.minimum(_BASE_FRAMES + travels / _PIXELS_PER_FRAME, _LONGEST_FRAMES)
    frames = np.maximum(frames, frames_to_turn(ends[:, 1], ends[:, 2])) / speed
    spare = [
        min(_OVERLAP_FRAMES, (len(part) - 1) // 2) * clip.one_handed
        for part, clip in zip(parts, clips, strict=True)
    ]
    # The other hand takes time from the one-handed sign on either side, where it has somewhere to go.
    overlaps = [
        (early * (not after.one_handed), late * (not before.one_handed))
        for (early, late), (before, after) in zip(pairwise(spare), pairwise(clips), strict=True)
    ]
    counts = [
        max(round(max(left - early - late, right)), 2)
        for (left, right), (early, late) in zip(frames.tolist(), overlaps, strict=True)
    ]

    places, start = [], 0
    for part, count in zip(parts, [*counts, 0], strict=True):
        places.append(range(start, start + len(part)))
        start += len(part) + count
    channels, motion = np.empty((start, CHANNELS), np.float32), np.empty((start, POINTS, 3), np.float32)
    for place, clip, cut in zip(places, clips, cuts, strict=True):
        channels[place.start : place.stop], motion[place.start : place.stop] = (
            clip.channels[cut],
            clip.motion[cut],
        )
    between = [frame for before, after in pairwise(places) for frame in range(before.stop, after.start)]
    channels[between] = bridges(ends, counts)
    for (before, after), (early, late) in zip(pairwise(places), overlaps, strict=True):
        if early or late:
            start, stop = before.stop - early, after.start + late
            channels[start:stop, LEFT] = bridge(channels[start - 1, LEFT], channels[stop, LEFT], stop - start)
            between += [*range(start, before.stop), *range(after.start, stop)]
    return Joined(channels, places, motion, np.array(between))


def _closest_seams(clips: Sequence[Clip]) -> tuple[list[int], list[int], Floats]:
    """For each pair: the exit and entry frames at the least L2 distance, and each hand's travel."""
    postures = np.array([clip.seam_postures for clip in clips])
    gaps = (postures[:-1, 1, :, None] - postures[1:, 0, None]).reshape(len(clips) - 1, SEAM_CANDIDATES**2, -1)
    closest = np.einsum("...i,...i", gaps, gaps).argmin(axis=1).tolist()
    exits = [clip.exits[pair // SEAM_CANDIDATES] for clip, pair in zip(clips, closest, strict=False)]
    entries = [clip.entries[pair % SEAM_CANDIDATES] for clip, pair in zip(clips[1:], closest, strict=True)]
    moves = gaps[np.arange(len(gaps)), closest, 3 * BODY.stop :].reshape(-1, 2, 21, 3) ** 2
    return exits, entries, np.sqrt((moves[..., 0] + moves[..., 1]).max(axis=-1))
