"""Videos to training examples: each picture, cropped as the canonical signer is framed, with its poses."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from signloom.pose2video.footage.foreign import Person, PersonFrames, find_people, measure
from signloom.pose2video.footage.landmarks import ABSENT, Landmarks
from signloom.pose2video.styles.pix2pix.guides import NEIGHBOURS, draw_guide
from signloom.shared.core.array_cache import Arrays, cached_arrays
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.memory import MIB
from signloom.shared.core.processes import map_on_spare_cores
from signloom.shared.core.settings import settings
from signloom.shared.signs.drawing.picture import Pixels
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.holistic import tracker
from signloom.shared.signs.motion.layout import CANVAS, FPS, POINTS, Floats
from signloom.shared.signs.motion.pose_file import read_pose
from signloom.shared.signs.opencv import cv2
from signloom.shared.signs.video_file import read_pictures

# How much more an error counts there than elsewhere, and how far around the landmarks, in canonical pixels.
_EMPHASES = [(layout.FACE, 3, 4), (layout.LEFT_HAND, 6, 9), (layout.RIGHT_HAND, 6, 9)]
_POSES_AT_ONCE = 100
_HELPER_BYTES = 150 * MIB


@dataclass(frozen=True)
class FramePairs:
    """Pairs of consecutive frames: all the earlier ones, then all the later ones."""

    guides: Pixels
    pictures: Pixels
    weights: Pixels


@dataclass(frozen=True)
class _Poses:
    person: Person
    times: NDArray[np.float64]  # of the track's frames, in seconds
    dimensions: tuple[int, int]  # of the picture on which the track was measured


class Examples:
    """Keeps pictures in `store`, a temporary file, so that memory does not limit the footage."""

    def __init__(self, size: int, store: BinaryIO) -> None:
        self._size, self._store = size, store
        self._frames: list[tuple[int, int]] = []  # each one's place in the store
        self._pairs: list[int] = []  # frames whose next one follows in the same video

    def __len__(self) -> int:
        return len(self._pairs)

    def add(self, video: Path) -> None:
        """Adds all of a video or nothing."""
        first = len(self._frames)
        frames = [self._keep(points, picture) for points, picture in _frames(video, self._size)]
        pairs = [first + index for index in range(len(frames) - 1) if frames[index] and frames[index + 1]]
        if not pairs:
            raise InvalidInputError("no-signer", "No two frames in a row show a signer.")
        self._frames += [frame or (0, 0) for frame in frames]
        self._pairs += pairs

    def _keep(self, points: Floats, picture: Pixels) -> tuple[int, int] | None:
        if np.isnan(points[len(points) // 2]).all():
            return None
        record = points.tobytes() + cv2.imencode(".png", picture)[1].tobytes()
        place = self._store.seek(0, 2)
        return place, self._store.write(record)

    def batches(
        self, pairs: int, randoms: Iterable[np.random.Generator], helpers: int = 0
    ) -> Iterator[FramePairs]:
        """One for each of `randoms`, made ahead by up to `helpers` other processes."""
        records = (self._records(pairs, random) for random in randoms)
        return map_on_spare_cores(partial(_batch, self._size), records, _HELPER_BYTES, helpers)

    def _records(self, pairs: int, random: np.random.Generator) -> list[bytes]:
        earlier = [self._pairs[index] for index in random.integers(len(self._pairs), size=pairs)]
        return [self._read(frame + step) for step in (0, 1) for frame in earlier]

    def _read(self, frame: int) -> bytes:
        place, length = self._frames[frame]
        self._store.seek(place)
        return self._store.read(length)


def _batch(size: int, records: list[bytes]) -> FramePairs:
    cv2.setNumThreads(1)  # the other cores make other batches
    return FramePairs(*map(np.stack, zip(*(_example(size, record) for record in records), strict=True)))


def _example(size: int, record: bytes) -> tuple[Pixels, Pixels, Pixels]:
    points = np.frombuffer(record, np.float32, len(NEIGHBOURS) * POINTS * 3).reshape(-1, POINTS, 3)
    picture = cv2.imdecode(np.frombuffer(record, np.uint8, offset=points.nbytes), cv2.IMREAD_COLOR)
    return draw_guide(points, size), np.asarray(picture), emphasis(points[len(points) // 2], size)


def emphasis(frame: Floats, size: int) -> Pixels:
    """The weight of each pixel, shaped (size, size, 1): 1, and more on the face and hands."""
    weights = np.ones((size, size, 1), np.uint8)
    for part, weight, reach in _EMPHASES:
        points = frame[part, :2][~np.isnan(frame[part, 0])]
        if len(points):
            hull = cv2.convexHull((points * size / CANVAS).astype(np.int32))
            cv2.fillConvexPoly(weights, hull, (weight,))
            cv2.polylines(weights, [hull], True, (weight,), round(2 * reach * size / CANVAS) + 1)
    return weights


def _frames(video: Path, size: int) -> Iterator[tuple[Floats, Pixels]]:
    beside = video.with_suffix(".pose")
    poses = _from_file(beside) if beside.is_file() else _from_mediapipe(video)
    times: list[float] = []
    pictures: list[Pixels] = []

    def waiting() -> Iterator[tuple[Floats, Pixels]]:
        positions = np.interp(
            np.add.outer(times, NEIGHBOURS / FPS).ravel(), poses.times, np.arange(len(poses.times))
        )
        points = poses.person.at(positions, poses.dimensions[0])
        yield from zip(points.reshape(len(times), len(NEIGHBOURS), POINTS, 3), pictures, strict=True)
        times.clear()
        pictures.clear()

    last = 0.0
    with video.open("rb") as file:
        for last, picture in read_pictures(file):
            times.append(last)
            pictures.append(_cropped(picture, poses, size))
            if len(times) == _POSES_AT_ONCE:
                yield from waiting()
    if times:
        yield from waiting()
    if abs(poses.times[-1] - last) > 0.5:
        message = f"It lasts {last:.1f} s but {beside.name} lasts {poses.times[-1]:.1f} s: they do not match."
        raise InvalidInputError("invalid-pose", message)


def _cropped(picture: Pixels, poses: _Poses, size: int) -> Pixels:
    # Scaled first, since warping alone would alias a large picture.
    zoom = poses.person.scale * size / CANVAS
    width, height = (round(side * zoom) for side in poses.dimensions)
    if not size / 8 <= max(width, height) <= 32 * size:
        message = "The pose is not in pixels of the width and height that its header gives."
        raise InvalidInputError("invalid-pose", message)
    scaled = cv2.resize(picture, (max(width, 1), max(height, 1)), interpolation=cv2.INTER_AREA)
    shift = np.c_[np.eye(2), -poses.person.origin * zoom]
    return np.asarray(cv2.warpAffine(scaled, shift, (size, size), borderMode=cv2.BORDER_REPLICATE))


def _from_file(path: Path) -> _Poses:
    pose = read_pose(path.read_bytes())
    person, *others = find_people(pose)
    if others:
        raise InvalidInputError("too-many-people", f"{path.name} shows several people. Keep only the signer.")
    dimensions = pose.header.dimensions
    return _Poses(
        person, np.arange(len(pose.body.data)) / pose.body.fps, (dimensions.width, dimensions.height)
    )


def _from_mediapipe(video: Path) -> _Poses:
    """Tracking is slow, so its result is cached for a resumed run."""
    with video.open("rb") as file:
        cached = settings().cache / f"landmarks-1-{hashlib.file_digest(file, 'sha256').hexdigest()}.npz"
        stored = cached_arrays(cached, lambda: _track(file))
    points, landmarks = stored["points"], Landmarks(np.arange(POINTS), np.full(2, ABSENT), False)
    person = measure(PersonFrames(points, np.isfinite(points[..., 0]).astype(np.float32), landmarks))
    if person is None:
        raise InvalidInputError("no-signer", "No frame shows a signer.")
    return _Poses(person, stored["times"], tuple(stored["dimensions"].tolist()))


def _track(file: BinaryIO) -> Arrays:
    file.seek(0)
    with tracker() as find:
        found = [(time, find(picture), picture.shape[1::-1]) for time, picture in read_pictures(file)]
    if not found:
        raise InvalidInputError("invalid-video", "The video has no frames.")
    times, frames, dimensions = map(np.array, zip(*found, strict=True))
    return {"times": times, "points": frames, "dimensions": dimensions[0]}
