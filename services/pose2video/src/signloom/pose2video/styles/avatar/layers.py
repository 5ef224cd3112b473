"""What the parts of one avatar draw with."""

from dataclasses import dataclass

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
        return self.canvas.path(self.placement.apply(points[..., :2], self.canvas.size))


class Layers:
    """Shapes that are filled in the order in which they were added. Each has one outline per frame."""

    def __init__(self, surface: Surface) -> None:
        self._surface = surface
        self._layers: list[tuple[Path, Ink, Ink | None, bool, list[bool] | None]] = []

    def add(
        self,
        outlines: Floats,
        ink: Ink,
        *,
        convex: bool = False,
        over: Ink | None = None,
        when: list[bool] | None = None,
    ) -> None:
        """With `over`, a convex shape covers only that ink. `when` says in which frames it shows."""
        self._layers.append((self._surface.path(outlines), ink, over, convex, when))

    def draw(self, frame: int) -> None:
        canvas = self._surface.canvas
        for paths, ink, over, convex, when in self._layers:
            if when and not when[frame]:
                continue
            if over is not None:
                canvas.recolour([paths[frame]], {over: ink})
            elif convex:
                canvas.fill_convex(paths[frame], ink)
            else:
                canvas.fill(paths[frame], ink)
