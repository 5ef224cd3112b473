"""Hand symbols: their orientation, and which hand each stands for.

A symbol's mirroring is meant to tell left from right, but many symbols look the same either way, and
writers take whichever looks right. So the mirroring is weighed against the rest of the picture.
"""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations, product

import numpy as np

from signloom.shared.signs.notation.animation import state
from signloom.shared.signs.notation.animation.space import IN, MIRROR, OUT, RIGHT, UP, Array, unit
from signloom.shared.signs.notation.model import Pose
from signloom.shared.signs.notation.signwriting.arrows import movement_of, side_of
from signloom.shared.signs.notation.signwriting.directions import in_space, named_orientation
from signloom.shared.signs.notation.signwriting.handshapes import form_of
from signloom.shared.signs.notation.signwriting.symbols import Symbol, along, base_name, page_axes

_BETWEEN_FACINGS = 0x15B
# Handshapes whose palm and back are drawn the same for both hands.
_SYMMETRIC = {0x15A, 0x15C, 0x176, 0x203, 0x204}


@dataclass(frozen=True, eq=False)
class Hand:
    symbol: Symbol
    side: int  # 0 is the right hand
    fingers: Array
    palm: Array
    pose: Pose

    @property
    def centre(self) -> complex:
        return self.symbol.centre

    @property
    def tip(self) -> complex:
        return self.symbol.edge(self.symbol.ahead)

    @property
    def on_floor(self) -> bool:
        """Whether it is drawn as seen from above."""
        return self.symbol.fill > 2


def read_hands(
    symbols: list[Symbol], arrows: list[Symbol], contacts: list[Symbol]
) -> tuple[list[Hand], float]:
    """The hands, and by how much their sides are likelier than the next best choice."""
    right = np.array([_own_evidence(symbol) for symbol in symbols]) + 1.2 / len(symbols) ** 2
    same = np.zeros((len(symbols), len(symbols)))
    for (first, one), (second, other) in combinations(enumerate(symbols), 2):
        same[first, second] = _same_hand(one, other, arrows, contacts)
        offset = one.centre - other.centre
        rightwards = min(max(offset.real / 15, -1), 1) * (1.5 if same[first, second] < 0 else 0.8)
        right[first] += rightwards / len(symbols)
        right[second] -= rightwards / len(symbols)
    named = [side_of(arrow) for arrow in arrows]
    for arrow, side in zip(arrows, named, strict=True):
        if side is not None:
            nearness = np.exp(
                [-symbol.gap(arrow) / 8 - abs(symbol.centre - arrow.centre) / 30 for symbol in symbols]
            )
            right += nearness / (nearness.sum() + 1e-30) * (1 - 2 * side) * 1.2 / named.count(side) ** 0.5
    choices = _choices(len(symbols))
    scores = choices @ right + ((choices @ same) * choices).sum(1)
    if len(symbols) > 1:
        both = np.abs(choices.sum(1)) < len(symbols)
        scores += both * (4.0 if {0, 1} <= set(named) or None in named else 0.3)
    *_, second_best, best = scores.argsort()
    sides = (choices[best] < 0).tolist()
    hands = [
        Hand(symbol, int(side), *_oriented(*_key(symbol)))
        for symbol, side in zip(symbols, sides, strict=True)
    ]
    return hands, float(scores[best] - scores[second_best])


def strain(fingers: Array, palm: Array, side: int) -> float:
    """How hard an orientation is to hold: 0 is easy, and about 2 impossible."""
    if side:
        fingers, palm = fingers * MIRROR, palm * MIRROR
    twist = float(np.degrees(state.twist_of(fingers, palm)))
    outwards = max(float(fingers @ RIGHT), 0) ** 2 * (1 - 0.5 * max(float(fingers @ UP), 0))
    return min(1.5 * outwards + max(twist - 135, -105 - twist, 0) / 45, 2.5)


def mirror_images(one: Symbol, other: Symbol) -> bool:
    (fingers, palm, pose), (other_fingers, other_palm, other_pose) = (
        _oriented(*_key(one)),
        _oriented(*_key(other)),
    )
    alike = fingers @ (other_fingers * MIRROR) + palm @ (other_palm * MIRROR)
    return pose.shape == other_pose.shape and bool(alike > 1.95)


def _key(symbol: Symbol) -> tuple[int, int, int]:
    return symbol.base, symbol.fill, symbol.rotation


@lru_cache(maxsize=8192)
def _oriented(base: int, fill: int, rotation: int) -> tuple[Array, Array, Pose]:
    fingers, palm = _orientation(fill, rotation, "heel" in base_name(base), base == _BETWEEN_FACINGS)
    return fingers, palm, Pose((form_of(base),), *named_orientation(fingers, palm))


@cache
def _orientation(fill: int, rotation: int, heel: bool, between: bool) -> tuple[Array, Array]:
    """The palm is white and the back black, as the signer sees them."""
    ahead, left = page_axes(rotation)
    if heel:
        return OUT, in_space(ahead, False)
    floor, facing = (fill > 1, fill % 2 + 0.5) if between else (fill > 2, fill % 3)
    angle = facing * np.pi / 2
    return in_space(ahead, floor), unit(
        (UP if floor else IN) * np.cos(angle) + in_space(left, floor) * np.sin(angle)
    )


def _own_evidence(symbol: Symbol) -> float:
    return _evidence(*_key(symbol))


@lru_cache(maxsize=8192)
def _evidence(base: int, fill: int, rotation: int) -> float:
    """That a symbol on its own is the right hand rather than the left."""
    fingers, palm, _ = _oriented(base, fill, rotation)
    mirroring = 0.7 if fill % 3 == 1 else 0.15 if base in _SYMMETRIC else 1.0
    return mirroring * (-1 if rotation > 7 else 1) + 0.8 * (
        strain(fingers, palm, 1) - strain(fingers, palm, 0)
    )


def _same_hand(one: Symbol, other: Symbol, arrows: list[Symbol], contacts: list[Symbol]) -> float:
    """The evidence that two symbols are one hand at two moments."""
    offset, gap = other.centre - one.centre, one.gap(other)
    evidence = -0.9 if gap == 0 else -0.3 if gap < 6 else 0
    if mirror_images(one, other) and abs(offset.imag) < 10:
        evidence -= 1.3
    if gap < 12 and any(max(contact.gap(one), contact.gap(other)) < 18 for contact in contacts):
        evidence -= 0.8
    for arrow in arrows if gap > 8 else ():
        heading = movement_of(arrow, 0).heading
        between = abs(arrow.centre - (one.centre + other.centre) / 2) < 0.3 * abs(offset)
        if between and abs(along(heading, offset)) > 0.8 * abs(offset):
            target = other if along(heading, offset) > 0 else one
            return evidence + (0.1 if any(contact.gap(target) < 10 for contact in contacts) else 0.8)
    return evidence


@cache
def _choices(count: int) -> Array:
    """Each way to give `count` symbols to the right hand, 1, or the left, -1."""
    return np.array(list(product((1.0, -1.0), repeat=count)))
