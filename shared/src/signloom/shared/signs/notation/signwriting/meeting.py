"""Which part of one hand meets which part of the other.

SignWriting only draws the hands near each other. Each pair of parts is tried on the hands themselves, and
scored by how squarely the parts face each other, how like the picture the result is, and whether the
hands would pass through each other.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from signloom.shared.signs.notation.animation import sites, state
from signloom.shared.signs.notation.animation.handshapes import joint_angles, leading_digits
from signloom.shared.signs.notation.animation.space import OUT, RIGHT, UP, Array, dot, unit
from signloom.shared.signs.notation.model import Handshape, Site, Spot
from signloom.shared.signs.notation.signwriting.directions import SCALE
from signloom.shared.signs.notation.signwriting.hands import Hand

# Each part, with how readily it touches, and is touched.
_PARTS = {
    Spot("palm"): (0.6, 1.0),
    Spot("handback"): (0.0, 0.7),
    Spot("thumbside"): (0.0, 0.4),
    Spot("pinkyside"): (0.5, 0.0),
    Spot("tip"): (0.9, 0.0),
    Spot("pad"): (0.4, -0.2),
    Spot("nail"): (-0.3, -0.5),
    Spot("midjoint"): (0.0, 0.0),
    Spot("side", "radial"): (0.0, 0.1),
    Spot("side", "ulnar"): (0.1, -0.2),
    Spot("base"): (-0.2, -0.3),
    Spot("tip", digits=(1,)): (-0.2, -0.6),
    Spot("thumbball"): (-0.5, -0.6),
    Spot("wristback"): (-1.2, -0.4),
}
_SPOTS = list(_PARTS)
_READINESS = np.add.outer(*np.array(list(_PARTS.values())).T)
_FINGER_PARTS = np.array([spot.name in ("tip", "pad", "nail", "side", "midjoint") for spot in _SPOTS])
_WEIGHTS = {"facing": 3.0, "offset": 0.09, "direction": 1.0, "twin": 1.5, "approach": 1.5, "collision": 0.35}
_SHORTLIST = 14


@dataclass(frozen=True, eq=False)
class Meeting:
    site: Site  # on the passive hand
    part: Site
    normal: Array  # from the site towards the active hand
    fit: float


def meeting_of(active: Hand, passive: Hand, travel: Array | None, sliding: bool, twins: bool) -> Meeting:
    """`travel` is the active hand's stroke, which is along the surface if `sliding`."""
    own_points, own, own_normals, own_favour = _in_place(active)
    their_points, theirs, their_normals, their_favour = _in_place(passive)
    normals = unit(their_normals - own_normals[:, None])
    shifts = theirs - own[:, None] + 6 * normals  # of the active hand's centre from the other's
    # Up the page is higher up, or farther out where the hands are seen from above.
    floor = (active.on_floor + passive.on_floor) / 2
    page = np.array([RIGHT, UP * (1 - 0.3 * floor) + OUT * (0.25 + 0.6 * floor)]).T
    drawn = active.centre - passive.centre
    drawn *= min(1, 24 / (abs(drawn) + 1e-9))
    seen = np.array([drawn.real, drawn.imag])
    missed = shifts @ page / SCALE - seen
    scores = (
        _READINESS
        + own_favour[:, None]
        + 0.6 * their_favour
        - _WEIGHTS["facing"] * own_normals @ their_normals.T
        - _WEIGHTS["offset"] * np.sqrt(dot(missed, missed)[..., 0])
        + _WEIGHTS["direction"] * (normals @ page @ seen) / 24
    )
    if twins:
        scores += _WEIGHTS["twin"] * np.eye(len(_SPOTS)) * (1 + 2 * np.abs(own_normals[:, 0]))
    if travel is not None:
        scores += _WEIGHTS["approach"] * np.abs(normals @ unit(travel)) * (-1 if sliding else 1)
    best = np.argpartition(-scores.ravel(), _SHORTLIST)[:_SHORTLIST]
    placed = (own_points + shifts.reshape(-1, 1, 3)[best]).reshape(-1, 3)
    apart = dot(placed, placed) + dot(their_points, their_points).T - 2 * placed @ their_points.T
    collisions = (apart.min(1) < 30).reshape(_SHORTLIST, -1).sum(1)
    fits = scores.ravel()[best] - _WEIGHTS["collision"] * collisions
    part, site = divmod(int(best[fits.argmax()]), len(_SPOTS))
    return Meeting((_SPOTS[site],), (_SPOTS[part],), normals[part, site], float(fits.max()))


def _in_place(hand: Hand) -> tuple[Array, Array, Array, Array]:
    """About the middle of the hand: points that fill it, its parts, their normals, and their favour."""
    points, parts, normals, favour = _geometry(hand.pose.shape)
    thumbwards = np.array(_thumbwards(tuple(hand.fingers), tuple(hand.palm))) * (-1 if hand.side else 1)
    axes = np.array([thumbwards, hand.fingers, hand.palm])
    return points @ axes, parts @ axes, normals @ axes, favour


def _thumbwards(fingers: tuple[float, ...], palm: tuple[float, ...]) -> tuple[float, ...]:
    return tuple(fingers[a] * palm[b] - fingers[b] * palm[a] for a, b in ((1, 2), (2, 0), (0, 1)))


@lru_cache(maxsize=512)
def _geometry(shape: Handshape) -> tuple[Array, Array, Array, Array]:
    """As `_in_place`, in the hand's own axes."""
    states = state.RESTING.copy()
    states[0, state.ANGLES] = joint_angles(shape)
    points, axes = state.posed(states, 0)
    parts, normals, _ = map(
        np.array, zip(*(sites.limb_site((spot,), states, 0, shape) for spot in _SPOTS), strict=True)
    )
    local = points @ axes.T
    middle = (local.min(0) + local.max(0)) / 2
    filled = np.concatenate([local, (local[0] + local[5::4]) / 2, (local[0] + 3 * local[5::4]) / 4])
    leading = leading_digits(shape)
    # A few fingers that stand out of the hand are there to touch with, and a fist has no fingertips.
    favour = _FINGER_PARTS * (1.3 if 0 < len(leading) < 4 else 0.0)
    favour[[4, 5, 6]] -= 0 if leading else 2
    favour[0] -= 0 if len(leading) == 4 else 1.2
    favour[11] += 0 if shape[0].thumb == "out" else -1.5
    return filled - middle, parts @ axes.T - middle, normals @ axes.T, favour
