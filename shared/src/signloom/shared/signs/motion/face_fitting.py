"""From face points back to the turn of the head and the face weights.

Only x and y are read: the depths in pose files are too often wrong, and packs of version 1 hold none.
"""

from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion import face_weights, layout
from signloom.shared.signs.motion.face_weights import COUNT, SHAPES
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.layout import FACE, Floats
from signloom.shared.signs.motion.signer import REST

# A point inside the head at rest.
CENTRE: Floats = REST[layout.FACE_OVAL].mean(axis=0)
# Within the face: the forehead, temples, cheekbones and eye corners, which no weight moves.
SKULL = np.flatnonzero(~SHAPES.any(axis=(0, 2)))

_RIGIDITY = np.zeros(FACE.stop - FACE.start)
_RIGIDITY[SKULL] = np.where(np.isin(SKULL + FACE.start, layout.FACE_OVAL), 1, 4)
_MODEL = np.c_[REST[FACE] - CENTRE, np.ones(len(_RIGIDITY))].astype(np.float64)
_FEWEST_POINTS = 8  # of the skull

_SHIFTS = SHAPES[..., :2].reshape(COUNT, -1).astype(np.float64)
_INVERSE = np.linalg.pinv(_SHIFTS)
_ROUNDING = 0.01  # pixels: a face that the weights explain so closely was made from weights
# What a tracker's points cannot show, so that fitting it would fit noise.
_UNSEEN = face_weights.columns(
    *("eyeLookDown", "eyeLookIn", "eyeLookOut", "eyeLookUp", "tongueOut", "cheekPuff", "noseSneer"),
    *("cheekSquint", "jawForward", "jawLeft", "jawRight"),
)
_SEEN = np.setdiff1d(np.arange(COUNT), _UNSEEN)
# In squared pixels: the cost of a full weight, which keeps opposite ones from cancelling, and ADMM's step.
_COST, _STEP, _ROUNDS = 0.2, 40, 30
_COSTS = _COST * np.linalg.norm(_SHIFTS[_SEEN], axis=1)
_SOLVER = np.linalg.inv(_SHIFTS[_SEEN] @ _SHIFTS[_SEEN].T + _STEP * np.eye(len(_SEEN)))


@dataclass(frozen=True)
class HeadPose:
    """For each frame, the motion that carries the head at rest onto the one seen; NaN where none is."""

    rotation: Floats  # (frames, 3, 3), for row vectors
    scale: Floats  # (frames, 1, 1)
    centre: Floats  # (frames, 1, 3): where CENTRE went. Its depth is not known, and stays.

    def project(self, points: Floats) -> Floats:
        """Points of the head at rest, (points, 3) or (frames, points, 3), as each frame shows them."""
        moved: Floats = (points - CENTRE) @ (self.rotation * self.scale) + self.centre
        return moved

    def departures(self, faces: Floats) -> Floats:
        """How far the points of `faces` lie from the neutral face, across and down in the head's own axes."""
        misses = (faces[..., :2] - self.project(REST[FACE])[..., :2]) / self.scale
        # A head in profile would magnify them without bound.
        moved: Floats = misses @ np.linalg.pinv(np.nan_to_num(self.rotation[:, :2, :2]), 0.3)
        return moved


def fit_head(faces: Floats) -> HeadPose:
    """`faces` is shaped (frames, 128, 2 or 3), with NaN for missing points."""
    seen = faces[:, SKULL, :2].astype(np.float64)
    present = np.isfinite(seen).all(axis=-1)
    weighted = (_MODEL[SKULL] * (present * _RIGIDITY[SKULL])[..., None]).transpose(0, 2, 1)
    affine = np.linalg.solve(weighted @ _MODEL[SKULL] + 1e-6 * np.eye(4), weighted @ np.nan_to_num(seen))
    left, stretches, right = np.linalg.svd(affine[:, :3], full_matrices=False)
    axes = left @ right
    rotation = np.dstack([axes, np.cross(axes[..., 0], axes[..., 1])])
    centre = np.dstack([affine[:, 3:], np.full((len(faces), 1), CENTRE[2])])
    centre[present.sum(axis=1) < _FEWEST_POINTS] = np.nan
    scale = stretches.mean(axis=1)[:, None, None]
    return HeadPose(rotation.astype(np.float32), scale.astype(np.float32), centre.astype(np.float32))


def fit_weights(departures: Array) -> Floats:
    """The weights, (frames, COUNT), that come nearest to departures from the neutral face, (frames, 128, 2).

    A face that was made from weights gives them back. A tracked one gets no gaze, tongue or cheeks.
    """
    shifts = np.nan_to_num(departures[..., :2]).reshape(len(departures), -1)
    weights = (shifts @ _INVERSE).clip(0, 1)
    tracked = np.abs(weights @ _SHIFTS - shifts).mean(axis=1) > _ROUNDING
    if tracked.any():
        weights[tracked] = 0
        weights[np.ix_(tracked, _SEEN)] = _bounded_least_squares(shifts[tracked])
    return np.asarray(weights, np.float32)


def _bounded_least_squares(shifts: Array) -> Array:
    """The seen weights between 0 and 1, for all frames at once, by ADMM."""
    free, pull = (shifts @ _SHIFTS[_SEEN].T - _COSTS) @ _SOLVER, _STEP * _SOLVER
    bounded: Array = np.zeros_like(free)
    excess = np.zeros_like(free)
    for _ in range(_ROUNDS):
        wanted = free + (bounded - excess) @ pull + excess
        bounded = wanted.clip(0, 1)
        excess = wanted - bounded
    return bounded


def fit_faces(faces: Floats) -> tuple[HeadPose, Floats]:
    """The head and the weights with which `head.project(face_points(weights))` comes nearest to `faces`."""
    head = fit_head(faces)
    return head, fit_weights(head.departures(faces))
