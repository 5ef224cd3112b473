"""Depth and elbows. The body model's own depth is too noisy to use, so depth comes from foreshortening."""

import numpy as np

from signloom.gloss2pose.importing.cleaning.constraints import settle
from signloom.gloss2pose.importing.cleaning.contacts import closeness
from signloom.shared.signs.motion.geometry import Array, blur, length, ramp, runs
from signloom.shared.signs.motion.layout import FACE
from signloom.shared.signs.motion.signer import FOREARM, REST, UPPER_ARM
from signloom.shared.signs.motion.tracking import LEFT, RIGHT

_CHEST = -30.0  # the depth of the front of the torso
_FACE_FRONT = float(REST[FACE, 2].min()) - 4
_HAND_THICKNESS = 16
_ARM_LINKS = np.array([(0, 1), (1, 2)])
_ARM_GIVE = np.array([[0, 0, 0], [1, 1, 12], [0, 0, 0]], float)


def wrist_depths(arms: Array, shapes: Array, face: Array, hint: Array, active: Array) -> Array:
    """(frames, 2), for `arms` of shape (frames, 2, shoulder elbow wrist, 2).

    `hint` is the body model's depth of each wrist, which only decides which hand is in front.
    """
    spans = blur(length(np.diff(arms, axis=2)), 1.5)
    # Short of its full length, a limb may just belong to a shorter person: that must not read as depth.
    reach = np.sqrt(np.maximum((np.array([0.85 * UPPER_ARM, 0.97 * FOREARM])) ** 2 - spans**2, 0))
    depths = blur(-reach.sum(-1) - 25, 2)

    hands = arms[:, :, 2:] + shapes[..., :2]
    middles = shapes[..., 2].mean(-1)
    together = blur(closeness(hands) * active.min(-1), 1.5)
    right_ahead = np.zeros(len(arms))
    for start, stop in runs(together > 0.01):
        lead = (hint + depths) / 2 + middles
        margin = np.average((lead[:, LEFT] - lead[:, RIGHT])[start:stop], weights=together[start:stop])
        right_ahead[start:stop] = _HAND_THICKNESS * (1 if margin > -5 else -1)
    centres = depths + middles
    excess = (centres[:, LEFT] - centres[:, RIGHT] - right_ahead) * together
    depths += np.stack([-excess, excess], axis=1) / 2

    to_face = length(hands[:, :, :, None] - face[:, None, None, ::4, :2]).min(-1)
    surface = _CHEST + (_FACE_FRONT - _CHEST) * ramp(to_face, 60, 25)
    sunk = (depths[..., None] + shapes[..., 2] - surface).max(-1).clip(0, None)
    sunk += (sunk.max(-1, keepdims=True) - sunk) * together[:, None]  # hands in contact move as one
    cleared: Array = depths - np.maximum(sunk, blur(sunk, 1.5))
    return cleared


def fit_elbows(shoulders: Array, elbows: Array, wrists: Array) -> Array:
    """Elbows close to where they were seen, at a depth that gives both bones nearly their length."""
    elbows = elbows.copy()
    elbows[..., 2] = wrists[..., 2] * 0.2
    arms = np.stack([shoulders, elbows, wrists], axis=-2)
    settled = settle(arms, _ARM_LINKS, np.array([UPPER_ARM, FOREARM]), _ARM_GIVE, rounds=8)
    return blur(settled[..., 1, :], 1)
