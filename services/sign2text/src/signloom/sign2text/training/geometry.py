"""Fitting the part of a frame's vector that is plain geometry."""

from collections.abc import Sequence

import numpy as np

from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.observation import Take
from signloom.sign2text.spotting import encoder, features
from signloom.sign2text.spotting.features import describe

_OTHER_HAND = 0.7  # its weight beside the dominant hand
_DAMPING = 0.5  # of the ways in which takes of one sign differ
_GEOMETRY_WEIGHTS: list[tuple[slice, float | Array]] = [
    (features.AXES, 1.3),
    (features.CURL, 0.6),
    (features.PLACE, 0.55),
    (features.AT_HEAD, 0.45),
    (features.STATE, np.array([1, 0])),
]


def fit_geometry(takes: Sequence[Take], pairs: Sequence[tuple[Take, Take]]) -> dict[str, Array]:
    """Features weighted, moved halfway to their mean, and reduced to their principal components.

    `pairs` are takes of one sign. The ways in which they differ come to count for less.
    """
    hands = np.concatenate([describe(take.frames[take.start : take.stop : 3]) for take in takes])
    raised = features.STATE.start
    one_hand = np.eye(features.SIZE)
    one_hand[raised, :raised] = -0.5 * hands[hands[..., raised] > 0.9, :raised].mean(0)
    for columns, weight in _GEOMETRY_WEIGHTS:
        one_hand[:, columns] *= weight
    weighting = np.kron(np.diag([_OTHER_HAND, 1]), one_hand)
    differences = np.concatenate([_differences(pair, weighting) for pair in pairs])
    variances, directions = np.linalg.eigh(differences.T @ differences)
    weighting = weighting @ directions / np.sqrt(1 + _DAMPING * variances / variances.mean())
    weighted = np.concatenate([hands, hands[::4, ::-1]]).reshape(-1, len(weighting)) @ weighting
    components = np.linalg.eigh(weighted.T @ weighted)[1][:, -encoder.GEOMETRIC :]
    return {"geometry": (weighting @ components).astype(np.float32)}


def _differences(pair: tuple[Take, Take], weighting: Array) -> Array:
    """From each frame of one take to the likest frame of the other, at about the same moment."""
    described = (describe(take.frames[take.start : take.stop : features.STEP]) for take in pair)
    one, other = (hands.reshape(len(hands), -1) @ weighting for hands in described)
    lags = np.linspace(0, 1, len(one))[:, None] - np.linspace(0, 1, len(other))
    differences = one - other[(np.square(other).sum(1) - 2 * one @ other.T + 150 * lags**2).argmin(1)]
    bounded: Array = differences / np.sqrt(np.square(differences).sum(1, keepdims=True) + 4)
    return bounded
