"""How MediaPipe sees a hand. It guesses depth with a steady error, and sees hands softer than they are."""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, hand_bones
from signloom.sign2text.observation import Observation

_AS_RIGHT = np.array([[[-1, 1, 1]], [[1, 1, 1]]], np.float32)  # side, bone, axis
_FLOOR = 2  # square pixels of variance in every direction
_COMPARED = 3000  # real hands, drawn anew each time
_PARTS = 16  # so that the products stay in the processor's cache
_TRUST = np.tile(np.array([1, 1, 0.5], np.float32), 20)  # in x, y and z


class TrackerBias:
    """Learned from exact hands and tracked ones, which need not show the same signs."""

    def __init__(self, exact: Observation, tracked: Observation) -> None:
        source, self._real = (
            _standard(hand_bones(frames.hands))[0][frames.found & (frames.raised > 0.9)]
            for frames in (exact, tracked)
        )
        # The smallest linear change that gives exact hands the mean and spread of tracked ones.
        before, after = (np.cov(rows.T) + _FLOOR * np.eye(rows.shape[1]) for rows in (source, self._real))
        root, inverse = _power(before, 0.5), _power(before, -0.5)
        self._matrix = (inverse @ _power(root @ after @ root, 0.5) @ inverse).astype(np.float32)
        self._offset = self._real.mean(0) - source.mean(0) @ self._matrix

    def applied(self, bones: Array, realism: Array, random: np.random.Generator) -> Array:
        """Bones shaped (frames, 2, 20, 3) after that change, and then moved towards a like real hand.

        `realism` (frames, 2) is the share of that way which they go.
        """
        rows, sizes = _standard(bones)
        rows = rows.reshape(realism.size, -1) @ self._matrix + self._offset
        moved, real = np.flatnonzero(realism), self._real[random.integers(len(self._real), size=_COMPARED)]
        # The least distance is the greatest product, with half of each real hand's own square taken off.
        keys = np.column_stack([real * _TRUST, (real * real) @ _TRUST / -2]).T
        queries = np.pad(rows[moved], ((0, 0), (0, 1)), constant_values=1)
        nearest = np.concatenate([(part @ keys).argmax(1) for part in np.array_split(queries, _PARTS)])
        rows[moved] += realism.reshape(-1, 1)[moved] * (real[nearest] - rows[moved])
        seen: Array = rows.reshape(bones.shape) * sizes * _AS_RIGHT
        return seen


def _standard(bones: Array) -> tuple[Array, Array]:
    """Each hand as a row, for a right hand of the usual size, and its own size."""
    sizes = length(bones).sum(-1)[..., None, None] / HAND_BONE_LENGTHS.sum() + 1e-6
    return (bones * _AS_RIGHT / sizes).reshape(len(bones), 2, -1).astype(np.float32), sizes


def _power(covariance: Array, exponent: float) -> Array:
    values, vectors = np.linalg.eigh(covariance)
    raised: Array = vectors * values**exponent @ vectors.T
    return raised
