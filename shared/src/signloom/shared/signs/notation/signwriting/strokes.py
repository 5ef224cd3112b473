"""What one hand does in one step of a sign: its arrows and finger movements, as one stroke."""

import itertools
from dataclasses import dataclass, field, replace

import numpy as np

from signloom.shared.signs.motion.signer import FOREARM
from signloom.shared.signs.notation.animation.handshapes import leading_digits
from signloom.shared.signs.notation.animation.space import (
    DOWN,
    IN,
    LEFT,
    MIRROR,
    OUT,
    UP,
    Array,
    length,
    rotated,
)
from signloom.shared.signs.notation.model import (
    Action,
    Oscillation,
    Parallel,
    Pose,
    Repeat,
    Series,
    Straight,
)
from signloom.shared.signs.notation.signwriting import handshapes
from signloom.shared.signs.notation.signwriting.arrows import Movement, movement_of, side_of, straight
from signloom.shared.signs.notation.signwriting.directions import named_orientation
from signloom.shared.signs.notation.signwriting.hands import Hand, leaning
from signloom.shared.signs.notation.signwriting.symbols import PageSymbol, along
from signloom.shared.signs.notation.signwriting.turns import goes_back, turn_of

_SWAY = 50  # pixels


@dataclass(eq=False)
class Stroke:
    start: Pose
    end: Pose = field(default_factory=Pose)  # what changes on the way
    path: Action | None = None
    mirrored_path: Action | None = None
    travel: Array = field(default_factory=lambda: np.zeros(3))
    tail: complex = 0  # of the path on the page
    head: complex = 0
    times: int = 1  # of the path
    changes: int = 1  # how often the hand changes
    returns: bool = False  # the path is there and back
    changes_back: bool = False
    oscillations: tuple[Action, ...] = ()
    successive: int = 0
    sway: Movement | None = None  # the turn that moves the hand too, unless a contact holds it

    @property
    def travels(self) -> bool:
        return length(self.travel) > 1

    @property
    def bends_out(self) -> bool:
        """Whether the wrist alone bends the hand away from the signer."""
        return self.sway is not None and self.sway.flex is not None and bool(self.sway.flex @ OUT > 0.5)

    @property
    def acts(self) -> bool:
        return bool(self.path or self.end.configures or self.oscillations)


def share_out(marks: list[PageSymbol], hands: dict[int, Hand], arrows: bool) -> dict[int, list[PageSymbol]]:
    """The arrows or finger movements of each hand."""
    if len(hands) == 1:
        return dict.fromkeys(hands, marks)
    right, left = hands[0].symbol, hands[1].symbol
    shares: dict[int, list[PageSymbol]] = {0: [], 1: []}
    # Marks that are drawn once by each hand are one for each, whatever their arrowheads say.
    sides = [side_of(mark) if arrows else None for mark in marks]
    leanings = [leaning(mark, hands) for mark in marks]
    alike = right.base == left.base
    each = (
        len(marks) > 1
        and len(set(sides)) == 1
        and min(max(leanings), -min(leanings)) > (14 if sides[0] is None else 5)
    )
    each = each and (alike or sides[0] is None) and len(marks) % 2 == 0
    for mark, side, lean in zip(marks, sides, leanings, strict=True):
        if each or (not arrows and (not alike or abs(lean) > 12)):
            side = int(lean < (0 if each or alike else -22))
        for owner in (0, 1) if side is None else (side,):
            shares[owner].append(mark)
    return shares


def stroke_of(hand: Hand, arrows: list[PageSymbol], fingers: list[PageSymbol], end: Hand | None) -> Stroke:
    """`end` is the hand as it is drawn after the stroke, if it is."""
    stroke = Stroke(hand.pose)
    movements = {arrow: movement_of(arrow, hand.side) for arrow in _in_order(hand, arrows)}
    if paths := [arrow for arrow, movement in movements.items() if movement.path]:
        _follow(stroke, paths, hand.side)
    turns = [each for each in movements.values() if each.axis is not None or each.flex is not None]
    turned = end is not None and (end.pose.fingers, end.pose.palm) != (hand.pose.fingers, hand.pose.palm)
    if turns:
        stroke.changes, stroke.changes_back = min(sum(turn.times for turn in turns), 4), goes_back(turns)
        if not turned:
            turn = turn_of(hand, turns)
            stroke.start, stroke.end = turn.start, turn.end
            if turn.shake:
                stroke.oscillations += (turn.shake,)
                stroke.changes, stroke.changes_back = 1, False
        stroke.sway = None if paths else turns[0]
    if fingers:
        _move_fingers(stroke, hand, fingers, end)
    if end:
        shape = end.pose.shape if end.pose.shape != stroke.start.shape else ()
        stroke.end = replace(end.pose if turned else stroke.end, shape=shape or stroke.end.shape)
    return stroke


def let_sway(stroke: Stroke) -> None:
    """Gives a free hand the short path that goes with its turn."""
    if (turn := stroke.sway) and turn.sway:
        way, bulge = turn.sway
        stroke.travel = way * (_SWAY if turn.times == 1 else _SWAY * 0.7)
        stroke.path = straight(stroke.travel, bulge)
        stroke.mirrored_path = straight(stroke.travel * MIRROR, None if bulge is None else bulge * MIRROR)
        stroke.times, stroke.returns = (
            (3, True) if turn.alternating else (stroke.changes, stroke.changes_back)
        )


