"""Coloured, skinned triangles, made from grids of points."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from signloom.shared.signs.motion.geometry import Array, cross, square_to, unit

SKIN, HAIR = (228, 172, 134), (66, 42, 38)


class Mesh(NamedTuple):
    points: Array
    normals: Array
    colours: Array  # sRGB, 0 to 255
    joints: NDArray[np.intp]  # two for each point
    shares: Array  # how far it goes with the second
    triangles: NDArray[np.intp]


def joined(meshes: Iterable[Mesh]) -> Mesh:
    *columns, triangles = zip(*meshes, strict=True)
    firsts = np.cumsum([0, *map(len, columns[0])])
    shifted = [own + first for own, first in zip(triangles, firsts, strict=False)]
    return Mesh(*map(np.concatenate, [*columns, shifted]))


def sheet(
    grid: Array,
    normals: Array,
    colours: ArrayLike,
    joints: int | tuple[int, int],
    shares: ArrayLike = 0,
    closed: bool = False,
) -> Mesh:
    """Of (rows, columns, 3) points. Seen from outside, rows run downwards and columns to the right."""
    rows, columns, _ = grid.shape
    return Mesh(
        grid.reshape(-1, 3),
        normals.reshape(-1, 3),
        np.broadcast_to(np.asarray(colours, float), grid.shape).reshape(-1, 3),
        np.broadcast_to(np.asarray(joints, np.intp), (rows * columns, 2)),
        np.broadcast_to(np.asarray(shares, float), (rows, columns)).ravel(),
        _triangles(rows, columns, closed),
    )


@cache
def _triangles(rows: int, columns: int, closed: bool) -> NDArray[np.intp]:
    places = np.arange(rows * columns).reshape(rows, columns)
    if closed:
        places = np.c_[places, places[:, 0]]
    corners = places[:-1, :-1], places[1:, :-1], places[1:, 1:], places[:-1, 1:]
    triangles: NDArray[np.intp] = np.stack([corners[corner] for corner in (0, 1, 2, 0, 2, 3)], -1)
    return triangles.reshape(-1, 3)


def ring_normals(rings: Array) -> Array:
    """Of a closed `sheet`, whose first and last ring may be single points."""
    around = np.roll(rings, -1, axis=1) - np.roll(rings, 1, axis=1)
    normals = cross(np.gradient(rings, axis=0), around)
    centres = rings.mean(axis=1)
    for end, inner in ((0, 1), (-1, -2)):
        if abs(around[end]).max() < 1e-9:
            normals[end] = centres[end] - centres[inner]
    return unit(normals / np.abs(normals).max(axis=-1, keepdims=True))


def outline(sides: int, squareness: float = 2) -> tuple[Array, Array]:
    """A superellipse, from its front round to the right: how far across, and how far forwards."""
    angles = np.arange(sides) * 2 * np.pi / sides
    across, forwards = np.sin(angles), np.cos(angles)
    radii = (abs(across) ** squareness + abs(forwards) ** squareness) ** (1 / squareness)
    return across / radii, forwards / radii


def rings(
    centres: Array, widths: Array, depths: Array, front: ArrayLike, sides: int, squareness: float = 2
) -> Array:
    """A closed `sheet`'s grid, about centres that lie nearly in a line. `depths` lie towards `front`."""
    along = unit(centres[-1] - centres[0])
    forward = square_to(along, np.asarray(front, float))
    across, forwards = outline(sides, squareness)
    grid: Array = centres[:, None] + np.multiply.outer(np.outer(widths, across), cross(forward, along))
    grid += np.multiply.outer(np.outer(depths, forwards), forward)
    return grid


def capsule(
    start: Array, end: Array, radii: tuple[float, float], front: ArrayLike, sides: int, flatness: float = 1
) -> Array:
    """The rings of two half spheres, and so of the cone between them."""
    angles = np.linspace(0, np.pi / 2, sides // 4 + 1)
    along = unit(end - start)
    centres = np.r_[
        start - np.outer(np.cos(angles) * radii[0], along), end + np.outer(np.sin(angles) * radii[1], along)
    ]
    widths = np.r_[np.sin(angles) * radii[0], np.sin(angles[::-1]) * radii[1]]
    return rings(centres, widths, flatness * widths, front, sides)


def solid(grid: Array, colours: ArrayLike, joints: int | tuple[int, int], shares: ArrayLike = 0) -> Mesh:
    return sheet(grid, ring_normals(grid), colours, joints, shares, closed=True)
