"""What an arm can do and finds easy. Everything here is a right arm, as `posing.Reach` has it."""

import numpy as np

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.geometry import Array, cross, dot, ramp, rotated, square_to, unit
from signloom.shared.signs.motion.posing import FARTHEST, NEAREST, Reach, elbow_circle, reach_of, set_reach
from signloom.shared.signs.motion.signer import FOREARM, SHOULDER_WIDTH
from signloom.shared.signs.motion.skeleton import AS_RIGHT, SHOULDER_PLACE, X, Y, Z

SHOULDER = SHOULDER_PLACE
# In degrees. Bending towards the thumb or the little finger is the tighter limit of the wrist.
WRIST_FLEXION, WRIST_DEVIATION = 85, 60

# How far the elbow may swing outwards about the line from shoulder to wrist.
_SWINGS = np.array([turn(np.radians(np.arange(-48.0, 90, 12))) for turn in (np.cos, np.sin)])
_CLEAR_OF_THE_CHEST = 70  # how far forward an elbow must be to come inside its shoulder
_FEATURES, _FEATURES_RADII = np.array([256, 132]), np.array([36, 42])  # an ellipse round eyes and mouth
_ALONG_FOREARM = np.array([0.1, 0.3, 0.5])


def steadied(frames: Array) -> Array:
    """Smoothed over five frames, with the ends held."""
    if len(frames) < 3:
        return frames
    padded = np.concatenate([frames[:1], frames[:1], frames, frames[-1:], frames[-1:]])
    once = padded[:-2] + padded[1:-1] + padded[2:]
    smoothed: Array = (once[:-2] + once[1:-1] + once[2:]) / 9
    return smoothed


def reachable(wrists: Array) -> Array:
    reach = wrists - SHOULDER
    x, y, depth = reach[..., 0], reach[..., 1], reach[..., 2]
    # A wrist that crosses the body comes forward, or its arm would pass through the chest.
    across = x - SHOULDER_WIDTH / 2
    np.minimum(depth, -0.8 * across, out=depth, where=across > 0)
    # A wrist too near the shoulder comes forward, which leaves it in place for the viewer.
    in_picture = x * x + y * y
    lacking = NEAREST**2 - in_picture
    np.minimum(depth, -np.sqrt(abs(lacking)), out=depth, where=lacking > 0)
    nearest: Array = SHOULDER + reach * np.minimum(FARTHEST / np.sqrt(in_picture + depth**2), 1)[..., None]
    return nearest


def over_face(points: Array) -> Array:
    """From 0 to 1: how far points hide the eyes, nose and mouth from the viewer."""
    scaled = (points[..., :2] - _FEATURES) / _FEATURES_RADII
    return ramp(dot(scaled, scaled), 1.2, 0.3)


def elbows(wrists: Array, axes: Array, seen: Array | None = None) -> Array:
    """For consecutive frames of one arm or both: the elbows that are easiest on shoulder and wrist.

    They keep near those `seen` in a recording, or else near where signers usually hold them.
    """
    centre, line, radius = elbow_circle(wrists)
    # An elbow hangs down: behind a lowered arm, and in front of a raised one.
    low = square_to(line, Y - 0.15 * X + Z * np.minimum(0.6 * line[..., 1:2], 2.5 * line[..., 1:2]))
    # From here the swings are the last axis, along which NumPy is quickest.
    outwards = np.stack([low, cross(low, line)], -1) @ _SWINGS
    tried = centre[..., None] + radius[..., None] * outwards
    forearm = axes @ ((wrists[..., None] - tried) / FOREARM)
    upper = axes @ ((SHOULDER - centre)[..., None] - radius[..., None] * outwards)
    (radial, along, palmar), (to_thumb, ahead, to_palm) = np.moveaxis(np.array([forearm, upper]), -2, 1)
    # With the forearm untwisted, the thumb points at the shoulder; past a right angle the elbow helps.
    thumb_up = to_thumb - radial * (radial * to_thumb + along * ahead + palmar * to_palm)
    pronation = along * to_palm - palmar * ahead
    overturned = np.minimum(thumb_up, 0) ** 2 / (thumb_up**2 + pronation**2 + 1e-6) * (pronation < 0)
    cost = 2 * _strain(radial, along, palmar) ** 2 + 3 * overturned
    from_shoulder = tried - SHOULDER[:, None]
    in_chest = np.minimum(from_shoulder[..., 0, :], from_shoulder[..., 2, :] + _CLEAR_OF_THE_CHEST)
    cost += (np.maximum(in_chest, 0) / 15) ** 2
    if seen is None:
        cost += _unusual(tried, wrists)
    else:
        cost += (((tried - seen[..., None])[..., :2, :] / 22) ** 2).sum(-2)
    cost = steadied(cost)  # an elbow is heavier than a hand
    weights = np.exp(-1.5 * (cost - cost.min(-1, keepdims=True)))
    mean = (outwards @ weights[..., None])[..., 0] / weights.sum(-1, keepdims=True)
    placed: Array = centre + square_to(line, steadied(mean)) * radius
    return placed


