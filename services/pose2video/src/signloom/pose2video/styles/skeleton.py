"""The stick figure."""

from collections.abc import Iterator, Sequence

import numpy as np

from signloom.pose2video.colours import lightness, mix
from signloom.pose2video.styles.painter import Stage
from signloom.shared.signs.drawing.canvas import Canvas, boxes
from signloom.shared.signs.drawing.picture import Picture
from signloom.shared.signs.drawing.skeleton import COLOURS, WHITE, stroke_skeleton
from signloom.shared.signs.motion.layout import Floats


class SkeletonPainter:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        # The edges of a transparent picture blend with its hidden background, so that is a neutral grey.
        background = (110, 110, 110) if stage.colours.transparent else stage.colours.background or WHITE
        on_dark = lightness(background) < 0.4
        self._colours = [mix(colour, WHITE, 0.5) for colour in COLOURS] if on_dark else list(COLOURS)
        self._colours[0] = stage.colours.clothing or self._colours[0]
        self._colours[1] = stage.colours.skin or self._colours[1]
        self._canvas = Canvas(stage.size, background, self._colours)
        self.palette = [background, *self._colours]

    def paint(self, points: Floats, frames: Sequence[int]) -> Iterator[Picture]:
        size = self._stage.size
        people = zip(points[list(frames)].swapaxes(0, 1), self._stage.placements, strict=True)
        shown = np.stack([placement.apply(person, size) for person, placement in people], axis=1)
        paths = self._canvas.path(np.nan_to_num(shown, nan=size / 2))
        for placed, box in zip(
            shown, boxes(paths, margin=self._canvas.pen(2 + size / 200)).tolist(), strict=True
        ):
            self._canvas.clear(box)
            for person in placed:
                stroke_skeleton(self._canvas, person, self._colours)
            yield self._canvas.picture(self._stage.pixel_format)
