"""What an arm can do and finds easy. Everything here is a right arm, as `posing.Reach` has it."""

import numpy as np

from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.geometry import Array, cross, dot, ramp, rotated, square_to, unit
from signloom.shared.signs.motion.posing import FARTHEST, NEAREST, Reach, elbow_circle, reach_of, set_reach
from signloom.shared.signs.motion.signer import FOREARM
from signloom.shared.signs.motion.skeleton import SHOULDER_PLACE, X, Y, Z

SHOULDER = SHOULDER_PLACE
# In degrees. Bending towards the thumb or the little finger is the tighter limit of the wrist.
WRIST_FLEXION, WRIST_DEVIATION = 85, 60

# How far the elbow may swing outwards about the line from shoulder to wrist.
_SWINGS = np.radians(np.arange(-12.0, 110, 12))[:, None]
_FEATURES, _FEATURES_RADII = np.array([256, 132]), np.array([36, 42])  # an ellipse round eyes and mouth
_ALONG_FOREARM = np.array([0.1, 0.3, 0.5])[:, None, None, None]


def steadied(frames: Array) -> Array:
    if len(frames) < 3:
        return frames
    padded = frames[np.clip(np.arange(-2, len(frames) + 2), 0, len(frames) - 1)]
    smoothed: Array = (padded[:-4] + padded[4:] + 2 * (padded[1:-3] + padded[3:-1]) + 3 * frames) / 9
    return smoothed


def reachable(wrists: Array) -> Array:
    reach = wrists - SHOULDER
    # A wrist too near the shoulder comes forward, which leaves it in place for the viewer.
    clear = -np.sqrt(np.maximum(NEAREST**2 - dot(reach[..., :2], reach[..., :2]), 0))[..., 0]
    reach[..., 2] = np.where(clear < 0, np.minimum(reach[..., 2], clear), reach[..., 2])
    nearest: Array = SHOULDER + unit(reach) * np.clip(np.sqrt(dot(reach, reach)), NEAREST, FARTHEST)
    return nearest


def over_face(points: Array) -> Array:
    """From 0 to 1: how far points hide the eyes, nose and mouth from the viewer."""
    scaled = (points[..., :2] - _FEATURES) / _FEATURES_RADII
    return ramp(dot(scaled, scaled), 1.2, 0.3)


def elbows(wrists: Array, axes: Array, seen: Array | None = None) -> Array:
    """For consecutive frames of one arm: the elbows that are easiest on shoulder and wrist.

    They keep near those `seen` in a recording, or else near where signers usually hold them.
    """
    centre, line, radius = elbow_circle(wrists)
    # An elbow hangs down: behind a lowered arm, and in front of a raised one.
    low = square_to(line, Y - 0.15 * X + Z * np.minimum(0.6 * line[:, 1:2], 2.5 * line[:, 1:2])) * radius
    wide = cross(line, low)
    tried = centre[:, None] + low[:, None] * np.cos(_SWINGS) + wide[:, None] * np.sin(_SWINGS)
    forearm = (wrists[:, None] - tried) / FOREARM
    # With the forearm untwisted, the thumb points at the shoulder; past a right angle the elbow helps.
    thumb_up = dot(square_to(forearm, SHOULDER - tried), axes[:, None, 0])
    pronated = dot(cross(forearm, SHOULDER - tried), axes[:, None, 0]) < 0
    cost = (
        2 * wrist_strain(forearm @ axes.swapaxes(-1, -2)) ** 2 + 3 * np.minimum(thumb_up, 0) ** 2 * pronated
    )
    if seen is None:
        cost += _unusual(tried, wrists)
    else:
        miss = (tried - seen[:, None])[..., :2] / 22
        cost += dot(miss, miss)
    cost = steadied(cost)  # an elbow is heavier than a hand
    weights = np.exp(-1.5 * (cost - cost.min(1, keepdims=True)))
    outwards = steadied((weights * (tried - centre[:, None])).sum(1) / weights.sum(1))
    placed: Array = centre + square_to(line, outwards) * radius
    return placed


def _unusual(tried: Array, wrists: Array) -> Array:
    # In the LSF recordings, the elbow follows the wrist across the body, the more so the higher that is.
    raised = np.clip((330 - wrists[:, 1:2]) / 180, 0, 1)
    usual = 134 - 10 * raised + (wrists[:, :1] - 195) * (0.2 + 0.45 * raised)
    cost: Array = ((tried[..., :1] - usual[:, None]) / 30) ** 2
    cost += ((tried[..., 1:2].max(1, keepdims=True) - tried[..., 1:2]) / 50) ** 2
    if raised.max() > 0.85:
        cost += 4 * over_face(wrists[:, None] + _ALONG_FOREARM * (tried - wrists[:, None])).sum(0)
    return cost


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
    excess = np.arccos(np.clip(in_hand[..., 1:2], -1, 1)) * (1 - 1 / np.maximum(strain, 1))
    return rotated(axes, unit(cross(axes[..., 1, :], forearms))[..., None, :], excess[..., None])


def reach_for(channels: Channels, wanted: Reach) -> None:
    """Set both arms as near to `wanted` as they can come."""
    wrists = reachable(wanted.wrists)
    centre, line, radius = elbow_circle(wrists)
    bent = centre + square_to(line, wanted.elbows - centre) * radius
    set_reach(channels, Reach(bent, wrists, within_wrist_limits(wanted.axes, unit(wrists - bent))))


def shift_hands(channels: Channels, shifts: Array) -> None:
    """Move the hands by `shifts`, (frames, left or right, 3) in the image, without turning them."""
    reach, shifts = reach_of(channels), shifts * ((-1, 1, 1), (1, 1, 1))
    reach_for(channels, reach._replace(elbows=reach.elbows + shifts / 2, wrists=reach.wrists + shifts))
