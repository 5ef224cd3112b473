"""Which hand each hand symbol stands for.

A symbol's mirroring is meant to tell left from right, but many symbols look the same either way, and
writers take whichever looks right. So the mirroring is weighed against the rest of the picture.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, product
from math import exp

import numpy as np

from signloom.shared.signs.notation.animation.space import MIRROR, Array
from signloom.shared.signs.notation.model import Pose
from signloom.shared.signs.notation.signwriting.arrows import movement_of, side_of
from signloom.shared.signs.notation.signwriting.handshapes import form_of, opens_or_closes
from signloom.shared.signs.notation.signwriting.orientation import orientation_of
from signloom.shared.signs.notation.signwriting.symbols import PageSymbol, along, page_axes

# Handshapes whose palm and back are drawn the same for both hands.
_SYMMETRIC = {0x15A, 0x15C, 0x176, 0x203, 0x204}
_FIST = 0x203
_FLAT = {0x15A, 0x15C, 0x15D}


@dataclass(frozen=True, eq=False)
class Hand:
    symbol: PageSymbol
    side: int  # 0 is the right hand
    fingers: Array
    palm: Array
    pose: Pose
    pointing: complex  # on the page

    @property
    def centre(self) -> complex:
        return self.symbol.centre

    @property
    def tip(self) -> complex:
        return self.symbol.edge(self.pointing)

    @property
    def thumb(self) -> complex:
        """About where a thumb that stands out ends."""
        ahead, left = page_axes(self.symbol.rotation)
        if self.pose.shape[0].base == "fist":
            return self.symbol.edge({1: 0, 2: left, 4: ahead, 5: left}.get(self.symbol.fill, -left))
        return self.symbol.edge((left if self.symbol.fill % 3 == 2 else -left) - 0.4 * ahead)

    @property
    def wrist(self) -> complex:
        return self.symbol.edge(-self.symbol.ahead)

    @property
    def on_floor(self) -> bool:
        """Whether it is drawn as seen from above."""
        return self.symbol.fill > 2


def read_hands(
    symbols: list[PageSymbol],
    arrows: list[PageSymbol],
    contacts: list[PageSymbol],
    crossed: bool,
    bodily: bool,
) -> tuple[list[Hand], float]:
    """The hands, and by how much their sides are likelier than the next best choice.

    `crossed` says that the arms are drawn crossing, and `bodily` that a head or shoulders are drawn.
    """
    right = np.array([_right_hand(symbol) for symbol in symbols]) + 1.6 / len(symbols) ** 2.4
    same = np.zeros((len(symbols), len(symbols)))
    for (first, one), (second, other) in combinations(enumerate(symbols), 2):
        same[first, second] = _same_hand(one, other, arrows, contacts) - 2 * crossed
        if len(symbols) > 2 and not contacts and not arrows and one.rotation == other.rotation == 0:
            same[first, second] = 1  # a doubled letter looks like two hands
        rightwards = min(max((one.centre - other.centre).real / 15, -1), 1) * (-1 if crossed else 1)
        rightwards *= 1.5 if same[first, second] < 0 else 0.8
        rightwards += 0.8 * ((other.base in _FLAT) - (one.base in _FLAT))  # a flat hand is often the base
        right[[first, second]] += rightwards / len(symbols), -rightwards / len(symbols)
    named = [side_of(arrow) for arrow in arrows]
    for arrow, side in zip(arrows, named, strict=True):
        if side is not None:
            nearness = np.array(
                [exp(-each.gap(arrow) / 8 - abs(each.centre - arrow.centre) / 30) for each in symbols]
            )
            right += nearness * ((1 - 2 * side) * 1.2 / named.count(side) ** 0.5 / (nearness.sum() + 1e-30))
    choices = _choices(len(symbols))
    scores = choices @ right + ((choices @ same) * choices).sum(1)
    scores += (choices.max(1) > 0) * (0 if 1 in named else 2)  # the left hand seldom signs alone
    both = np.abs(choices.sum(1)) < len(symbols)
    scores += both * 1.2 * (bool(contacts) and not bodily)  # there is nothing else to touch
    scores += both * (4.0 if {0, 1} <= set(named) or None in named else 0.3)
    second_best, best = scores.argsort()[-2:]
    hands = []
    for symbol, left in zip(symbols, (choices[best] < 0).tolist(), strict=True):
        held = orientation_of(_levelled(symbol, symbols, left), int(left))
        hands.append(Hand(symbol, int(left), held.fingers, held.palm, held.pose, held.pointing))
    return hands, float(scores[best] - scores[second_best])


def leaning(mark: PageSymbol, hands: dict[int, Hand]) -> float:
    """How much nearer a symbol is to the right hand than to the left."""
    return abs(mark.centre - hands[1].centre) - abs(mark.centre - hands[0].centre)


def mirror_images(right: PageSymbol, left: PageSymbol) -> bool:
    if form_of(right.base) != form_of(left.base):
        return False
    one, other = orientation_of(right, 0), orientation_of(left, 1)
    return bool((one.fingers * other.fingers + one.palm * other.palm) @ MIRROR > 1.95)


def _levelled(symbol: PageSymbol, symbols: list[PageSymbol], left: bool) -> PageSymbol:
    """A plain square shows no direction. One that stands on another is a fist on its side."""
    stacked = any(
        other is not symbol
        and other.base == _FIST
        and symbol.gap(other) < 6
        and abs((other.centre - symbol.centre).real) < 9
        for other in symbols
    )
    plain = symbol.base == _FIST and symbol.fill == 0 and symbol.rotation % 2 == 0
    return replace(symbol, rotation=6 if left else 2) if plain and stacked else symbol


def _right_hand(symbol: PageSymbol) -> float:
    """The evidence that a symbol on its own is the right hand rather than the left."""
    mirroring = 0.7 if symbol.fill % 3 == 1 else 0.15 if symbol.base in _SYMMETRIC else 1.0
    easier = orientation_of(symbol, 1).strain - orientation_of(symbol, 0).strain
    return mirroring * (-1 if symbol.rotation > 7 else 1) + 0.8 * easier


def _same_hand(
    one: PageSymbol, other: PageSymbol, arrows: list[PageSymbol], contacts: list[PageSymbol]
) -> float:
    """The evidence that two symbols are one hand at two moments."""
    offset, gap = other.centre - one.centre, one.gap(other)
    evidence = -0.9 if gap == 0 else -0.3 if gap < 6 else 0
    if abs(offset.imag) < 10 and mirror_images(*((other, one) if offset.real > 0 else (one, other))):
        evidence -= 1.3
    if gap < 12 and any(max(contact.gap(one), contact.gap(other)) < 18 for contact in contacts):
        evidence -= 0.8
    elif one.base != other.base and one.rotation == other.rotation == 0 and {one.fill, other.fill} <= {1, 2}:
        evidence += 0.3 if _FLAT & {one.base, other.base} else 1.0  # as letters are
    if gap > 0 and opens_or_closes(form_of(one.base), form_of(other.base)):
        evidence += 0.7
    elif (one.base in _FLAT) != (other.base in _FLAT):
        evidence -= 0.5
    for arrow in arrows if gap > 8 else ():
        heading = movement_of(arrow, 0).heading
        between = abs(arrow.centre - (one.centre + other.centre) / 2) < 0.3 * abs(offset)
        if between and abs(along(heading, offset)) > 0.8 * abs(offset):
            target = other if along(heading, offset) > 0 else one
            return evidence + (-0.4 if any(contact.gap(target) < 10 for contact in contacts) else 0.8)
    return evidence


@cache
def _choices(count: int) -> Array:
    """Each way to give `count` symbols to the right hand, 1, or the left, -1."""
    return np.array(list(product((1.0, -1.0), repeat=count)))
