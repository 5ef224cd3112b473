"""Formal SignWriting (FSW) and SignWriting in Unicode (SWU) as symbols on a page.

A point of the page is a complex number in the font's pixels: the real part grows to the signer's right and
the imaginary part upwards. `sizes.npz` holds the width and height of each symbol, measured from the Sutton
SignWriting font by `benchmarks/signwriting_synthesis.py sizes`.
"""

import cmath
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sutton_signwriting_core import regex as grammar
from sutton_signwriting_core.convert import swu_to_fsw

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.notation.model import unrealisable

MAX_SYMBOLS = 80
MAX_CHARACTERS = 100_000

# The base symbols of each kind.
HANDS = range(0x100, 0x205)
CONTACTS = range(0x205, 0x214)
FINGER_MOVEMENTS = range(0x216, 0x22A)
ARROWS = range(0x22A, 0x2F5)
DYNAMICS = range(0x2F7, 0x2FF)
HEAD = range(0x2FF, 0x36D)
TRUNK = range(0x36D, 0x376)
LIMBS = range(0x376, 0x37E)
PUNCTUATION = range(0x387, 0x38C)
# Surfaces, lone arrowheads, the relaxed and gradual dynamics, single fingers, and locations for sorting.
UNREAD = {0x214, 0x215, 0x2F5, 0x2F6, 0x2FA, 0x2FE, *range(0x37E, 0x387)}

_TOKEN = re.compile(
    rf"(?P<sequence>{grammar.fsw_pattern_sort}|{grammar.swu_pattern_sort})"
    rf"|(?P<box>{grammar.fsw_pattern_box}{grammar.fsw_pattern_coord}"
    rf"|{grammar.swu_pattern_box}{grammar.swu_pattern_coord})"
    rf"|(?P<placed>{grammar.fsw_pattern_spatial}|{grammar.swu_pattern_spatial})"
    rf"|(?P<listed>{grammar.fsw_pattern_null_or_symbol}|{grammar.swu_pattern_null_or_symbol})"
    rf"|(?P<space>(?:{grammar.style_pattern_full})?(?:[\s\ufeff]+|$))"
)
# What may follow each kind of token, and the same in words.
_NEXT = {
    "space": (("sequence", "box", "punctuation", "space"), "a sign, which starts with A, B, L, M or R"),
    "sequence": (("listed",), "a symbol, such as S10000"),
    "listed": (("listed", "box"), "a symbol or the sign's box, such as M518x529"),
    "box": (("placed", "space"), "a symbol with its coordinates, such as S10000482x483"),
    "punctuation": (("space",), "a space"),
}
_NEXT["placed"] = _NEXT["box"]


class UnreadableError(InvalidInputError):
    """Well-formed SignWriting that is not one sign that can be performed."""

    def __init__(self, reason: str, explanation: str) -> None:
        error = unrealisable(explanation)
        super().__init__(error.code, error.message)
        self.reason = reason  # short and stable, for counting
        self.args = reason, explanation  # from which pickle makes it again


@dataclass(frozen=True, slots=True, eq=False)
class PageSymbol:
    base: int
    fill: int
    rotation: int  # in eighths of a turn anticlockwise; from 8 on, the mirror images
    centre: complex
    half: complex  # from the centre to the top right corner
    order: int | None  # in the sequence prefix

    @property
    def name(self) -> str:
        return base_name(self.base)

    @property
    def ahead(self) -> complex:
        return page_axes(self.rotation)[0]

    @property
    def _solid(self) -> complex:
        """A slanted hand leaves the corners of its box empty."""
        return self.half * 0.85 if self.rotation % 2 and self.base in HANDS else self.half

    def edge(self, direction: complex) -> complex:
        """Where the symbol ends in a unit direction."""
        return self.centre + complex(direction.real * self.half.real, direction.imag * self.half.imag)

    def nearest(self, point: complex) -> complex:
        """The point of the symbol's box that is nearest to `point`."""
        offset, half = point - self.centre, self.half
        return self.centre + complex(
            min(max(offset.real, -half.real), half.real), min(max(offset.imag, -half.imag), half.imag)
        )

    def distance(self, point: complex) -> float:
        return abs(point - self.nearest(point))

    def gap(self, other: "PageSymbol") -> float:
        """Between the two boxes."""
        offset, reach = other.centre - self.centre, self._solid + other._solid
        return math.hypot(max(abs(offset.real) - reach.real, 0), max(abs(offset.imag) - reach.imag, 0))


