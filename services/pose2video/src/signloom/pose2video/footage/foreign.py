"""Poses that other programs wrote, at any scale, offset and frame rate."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from signloom.pose2video.footage.depth import with_depth
from signloom.pose2video.footage.landmarks import ABSENT, Landmarks, densify_face, find_landmarks
from signloom.pose2video.footage.shots import Footage, Placement, cut, without_nonsense
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import CANVAS, FACE, FPS, POINTS, Floats
from signloom.shared.signs.motion.recording import turned_upright
from signloom.shared.signs.motion.signer import REST

MAX_PEOPLE = 8

_LARGEST_COORDINATE = 1e9
_SAMPLED_FRAMES = 400
_SHOULDERS = [layout.LEFT_SHOULDER, layout.RIGHT_SHOULDER]
_PALM = np.array([0, 5, 9, 13, 17])
_EYES = np.array(layout.RIGHT_EYE + layout.LEFT_EYE)
_EYE_LEVEL = REST[_EYES, :2].mean(axis=0)
# What tells a person's size and place, best first, and where its centre belongs on the picture.
_GAUGES = [
    (_SHOULDERS, REST[_SHOULDERS, :2].mean(axis=0)),
    (_EYES[::8], _EYE_LEVEL),  # their corners
    (_PALM + layout.RIGHT_HAND.start, np.array((186, 290))),
    (_PALM + layout.LEFT_HAND.start, np.array((326, 290))),
]
# Room for the hair around a face, and for the flesh around a hand's bones.
_ROOM = np.full((POINTS, 1), 14.0)
_ROOM[FACE] = 40


@dataclass(frozen=True)
class PersonFrames:
    """One person of a file. Frames are converted when they are read, so a long file is never held twice."""

    data: Floats
    confidence: Floats
    landmarks: Landmarks

    def read(self, frames: NDArray[np.intp]) -> NDArray[np.float64]:
        """Our points and then the two eyes, in the file's units; NaN where missing."""
        wanted = np.r_[self.landmarks.points, self.landmarks.eyes]
        found = self.data[frames[:, None], wanted, :3]
        present = (self.confidence[frames[:, None], wanted] > 0) & (wanted != ABSENT)
        # Trackers also mark a lost point by leaving it at the origin.
        usable = np.abs(found) < _LARGEST_COORDINATE
        present &= usable[..., :2].all(axis=-1) & (found[..., :2] != 0).any(axis=-1)
        points = np.zeros((*present.shape, 3))
        points[..., : found.shape[-1]] = np.where(usable, found, 0)
        points[~present] = np.nan
        return points

    def sample(self) -> NDArray[np.float64]:
        """Frames spread over those that show the person."""
        known = self.landmarks.points[self.landmarks.points != ABSENT]
        showing = np.flatnonzero((self.confidence > 0)[:, known].any(axis=1))
        return self.read(showing[:: len(showing) // _SAMPLED_FRAMES + 1])


@dataclass(frozen=True)
class Person:
    """A track, and how the file's units map to the canonical signer's: `(point - origin) * scale`."""

    track: PersonFrames
    origin: NDArray[np.float64]
    scale: float
    has_face: bool
    box: NDArray[np.float64]  # two corners, in the file's units, of what the picture should show

    def at(self, positions: NDArray[np.float64], picture_width: int) -> Floats:
        """The canonical points at fractional frame numbers."""
        last = len(self.track.data) - 1
        before = positions.astype(np.intp).clip(0, last)
        start, end = self.track.read(before), self.track.read(np.minimum(before + 1, last))
        progress = (positions - before)[:, None, None]
        between = start + (end - start) * progress
        found = np.where(np.isnan(between), np.where(progress < 0.5, start, end), between)
        found[..., :2] -= self.origin
        found *= self.scale
        for part in (layout.BODY, FACE, layout.LEFT_HAND, layout.RIGHT_HAND, slice(POINTS, None)):
            found[:, part, 2] -= np.fmin.reduce(found[:, part, 2], axis=1, keepdims=True)
        cleaned = without_nonsense(found.clip(-_LARGEST_COORDINATE, _LARGEST_COORDINATE).astype(np.float32))
        points, eyes = cleaned[:, :POINTS], cleaned[:, POINTS:, :2]
        if not self.has_face:
            points[:, FACE] = REST[FACE]
            points[:, FACE, :2] += eyes.mean(axis=1, keepdims=True) - _EYE_LEVEL
        elif self.track.landmarks.sparse_face:
            points[:, FACE] = densify_face(points[:, FACE])
        return with_depth(points, picture_width)


def find_people(pose: Any) -> list[Person]:
    landmarks = find_landmarks(pose.header)
    data, confidence = np.asarray(pose.body.data), np.asarray(pose.body.confidence)
    people = []
    slots = np.flatnonzero((confidence > 0).any(axis=(0, 2)))
    if len(slots):
        data = turned_upright(
            data, PersonFrames(data[:, slots[0]], confidence[:, slots[0]], landmarks).sample()
        )
    for slot in slots:
        if person := measure(PersonFrames(data[:, slot], confidence[:, slot], landmarks)):
            people.append(person)
        if len(people) > MAX_PEOPLE:
            message = f"This .pose file shows more than {MAX_PEOPLE} people. Keep only those who sign."
            raise TooLargeError("too-many-people", message)
    if not people:
        message = "No frame of this .pose file shows two shoulders, a face or a hand. Check the tracking."
        raise InvalidInputError("invalid-pose", message)
    return people


def foreign_footage(pose: Any) -> Footage:
    people = find_people(pose)
    corners = np.concatenate([person.box for person in people])
    low, high = corners.min(axis=0), corners.max(axis=0)
    side = (high - low).max()
    # Centred across, with the figures standing on the lower edge.
    corner = np.array(((low[0] + high[0] - side) / 2, high[1] - side))
    placements = [
        Placement(float(1 / (person.scale * side)), *((person.origin - corner) / side).tolist())
        for person in people
    ]
    step, width = pose.body.fps / FPS, pose.header.dimensions.width
    frames = max(1, round(len(pose.body.data) / step))

    def read(start: int, stop: int) -> Floats:
        return np.stack([person.at(np.arange(start, stop) * step, width) for person in people], axis=1)

    return Footage(cut(frames, read), frames, placements)


def measure(track: PersonFrames) -> Person | None:
    """Measure the person; None if no frame shows enough to tell a size from."""
    sample = track.sample()[:, :POINTS, :2]
    for gauge, place in _GAUGES:
        seen = sample[:, gauge][np.isfinite(sample[:, gauge]).all(axis=(1, 2))]
        spread = float(np.median(_spread(seen))) if len(seen) else 0
        if spread > 0:
            scale = float(_spread(REST[gauge, :2])) / spread
            origin = np.median(seen.mean(axis=1), axis=0) - place / scale
            break
    else:
        return None
    shown = (sample - origin) * scale
    has_hands = np.isfinite(shown[:, layout.HANDS]).any()
    # A tracker guesses at hips and at arms that hang out of sight, which need no room.
    shown[:, layout.LEFT_ELBOW if has_hands else layout.LEFT_HIP : layout.BODY.stop] = np.nan
    shown[np.abs(shown) > 2 * CANVAS] = np.nan
    low = np.fmin.reduce(shown - _ROOM, axis=(0, 1), initial=0)
    high = np.fmax.reduce(shown + _ROOM, axis=(0, 1), initial=CANVAS)
    has_face = bool(np.isfinite(sample[:, FACE]).any())
    return Person(track, origin, scale, has_face, np.array([low, high]) / scale + origin)


def _spread(points: NDArray[np.floating[Any]]) -> NDArray[np.float64]:
    spread: NDArray[np.float64] = np.sqrt(points.var(axis=-2).sum(axis=-1))
    return spread
