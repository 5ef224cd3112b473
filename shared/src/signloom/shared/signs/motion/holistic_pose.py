"""`.pose` files in any MediaPipe Holistic layout, full or reduced, as recordings."""

from typing import Any

import numpy as np

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.motion.pose_file import read_pose
from signloom.shared.signs.motion.recording import Recording, turned_upright, unusable
from signloom.shared.signs.motion.signer import REST

_COMPONENTS = (
    ("POSE_LANDMARKS", layout.BODY, layout.BODY_NAMES),
    ("FACE_LANDMARKS", layout.FACE, layout.FACE_NAMES),
    ("LEFT_HAND_LANDMARKS", layout.LEFT_HAND, layout.HAND_NAMES),
    ("RIGHT_HAND_LANDMARKS", layout.RIGHT_HAND, layout.HAND_NAMES),
)
_USUAL_HAND_RELIEF = 0.45
_SAMPLED_FRAMES = 100


def read_recording(data: bytes) -> Recording:
    pose = read_pose(data)
    values = np.asarray(pose.body.data)[:, 0, :, :3]
    columns = _columns(pose.header)
    there = columns >= 0
    if not there[: layout.LEFT_HIP].all() or not there[layout.HANDS].all():
        raise unusable("It lacks MediaPipe Holistic's arms and hands.")
    points = np.zeros((len(values), layout.POINTS, 3), np.float32)
    points[..., : values.shape[-1]] = values[:, columns]
    points[~(there & (pose.body.confidence[:, 0, columns] > 0) & np.isfinite(points).all(-1))] = np.nan
    points = turned_upright(points, points[:: len(points) // _SAMPLED_FRAMES + 1])
    points[..., 2] *= _depth_scale(points)
    return Recording(points, np.arange(len(points)) / float(pose.body.fps))


def _columns(header: Any) -> Any:
    """For each of our points, its place in the file, or -1."""
    names = [(component.name, point) for component in header.components for point in component.points]
    places = {name: place for place, name in enumerate(names)}
    return np.array(
        [places.get((component, name), -1) for component, _, names in _COMPONENTS for name in names]
    )


def _depth_scale(points: Floats) -> float:
    """What brings z to the units of x and y.

    Writers differ, and later scaling hides what they did, but every face has about the same relief.
    """
    hands = np.concatenate([points[:, layout.LEFT_HAND], points[:, layout.RIGHT_HAND]])
    for groups, usual in (
        (points[:, layout.FACE], _relief(REST[None, layout.FACE])),
        (hands, _USUAL_HAND_RELIEF),
    ):
        if relief := _relief(groups):
            return 1 if 0.4 < usual / relief < 2.5 else usual / relief
    return 1


def _relief(groups: Floats) -> float:
    """The usual spread in depth of groups of points, against their spread in the picture."""
    spreads = groups[np.isfinite(groups).all(axis=(1, 2))].std(axis=1, dtype=np.float64)
    spreads = spreads[spreads[:, 0] > 0]
    return float(np.median(spreads[:, 2] / np.hypot(spreads[:, 0], spreads[:, 1]))) if len(spreads) else 0
