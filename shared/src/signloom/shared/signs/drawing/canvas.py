"""Smooth shapes in flat colours, at the cost of filling one plane of bytes.

Shapes are filled with hard edges on a plane several times the picture's size, and averaging it down
smooths them. Each colour gets a luma of its own, its ink, so that this one plane also tells the hue and
opacity of every pixel.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.drawing.picture import Picture, PixelFormat, Pixels, Rgb, to_yuv
from signloom.shared.signs.opencv import cv2

Ink: TypeAlias = int
# Points shaped (..., 2), in a canvas's own units.
Path: TypeAlias = NDArray[np.int32]

_LINE_FRACTION_BITS = 3
_LARGEST_PLANE = 3072


def boxes(*paths: Path, margin: int = 0) -> Path:
    """Left, top, right and bottom, (frames, 4), around `paths` shaped (frames, ..., 2)."""
    points = np.hstack([each.reshape(len(each), -1, 2) for each in paths])
    axes = np.ascontiguousarray(points.swapaxes(1, 2))
    return np.hstack([axes.min(axis=2) - margin, axes.max(axis=2) + 1 + margin]).clip(0)


class Canvas:
    def __init__(self, size: int, background: Rgb, colours: Iterable[Rgb] = ()) -> None:
        self.size = size
        self._oversampling = 4 if size * 4 <= _LARGEST_PLANE else 2
        side = size * self._oversampling
        # Rows a power of two apart would fight over the same few lines of the processor's cache.
        self._plane = np.empty((side, (side // 64 + 1 | 1) * 64), np.uint8)[:, :side]
        # Fresh memory for each picture's working would cost as much as the work.
        self._spares = np.empty((2, 2 * (2 * size) ** 2), np.uint8)
        self._chroma = np.zeros((256, 2), np.uint8)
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
        self._chroma[ink] = chroma
        return ink

    def path(self, points: NDArray[np.floating[Any]], scale: float = 1, shift: complex = 0) -> Path:
        """Points that `scale` and `shift` bring to pixels of the picture. Whole samples fill fastest."""
        return self._counted(points, scale, shift, self._oversampling)

    def line(self, points: NDArray[np.floating[Any]]) -> Path:
        """Points for `stroke`, which takes fractions of a sample, from pixels of the picture."""
        to_centre = -(0.5 + 0.5j) / self._oversampling
        return self._counted(points, 1, to_centre, self._oversampling << _LINE_FRACTION_BITS)

    def _counted(self, points: NDArray[np.floating[Any]], scale: float, shift: complex, unit: int) -> Path:
        """In `unit` parts of a pixel, and kept where it is safe to draw."""
        flat = np.multiply(points[..., :2], scale * unit, dtype=np.float32, order="C")
        flat.view(np.complex64)[...] += shift * unit
        return np.asarray(flat.clip(-self.size * unit, 2 * self.size * unit, out=flat), np.int32)

    def pen(self, width: float) -> int:
        """The pen for lines `width` pixels wide."""
        return max(1, round(width * self._oversampling))

    def clear(self, box: Sequence[int] | None = None) -> None:
        """Start a picture. It is quicker to draw only within a box from `boxes`."""
        # In whole pixels of a halved chroma plane, and never empty.
        left, top, right, bottom = (
            min(edge // (2 * self._oversampling) * 2, self.size - 2)
            for edge in box or (0, 0, *self._plane.shape)
        )
        self._box = left, top, right + 2, bottom + 2
        self._boxed(self._plane).fill(self._background)

    def _boxed(self, plane: Pixels) -> Pixels:
        left, top, right, bottom = (edge * len(plane) // self.size for edge in self._box)
        return plane[top:bottom, left:right]

    def fill(self, path: Path, ink: Ink) -> None:
        cv2.fillPoly(self._plane, (path,), (ink,))

    def fill_convex(self, path: Path, ink: Ink) -> None:
        """Faster than `fill`, and right for any shape that no row of pixels crosses twice."""
        cv2.fillConvexPoly(self._plane, path, (ink,))

    def recolour(self, paths: Iterable[Path], changes: Mapping[Ink, Ink], box: Sequence[int]) -> None:
        """Change some inks within convex `paths`, as a shadow does. Only a box from `boxes` is looked at."""
        left, top, right, bottom = box
        region = self._plane[top:bottom, left:right]
        if region.size:
            under, corner = np.zeros(region.shape, np.uint8), np.array((left, top), np.int32)
            for path in paths:
                cv2.fillConvexPoly(under, path - corner, (255,))
            cv2.bitwise_and(under, region, under)
            for old, new in changes.items():
                np.copyto(region, new, where=under == old)

    def stroke(self, lines: Sequence[Path], ink: Ink, pen: int) -> None:
        cv2.polylines(self._plane, lines, False, (ink,), pen, cv2.LINE_8, _LINE_FRACTION_BITS)

    def picture(self, pixel_format: PixelFormat) -> Picture:
        drawn = self._boxed(self._plane)
        planes = [self._averaged(drawn, self.size, self._background)]
        # Four samples make each pixel of a chroma plane.
        chroma_side = self.size if pixel_format == "yuv444p" else self.size // 2
        step = len(self._plane) // chroma_side // 2
        rows = drawn[step // 2 :: step].reshape(len(drawn) // step, -1, step)
        inks, pairs = self._spare(0, rows.shape[:2]), self._spare(1, (*rows.shape[:2], 2))
        cv2.extractChannel(rows, step // 2, inks)
        cv2.LUT(inks, self._chroma.view(np.uint16), pairs.view(np.uint16))  # U and V in one look-up
        chroma = cv2.split(pairs, list(self._spare(0, (2, *inks.shape))))
        for samples, empty in zip(chroma, self._chroma[self._background], strict=True):
            planes.append(self._averaged(np.asarray(samples), chroma_side, empty))
        if pixel_format == "yuva420p":
            opacity = (drawn != self._background).view(np.uint8) * np.uint8(255)
            planes.append(self._averaged(opacity, self.size, 0))
        return Picture(pixel_format, planes)

    def _spare(self, number: int, shape: tuple[int, ...]) -> Pixels:
        return self._spares[number, : prod(shape)].reshape(shape)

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
