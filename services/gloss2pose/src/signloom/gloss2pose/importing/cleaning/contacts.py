"""Placing canonical hands so that they touch what the signer's hands touched."""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, blur, length, ramp
from signloom.shared.signs.motion.tracking import LEFT, RIGHT

# How much each point of a hand counts for its place when it touches nothing.
_SALIENCE = np.ones(21)
_SALIENCE[[4, 8, 12, 16, 20]] = 3
_TOUCH = 12  # pixels


def place_hands(seen: Array, shapes: Array, own_face: Array, face: Array, active: Array) -> Array:
    """The wrists (frames, 2, 2) at which `shapes` best stand in for the hands as `seen`.

    A point near the signer's `own_face` moves with the nearest parts of the canonical `face`; a point
    far from it keeps its place on the body. Contact between the hands overrides both.
    """
    seen, shapes, own_face, face = (
        points[..., :2] for points in (seen, shapes, own_face[:, ::2], face[:, ::2])
    )
    distances = length(seen[:, :, :, None] - own_face[:, None, None])
    pull = 1 / (distances + 4) ** 4
    carried = (pull / pull.sum(-1, keepdims=True)) @ (face - own_face)[:, None]
    to_face = distances.min(-1)
    targets = seen + carried * ramp(to_face, 70, 15)[..., None]
    weights = _SALIENCE * (1 + 60 * np.exp(-2 * (to_face / _TOUCH) ** 2))
    wrists = ((targets - shapes) * weights[..., None]).sum(2) / weights.sum(2)[..., None]
    wrists = seen[:, :, 0] + blur(wrists - seen[:, :, 0], 1)

    was, now = _between(seen), _between(wrists[:, :, None] + shapes)
    gaps = length(was)
    closest = gaps.min(axis=(1, 2))
    weights = np.exp(-(gaps - closest[:, None, None]) / 4)
    error = ((was - now) * weights[..., None]).sum((1, 2)) / weights.sum((1, 2))[:, None]
    error = blur(error * (ramp(closest, 4 * _TOUCH, _TOUCH) * active.min(-1))[:, None], 1)
    placed: Array = wrists + np.stack([error, -error], axis=1) / 2
    return placed


def _between(hands: Array) -> Array:
    """(frames, 21, 21, 2): from each point of the right hand to each of the left."""
    vectors: Array = hands[:, LEFT, :, None] - hands[:, RIGHT, None]
    return vectors


def closeness(hands: Array) -> Array:
    """From 0 to 1 in each frame: how nearly the hands touch or cover one another in the picture."""
    return ramp(length(_between(hands[..., :2])).min(axis=(1, 2)), 3.5 * _TOUCH, _TOUCH)
