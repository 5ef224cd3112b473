"""A signer's video as pictures, cropped as the canonical signer is framed, with their poses."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

from signloom.pose2video.footage.foreign import Person, PersonFrames, find_people, measure
from signloom.pose2video.footage.landmarks import ABSENT, Landmarks
from signloom.pose2video.styles.pix2pix.guides import NEIGHBOURS
from signloom.shared.core.array_cache import Arrays, cached_arrays
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.settings import settings
from signloom.shared.signs.drawing.picture import Pixels
from signloom.shared.signs.motion.holistic import tracker
from signloom.shared.signs.motion.layout import CANVAS, FPS, POINTS, Floats
from signloom.shared.signs.motion.pose_file import read_pose
from signloom.shared.signs.opencv import cv2
from signloom.shared.signs.video_file import read_pictures

_POSES_AT_ONCE = 100


@dataclass(frozen=True)
class _Poses:
    person: Person
    times: NDArray[np.float64]  # of the track's frames, in seconds
    dimensions: tuple[int, int]  # of the picture on which the track was measured


def posed_pictures(video: Path, size: int) -> Iterator[tuple[Floats, Pixels]]:
    """Each picture, after the points of its frame and of that frame's `NEIGHBOURS`."""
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
