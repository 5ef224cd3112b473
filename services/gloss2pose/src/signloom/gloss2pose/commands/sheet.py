"""Contact sheets: one labelled row of frames per motion."""

from collections.abc import Sequence

import numpy as np
from PIL import Image, ImageDraw

from signloom.shared.signs.drawing.font import font
from signloom.shared.signs.drawing.skeleton import draw_skeleton
from signloom.shared.signs.motion.layout import Motion

_LABEL_HEIGHT = 20


def contact_sheet(rows: Sequence[tuple[str, Motion]], columns: int = 8, cell: int = 192) -> Image.Image:
    sheet = Image.new("RGB", (columns * cell, len(rows) * (cell + _LABEL_HEIGHT)), "white")
    face = font(15)
    for row, (label, motion) in enumerate(rows):
        top = row * (cell + _LABEL_HEIGHT)
        ImageDraw.Draw(sheet).text((4, top), label, "black", face)
        for column, frame in enumerate(np.linspace(0, len(motion) - 1, columns).round().astype(int)):
            picture = Image.fromarray(draw_skeleton(motion[frame], cell))
            sheet.paste(picture, (column * cell, top + _LABEL_HEIGHT))
    return sheet
