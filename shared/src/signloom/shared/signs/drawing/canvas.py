"""Smooth shapes in flat colours, at the cost of filling one plane of bytes.

Shapes are filled with hard edges on a plane several times the picture's size, and averaging it down
smooths them. Each colour gets a luma of its own, its ink, so that this one plane also tells the hue and
opacity of every pixel.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.drawing.picture import Picture, PixelFormat, Pixels, Rgb, to_yuv

Ink: TypeAlias = int
# Points shaped (..., 2) in a canvas's own fixed-point units.
Path: TypeAlias = NDArray[np.int32]

_FRACTION_BITS = 3
_LARGEST_PLANE = 3072


class Canvas:
    def __init__(self, size: int, background: Rgb, colours: Iterable[Rgb] = ()) -> None:
        self.size = size
        self._oversampling = 4 if size * 4 <= _LARGEST_PLANE else 2
        side = size * self._oversampling
        # Rows a power of two apart would fight over the same few lines of the processor's cache.
        self._plane = np.empty((side, (side // 64 + 1 | 1) * 64), np.uint8)[:, :side]
        # Fresh memory for each picture's working would cost as much as the work.
        self._spares = np.empty((2, (2 * size) ** 2), np.uint8)
        self._chroma = np.zeros((2, 256), np.uint8)
        self._free = set(range(16, 236))
        self._background = self.mix(background)
        self.inks = {colour: self.mix(colour) for colour in dict.fromkeys(colours)}
        self.clear()

    def mix(self, colour: Rgb) -> Ink:
        """A new ink, which `recolour` tells from every other even if their colours are the same."""
        luma, *chroma = to_yuv(colour).tolist()
        nearest = (luma + sign * distance for distance in range(256) for sign in (-1, 1))
        ink: Ink = next(candidate for candidate in nearest if candidate in self._free)
        self._free.remove(ink)
        self._chroma[:, ink] = chroma
        return ink

    def path(self, points: NDArray[np.floating[Any]], scale: float = 1, shift: complex = 0) -> Path:
        """Points that `scale` and `shift` bring to pixels of the picture, kept where it is safe to draw."""
        unit = self._oversampling * 2**_FRACTION_BITS
        flat = np.multiply(points[..., :2], scale * unit, dtype=np.float32, order="C")
        flat.view(np.complex64)[...] += shift * unit - (0.5 + 0.5j) * 2**_FRACTION_BITS
        return np.asarray(flat.clip(-self.size * unit, 2 * self.size * unit, out=flat), np.int32)

    def pen(self, width: float) -> int:
        """The pen for lines `width` pixels wide."""
        return max(1, round(width * self._oversampling))

    def clear(self, around: NDArray[np.floating[Any]] | None = None, reach: float = 0) -> None:
        """Start a picture. It is quicker to draw only within `reach` of the box `around` some points."""
        low, high = np.zeros(2), np.full(2, self.size)
        if around is not None:
            points = around[..., :2].reshape(-1, 2)
            low = np.fmin.reduce(points, initial=self.size) - reach
            high = np.fmax.reduce(points, initial=0) + reach
        # In whole pixels of a halved chroma plane, and never empty.
        left, top = (min(max(int(value) // 2 * 2, 0), self.size - 2) for value in low)
        right, bottom = (min(int(value) // 2 * 2 + 2, self.size) for value in high)
        self._box = left, top, max(right, left + 2), max(bottom, top + 2)
        self._boxed(self._plane).fill(self._background)

    def _boxed(self, plane: Pixels) -> Pixels:
        left, top, right, bottom = (edge * len(plane) // self.size for edge in self._box)
        return plane[top:bottom, left:right]

    def fill(self, path: Path, ink: Ink) -> None:
        cv2.fillPoly(self._plane, (path,), (ink,), cv2.LINE_8, _FRACTION_BITS)

    def fill_convex(self, path: Path, ink: Ink) -> None:
        """Faster than `fill`, and right for any shape that no row of pixels crosses twice."""
        cv2.fillConvexPoly(self._plane, path, (ink,), cv2.LINE_8, _FRACTION_BITS)

    def recolour(self, paths: Sequence[Path], changes: Mapping[Ink, Ink]) -> None:
        """Change some inks within convex `paths`, as a shadow does."""
        left, top, width, height = cv2.boundingRect(np.concatenate(paths) >> _FRACTION_BITS)
        region = self._plane[max(top, 0) : max(top + height, 0), max(left, 0) : max(left + width, 0)]
        if region.size:
            corner = np.array((max(left, 0), max(top, 0)), np.int32) << _FRACTION_BITS
            inside = np.zeros(region.shape, np.uint8)
            for path in paths:
                cv2.fillConvexPoly(inside, path - corner, (1,), cv2.LINE_8, _FRACTION_BITS)
            table = np.arange(256, dtype=np.uint8)
            for old, new in changes.items():
                table[old] = new
            cv2.copyTo(cv2.LUT(region, table), inside, region)

    def stroke(self, paths: Sequence[Path], ink: Ink, pen: int) -> None:
        cv2.polylines(self._plane, paths, False, (ink,), pen, cv2.LINE_8, _FRACTION_BITS)

    def picture(self, pixel_format: PixelFormat) -> Picture:
        drawn = self._boxed(self._plane)
        planes = [self._averaged(drawn, self.size, self._background)]
        # Four samples make each pixel of a chroma plane.
        chroma_side = self.size if pixel_format == "yuv444p" else self.size // 2
        step = len(self._plane) // chroma_side // 2
        rows = drawn[step // 2 :: step].reshape(len(drawn) // step, -1, step)
        inks, samples = (self._spare(number, rows.shape[:2]) for number in range(2))
        cv2.extractChannel(rows, step // 2, inks)
        for table in self._chroma:
            cv2.LUT(inks, table, samples)
            planes.append(self._averaged(samples, chroma_side, table[self._background]))
        if pixel_format == "yuva420p":
            opacity = (drawn != self._background).view(np.uint8) * np.uint8(255)
            planes.append(self._averaged(opacity, self.size, 0))
        return Picture(pixel_format, planes)

    def _spare(self, number: int, shape: tuple[int, ...]) -> Pixels:
        return self._spares[number, : shape[0] * shape[1]].reshape(shape)

    def _averaged(self, samples: Pixels, side: int, empty: int) -> Pixels:
        plane = np.full((side, side), empty, np.uint8)
        box = self._boxed(plane)
        height, width = box.shape
        if len(samples) == 4 * height:  # OpenCV is quick only at halving
            half = self._spare(0, (2 * height, 2 * width))
            cv2.resize(samples, half.shape[::-1], half, interpolation=cv2.INTER_AREA)
            samples = half
        cv2.resize(samples, (width, height), box, interpolation=cv2.INTER_AREA)
        return plane
