"""The form in which every input reaches the painters."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from signloom.pose2video.captions import Page
from signloom.shared.signs.motion.layout import CANVAS, Floats

# Long shots are painted faster, but the first pictures should not wait for one.
_FIRST_SHOT_FRAMES, _SHOT_FRAMES = 50, 150
# Frames before and after a shot that painters may consult, to bridge gaps or to avoid flicker.
MARGIN_FRAMES = 12


@dataclass(frozen=True)
class Placement:
    """Where a person stands: maps the canonical signer's coordinates to shares of the picture's side."""

    scale: float = 1 / CANVAS
    left: float = 0.0
    top: float = 0.0

    def apply(self, points: Floats, size: int) -> Floats:
        placed = points * np.float32(self.scale * size)
        placed[..., 0] += self.left * size
        placed[..., 1] += self.top * size
        return placed


@dataclass(frozen=True)
class Shot:
    points: Floats  # (frames, people, POINTS, 3), each person in canonical coordinates; NaN where missing
    shown: range  # the frames that are not margin
    captions: Sequence[Page]  # one for each frame shown


@dataclass(frozen=True)
class Footage:
    shots: Iterator[Shot]
    frames: int | None  # None for a long stream, whose end has not been read yet
    placements: Sequence[Placement] = (Placement(),)
    credits: str = ""


def cut(
    frames: int, read: Callable[[int, int], Floats], captions: Sequence[Page] | None = None
) -> Iterator[Shot]:
    """Shots that cover `frames`, whose points come from `read(start, stop)` when they are wanted."""
    for start, stop in pairwise([0, *range(_FIRST_SHOT_FRAMES, frames, _SHOT_FRAMES), frames]):
        first = max(start - MARGIN_FRAMES, 0)
        points = read(first, min(stop + MARGIN_FRAMES, frames))
        pages = captions[start:stop] if captions else [Page()] * (stop - start)
        yield Shot(points, range(start - first, stop - first), pages)


def without_nonsense(points: Floats) -> Floats:
    """Marks as missing every point that is not a number, is left at the origin or lies absurdly far away."""
    sensible = (np.abs(points) < 8 * CANVAS).all(axis=-1) & (points[..., :2] != 0).any(axis=-1)
    return points if sensible.all() else np.where(sensible[..., None], points, np.float32(np.nan))
