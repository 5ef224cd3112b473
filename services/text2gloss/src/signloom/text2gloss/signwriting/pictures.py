"""Written signs as pictures: stacked into one, and drawn as SVG with the Sutton SignWriting fonts."""

from collections.abc import Sequence
from functools import cache, lru_cache
from threading import Lock
from typing import Any, NamedTuple

from fontTools.pens.svgPathPen import SVGPathPen
from fontTools.ttLib import TTFont
from sutton_signwriting_core.convert import key_to_id

from signloom.shared.core.errors import NotInstalledError
from signloom.shared.signs.notation.signwriting.package import package_file
from signloom.shared.signs.notation.signwriting.symbols import read_symbols

_CENTRE = 500  # of FSW's coordinates
_LETTER_GAP, _SIGN_GAP, _COLUMN_HEIGHT = 4, 24, 600
# Each font's first code point, and its colour. The fill lies under the line, and hides what is behind a hand.
_FONTS = {"Fill": (0x100000, "#fff"), "Line": (0xF0000, "#000")}
_FONT_UNITS = 10  # to a pixel
_reading_font = Lock()


class WrittenSign(NamedTuple):
    symbols: list[tuple[str, int, int]]  # each key with its top left corner, from the picture's
    width: int
    height: int

    @staticmethod
    @lru_cache(maxsize=4096)
    def of(fsw: str) -> "WrittenSign":
        """Of one sign or punctuation mark."""
        boxes = [
            (
                f"S{each.base:x}{each.fill}{each.rotation:x}",
                each.centre.conjugate() - each.half,
                2 * each.half,
            )
            for each in read_symbols(fsw)
        ]
        origin = complex(min(at.real for _, at, _ in boxes), min(at.imag for _, at, _ in boxes))
        ends = [at - origin + size for _, at, size in boxes]
        symbols = [(key, round((at - origin).real), round((at - origin).imag)) for key, at, _ in boxes]
        return WrittenSign(
            symbols, round(max(end.real for end in ends)), round(max(end.imag for end in ends))
        )

    def fsw(self) -> str:
        left, top = _CENTRE - self.width // 2, _CENTRE - self.height // 2
        placed = "".join(f"{key}{left + x}x{top + y}" for key, x, y in self.symbols)
        return f"M{left + self.width}x{top + self.height}{placed}"


def stacked(pictures: Sequence[WrittenSign], gap: int = _LETTER_GAP) -> WrittenSign:
    """One under the other, centred."""
    width, top, symbols = max(picture.width for picture in pictures), 0, []
    for picture in pictures:
        symbols += [(key, x + (width - picture.width) // 2, top + y) for key, x, y in picture.symbols]
        top += picture.height + gap
    return WrittenSign(symbols, width, top - gap)


def to_svg(fsw: str) -> str:
    """SignWriting is read in columns, from the top left."""
    left, height, uses, keys = _SIGN_GAP, 0, [], set()
    for column in _columns([WrittenSign.of(sign) for sign in fsw.split()]):
        uses += [f'<use href="#{key}" x="{left + x}" y="{_SIGN_GAP + y}"/>' for key, x, y in column.symbols]
        keys |= {key for key, _, _ in column.symbols}
        left, height = left + column.width + 2 * _SIGN_GAP, max(height, column.height)
    width, height = max(left - _SIGN_GAP, _SIGN_GAP), height + 2 * _SIGN_GAP
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}">'
        f"<defs>{''.join(map(_outline, sorted(keys)))}</defs>"
        f'<rect width="100%" height="100%" fill="#fff"/>{"".join(uses)}</svg>\n'
    )


def _columns(pictures: Sequence[WrittenSign]) -> list[WrittenSign]:
    columns: list[list[WrittenSign]] = []
    room = 0
    for picture in pictures:
        if not columns or picture.height > max(room, _SIGN_GAP):  # a punctuation mark stays with its sentence
            columns.append([])
            room = _COLUMN_HEIGHT
        columns[-1].append(picture)
        room -= picture.height + _SIGN_GAP
    return [stacked(column, _SIGN_GAP) for column in columns]


@lru_cache(maxsize=4096)
def _outline(key: str) -> str:
    paths = []
    for name, (first, colour) in _FONTS.items():
        with _reading_font:
            glyphs, names = _font(name)
            pen = SVGPathPen(glyphs)
            if glyph := names.get(first + key_to_id(key)):
                glyphs[glyph].draw(pen)
        paths.append(f'<path fill="{colour}" d="{pen.getCommands()}"/>')
    return f'<g id="{key}" transform="scale({1 / _FONT_UNITS} {-1 / _FONT_UNITS})">{"".join(paths)}</g>'


@cache
def _font(name: str) -> tuple[Any, dict[int, str]]:
    """Its glyphs, and their names by code point."""
    if not (path := package_file(f"visualizer/SuttonSignWriting{name}.ttf")):
        message = "Drawing SignWriting needs the fonts of the signwriting package: pip install signwriting"
        raise NotInstalledError("missing-fonts", message)
    font = TTFont(path, lazy=True)
    return font.getGlyphSet(), font.getBestCmap()
