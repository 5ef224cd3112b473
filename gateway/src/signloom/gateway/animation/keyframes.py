"""Thinning frames to the keys from which a player can interpolate the rest."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from signloom.shared.core.memory import hold
from signloom.shared.signs.motion.geometry import Array, unit
from signloom.shared.signs.motion.layout import Floats

WEIGHT_TOLERANCE = 0.03


@dataclass(frozen=True)
class Keys:
    """The keys of a block of frames. Four values are a quaternion."""

    values: Floats  # (tracks, frames, values)
    kept: NDArray[np.bool_]  # (tracks, frames)

    @classmethod
    def of(cls, block: Floats, tolerances: Array, steps: Array | None = None) -> "Keys":
        """Interpolated, they are within a track's tolerance of all of `block`, (frames, tracks, values).

        Values are rounded to `steps`, by default near the tolerance, so that they compress.
        """
        exact = np.ascontiguousarray(block.swapaxes(0, 1))
        powers = (2 ** np.floor(np.log2(tolerances if steps is None else steps))).astype(np.float32)
        rounded = np.rint(exact / powers[:, None, None]) * powers[:, None, None] + np.float32(0)  # never -0
        return cls(rounded, _kept(exact, rounded, tolerances))

    def played(self) -> Floats:
        """The block as a player shows it."""
        places = np.flatnonzero(self.kept)
        keys, counts = _as_read(self.values[self.kept]), np.diff(places, append=self.kept.size)
        shares = (np.arange(self.kept.size) - places.repeat(counts)) / counts.repeat(counts)
        played = _between(keys, np.roll(keys, -1, axis=0), counts, shares.astype(np.float32))
        return played.reshape(self.values.shape).swapaxes(0, 1)


class Tracks:
    """Collects the keys of one block after another."""

    def __init__(self, fps: int) -> None:
        self._fps, self._frames = fps, 0
        self._blocks: list[list[tuple[Floats, Floats]]] = []

    def add(self, keys: Keys) -> None:
        _, frames, width = keys.values.shape
        times = ((self._frames + np.arange(frames)) / self._fps).astype(np.float32)
        # A key is in memory here, in the file, and on its way out.
        hold(3 * int(keys.kept.sum()) * (4 + 4 * max(width, 3)))
        self._blocks.append(
            [(times[kept], values[kept]) for kept, values in zip(keys.kept, keys.values, strict=True)]
        )
        self._frames += frames

    def __iter__(self) -> Iterator[tuple[Floats, Floats]]:
        """Each track's times, in seconds, and values."""
        for track in zip(*self._blocks, strict=True):
            times, values = zip(*track, strict=True)
            yield np.concatenate(times), np.concatenate(values)


def _as_read(keys: Floats) -> Floats:
    return unit(keys).astype(np.float32) if keys.shape[1] == 4 else keys


def _kept(exact: Floats, rounded: Floats, tolerances: Array) -> NDArray[np.bool_]:
    """(tracks, frames). The Douglas-Peucker algorithm, on all stretches of all tracks at once."""
    tracks, frames, width = exact.shape
    kept = np.zeros((tracks, frames), bool)
    kept[:, [0, -1]] = True
    exact, ends = exact.reshape(-1, width), _as_read(rounded.reshape(-1, width))
    firsts = np.arange(tracks) * frames
    lasts = firsts + frames - 1
    while (has_inside := lasts - firsts > 1).any():
        firsts, lasts = firsts[has_inside], lasts[has_inside]
        counts = lasts - firsts - 1
        starts = counts.cumsum() - counts
        steps = np.arange(1, counts.sum() + 1) - starts.repeat(counts)
        inside = firsts.repeat(counts) + steps
        shares = (steps / (counts + 1).repeat(counts)).astype(np.float32)
        misses = _between(ends[firsts], ends[lasts], counts, shares) - exact.take(inside, 0)
        errors = np.einsum("ij,ij->i", misses, misses)
        worst = np.maximum.reduceat(errors, starts)
        places = np.maximum.reduceat(inside * (errors == worst.repeat(counts)), starts)
        too_far = worst > tolerances[firsts // frames] ** 2
        places = places[too_far]
        kept.flat[places] = True
        firsts, lasts = np.concatenate([firsts[too_far], places]), np.concatenate([places, lasts[too_far]])
    return kept


def _between(firsts: Floats, lasts: Floats, counts: NDArray[np.intp], shares: Floats) -> Floats:
    """`counts` values between each pair, as glTF interpolates: quaternions by the shorter arc."""
    early, late = 1 - shares, shares
    if firsts.shape[1] == 4:
        cosines = np.einsum("ij,ij->i", firsts, lasts)
        lasts = np.where(cosines[:, None] < 0, -lasts, lasts)
        angles = np.arccos(np.abs(cosines).clip(max=1)).clip(1e-4).repeat(counts)
        sines = np.sin(angles)
        early, late = np.sin(early * angles) / sines, np.sin(late * angles) / sines
    between: Floats = firsts.repeat(counts, 0) * early[:, None]
    between += lasts.repeat(counts, 0) * late[:, None]
    return between
