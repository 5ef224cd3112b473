"""The signer as a stick figure."""

from collections.abc import Sequence

import numpy as np

from signloom.shared.signs.drawing.canvas import Canvas, Path
from signloom.shared.signs.drawing.picture import Pixels, Rgb
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import CANVAS, Floats

WHITE = (255, 255, 255)
BODY_COLOUR = (70, 80, 110)
FACE_COLOUR = (120, 70, 50)
PALM_COLOUR = (110, 110, 110)
DIGIT_COLOURS = [(215, 45, 45), (220, 135, 0), (30, 150, 60), (25, 110, 220), (160, 55, 190)]
COLOURS = [BODY_COLOUR, FACE_COLOUR, PALM_COLOUR, *DIGIT_COLOURS]

_BODY_LINES = [np.array(line) for line in ([4, 2, 0, 1, 3, 5], [0, 6, 7, 1])]
_FACE_LINES = [np.array([*outline, outline[0]]) for outline in layout.FACE_OUTLINES]
# Each hand's palm and five digits, which are drawn from the farthest to the nearest.
_HAND_LINES = [
    (np.array(line) + hand.start, colour)
    for hand in (layout.LEFT_HAND, layout.RIGHT_HAND)
    for line, colour in zip(
        [[1, 0, 5, 9, 13, 17, 0], *layout.DIGITS], [PALM_COLOUR, *DIGIT_COLOURS], strict=True
    )
]
_DEPTH_POINTS = np.array([line[-4:] for line, _ in _HAND_LINES])
_LINE_WIDTH, _FACE_LINE_WIDTH = 2.75, 1.25  # on a picture of CANVAS pixels


def stroke_skeleton(canvas: Canvas, frame: Floats, colours: Sequence[Rgb] = COLOURS) -> None:
    """Draw a frame given in pixels of the canvas, less its NaN points. `colours` replace `COLOURS`."""
    inks = {usual: canvas.inks[colour] for usual, colour in zip(COLOURS, colours, strict=True)}
    present = np.isfinite(frame[:, 0] + frame[:, 1])
    complete = present.all()
    frame = frame if complete else np.nan_to_num(frame)
    points = canvas.line(frame)
    pen, face_pen = (
        canvas.pen(max(width * canvas.size / CANVAS, width / 2)) for width in (_LINE_WIDTH, _FACE_LINE_WIDTH)
    )

    def paths(lines: Sequence[Path]) -> list[Path]:
        if not complete:
            lines = [limb for line in lines for limb in np.c_[line[:-1], line[1:]] if present[limb].all()]
        return [points[line] for line in lines]

    canvas.stroke(paths(_FACE_LINES), inks[FACE_COLOUR], face_pen)
    canvas.stroke(paths(_BODY_LINES), inks[BODY_COLOUR], pen)
    for part in np.argsort(-frame[_DEPTH_POINTS, 2].sum(axis=1), kind="stable"):
        line, colour = _HAND_LINES[part]
        canvas.stroke(paths([line]), inks[colour], pen)


def draw_skeleton(frame: Floats, size: int = CANVAS) -> Pixels:
    """One frame as an RGB image."""
    canvas = Canvas(size, WHITE, COLOURS)
    stroke_skeleton(canvas, frame * np.float32(size / CANVAS))
    return canvas.picture("yuv444p").rgb()
