"""What every style offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from signloom.pose2video.colours import Colours
from signloom.pose2video.footage.shots import Placement
from signloom.shared.signs.drawing.picture import Picture, PixelFormat, Rgb
from signloom.shared.signs.motion.layout import Floats


@dataclass(frozen=True)
class Stage:
    size: int
    pixel_format: PixelFormat
    colours: Colours = field(default_factory=Colours)
    placements: Sequence[Placement] = (Placement(),)


class Painter(Protocol):
    @property
    def palette(self) -> Sequence[Rgb]:
        """The main colours of its pictures, the background first."""

    def paint(self, points: Floats, frames: Sequence[int]) -> Iterator[Picture]:
        """A picture for each of `frames`, which index a shot's `points`."""
