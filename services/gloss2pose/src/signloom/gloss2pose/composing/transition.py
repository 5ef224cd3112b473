"""The frames between two postures.

Body and face follow a cubic. A hand turns as a whole while its fingers move within it, so that no bone
shortens and no palm collapses on the way. All the transitions of a request are made in one batch.
"""

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.motion.geometry import cross, unit
from signloom.shared.signs.motion.layout import HANDS, LEFT_WRIST, POINTS, RIGHT_WRIST, Floats, Motion
from signloom.shared.signs.motion.signer import hand_bones, hand_from_bones

_WRISTS = slice(LEFT_WRIST, RIGHT_WRIST + 1)
_TINY = np.float32(1e-6)
# The bones from the wrist to three knuckles.
_INDEX, _MIDDLE, _PINKY = 4, 8, 16
# Per hand and bone: which way along the palm frame's third axis a finger curls. Thumbs and palms do not.
_CURL_SIDE = np.outer([-1, 1], [0] * 4 + [0, 1, 1, 1] * 4).astype(np.float32)
# Rows: 1, t, t², t³. Columns: start, end, start tangent, end tangent.
_HERMITE = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [-3, 3, -2, -1], [2, -2, 1, 1]], np.float32)
_POWERS = np.arange(4, dtype=np.float32)
_IDENTITY = np.eye(3, dtype=np.float32)
_LEVI_CIVITA = cross(_IDENTITY[:, None], _IDENTITY).reshape(3, 9)


def bridge(start: Floats, end: Floats, frames: int) -> Motion:
    """`frames` frames strictly between two still postures."""
    still = np.zeros_like(start)
    return bridges(np.stack([start, end, still, still])[None], np.array([frames]))


def bridges(ends: Floats, counts: NDArray[np.intp]) -> Motion:
    """Transitions of `counts` frames, back to back.

    `ends` is (transitions, 4, POINTS, 3): the start, the end, and the tangent at each.
    """
    steps = np.arange(1, counts.max() + 1)
    used = steps <= counts[:, None]
    progress = (steps / (counts[:, None] + 1)).astype(np.float32)
    weights = progress[..., None] ** _POWERS @ _HERMITE
    frames: Motion = (weights @ ends.reshape(len(ends), 4, -1))[used].reshape(-1, POINTS, 3)

    hands = ends[:, :2, HANDS].reshape(-1, 2, 2, 21, 3)
    shapes = _hands_between(hand_bones(hands), counts, weights[used][:, 1])
    frames[:, HANDS] = shapes.reshape(-1, 42, 3) + frames[:, _WRISTS].repeat(21, axis=1)
    return frames


def _hands_between(bones: Floats, counts: NDArray[np.intp], progress: Floats) -> Floats:
    """Wrist-relative hands, from bones shaped (transitions, start or end, left or right, 20, 3)."""
    palms = _palm_frames(bones)
    # From here the 20 bones are the last axis, along which NumPy is quickest.
    local = palms @ bones.swapaxes(-1, -2)
    lengths = _column_lengths(local)
    local /= lengths
    # A finger bone that reverses must swing through the palm's side, not through nothing.
    opposed = np.maximum(-(local[:, 0] * local[:, 1]).sum(axis=-2), 0) * _CURL_SIDE

    t = progress[:, None, None, None]

    def blend(ends: Floats) -> Floats:
        blended: Floats = t * (ends[:, 1] - ends[:, 0]).repeat(counts, axis=0)
        blended += ends[:, 0].repeat(counts, axis=0)
        return blended

    directions = blend(local)
    directions[:, :, 2] += (4 * t * (1 - t))[..., 0] * opposed.repeat(counts, axis=0)
    world = _palms_between(palms, counts, progress).swapaxes(-1, -2) @ directions
    world *= blend(lengths) / _column_lengths(world)
    return hand_from_bones(world.swapaxes(-1, -2))


def _palms_between(palms: Floats, counts: NDArray[np.intp], progress: Floats) -> Floats:
    """Palm frames along the shortest rotation, by Rodrigues' formula."""
    start = palms[:, 0]
    turn = start.swapaxes(-1, -2) @ palms[:, 1]
    cosine = (turn.trace(axis1=-2, axis2=-1) - 1) / 2
    # The symmetric part gives the axis even at a half turn, where the skew part vanishes.
    symmetric = turn + turn.swapaxes(-1, -2) - 2 * cosine[..., None, None] * _IDENTITY
    strongest = _IDENTITY[symmetric.diagonal(0, -2, -1).argmax(-1)]
    axis = unit((symmetric @ strongest[..., None])[..., 0])
    skew = (axis @ _LEVI_CIVITA).reshape(turn.shape)
    full_angle = np.arctan2(np.einsum("...ij,...ij", skew, turn) / 2, cosine)

    angle = (full_angle.repeat(counts, axis=0) * progress[:, None])[..., None, None]
    once = start @ skew
    start, once, twice = np.array([start, once, once @ skew]).repeat(counts, axis=1)
    turned: Floats = start + np.sin(angle) * once + (1 - np.cos(angle)) * twice
    return turned


def _palm_frames(bones: Floats) -> Floats:
    """Rows: towards the thumb, along the fingers, and out of a right palm."""
    along = unit(bones[..., _MIDDLE, :])
    normal = unit(cross(bones[..., _INDEX, :] - bones[..., _PINKY, :], along))
    return np.stack([cross(along, normal), along, normal], axis=-2)


def _column_lengths(columns: Floats) -> Floats:
    lengths: Floats = np.sqrt(np.einsum("...ij,...ij->...j", columns, columns))[..., None, :] + _TINY
    return lengths
