"""Thinning frames to the keys from which a player can interpolate the rest."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from signloom.gateway.animation import bones
from signloom.shared.core.memory import hold
from signloom.shared.signs.motion import humanoid
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.geometry import Array, unit
from signloom.shared.signs.motion.layout import Floats

# Metres by which one joint may displace a fingertip. Eight lie between it and the hips, so it is within 5 mm.
_JOINT_ERROR = 0.0006
# Quaternions differ by half the angle between them.
_JOINT_TOLERANCES = np.array([_JOINT_ERROR / bones.reach(index) / 2 for index in range(len(humanoid.JOINTS))])
_COARSEST_QUATERNION_STEP = 0.004  # a rounder quaternion would not pass for one of length 1
WEIGHT_TOLERANCE = 0.03


class Tracks:
    """Collects blocks of frames, shaped (frames, tracks, values), and keeps only their keys.

    Interpolated, the keys are within a track's tolerance of every frame. Four values are a quaternion.
    """

    def __init__(self, fps: int, tolerances: Array, steps: Array | None = None) -> None:
        """Values are rounded to `steps`, by default near the tolerance, so that they compress."""
        self._fps, self._tolerances = fps, tolerances
        self._steps = (2 ** np.floor(np.log2(tolerances if steps is None else steps))).astype(np.float32)
        self._frames = 0
        self._keys: list[list[tuple[Floats, Floats]]] = [[] for _ in tolerances]

    def add(self, block: Floats) -> None:
        exact = np.ascontiguousarray(block.swapaxes(0, 1))
        steps = self._steps[:, None, None]
        rounded = np.rint(exact / steps) * steps + np.float32(0)  # never -0
        times = ((self._frames + np.arange(len(block))) / self._fps).astype(np.float32)
        chosen = _keys(exact, rounded, self._tolerances)
        # A key is in memory here, in the file, and on its way out.
        hold(3 * int(chosen.sum()) * (4 + 4 * max(block.shape[2], 3)))
        for keys, kept, values in zip(self._keys, chosen, rounded, strict=True):
            keys.append((times[kept], values[kept]))
        self._frames += len(block)

    def __iter__(self) -> Iterator[tuple[Floats, Floats]]:
        """Each track's times, in seconds, and values."""
        for keys in self._keys:
            times, values = zip(*keys, strict=True)
            yield np.concatenate(times), np.concatenate(values)


def joint_tracks(fps: int) -> Tracks:
    """For `joint_rotations`."""
    return Tracks(fps, _JOINT_TOLERANCES, np.minimum(_JOINT_TOLERANCES, _COARSEST_QUATERNION_STEP))


def joint_rotations(channels: Channels) -> Floats:
    """With no jump in sign, which players that interpolate each component apart would show as a spin."""
    rotations = humanoid.rotations(channels)
    flips = np.einsum("fjq,fjq->fj", rotations[1:], rotations[:-1]) < 0
    rotations[1:][np.logical_xor.accumulate(flips)] *= -1
    return rotations


def _keys(exact: Floats, rounded: Floats, tolerances: Array) -> NDArray[np.bool_]:
    """(tracks, frames). The Douglas-Peucker algorithm, on all stretches of all tracks at once."""
    tracks, frames, width = exact.shape
    kept = np.zeros((tracks, frames), bool)
    kept[:, [0, -1]] = True
    exact, rounded = exact.reshape(-1, width), rounded.reshape(-1, width)
    ends = unit(rounded).astype(np.float32) if width == 4 else rounded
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