@cache
def base_name(base: int) -> str:
    """Unicode's name for a base symbol, such as "movement-wallplane corner small"."""
    return unicodedata.name(chr(0x1D800 + base - HANDS.start)).removeprefix("SIGNWRITING ").lower()


@cache
def page_axes(rotation: int) -> tuple[complex, complex]:
    """The directions that are up and left in the unrotated symbol."""
    turn = -1j if rotation > 7 else 1j
    ahead = 1j * cmath.exp(turn * math.pi / 4 * (rotation % 8))
    return ahead, ahead * turn


def along(first: complex, second: complex) -> float:
    """The scalar product."""
    return first.real * second.real + first.imag * second.imag


def split_signs(text: str) -> list[str]:
    """The FSW of each sign in a text in FSW or SWU, without punctuation or styling."""
    signs = [""]
    for kind, token in _tokens(text):
        if kind == "space":
            signs.append("")
        elif kind != "punctuation":
            signs[-1] += token
    return [sign for sign in signs if sign]


def read_symbols(fsw: str) -> list[PageSymbol]:
    """The symbols of one sign from `split_signs`."""
    prefix, *placed = re.split(f"({grammar.fsw_pattern_spatial})", fsw)
    if len(placed) > 2 * MAX_SYMBOLS:
        raise UnreadableError("too many symbols", f"it has more than {MAX_SYMBOLS} symbols")
    sequence: list[str | None] = re.findall(grammar.fsw_pattern_symbol, prefix)
    symbols = []
    for token in placed[::2]:
        key, corner = token[:6], complex(int(token[6:9]), -int(token[10:]))
        order = sequence.index(key) if key in sequence else None
        if order is not None:
            sequence[order] = None
        half = _half_size(key)
        symbols.append(PageSymbol(*_numbers(key), corner + half.conjugate(), half, order))
    return symbols


def _tokens(text: str) -> Iterator[tuple[str, str]]:
    """The kind and the FSW of each token."""
    if len(text) > MAX_CHARACTERS:
        raise _malformed(f"a text may have at most {MAX_CHARACTERS:,} characters", MAX_CHARACTERS)
    position, last = 0, "space"
    while position < len(text) or last != "space":
        match = _TOKEN.match(text, position)
        kind, token = (match.lastgroup or "", match[0]) if match else ("", "")
        if kind != "space" and not token.isascii():
            token = swu_to_fsw(token)
        if kind == "placed" and last == "space" and int(token[1:4], 16) in PUNCTUATION:
            kind = "punctuation"
        allowed, expected = _NEXT[last]
        if match is None or kind not in allowed:
            found = ascii(text[position : position + 13]) if position < len(text) else "the end"
            raise _malformed(f"expected {expected}, but found {found}", position)
        if kind == "placed" and not _half_size(token[:6]):
            raise _malformed(f"there is no symbol {token[:6]}", position)
        yield kind, token
        position, last = match.end(), kind


def _malformed(problem: str, position: int) -> InvalidInputError:
    return InvalidInputError(
        "invalid-notation", f"Invalid SignWriting at position {position + 1}: {problem}."
    )


def _numbers(key: str) -> tuple[int, int, int]:
    return int(key[1:4], 16), int(key[4]), int(key[5], 16)


@cache
def _sizes() -> NDArray[np.uint8]:
    with np.load(Path(__file__).with_name("sizes.npz")) as stored:
        return np.asarray(stored["sizes"])


@lru_cache(maxsize=8192)
def _half_size(key: str) -> complex:
    """0 where there is no such symbol."""
    base, fill, rotation = _numbers(key)
    if base >= PUNCTUATION.stop:
        return 0
    width, height = _sizes()[base - HANDS.start, fill, rotation].tolist()
    return complex(width, height) / 2 if width and height else 0
