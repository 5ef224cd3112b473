"""Grammar on the face: brows and the headshake, laid over whatever a motion shows."""

import numpy as np

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import CANVAS, FACE, FPS, Floats, Motion
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.motion.timing import ease

ONSET_FRAMES = 3

_SHAKES_PER_SECOND = 2.4
_SHAKE_RADIANS = 0.27
_NECK_DEPTH = 8  # the z of the axis that the head turns on
_BROWS = layout.LEFT_BROW + layout.RIGHT_BROW
_EYE_CORNERS = layout.face_points(["33", "133", "263", "362"])
_TEMPLES = layout.face_points(["127", "356"])


def _brows(lift_inner: float, lift_outer: float, pinch: float, lift_lids: float) -> Floats:
    shift = np.zeros_like(REST)
    for brow, eye in ((layout.LEFT_BROW, layout.LEFT_EYE), (layout.RIGHT_BROW, layout.RIGHT_EYE)):
        offset = REST[brow, 0] - CANVAS / 2
        outwards = (abs(offset) - abs(offset).min()) / np.ptp(offset)
        shift[brow, 0] = -np.sign(offset) * pinch * (1 - outwards)
        shift[brow, 1] = -(lift_inner + (lift_outer - lift_inner) * outwards)
        shift[eye[:9], 1] = -lift_lids * np.sin(np.linspace(0, np.pi, 9))
    return shift


def _turned_head() -> Floats:
    shift = np.zeros_like(REST)
    shift[FACE, 0] = (_NECK_DEPTH - REST[FACE, 2]) * _SHAKE_RADIANS
    return shift


# Each mark at its fullest, in pixels.
MARKS = {
    "brows-up": _brows(lift_inner=6.5, lift_outer=5, pinch=0, lift_lids=1.3),
    "brows-down": _brows(lift_inner=-5.5, lift_outer=-1, pinch=3, lift_lids=-1),
    "headshake": _turned_head(),
}


def show_mark(mark: str, frames: Motion) -> None:
    """Bring the face to the mark from whatever the signs show, which could otherwise cancel it."""
    count = len(frames)
    steps = np.arange(1, count + 1, dtype=np.float32)
    shift = MARKS[mark]
    gauge = _turn if mark == "headshake" else _brow_height
    shown = (gauge(frames) - gauge(REST)) / gauge(shift)
    if mark == "headshake":
        swings = max(3, round(2 * _SHAKES_PER_SECOND * count / FPS))
        lacking = np.sin(steps * (np.pi * swings / (count + 1))) - shown
    else:
        lacking = np.maximum(1 - shown, 0)
    onset = ease(np.minimum(np.minimum(steps, steps[::-1]) / (ONSET_FRAMES + 1), 1))
    frames[:, FACE] += (onset * lacking)[:, None, None] * shift[FACE]


def _turn(points: Floats) -> Floats:
    return _offset(points[..., 0], _EYE_CORNERS, _TEMPLES)


def _brow_height(points: Floats) -> Floats:
    return _offset(points[..., 1], _BROWS, _EYE_CORNERS)


def _offset(coordinates: Floats, moving: list[int], fixed: list[int]) -> Floats:
    offset: Floats = coordinates[..., moving].mean(axis=-1) - coordinates[..., fixed].mean(axis=-1)
    return offset
