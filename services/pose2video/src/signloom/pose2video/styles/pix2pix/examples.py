"""Training examples, and batches of them."""

from collections.abc import Iterable, Iterator
from ctypes import c_uint8
from dataclasses import dataclass
from math import prod
from multiprocessing.sharedctypes import RawArray
from pathlib import Path
from typing import BinaryIO

import numpy as np

from signloom.pose2video.styles.pix2pix.guides import GUIDE_CHANNELS, NEIGHBOURS, draw_guide
from signloom.pose2video.styles.pix2pix.videos import posed_pictures
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.memory import MIB
from signloom.shared.core.processes import cores, most_ahead, on_spare_cores
from signloom.shared.signs.drawing.picture import Pixels
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import CANVAS, POINTS, Floats
from signloom.shared.signs.opencv import cv2

# How much more an error counts there than elsewhere, and how far around the landmarks, in canonical pixels.
_EMPHASES = [(layout.FACE, 3, 4), (layout.LEFT_HAND, 6, 9), (layout.RIGHT_HAND, 6, 9)]
_HELPER_BYTES = 150 * MIB


@dataclass(frozen=True)
class FramePairs:
    """Pairs of consecutive frames: all the earlier ones, then all the later ones."""

    guides: Pixels
    pictures: Pixels
    weights: Pixels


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
        frames = [self._keep(points, picture) for points, picture in posed_pictures(video, self._size)]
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
        """One for each of `randoms`, made ahead by up to `helpers` processes. It lasts until the next."""
        helpers = min(helpers, cores() - 1)
        ring = _BatchRing(most_ahead(helpers) + 1, 2 * pairs, self._size)
        with on_spare_cores(ring.make, _HELPER_BYTES, helpers) as make:
            yield from map(ring.batch, make(enumerate(self._records(pairs, random) for random in randoms)))

    def _records(self, pairs: int, random: np.random.Generator) -> list[bytes]:
        earlier = [self._pairs[index] for index in random.integers(len(self._pairs), size=pairs)]
        return [self._read(frame + step) for step in (0, 1) for frame in earlier]

    def _read(self, frame: int) -> bytes:
        place, length = self._frames[frame]
        self._store.seek(place)
        return self._store.read(length)


class _BatchRing:
    """Room for a few batches, used in turn and shared with helpers: a pipe would add half to their cost."""

    def __init__(self, batches: int, frames: int, size: int) -> None:
        self._shape = batches, frames, size, size
        self._memory = [RawArray(c_uint8, prod(self._shape) * depth) for depth in (GUIDE_CHANNELS, 3, 1)]

    def batch(self, number: int) -> FramePairs:
        parts = (np.ctypeslib.as_array(memory).reshape(*self._shape, -1) for memory in self._memory)
        return FramePairs(*(part[number % len(part)] for part in parts))

    def make(self, numbered: tuple[int, list[bytes]]) -> int:
        """Fills the batch of that number from the records of its frames, and returns the number."""
        cv2.setNumThreads(1)  # the other cores make other batches
        number, records = numbered
        batch, size = self.batch(number), self._shape[-1]
        for frame, record in enumerate(records):
            points = np.frombuffer(record, np.float32, len(NEIGHBOURS) * POINTS * 3).reshape(-1, POINTS, 3)
            png = np.frombuffer(record, np.uint8, offset=points.nbytes)
            batch.guides[frame] = draw_guide(points, size)
            batch.pictures[frame] = cv2.imdecode(png, cv2.IMREAD_COLOR)
            batch.weights[frame] = emphasis(points[len(points) // 2], size)
        return number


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
