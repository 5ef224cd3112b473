"""The canonical face, moving and emoting as the signer's did."""

from dataclasses import dataclass

import numpy as np

from signloom.gloss2pose.smoothing import steady
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_fitting import SKULL
from signloom.shared.signs.motion.geometry import Array, blur, interpolate, length, nearest_rotation
from signloom.shared.signs.motion.layout import FACE
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.motion.tracking import TrackedSigner, present


def _within_face(points: list[int]) -> Array:
    return np.array([point - FACE.start for point in points])


def _named(names: str) -> Array:
    return _within_face(layout.face_points(names.split()))


_PIVOT = REST[FACE][SKULL].mean(0).astype(np.float64)
CANONICAL = REST[FACE] - _PIVOT
_OVAL = _within_face(layout.FACE_OVAL)
_JAW = np.setdiff1d(_OVAL, SKULL)
_CHIN = _named("152")[0]
_EYES = [_within_face(eye) for eye in (layout.LEFT_EYE, layout.RIGHT_EYE)]
_INNER_LIPS = _within_face(layout.INNER_LIPS)
_MAX_EXPRESSION = 12  # pixels
_MAX_HEAD_SHIFT = 30


@dataclass(frozen=True)
class Heads:
    """Tracked faces taken apart: points = shape @ rotation * scale + centre."""

    frames: Array  # which frames of the track have a face
    shapes: Array
    rotations: Array
    scales: Array
    centres: Array


def take_apart(track: TrackedSigner) -> Heads:
    frames = present(track.points[:, FACE])
    faces = track.points[frames, FACE]
    centres = faces[:, SKULL].mean(1)
    faces = faces - centres[:, None]
    scales = np.maximum(length(faces[:, SKULL]).mean(-1) / length(CANONICAL[SKULL]).mean(), 1e-6)
    rotations = nearest_rotation(CANONICAL[SKULL].T @ faces[:, SKULL])
    return Heads(frames, faces @ rotations.swapaxes(1, 2) / scales[:, None, None], rotations, scales, centres)


def fit_face(
    track: TrackedSigner, resting: Array, neutral: Array | None, times: Array
) -> tuple[Array, Array]:
    """The canonical face at `times`, and the signer's own face at the same times.

    Only departures from the signer's `neutral` shape, and from their posture in the `resting` frames of
    the grid, are carried over, so nothing of their looks is.
    """
    heads = take_apart(track)
    if neutral is None or not heads.frames.any():
        still = np.repeat(REST[None, FACE], len(times), axis=0).astype(np.float64)
        return still, still
    known = track.times[heads.frames]
    rotations, centres = heads.rotations, heads.centres
    calm = np.interp(known, track.grid, resting) > 0.5
    if calm.sum() >= 3:
        rotations = nearest_rotation(rotations[calm].mean(0)).T @ rotations
        posture = np.median(centres[calm], axis=0)
    else:
        posture = np.median(centres, axis=0)
    shift = blur(interpolate(known, centres - posture, times), 1).clip(-_MAX_HEAD_SHIFT, _MAX_HEAD_SHIFT)
    shift[:, 2] = 0
    turn = nearest_rotation(blur(interpolate(known, rotations, times), 1))
    shapes = CANONICAL + steady(interpolate(known, _expression(heads.shapes, neutral), times), 0.8, 2)
    _keep_apart(shapes)
    own = blur(interpolate(known, track.points[heads.frames, FACE], times), 1)
    return shapes @ turn + (_PIVOT + shift)[:, None], own


def _expression(shapes: Array, neutral: Array) -> Array:
    change: Array = (shapes - neutral).clip(-_MAX_EXPRESSION, _MAX_EXPRESSION)
    change[..., 2] = 0
    # The outline is the head's size and shape: only the jaw may move it, by dropping.
    drop = change[:, _CHIN, 1].clip(0, None)
    change[:, _OVAL] = 0
    heights = CANONICAL[_JAW, 1]
    change[:, _JAW, 1] = drop[:, None] * (heights - heights.min()) / np.ptp(heights)
    for eye in _EYES:
        change[:, eye] -= change[:, eye[[0, 8]]].mean(1, keepdims=True)
    return change


def _keep_apart(shapes: Array) -> None:
    """Stop lids and lips from crossing; they may meet."""
    lips = np.roll(_INNER_LIPS[::-1], 6)  # from a corner, along the upper lip first
    for outline in (*_EYES, lips):
        half = len(outline) // 2
        upper, lower = outline[1:half], outline[:half:-1]
        overlap = (shapes[:, upper, 1] - shapes[:, lower, 1]).clip(0, None) / 2
        shapes[:, upper, 1] -= overlap
        shapes[:, lower, 1] += overlap