def _unusual(tried: Array, wrists: Array) -> Array:
    across, height = tried[..., 0, :], tried[..., 1, :]
    # In the LSF recordings, the elbow follows the wrist across the body, the more so the higher that is.
    raised = np.minimum(np.maximum((330 - wrists[..., 1:2]) / 180, 0), 1)
    usual = 134 - 10 * raised + (wrists[..., :1] - 195) * (0.2 + 0.45 * raised)
    cost: Array = ((across - usual) / 30) ** 2 + ((height.max(-1, keepdims=True) - height) / 50) ** 2
    if raised.max() > 0.85:
        forearms = np.multiply.outer(_ALONG_FOREARM, tried - wrists[..., None]) + wrists[..., None]
        cost += 4 * over_face(forearms.swapaxes(-1, -2)).sum(0)[..., 0]
    return cost


def wrist_strain(forearm_in_hand: Array) -> Array:
    """The wrist's bend as a share of its limit in that direction."""
    return _strain(forearm_in_hand[..., :1], forearm_in_hand[..., 1:2], forearm_in_hand[..., 2:])


def _strain(radial: Array, along: Array, palmar: Array) -> Array:
    radial, palmar = radial**2, palmar**2
    per_degree = np.sqrt(
        (radial / WRIST_DEVIATION**2 + palmar / WRIST_FLEXION**2) / (radial + palmar + 1e-12)
    )
    strain: Array = np.degrees(np.arctan2(np.sqrt(radial + palmar), along)) * per_degree
    return strain


def within_wrist_limits(axes: Array, forearms: Array) -> Array:
    """Hands turned towards their unit forearms as little as the wrist needs."""
    in_hand = (axes @ forearms[..., None])[..., 0]
    strain = wrist_strain(in_hand)
    if strain.max() <= 1:
        return axes
    excess = np.arccos(np.clip(in_hand[..., 1:2], -1, 1)) * (1 - 1 / np.maximum(strain, 1))
    return rotated(axes, unit(cross(axes[..., 1, :], forearms))[..., None, :], excess[..., None])


def within_reach(wanted: Reach) -> Reach:
    """The nearest that arms can come."""
    wrists = reachable(wanted.wrists)
    centre, line, radius = elbow_circle(wrists)
    bent = centre + square_to(line, wanted.elbows - centre) * radius
    return Reach(bent, wrists, within_wrist_limits(wanted.axes, unit(wrists - bent)))


def reach_for(channels: Channels, wanted: Reach) -> None:
    set_reach(channels, within_reach(wanted))


def shift_hands(channels: Channels, shifts: Array) -> None:
    """Move the hands by `shifts`, (frames, left or right, 3) in the image, without turning them.

    The frames need not be consecutive.
    """
    reach, shifts = reach_of(channels), shifts * AS_RIGHT
    twists = channel.arms(channels)[..., channel.TWIST]
    before = twists.copy()
    reach_for(channels, Reach(reach.elbows + shifts / 2, reach.wrists + shifts, reach.axes))
    twists -= 2 * np.pi * np.rint((twists - before) / (2 * np.pi))