def swing_forearm(stroke: Stroke, hand: Hand) -> None:
    """An upright forearm that rests on its elbow and goes down to the left lies down there."""
    if stroke.times == 1 and min(stroke.travel @ LEFT, stroke.travel @ DOWN) > 1 and hand.fingers @ UP > 0.9:
        stroke.travel = (LEFT + DOWN) * FOREARM * 0.75
        stroke.path = straight(stroke.travel, LEFT + UP)
        palm = rotated(hand.palm, IN, np.array(np.pi / 2))
        stroke.end = Pose(stroke.end.shape, *named_orientation(LEFT, palm))


def _in_order(hand: Hand, arrows: list[PageSymbol]) -> list[PageSymbol]:
    if len(arrows) < 2 or all(arrow.order is not None for arrow in arrows):
        return sorted(arrows, key=lambda arrow: arrow.order or 0)
    ordered, left, point = [], list(arrows), hand.centre
    while left:
        headings = {arrow: movement_of(arrow, hand.side).heading for arrow in left}
        arrow = min(left, key=lambda each: abs(each.edge(-headings[each]) - point) + abs(each.centre - point))
        ordered.append(arrow)
        left.remove(arrow)
        point = arrow.edge(headings[arrow] / 2)
    return ordered


def _follow(stroke: Stroke, arrows: list[PageSymbol], side: int) -> None:
    movements = [movement_of(arrow, side) for arrow in arrows]
    first, last = movements[0], movements[-1]
    stroke.tail, stroke.head = arrows[0].edge(-first.heading), arrows[-1].edge(last.heading)
    stroke.travel = first.travel
    path: Action | None
    mirrored: Action | None
    path, mirrored = (_path(arrows, side, mirrored) for mirrored in (False, True))
    offset = arrows[-1].centre - arrows[0].centre
    in_line = first.heading and abs(along(offset, first.heading)) > 0.8 * abs(offset) > 0
    if all(movement.path == first.path for movement in movements) and not in_line:
        path, mirrored = first.path, movement_of(arrows[0], side, True).path
        if first.axis is None:
            stroke.times = min(sum(movement.times for movement in movements), 4)
            stroke.returns = first.alternating
        if stroke.times > first.times and isinstance(path, Straight) and isinstance(mirrored, Straight):
            path, mirrored = (replace(each, size=round(each.size / 2 - 0.5, 1)) for each in (path, mirrored))
    elif _there_and_back(movements):
        path, mirrored = first.path, movement_of(arrows[0], side, True).path
        stroke.times, stroke.returns = min(len(movements), 4), True
    else:
        stroke.travel = np.sum([movement.travel for movement in movements], 0)
    if isinstance(path, Oscillation):
        stroke.oscillations += (path,)
    else:
        stroke.path, stroke.mirrored_path = path, mirrored


def _there_and_back(movements: list[Movement]) -> bool:
    travels = [movement.travel for movement in movements]
    opposed = all(length(one + other) < 1 < length(one) for one, other in itertools.pairwise(travels))
    return len(movements) > 1 and opposed and all(isinstance(each.path, Straight) for each in movements)


def _path(arrows: list[PageSymbol], side: int, mirrored: bool) -> Action:
    """Several arrows one after another, or a stroke that is repeated while another arrow shifts it."""
    movements = [movement_of(arrow, side, mirrored) for arrow in arrows]
    paths = [
        repeat(movement.path, movement.times if movement.axis is None else 1, movement.alternating)
        for movement in movements
        if movement.path
    ]
    kinds = list(dict.fromkeys(paths))
    if len(kinds) == 2:
        stroke, shift = sorted(kinds, key=lambda kind: (-paths.count(kind), isinstance(kind, Straight)))
        if isinstance(shift, Straight) and paths.count(shift) < paths.count(stroke):
            return Parallel((repeat(stroke, paths.count(stroke), False), shift))
        if isinstance(shift, Straight) and isinstance(stroke, Repeat | Oscillation) and len(paths) == 2:
            return Parallel((stroke, shift))
    return paths[0] if len(paths) == 1 else Series(tuple(paths))


def repeat(action: Action, times: int, returns: bool, alternating: bool = False) -> Action:
    if times < 2:
        return action
    kind = "fromstart" if not returns else "reverse" if times == 2 else "tofroto"
    return Repeat(action, kind, 2 if returns else times, alternating=alternating)


def _move_fingers(stroke: Stroke, hand: Hand, marks: list[PageSymbol], end: Hand | None) -> None:
    mark, form = marks[0], hand.pose.shape[0]
    words = set(mark.name.split())
    if words & {"alternating", "contact", "rub"}:
        stroke.oscillations += (Oscillation("fingerplay"),)
        return
    if "sequential" in words:
        times, stroke.successive = 1, 1 if words & {"flick", "up"} else -1
    elif words & {"squeeze", "flick"}:
        times = 2 + mark.fill if "multiple" in words else 1
    else:
        times = (1, 2, 2, 2, 3)[mark.fill]
    # One mark may stand at each finger; marks in a row of their own count the times.
    if len(marks) > 1 and times == 1 and len(set(leading_digits((form,))) - {1}) < len(marks):
        times = 2
    stroke.changes = max(stroke.changes, times)
    if end and end.pose.shape != hand.pose.shape:
        return
    if "squeeze" in words:
        start, finish = handshapes.squeezed(form, times > 1)
    elif "flick" in words:
        finish, start = handshapes.flicked(form)
    else:
        start, finish = handshapes.scissored(form) if "scissors" in words else handshapes.hinged(form)
        opening = words >= {"up", "sequential"} and "down" not in words
        if opening or (times == 1 and "large" in words and along(mark.ahead, hand.symbol.ahead) > 0.9):
            start, finish = finish, start
    stroke.start, stroke.end = replace(stroke.start, shape=(start,)), replace(stroke.end, shape=(finish,))
