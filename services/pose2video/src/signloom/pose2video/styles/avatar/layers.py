"""What the parts of one avatar draw with."""

from collections.abc import Callable, Container
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from signloom.pose2video.footage.shots import Placement
from signloom.pose2video.styles.avatar.palette import Palette
from signloom.pose2video.styles.avatar.shapes import floats
from signloom.shared.signs.drawing.canvas import Canvas, Ink, Path
from signloom.shared.signs.motion.layout import Floats

LINE = 1.3  # the width of outlines, like every length here in the canonical signer's pixels
TOWARDS_LIGHT = floats((-0.75, -0.66))


@dataclass(frozen=True)
class Surface:
    canvas: Canvas
    inks: Palette[Ink]
    placement: Placement
    rim: float  # the width of the edge that each hand has outside its outline

    def path(self, points: Floats) -> Path:
        place, size = self.placement, self.canvas.size
        return self.canvas.path(points, place.scale * size, complex(place.left, place.top) * size)


class Layers:
    """Shapes that are filled in the order in which they were added. Each has one outline per frame."""

    def __init__(self, surface: Surface) -> None:
        self._surface, self.inks = surface, surface.inks
        self._layers: list[tuple[Callable[[Path, Ink], None], Path, Ink, list[bool] | None]] = []

    def add(
        self,
        outlines: Floats,
        ink: Ink,
        *,
        hollow: bool = False,
        when: NDArray[np.bool_] | None = None,
    ) -> None:
        """`when` says in which frames it shows. A `hollow` shape, which a row may cross twice, is slower."""
        canvas = self._surface.canvas
        fill = canvas.fill if hollow else canvas.fill_convex
        self._layers.append(
            (fill, self._surface.path(outlines), ink, None if when is None else when.tolist())
        )

    def paths(self, inks: Container[Ink]) -> list[Path]:
        return [paths for _, paths, ink, _ in self._layers if ink in inks]

    def draw(self, frame: int) -> None:
        for fill, paths, ink, when in self._layers:
            if when is None or when[frame]:
                fill(paths[frame], ink)
