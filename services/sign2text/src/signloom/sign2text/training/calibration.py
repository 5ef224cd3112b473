"""Fitting the coefficients that turn a match's cues into the chance that it is right."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.spotting.matching import CUES, Match

# A match's cues, and which of its candidates is right, if any.
Trial = tuple[Array, int | None]


def trials(
    matches: Iterable[Match], names: Sequence[str], truth: Sequence[tuple[str, int, int]]
) -> Iterator[Trial]:
    """`truth` is each sign's name, start and stop. A candidate is right if it names an overlapped sign."""
    for match in matches:
        there = {name for name, start, stop in truth if min(stop, match.stop) - max(start, match.start) > 1}
        yield (
            match.cues,
            next((place for place, one in enumerate(match.templates) if names[one] in there), None),
        )


def calibrate(trials: Sequence[Trial], prior: Array | None = None, stiffness: float = 0.3) -> Array:
    """Maximum likelihood by Newton's method, pulled towards `prior`."""
    most = max(len(rows) for rows, _ in trials)
    cues = np.zeros((len(trials), most + 1, CUES))  # the last row is "none of them"
    absent = np.zeros((len(trials), most + 1))
    for number, (rows, _) in enumerate(trials):
        cues[number, : len(rows)], absent[number, len(rows) : -1] = rows, -np.inf
    right = cues[np.arange(len(trials)), [-1 if place is None else place for _, place in trials]].sum(0)
    centre = np.zeros(CUES) if prior is None else prior.astype(np.float64)
    coefficients = centre.copy()
    for _ in range(100):
        logits = cues @ coefficients + absent
        chances = np.exp(logits - logits.max(1, keepdims=True))
        weighted = cues * (chances / chances.sum(1, keepdims=True))[..., None]
        means = weighted.sum(1)
        curvature = (
            np.tensordot(weighted, cues, ([0, 1], [0, 1])) - means.T @ means + stiffness * np.eye(CUES)
        )
        step = np.linalg.solve(curvature, right - means.sum(0) - stiffness * (coefficients - centre))
        coefficients += step / max(1, 2 * np.abs(step).max())
        if np.abs(step).max() < 1e-4:
            break
    return coefficients.astype(np.float32)
