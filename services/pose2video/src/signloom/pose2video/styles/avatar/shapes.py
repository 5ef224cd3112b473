"""Outlines as arrays of points, computed for many frames at once. Leading axes broadcast."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from signloom.shared.signs.motion.layout import Floats


def floats(values: ArrayLike) -> Floats:
    return np.asarray(values, np.float32)


def dot(first: Floats, second: Floats) -> Floats:
    product: Floats = np.einsum("...i,...i->...", first, second)[..., None]
    return product


def length(vectors: Floats) -> Floats:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: Floats) -> Floats:
    """A vector of no length points down, so that shapes built on it keep their area."""
    nudged = vectors + floats((0, 1e-4, 0))[: vectors.shape[-1]]
    return floats(nudged / np.maximum(length(nudged), np.float32(1e-9)))


def squared_gaps(first: Floats, second: Floats) -> Floats:
    """On the picture, from each of the `first` points to each of the `second`: (frames, first, second)."""
    wide, high = (first[:, :, None, axis] - second[:, None, :, axis] for axis in range(2))
    return floats(wide * wide + high * high)


def across(vectors: Floats) -> Floats:
    """The vectors turned a quarter, from x towards y."""
    return vectors[..., 1::-1] * floats((-1, 1))


def lerp(start: Floats, end: Floats, share: ArrayLike) -> Floats:
    return start + (end - start) * floats(share)


@cache
def _arc(points: int, turns: float) -> Floats:
    angles = np.linspace(0, 2 * np.pi * turns, points, endpoint=turns < 1)
    return floats(np.c_[np.cos(angles), np.sin(angles)])


def ellipse(centre: Floats, radii: ArrayLike, points: int = 16) -> Floats:
    """Outlines of ellipses. `radii` is shaped (..., 1) for circles or (..., 2)."""
    radii, (cosines, sines) = floats(radii), _arc(points, 1).T
    outline = _complex(centre) + (radii[..., :1] * cosines + radii[..., -1:] * (sines * np.complex64(1j)))
    return floats(outline[..., None].view(np.float32))


def capsule(
    start: Floats,
    end: Floats,
    radii: tuple[ArrayLike, ArrayLike],
    caps: tuple[ArrayLike, ArrayLike] = (1, 1),
    points: int = 8,
) -> Floats:
    """A tapered limb. A cap of 1 is round, and one of 0 is cut square. Radii and caps are shaped (..., 1)."""
    # As complex numbers, with which NumPy takes each point in one step instead of two.
    centres = _complex(start), _complex(end)
    along = centres[1] - centres[0] + np.complex64(1e-4j)
    along /= np.maximum(np.abs(along), np.float32(1e-9))
    cosines, sines = _arc(points, 0.5).T
    ends = [
        centre + along * (floats(radius) * sign) * (cosines * np.complex64(1j) + sines * floats(cap))
        for centre, radius, cap, sign in zip(centres, radii, caps, (-1, 1), strict=True)
    ]
    return floats(np.concatenate(ends, axis=-1)[..., None].view(np.float32))


def hull(centres: Floats, radii: Floats, points: int = 28) -> Floats:
    """The convex outline around discs, shaped (..., discs, 2 or 3), with `radii` shaped (..., discs, 1)."""
    ways = _arc(points, 1)
    farthest = (centres[..., :2] @ ways.T + radii).argmax(axis=-2)[..., None]
    return np.take_along_axis(centres[..., :2], farthest, -2) + ways * np.take_along_axis(radii, farthest, -2)


def _complex(points: Floats) -> NDArray[np.complex64]:
    return np.ascontiguousarray(points[..., :2], np.float32).view(np.complex64)


@cache
def _catmull_rom(controls: int, steps: int, closed: bool) -> Floats:
    places = np.arange(controls * steps if closed else (controls - 1) * steps + 1) / steps
    basis = np.array([[0, 2, 0, 0], [-1, 0, 1, 0], [2, -5, 4, -1], [-1, 3, -3, 1]]) / 2
    shares = np.vander(places % 1, 4, increasing=True) @ basis
    neighbours = places.astype(int)[:, None] + np.arange(-1, 3)
    neighbours = neighbours % controls if closed else neighbours.clip(0, controls - 1)
    weights = np.zeros((len(places), controls), np.float32)
    np.add.at(weights, (np.arange(len(places))[:, None], neighbours), shares)
    return weights


def curve(controls: ArrayLike, steps: int = 4, closed: bool = False) -> Floats:
    """A smooth line through points shaped (..., controls, axes)."""
    controls = floats(controls)
    return _catmull_rom(controls.shape[-2], steps, closed) @ controls


def symmetric(half: ArrayLike) -> Floats:
    """A line followed by its way back on the other side of x = 0. Points on the axis are not doubled."""
    half = floats(half)
    other = half[::-1][half[::-1, 0] != 0]
    other[:, 0] *= -1
    return np.concatenate([half, other])


def grown(outline: Floats, distance: float) -> Floats:
    """A closed outline moved outwards, if it runs clockwise on the picture."""
    flat = outline[..., :2]
    return flat - across(unit(np.roll(flat, -1, axis=-2) - np.roll(flat, 1, axis=-2))) * np.float32(distance)


def ribbon(line: Floats, widths: ArrayLike) -> Floats:
    """The outline of a brush stroke along `line`; `widths` is shaped (..., points, 1)."""
    flat = line[..., :2]
    side = across(unit(floats(np.gradient(flat, axis=-2)))) * floats(widths) / 2
    return np.concatenate([flat - side, (flat + side)[..., ::-1, :]], axis=-2)


def tapered(line: Floats, width: ArrayLike) -> Floats:
    """A brush stroke that is widest in its middle."""
    return ribbon(line, floats(width) * (0.3 + 0.7 * np.sqrt(_arc(line.shape[-2], 0.5)[:, 1:].clip(0))))
