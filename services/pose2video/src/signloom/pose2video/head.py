"""How a head is turned, judged from the outline of its face alone: files' depths are too often wrong."""

from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import FACE, Floats
from signloom.shared.signs.motion.signer import REST

# A point inside the canonical head.
CENTRE: Floats = REST[layout.FACE_OVAL].mean(axis=0)

# Expressions hardly move the rim of the face above the jaw, nor the corners of the eyes and the upper lip.
_RIGIDITY = np.full(layout.POINTS, 0.02)
_RIGIDITY[layout.FACE_OVAL] = np.where(REST[layout.FACE_OVAL, 1] < 160, 1, 0.2)
_RIGIDITY[layout.face_points(["33", "133", "263", "362"])] = 4
_RIGIDITY[layout.face_points(["37", "0", "267"])] = 2
_MODEL = np.c_[REST[FACE] - CENTRE, np.ones(FACE.stop - FACE.start)].astype(np.float64)
_FEWEST_POINTS = 20


@dataclass(frozen=True)
class HeadPose:
    """For each frame, the motion that carries the canonical head onto the one seen; NaN where none is."""

    rotation: Floats  # (frames, 3, 3), for row vectors
    scale: Floats  # (frames, 1, 1)
    centre: Floats  # (frames, 1, 3)

    def project(self, points: Floats) -> Floats:
        """Points of the canonical head, (points, 3) or (frames, points, 3), as each frame shows them."""
        moved: Floats = (points - CENTRE) @ (self.rotation * self.scale) + self.centre
        return moved


def fit_head(faces: Floats) -> HeadPose:
    """`faces` is shaped (frames, 128, 2 or 3), with NaN for missing points."""
    seen = faces[..., :2].astype(np.float64)
    present = np.isfinite(seen).all(axis=-1)
    weighted = (_MODEL * (present * _RIGIDITY[FACE])[..., None]).transpose(0, 2, 1)
    affine = np.linalg.solve(weighted @ _MODEL + 1e-6 * np.eye(4), weighted @ np.nan_to_num(seen))
    left, stretches, right = np.linalg.svd(affine[:, :3], full_matrices=False)
    axes = left @ right
    rotation = np.dstack([axes, np.cross(axes[..., 0], axes[..., 1])])
    centre = np.dstack([affine[:, 3:], np.full((len(faces), 1), CENTRE[2])])
    centre[present.sum(axis=1) < _FEWEST_POINTS] = np.nan
    scale = stretches.mean(axis=1)[:, None, None]
    return HeadPose(rotation.astype(np.float32), scale.astype(np.float32), centre.astype(np.float32))
