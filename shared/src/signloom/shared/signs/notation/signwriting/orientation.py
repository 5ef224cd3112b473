"""Which way a hand symbol points and faces.

Some symbols look the same in several rotations, and bent fingers are drawn sideways whichever way the palm
faces, so writers also turn a symbol until its fingers look right. Of the orientations that a drawing may
mean, the one that is easiest to hold is taken.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from signloom.shared.signs.notation.animation import state
from signloom.shared.signs.notation.animation.space import DOWN, IN, MIRROR, OUT, RIGHT, UP, Array, unit
from signloom.shared.signs.notation.model import HandForm, Pose
from signloom.shared.signs.notation.signwriting.directions import in_space, named_orientation
from signloom.shared.signs.notation.signwriting.handshapes import form_of
from signloom.shared.signs.notation.signwriting.symbols import PageSymbol, base_name, page_axes

_BETWEEN_FACINGS = 0x15B
_CIRCLE, _FIST, _THUMB = 0x176, 0x203, 0x1F5
_IMPOSSIBLE = 1.7
_SECOND_CHOICE = 0.6  # the strain that it takes to prefer another reading to the literal one


@dataclass(frozen=True, eq=False)
class Orientation:
    fingers: Array
    palm: Array
    pose: Pose  # with the handshape
    pointing: complex  # where the fingertips are on the page
    strain: float


def orientation_of(symbol: PageSymbol, side: int) -> Orientation:
    return _easiest(symbol.base, symbol.fill, symbol.rotation, side)


def strain(fingers: Array, palm: Array, side: int) -> float:
    """How hard an orientation is to hold: 0 is easy, and about 2 impossible."""
    return _strain(
        *(fingers * MIRROR if side else fingers).round(2), *(palm * MIRROR if side else palm).round(2)
    )


@lru_cache(maxsize=4096)
def _strain(*axes: float) -> float:
    fingers, palm = np.reshape(axes, (2, 3))
    twist = float(np.degrees(state.twist_of(fingers, palm)))
    outwards, up, down, inwards = (max(float(fingers @ way), 0) for way in (RIGHT, UP, DOWN, IN))
    pointing = 1.5 * outwards**2 * (1 - 0.5 * up) + 0.5 * down**2 + 0.8 * inwards**2
    return min(pointing + max(twist - 135, -105 - twist, 0) / 45, 2.5)


@lru_cache(maxsize=8192)
def _easiest(base: int, fill: int, rotation: int, side: int) -> Orientation:
    form = form_of(base)
    readings = _readings(base, fill, rotation)
    costs = [(cost + strain(fingers, palm, side), fingers, palm) for cost, fingers, palm in readings]
    if costs[0][0] > _IMPOSSIBLE:  # the symbol is the other hand's
        costs.append((_IMPOSSIBLE, costs[0][1] * MIRROR, costs[0][2] * MIRROR))
    cost, fingers, palm = min(costs, key=lambda row: row[0])
    pointing = page_axes(rotation)[_drawn_sideways(form)]
    return Orientation(fingers, palm, Pose((form,), *named_orientation(fingers, palm)), pointing, cost)


def _readings(base: int, fill: int, rotation: int) -> list[tuple[float, Array, Array]]:
    """The cost, fingers and palm of each. The palm is white and the back black, as the signer sees them."""
    ahead, left = page_axes(rotation)
    if "heel" in base_name(base):
        return [(0, OUT, in_space(ahead, False))]
    floor, facing = (fill > 1, fill % 2 + 0.5) if base == _BETWEEN_FACINGS else (fill > 2, fill % 3)
    fingers, sideways = in_space(ahead, floor), in_space(left, floor)
    palm = unit((UP if floor else IN) * np.cos(facing * np.pi / 2) + sideways * np.sin(facing * np.pi / 2))
    if fill == 1 and (base == _THUMB or (_drawn_sideways(form_of(base)) and rotation % 4 == 2)):
        fingers = unit(fingers + OUT)  # it is chosen for its thumb or its palm, and seldom points so flat
    readings, reverse = [(0.0, fingers, palm)], fingers * (-1, -1, -1 if floor else 1)
    if base in (_CIRCLE, _FIST) or (base, fill) == (_THUMB, 1):
        readings.append((0.05, reverse, palm))
        if fill in (0, 2):
            readings += [(0.05, sideways, palm), (0.05, -sideways, palm)]
    elif _drawn_sideways(form_of(base)):
        readings.append((0.3, reverse, palm) if facing == 1 else (_SECOND_CHOICE, sideways, palm))
        if fill == 1:
            readings.append((_SECOND_CHOICE, OUT, palm))
    return readings


def _drawn_sideways(form: HandForm) -> bool:
    """Whether no finger stands up from the palm."""
    if form.base.startswith(("pinch", "cee")):
        return not (form.base.endswith("open") or form.digit_bends or ("all" in form.base and form.digits))
    curved = form.bend in ("bent", "halfbent", "round") or (
        len(form.digit_bends) > 3 and form.thumb != "across"
    )
    return curved and (form.base == "flat" or (form.base == "finger2345" and form.thumb == "opposed"))
