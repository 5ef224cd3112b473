"""The right arm by inverse kinematics. The left arm is solved as its mirror image."""

import numpy as np

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.motion.layout import RIGHT_SHOULDER
from signloom.shared.signs.motion.signer import FOREARM, REST, UPPER_ARM
from signloom.shared.signs.notation.animation.space import (
    DOWN,
    IN,
    RIGHT,
    Array,
    dot,
    rotated,
    square_to,
    unit,
)

SHOULDER = REST[RIGHT_SHOULDER].astype(float)
# In degrees. Bending towards the thumb or the little finger is the tighter limit of the wrist.
ELBOW_FLEXION = (20, 152)
WRIST_FLEXION, WRIST_DEVIATION = 85, 60

_FARTHEST, _NEAREST = np.sqrt(
    UPPER_ARM**2 + FOREARM**2 + 2 * UPPER_ARM * FOREARM * np.cos(np.radians(ELBOW_FLEXION))
)
# How far the elbow may swing outwards about the line from shoulder to wrist.
_SWINGS = np.radians(np.arange(-12.0, 85, 12))[:, None]


def steadied(frames: Array) -> Array:
    if len(frames) < 3:
        return frames
    padded = frames[np.clip(np.arange(-2, len(frames) + 2), 0, len(frames) - 1)]
    smoothed: Array = (padded[:-4] + padded[4:] + 2 * (padded[1:-3] + padded[3:-1]) + 3 * frames) / 9
    return smoothed


def reachable(wrists: Array) -> Array:
    reach = wrists - SHOULDER
    # A wrist too near the shoulder comes forward, which leaves it in place for the viewer.
    clear = -np.sqrt(np.maximum(_NEAREST**2 - dot(reach[:, :2], reach[:, :2]), 0))[:, 0]
    reach[:, 2] = np.where(clear < 0, np.minimum(reach[:, 2], clear), reach[:, 2])
    nearest: Array = SHOULDER + unit(reach) * np.clip(np.sqrt(dot(reach, reach)), _NEAREST, _FARTHEST)
    return nearest


def elbows(wrists: Array, axes: Array) -> Array:
    """For consecutive frames of reachable wrists: the elbows that are easiest on shoulder and wrist."""
    reach = wrists - SHOULDER
    distance = np.sqrt(dot(reach, reach))
    line = reach / distance
    along = (UPPER_ARM**2 - FOREARM**2 + distance**2) / (2 * distance)
    centre, radius = SHOULDER + line * along, np.sqrt(np.maximum(UPPER_ARM**2 - along**2, 0))
    # An elbow hangs down: behind a lowered arm, and in front of a raised one.
    low = (
        square_to(line, DOWN + 0.15 * RIGHT + IN * np.minimum(0.6 * line[:, 1:2], 2.5 * line[:, 1:2]))
        * radius
    )
    wide = cross(line, low)
    tried = centre[:, None] + low[:, None] * np.cos(_SWINGS) + wide[:, None] * np.sin(_SWINGS)
    forearm = (wrists[:, None] - tried) / FOREARM
    in_hand = forearm @ axes.swapaxes(-1, -2)
    # With the forearm untwisted, the thumb points at the shoulder; past a right angle the elbow helps.
    thumb_up = dot(square_to(forearm, SHOULDER - tried), axes[:, None, 0])
    pronated = dot(cross(forearm, SHOULDER - tried), axes[:, None, 0]) < 0
    # In the LSF recordings, the elbow follows the wrist across the body, the more so the higher that is.
    raised = np.clip((330 - wrists[:, 1:2]) / 180, 0, 1)
    usual = 134 - 10 * raised + (wrists[:, :1] - 195) * (0.2 + 0.45 * raised)
    cost = (
        ((tried[..., :1] - usual[:, None]) / 30) ** 2
        + ((tried[..., 1:2].max(1, keepdims=True) - tried[..., 1:2]) / 50) ** 2
        + 2 * wrist_strain(in_hand) ** 2
        + 3 * np.minimum(thumb_up, 0) ** 2 * pronated
    )
    cost = steadied(cost)  # an elbow is heavier than a hand
    weights = np.exp(-1.5 * (cost - cost.min(1, keepdims=True)))
    outwards = steadied((weights * (tried - centre[:, None])).sum(1) / weights.sum(1))
    placed: Array = centre + square_to(line, outwards) * radius
    return placed


def wrist_strain(forearm_in_hand: Array) -> Array:
    """The wrist's bend as a share of its limit in that direction."""
    radial, along, palmar = (forearm_in_hand[..., axis, None] for axis in range(3))
    per_degree = np.hypot(radial / WRIST_DEVIATION, palmar / WRIST_FLEXION) / (
        np.hypot(radial, palmar) + 1e-9
    )
    strain: Array = np.degrees(np.arccos(np.clip(along, -1, 1))) * per_degree
    return strain


def within_wrist_limits(axes: Array, forearms: Array) -> Array:
    """Hands turned towards their unit forearms as little as the wrist needs."""
    in_hand = (axes @ forearms[..., None])[..., 0]
    strain = wrist_strain(in_hand)
    if strain.max() <= 1:
        return axes
    excess = np.arccos(np.clip(in_hand[:, 1:2], -1, 1)) * (1 - 1 / np.maximum(strain, 1))
    return rotated(axes, unit(cross(axes[:, 1], forearms))[:, None], excess[:, None])
