"""How rotation and wrist arrows turn a hand, where the picture shows it at only one end of the turn."""

from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.notation.animation import space
from signloom.shared.signs.notation.animation.space import OUT, UP, Array, length, unit
from signloom.shared.signs.notation.model import Oscillation, Pose
from signloom.shared.signs.notation.signwriting.arrows import Movement
from signloom.shared.signs.notation.signwriting.directions import named_orientation
from signloom.shared.signs.notation.signwriting.hands import Hand
from signloom.shared.signs.notation.signwriting.orientation import strain


@dataclass(frozen=True)
class Turn:
    start: Pose
    end: Pose  # the orientation alone; empty where the hand only shakes
    shake: Oscillation | None = None


def goes_back(turns: list[Movement]) -> bool:
    """Whether the arrows turn the hand to and fro."""
    ways = [turn.flex if turn.axis is None else turn.axis for turn in turns]
    opposed = any(way is not None and ways[0] is not None and way @ ways[0] < -0.5 for way in ways)
    return turns[0].alternating or opposed


def turn_of(hand: Hand, turns: list[Movement]) -> Turn:
    """The drawn hand is the start, unless no arm could turn on from there."""
    turn = turns[0]
    axis = _axis(hand, turn)
    twisting = abs(axis @ hand.fingers) > 0.6
    if goes_back(turns):
        bending = "swinging" if abs(axis @ hand.palm) > 0.6 else "nodding"
        kind = "twisting" if twisting or turn.shaking else bending
        return Turn(hand.pose, Pose(), Oscillation(kind, -1 if turn.shaking else 0))
    once = len(turns) == 1 and turn.times == 1
    twists, bends = ((4, 3, 2), (2,)) if once else ((2,), (2, 1))  # in eighths of a full turn
    if twisting:
        axis = hand.fingers * np.sign(axis @ hand.fingers)
    eighths = twists if twisting else bends
    drawn = replace(hand.pose, shape=())
    if turn.flex is not None and turn.flex @ hand.fingers > 0.9:  # it has already bent that way
        return Turn(_turned(hand, axis, eighths) or hand.pose, drawn)
    end = _turned(hand, axis, eighths)
    if not end and turn.flex is None and abs(axis @ OUT) > 0.9 and hand.fingers @ UP > 0.6:
        end = _turned(hand, hand.fingers * (axis @ OUT), twists)  # the forearm turns, with the hand bent up
    if end:
        return Turn(hand.pose, replace(end, shape=()))
    if start := _turned(hand, -axis, eighths):
        return Turn(start, drawn)
    return Turn(hand.pose, Pose(), Oscillation("twisting" if twisting else "nodding"))


def _axis(hand: Hand, turn: Movement) -> Array:
    """A wrist that is told to bend along the hand bends it towards the palm."""
    if turn.axis is not None:
        return turn.axis
    axis = cross(hand.fingers, hand.palm if turn.flex is None else turn.flex)
    return unit(axis if length(axis) > 0.3 else cross(hand.fingers, hand.palm))


def _turned(hand: Hand, axis: Array, eighths: tuple[int, ...]) -> Pose | None:
    """The hand after the largest of the turns that an arm can make."""
    held = np.array([hand.fingers, hand.palm])
    limit = max(strain(hand.fingers, hand.palm, hand.side), 0.6) + 0.1
    for count in eighths:
        way = [space.rotated(held, axis, np.array(np.pi / 4 * step)) for step in (count / 2, count)]
        if all(strain(fingers, palm, hand.side) < limit for fingers, palm in way):
            return Pose(hand.pose.shape, *named_orientation(*way[-1]))
    return None
