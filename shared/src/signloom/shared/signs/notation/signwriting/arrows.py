"""What each arrow symbol means on its own: a path, a rotation, or a bend of the wrist.

The meaning follows from the symbol's Unicode name, and from its drawing before it is rotated.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache

import numpy as np

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.notation.animation import space
from signloom.shared.signs.notation.animation.paths import size_of
from signloom.shared.signs.notation.animation.space import IN, MIRROR, OUT, UP, Array, length, unit
from signloom.shared.signs.notation.model import (
    Action,
    Circle,
    Oscillation,
    Parallel,
    Repeat,
    Series,
    Straight,
    Wave,
)
from signloom.shared.signs.notation.signwriting.directions import in_space, named, named_side
from signloom.shared.signs.notation.signwriting.symbols import PageSymbol, along, base_name, page_axes

# In pixels of the signer.
_LENGTHS = {"small": 76, "medium": 100, "large": 128, "largest": 156}
_REPEATED_LENGTH = 48
_CIRCLE_SIZES = {"small": -0.5, "medium": 0.2, "large": 1.0, "largest": 1.5}
# The legs of each angular path, as steps ahead and to the left.
_LEGS = {
    "bend": ((0.5, 0.5), (0.7, 0)),
    "corner": ((0, 0.9), (0.9, 0)),
    "check": ((-0.5, 0.5), (1, 0)),
    "box": ((-0.8, 0), (0, 1), (0.8, 0)),
    "zigzag": ((1, 0), (-1, 0.8), (1, 0)),
    "cross": ((0.9, 0), (-0.45, -0.45), (0, 0.9)),
}
# The arrows that arch over or under have their own order of rotations.
_ARCHING_ROTATIONS = (0, 0, 1, 3, 4, 4, 5, 7)


@dataclass(frozen=True, eq=False)
class Movement:
    path: Action | None = None
    travel: Array = field(default_factory=lambda: np.zeros(3))  # from the start of a stroke to its end
    heading: complex = 0  # of that on the page
    axis: Array | None = None  # about which the hand turns
    flex: Array | None = None  # where the wrist bends the hand
    times: int = 1
    alternating: bool = False  # each stroke goes back the way that the last one came
    shaking: bool = False
    # A hand that turns or bends freely also sways this way, by an arc that bulges as given.
    sway: tuple[Array, Array | None] | None = None


def movement_of(symbol: PageSymbol, side: int, mirrored: bool = False) -> Movement:
    """What an arrow means for the hand on `side`, or the mirror image of that."""
    return _movement(symbol.base, symbol.fill > 2, symbol.rotation, side, mirrored)


def is_stem(symbol: PageSymbol) -> bool:
    """Whether it is a straight arrow without its head, which writers use to draw an arm."""
    return symbol.fill == 3 and "single straight" in symbol.name


def side_of(symbol: PageSymbol) -> int | None:
    """The hand that the arrowhead names; None for both."""
    headless = symbol.fill == 3 and "rotation" not in symbol.name and "hitting" not in symbol.name
    return None if headless or symbol.fill % 3 == 2 else symbol.fill % 3


def straight(travel: Array, bulge: Array | None = None, arc_size: int = -1) -> Straight:
    direction = named(travel)
    size = round(size_of(length(travel)), 1)
    if bulge is None:
        return Straight(direction, size)
    return Straight(direction, size, named_side(direction, bulge), arc_size)


def circle(start: Array, heading: Array, size: float, end: Array | None = None) -> Circle:
    """Round a centre, from which `start` and `end` are seen."""
    axis = named(cross(start, heading))
    return Circle(axis, size, named_side(axis, start), None if end is None else named_side(axis, end))


@dataclass(frozen=True)
class _Drawing:
    name: str
    words: frozenset[str]
    heading: complex
    ahead: Array
    left: Array
    bulge: Array  # of its curves
    size: str

    @property
    def extent(self) -> float:
        """Of a path that is not straight. Such paths differ less in size than their drawings do."""
        return 42 + 0.55 * _LENGTHS[self.size]

    @property
    def times(self) -> int:
        return 3 if "triple" in self.words else 2 if "double" in self.words else 1


@lru_cache(maxsize=4096)
def _movement(base: int, far: bool, rotation: int, side: int, mirrored: bool) -> Movement:
    drawing = _drawing(base, rotation, side, mirrored)
    words = drawing.words
    if "circles" in words or {"wrist", "circle"} <= words:
        clockwise = (rotation > 7 if base in (0x2ED, 0x2EE) else rotation % 2 == 1) != mirrored
        stir = Oscillation("stircw" if clockwise != bool(side and not mirrored) else "stirccw")
        return Movement(stir, times=drawing.times)
    if {"arm", "circle"} <= words:
        size = _CIRCLE_SIZES[drawing.size] + (0.3 if drawing.times == 1 else -0.2)
        if "wallplane" in words:
            return Movement(circle(drawing.ahead, drawing.left, size), times=drawing.times)
        return Movement(circle(OUT if far else IN, drawing.ahead, size), times=drawing.times)
    if words & {"rotation", "shaking"} and "corner" not in words:
        return _rotation(drawing)
    if words & {"straight", "flex", "alternating", "diagonal"} and not words & {"curve", "wave"}:
        return _stroke(drawing)
    for shape, legs in _LEGS.items():
        if shape in words and "curved" not in words:
            return _angular(drawing, legs)
    return _curved(drawing)


def _drawing(base: int, rotation: int, side: int, mirrored: bool) -> _Drawing:
    name = base_name(base)
    words = frozenset(name.replace("-", " ").split())
    ahead, left = page_axes(rotation)
    floor = name.split()[0].endswith("floorplane") and not {"arm", "circle"} <= words
    bulge = None
    if "hitting" in words and words & {"ceiling", "floor"}:
        ahead, left = page_axes(_ARCHING_ROTATIONS[rotation % 8])
        bulge = UP if "ceiling" in words else -UP
    elif "hitting" in words and words & {"front", "chest"}:
        ahead, bulge = 1j if rotation < 2 else -1j, OUT if "front" in words else IN
    elif 0x2D5 <= base <= 0x2E1:  # drawn across the page
        ahead, left = left, -ahead
    elif base == 0x23E:
        ahead, left = -ahead, -left
    elif 0x27B <= base <= 0x27D:
        left = -left
    elif {"double", "alternating"} <= words and along(left, complex(-1 if side else 1, -1.1)) < 0:
        ahead = -ahead  # the arrow that is read first is the reversed one
    forward, leftward = in_space(ahead, floor), in_space(left, floor)
    if "diagonal" in words:
        away = "away" in words or ("wave" in words and ahead.imag > 0)
        forward = unit(forward + (OUT if away else IN))
    flip = MIRROR if mirrored else 1
    size = next((size for size in _LENGTHS if size in words), "small")
    if size == "large" and words & {"ceiling", "floor"}:  # these come in two sizes only
        size = "medium"
    return _Drawing(
        name,
        words,
        ahead,
        forward * flip,
        leftward * flip,
        -leftward * flip if bulge is None else bulge,
        size,
    )


def _stroke(drawing: _Drawing) -> Movement:
    times, alternating = drawing.times, "alternating" in drawing.words
    if "flex" in drawing.words:
        flex = Movement(heading=drawing.heading, flex=drawing.ahead, times=times, alternating=alternating)
        return replace(flex, sway=(drawing.ahead, None))
    travel = drawing.ahead * (_LENGTHS[drawing.size] if times == 1 else _REPEATED_LENGTH)
    return Movement(straight(travel), travel, drawing.heading, times=times, alternating=alternating)


def _rotation(drawing: _Drawing) -> Movement:
    words, ahead = drawing.words, drawing.ahead
    alternating = bool(words & {"alternating", "alternate", "shaking"})
    times = 4 if "shaking" in words else 2 if alternating else drawing.times
    sway = drawing.left, ahead
    if "hitting" in words or drawing.name.startswith("rotation-floorplane"):
        axis, sway = cross(drawing.bulge, ahead), (ahead, drawing.bulge)
    elif "travel" in words and {"wallplane", "floorplane"} <= words:  # it turns about its path
        across = UP if drawing.name.startswith("travel-floorplane") else OUT
        axis = cross(across, drawing.left)
    else:
        axis = cross(ahead, drawing.left)
    turn = Movement(axis=axis, times=times, alternating=alternating, shaking="shaking" in words)
    if "travel" not in words:
        return turn if turn.shaking else replace(turn, sway=sway)
    travel = ahead * _LENGTHS["medium"]
    return replace(turn, path=straight(travel), travel=travel, heading=drawing.heading)


def _angular(drawing: _Drawing, legs: tuple[tuple[float, float], ...]) -> Movement:
    steps = [(drawing.ahead * ahead + drawing.left * left) * 0.85 * drawing.extent for ahead, left in legs]
    return _through(
        drawing, Series(tuple(straight(np.asarray(step, float)) for step in steps)), np.sum(steps, 0)
    )


def _curved(drawing: _Drawing) -> Movement:
    words, ahead, left, bulge = drawing.words, drawing.ahead, drawing.left, drawing.bulge
    travel = ahead * drawing.extent
    path: Action
    if words & {"three", "combined"}:
        path = circle(left, -ahead, _CIRCLE_SIZES[drawing.size] + 0.5, ahead)
        travel = (ahead - left) * 32
    elif "hump" in words:
        humps = max(drawing.times, 2)
        path, travel = Repeat(straight(travel * 1.9 / humps, bulge, 0), "continue", humps), travel * 1.4
    elif words & {"loop", "spiral"}:
        travel = travel * 1.3
        loop = circle(left, OUT, -0.5) if "spiral" in words else circle(-bulge, -ahead, -0.5)
        path = Parallel((straight(travel), replace(loop, extra_turns=drawing.times - ("spiral" in words))))
    elif ("wave" in words and "double" in words) or {"wave", "hitting"} <= words:
        path = Series((straight(travel * 0.7, -bulge), straight(travel * 0.7, bulge)), fused=True)
        travel = travel * 1.4
    elif words & {"wave", "peaks"}:
        direction = named(ahead)
        plane = {"u": "v", "d": "v", "l": "h", "r": "h", "dl": "ur", "dr": "ul"}
        across = named_side(direction, left)
        path = replace(straight(travel), wave=Wave("peaks" in words, 0, plane.get(across, across)))
        travel = travel * 1.4
    elif "then" in words:
        path = Series((straight(-left * 45, -ahead, 0), straight(travel)), fused=True)
    elif "cross" in words:
        steps = (left - ahead) * 40, -left * 45, (left + ahead) * 45
        path = Series((straight(steps[0]), straight(steps[1], -ahead, 1), straight(steps[2])), fused=True)
        travel = np.sum(steps, 0)
    else:
        path = straight(travel, bulge, 1 if "half" in words else 0 if "hitting" in words else -1)
    return _through(drawing, path, travel)


def _through(drawing: _Drawing, path: Action, travel: Array) -> Movement:
    across = travel @ space.RIGHT
    heading = complex(across, travel @ (OUT if "floorplane" in drawing.words else UP))
    return Movement(path, travel, heading / (abs(heading) or 1))
