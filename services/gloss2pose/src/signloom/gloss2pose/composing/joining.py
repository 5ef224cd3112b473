"""Clips to one continuous motion."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from signloom.gloss2pose.composing.clip import SEAM_CANDIDATES, Clip
from signloom.gloss2pose.composing.transition import bridge, bridges, frames_to_turn, parting
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.channels import LEFT, Channels
from signloom.shared.signs.motion.collisions import part_posed_hands
from signloom.shared.signs.motion.layout import FACE, Floats, Motion

# A transition lasts this many frames plus the time that its farthest point travels: 0.16 s for 190 pixels.
_BASE_FRAMES = 1
_PIXELS_PER_FRAME = 64
_SHORTEST_FRAMES, _LONGEST_FRAMES = 2, 6
# For how many frames of a one-handed sign the other hand may still be leaving, or already be coming.
_OVERLAP_FRAMES = 4


class _Seam(NamedTuple):
    exit: int  # the frame after the last that is shown of the clip before
    entry: int  # the first that is shown of the clip after
    frames: int  # between them
    # The frames of each clip in which the other hand is on its way.
    early: int
    late: int
    parts_hands: bool = False


@dataclass(frozen=True, slots=True)
class Joined:
    """Clips and the transitions between them. Its head and face may be changed before `points` is called."""

    channels: Channels
    places: list[range]  # the frames that each clip takes
    _kept: list[Motion]  # of each clip: the points of the frames in which its arms are its own
    _made: list[range]  # the frames between those

    def points(self, changed_faces: NDArray[np.bool_] | None = None) -> list[Motion]:
        """The motion in pieces, not to be changed. Transitions need not be among `changed_faces`."""
        made = np.array([frame for frames in self._made for frame in frames])
        posed = skeleton.Posed(self.channels[made])
        part_posed_hands(posed, lengths := [len(frames) for frames in self._made])
        self.channels[made], between = posed.channels, posed.points()
        kept = self._kept
        if changed_faces is not None:
            kept = self._with_faces(np.setdiff1d(changed_faces.nonzero()[0], made, assume_unique=True))
        pieces, used = [kept[0]], 0
        for length, own in zip(lengths, kept[1:], strict=True):
            pieces += between[used : (used := used + length)], own
        return pieces

    def _with_faces(self, frames: NDArray[np.intp]) -> list[Motion]:
        """What is kept of each clip, with the face of `frames` made anew."""
        faces, kept = skeleton.face_points(self.channels[frames]), self._kept.copy()
        starts = [0, *(made.stop for made in self._made)]
        bounds = frames.searchsorted([*starts, len(self.channels)]).tolist()
        for clip, (first, stop) in enumerate(pairwise(bounds)):
            if stop > first:
                kept[clip] = kept[clip].copy()
                kept[clip][frames[first:stop] - starts[clip], FACE] = faces[first:stop]
        return kept


def join(clips: Sequence[Clip], speed: float = 1) -> Joined:
    """`clips` are two or more."""
    seams, ends = _seams(clips, speed)
    between = bridges(ends, [seam.frames for seam in seams])
    parts: list[Channels] = []
    kept, places, made = [], [], []
    now = used = entry = late = 0
    for clip, seam in zip(clips, [*seams, _Seam(len(clips[-1]), 0, 0, 0, 0)], strict=True):
        parts += clip.channels[entry : seam.exit], between[used : (used := used + seam.frames)]
        kept.append(clip.motion[entry + late : seam.exit - seam.early])
        places.append(range(now, now := now + seam.exit - entry))
        made.append(range(now - seam.early, (now := now + seam.frames) + seam.late))
        entry, late = seam.entry, seam.late
    channels = np.concatenate(parts)
    other_arm = channels[:, LEFT]
    for seam, way, before in zip(seams, made, places, strict=False):
        if seam.early or seam.late:
            other_arm[way.start : way.stop] = bridge(other_arm[way.start - 1], other_arm[way.stop], len(way))
        if seam.parts_hands:
            channels[before.stop : before.stop + seam.frames] += parting(seam.frames)
    return Joined(channels, places, kept, made[:-1])


def _seams(clips: Sequence[Clip], speed: float) -> tuple[list[_Seam], Floats]:
    """Where neighbours are at the least L2 distance, and the two frames on either side of each such seam."""
    hands = np.array([clip.seam_hands for clip in clips])
    gaps = abs(hands[:-1, 1, :, None] - hands[1:, 0, None]).reshape(-1, SEAM_CANDIDATES**2, 2, 21)
    closest = np.einsum("...ij,...ij", gaps, gaps).argmin(axis=1)
    chosen = list(zip(clips, clips[1:], *np.array(divmod(closest, SEAM_CANDIDATES)).tolist(), strict=False))
    ends: Floats = np.array(
        [(before.leaving[exit], after.entering[entry]) for before, after, exit, entry in chosen]
    )
    ends = ends.reshape(len(chosen), 4, -1)
    travels = gaps[np.arange(len(gaps)), closest].max(axis=-1)
    frames = np.minimum(_BASE_FRAMES + travels / _PIXELS_PER_FRAME, _LONGEST_FRAMES)
    frames = np.maximum(frames, frames_to_turn(ends[:, 1], ends[:, 2])) / speed
    seams = []
    for (before, after, exit, entry), (left, right) in zip(chosen, frames.tolist(), strict=True):
        early = late = 0
        if before.one_handed and not after.one_handed:
            early = _spare_frames(before)
        elif after.one_handed and not before.one_handed:
            late = _spare_frames(after)
        count = max(round(left) - early - late, round(right), _SHORTEST_FRAMES)
        together = before.hands_together[1] or after.hands_together[0]
        seams.append(_Seam(before.exits[exit] + 1, after.entries[entry], count, early, late, together))
    return seams, ends


def _spare_frames(clip: Clip) -> int:
    return min(_OVERLAP_FRAMES, (clip.exits[0] - clip.entries[0]) // 2)
