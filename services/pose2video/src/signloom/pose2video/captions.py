"""Captions. They sit above the head, where the eye need not leave the face, unless a hand goes up there."""

import unicodedata
from collections.abc import Sequence
from functools import cached_property
from textwrap import wrap
from typing import NamedTuple

import numpy as np
import regex
from PIL import Image, ImageDraw, ImageFont

from signloom.shared.contracts.video import Caption
from signloom.shared.signs.drawing.font import font
from signloom.shared.signs.drawing.picture import Picture, Pixels, halved, to_yuv
from signloom.shared.signs.motion.layout import CANVAS, FRAME_MS, HANDS, Motion
from signloom.shared.signs.opencv import cv2

PLATE_COLOUR, TEXT_COLOUR = (20, 23, 30), (255, 255, 255)

# The typeface has none, and would show boxes.
_EMOJI = regex.compile(r"(?![©®™‼⁉])[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{RI}\ufe0e\ufe0f\u20e3]")
_LINE_CHARACTERS = 44
_PAGE_LINES = 2
# Nobody reads more in one frame, so the rest of an absurdly long caption is not laid out.
_MOST_CHARACTERS_PER_FRAME = _LINE_CHARACTERS * _PAGE_LINES
# On a picture of CANVAS pixels.
_TEXT_SIZE, _LINE_HEIGHT, _PADDING, _MARGIN = 19, 22, 10, 4


class Page(NamedTuple):
    text: str = ""
    at_bottom: bool = False


def captions_by_frame(captions: Sequence[Caption], motion: Motion) -> list[Page]:
    """What each frame shows. A long caption becomes pages, which share its time by length."""
    frames = len(motion)
    shown = [Page()] * frames
    in_the_way = motion[:, HANDS, 1].min(axis=1) < _MARGIN + _PAGE_LINES * _LINE_HEIGHT
    for caption in captions:
        start, end = (min(max(-(-ms // FRAME_MS), 0), frames) for ms in (caption.start_ms, caption.end_ms))
        pages = _pages(caption.text[: max(end - start, 0) * _MOST_CHARACTERS_PER_FRAME])
        shares = np.cumsum([0, *map(len, pages)])
        turns = start + shares * (end - start) // max(shares[-1], 1)
        for page, first, stop in zip(pages, turns, turns[1:], strict=False):
            shown[first:stop] = [Page(page, bool(in_the_way[first:stop].any()))] * (stop - first)
    return shown


def _pages(text: str) -> list[str]:
    text = " ".join(_EMOJI.sub(" ", unicodedata.normalize("NFC", text)).split())
    lines = wrap("".join(filter(str.isprintable, text)), _LINE_CHARACTERS)
    return ["\n".join(lines[first : first + _PAGE_LINES]) for first in range(0, len(lines), _PAGE_LINES)]


class Captioner:
    def __init__(self, size: int) -> None:
        self._size = size
        self._unit = size / CANVAS
        self._page = Page()
        self._layers: list[tuple[tuple[slice, slice], Pixels, Pixels]] = []

    @cached_property
    def _font(self) -> ImageFont.FreeTypeFont:
        return font(max(round(_TEXT_SIZE * self._unit), 1))

    def captioned(self, picture: Picture, page: Page) -> Picture:
        if not page.text:
            return picture
        if page != self._page:
            self._page = page
            self._lay_out(picture)
        planes = [plane.copy() for plane in picture.planes]
        for plane, (region, ink, showing) in zip(planes, self._layers, strict=True):
            plane[region] = cv2.add(cv2.multiply(plane[region], showing, scale=1 / 255), ink)
        return Picture(picture.format, planes)

    def _lay_out(self, picture: Picture) -> None:
        """For each plane: the caption's place, what it adds, and how much of the picture shows through."""
        lettering, plate = self._draw()
        height, width = plate.shape
        top, left = self._even(_MARGIN), (self._size - width) // 4 * 2
        if self._page.at_bottom:
            top = self._size - top - height
        colours = to_yuv(np.linspace(PLATE_COLOUR, TEXT_COLOUR, 256))[lettering]
        inks = [*cv2.split(colours), np.full_like(plate, 255)]
        self._layers = []
        for plane, ink in zip(picture.planes, inks, strict=False):
            step = self._size // len(plane)
            layers = [np.asarray(cv2.multiply(ink, plate, scale=1 / 255), np.uint8), ~plate]
            added, showing = layers if step == 1 else map(halved, layers)
            region = np.s_[top // step : (top + height) // step, left // step : (left + width) // step]
            self._layers.append((region, added, showing))

    def _draw(self) -> tuple[Pixels, Pixels]:
        lines = self._page.text.split("\n")
        width = int(max(map(self._font.getlength, lines))) // 2 * 2 + self._even(2 * _PADDING)
        height = self._even(len(lines) * _LINE_HEIGHT + 4)
        lettering = Image.new("L", (width, height))
        for number, line in enumerate(lines):
            middle = (width / 2, ((number + 0.5) * _LINE_HEIGHT + 1) * self._unit)
            ImageDraw.Draw(lettering).text(middle, line, 255, self._font, "mm")
        # A line of unusually wide letters is condensed.
        width = min(width, self._size - 2 * self._even(_MARGIN))
        plate = Image.new("L", (width * 4, height * 4))
        ImageDraw.Draw(plate).rounded_rectangle((0, 0, *plate.size), round(28 * self._unit), 255)
        return np.asarray(lettering.resize((width, height))), np.asarray(plate.reduce(4))

    def _even(self, length: float) -> int:
        return max(round(length * self._unit / 2), 1) * 2
