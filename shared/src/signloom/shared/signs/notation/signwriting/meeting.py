"""Which part of one hand meets which part of the other.

SignWriting only draws the hands near each other. Each pair of parts is tried on the hands themselves, and
scored by how squarely the parts face each other, how like the picture the result is, and whether the
hands would pass through each other.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.notation.animation import sites, state
from signloom.shared.signs.notation.animation.handshapes import joint_angles, leading_digits
from signloom.shared.signs.notation.animation.space import OUT, RIGHT, UP, Array, dot, unit
from signloom.shared.signs.notation.model import Handshape, Site, Spot
from signloom.shared.signs.notation.signwriting.directions import SCALE
from signloom.shared.signs.notation.signwriting.hands import Hand, mirror_images
from signloom.shared.signs.notation.signwriting.symbols import PageSymbol, along

PARTS = (
    *(
        Spot(name)
        for name in ("palm", "handback", "thumbside", "pinkyside", "tip", "pad", "nail", "midjoint")
    ),
    *(Spot("side", "radial"), Spot("side", "ulnar"), Spot("base"), Spot("tip", digits=(1,))),
    *(Spot("thumbball"), Spot("wristback")),
)
_FINGER_PARTS = np.array([spot.name in ("tip", "pad", "nail", "side", "midjoint") for spot in PARTS])
_IS = {spot.name: np.array([other == spot for other in PARTS]) for spot in PARTS if spot == Spot(spot.name)}
_RADIAL, _ULNAR = (
    np.array([spot.name == name or spot.side == side for spot in PARTS])
    for name, side in (("thumbside", "radial"), ("pinkyside", "ulnar"))
)
_THUMB_TIP = np.array([bool(spot.digits) for spot in PARTS])
_HIDDEN = 6
_SAME_PART = np.eye(len(PARTS))
# Fitted by `benchmarks/signwriting_fit.py meeting`.
# How readily each part touches, and is touched.
TOUCHING = (1.6, 0.3, 0.2, 1.3, 1.8, 0.1, -0.7, 0.2, -0.9, -0.5, -1.0, -0.5, -0.6, -1.5)
TOUCHED = (2.5, 0.9, 0.8, -0.3, -0.0, -0.9, -0.7, 0.7, -0.4, -0.7, -0.7, -0.9, -0.9, -0.4)
CUES = {
    "between fingers": 4.1,
    "facing": 2.9,
    "missed across": -1.1,
    "missed up the page": -0.4,
    "drawn direction": 0.5,
    "overlap": -0.5,
    "same part": 3.2,
    "mirrored": 3.5,
    "approach": 0.6,
    "sliding": -1.4,
    "on top": 1.1,
    "nearer the body": 0.5,
    "own favour": 1.0,
    "other's favour": 0.8,
    "by the mark": -0.8,
    "open palm": 0.9,
    "back of a level hand": 1.8,
    "fingers on fingers": 1.7,
    "pinched tips": 1.1,
    "edge on edge": 1.9,
    "pointed at": 0.7,
    "crossed": 1.2,
}
COLLISION = -0.3
_SHORTLIST = 14


@dataclass(frozen=True, eq=False)
class Meeting:
    site: Site  # on the passive hand
    part: Site
    normal: Array  # from the site towards the active hand
    fit: float


class Candidates:
    """Each part of the active hand on each part of the passive one, as rows and columns."""

    def __init__(self, active: Hand, passive: Hand, marks: list[PageSymbol], travel: Array | None) -> None:
        self._own_points, own, own_normals, own_favour = _in_place(active)
        self._their_points, theirs, their_normals, their_favour = _in_place(passive)
        self.normals = normals = unit(their_normals - own_normals[:, None])
        self.shifts = theirs - own[:, None] + 6 * normals  # of the active hand's middle from the other's
        # Up the page is higher up, or farther out where the hands are seen from above.
        floor = (active.on_floor + passive.on_floor) / 2
        page = RIGHT + 1j * (UP * (1 - 0.3 * floor) + OUT * (0.25 + 0.6 * floor))
        drawn = active.centre - passive.centre
        drawn *= min(1, 24 / (abs(drawn) + 1e-9))
        seen = self.shifts @ page / SCALE
        reach = active.symbol.half + passive.symbol.half
        overlap = max(min(1 - abs(drawn.real) / reach.real, 1 - abs(drawn.imag) / reach.imag), 0)
        twins = mirror_images(active.symbol, passive.symbol) * max(1 - abs(drawn.imag) / 12, 0)
        sliding = bool(marks) and marks[0].name.startswith(("brush", "rub"))
        between = any("between" in mark.name for mark in marks)
        head_on = np.abs(normals @ unit(travel)) if travel is not None else 0
        their_digits = leading_digits(passive.pose.shape)
        cues = {
            "facing": -own_normals @ their_normals.T,
            "missed across": np.abs(seen.real - drawn.real) / 10,
            "missed up the page": np.abs(seen.imag - drawn.imag) / 10,
            "drawn direction": (normals @ page * drawn.conjugate()).real / 24,
            "overlap": overlap * np.abs(seen) / 3,
            "same part": twins * _SAME_PART,
            "mirrored": twins * (1 - overlap) * _SAME_PART * np.abs(own_normals[:, 0]),
            "approach": head_on * (not sliding) * (1 if marks else 0.5),
            "sliding": head_on * sliding,
            "on top": normals @ UP,
            "nearer the body": normals[..., 2],
            "open palm": _IS["palm"] * (len(their_digits) == 4) * (1 + passive.palm @ UP),
            "back of a level hand": _IS["handback"] * max(passive.palm @ -UP, 0),
            "fingers on fingers": np.outer(_FINGER_PARTS, _FINGER_PARTS) * (0 < len(their_digits) < 4),
            "pinched tips": _IS["tip"][:, None] * active.pose.shape[0].base.startswith("pinch"),
            "edge on edge": np.outer(_ULNAR, _RADIAL) * (active.pose.shape == passive.pose.shape),
            "pointed at": _IS["tip"][:, None] * along(active.pointing, -drawn) / 24,
            "crossed": (normals @ UP) * (abs(active.fingers @ passive.fingers) < 0.5) * (floor == 1),
            "between fingers": _FINGER_PARTS
            * (between and passive.pose.shape[0].base.endswith(("2345", "spread"))),
            "own favour": own_favour[:, None],
            "other's favour": their_favour,
            "by the mark": np.abs(theirs @ page / SCALE + passive.centre - marks[0].centre) / 10
            if marks
            else 0,
        }
        self.cues: dict[str, Array | float] = cues

    def collisions(self, chosen: NDArray[np.intp]) -> Array:
        """For the flat indexes of some candidates: how many points of one hand are inside the other."""
        own, theirs = (
            (self._own_points + self.shifts.reshape(-1, 1, 3)[chosen]).reshape(-1, 3),
            self._their_points,
        )
        apart = dot(own, own) + dot(theirs, theirs).T - 2 * own @ theirs.T
        counts: Array = (apart.min(1) < 30).reshape(len(chosen), -1).sum(1)
        return counts


def meeting_of(active: Hand, passive: Hand, marks: list[PageSymbol], travel: Array | None) -> Meeting:
    """`marks` are the contact symbols, and `travel` is the active hand's stroke."""
    candidates = Candidates(active, passive, marks, travel)
    scores = np.add.outer(TOUCHING, TOUCHED)
    for name, weight in CUES.items():
        scores += weight * candidates.cues[name]
    best = np.argpartition(-scores.ravel(), _SHORTLIST)[:_SHORTLIST]
    fits = scores.ravel()[best] + COLLISION * candidates.collisions(best)
    part, site = divmod(int(best[fits.argmax()]), len(PARTS))
    return Meeting((PARTS[site],), (PARTS[part],), candidates.normals[part, site], float(fits.max()))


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
        np.array, zip(*(sites.limb_site((spot,), states, 0, shape) for spot in PARTS), strict=True)
    )
    local = points @ axes.T
    middle = (local.min(0) + local.max(0)) / 2
    filled = np.concatenate([local, (local[0] + local[5::4]) / 2, (local[0] + 3 * local[5::4]) / 4])
    leading = leading_digits(shape)
    # A few fingers that stand out of the hand are there to touch with. What is curled in cannot touch.
    favour = _FINGER_PARTS * (1.0 if 0 < len(leading) < 4 else 0.0)
    favour -= _HIDDEN * (_IS["tip"] | _IS["pad"] | _IS["nail"]) * (not leading)
    favour -= _HIDDEN * _IS["palm"] * (len(leading) < 4 or shape[0].base == "pinchall")
    favour -= (
        2 * _THUMB_TIP * (shape[0].thumb not in ("out", "opposed") and not shape[0].base.startswith("cee"))
    )
    return filled - middle, parts @ axes.T - middle, normals @ axes.T, favour
