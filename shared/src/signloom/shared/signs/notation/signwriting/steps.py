"""A step of a sign: the strokes of both hands from one stage on, as one action."""

from dataclasses import dataclass, replace

from signloom.shared.signs.notation.animation.space import MIRROR, Array, length, unit
from signloom.shared.signs.notation.model import (
    Action,
    Brush,
    Change,
    Circle,
    Parallel,
    Place,
    Pose,
    Posture,
    Repeat,
    Split,
    Still,
    Straight,
)
from signloom.shared.signs.notation.signwriting.arrows import straight
from signloom.shared.signs.notation.signwriting.hands import Hand
from signloom.shared.signs.notation.signwriting.stages import Stage
from signloom.shared.signs.notation.signwriting.strokes import Stroke, repeat, share_out, stroke_of
from signloom.shared.signs.notation.signwriting.symbols import PageSymbol

_SIMULTANEOUS, _ALTERNATING = 0x2FB, {0x2FC, 0x2FD}


@dataclass(eq=False)
class StrokeStep:
    stage: Stage
    end: Stage | None  # where the strokes lead, if that is drawn
    strokes: dict[int, Stroke]  # by side
    marked_alternating: bool
    both: bool = False  # whether both hands move at some time in this part of the sign

    @property
    def moving(self) -> set[int]:
        return {side for side, stroke in self.strokes.items() if stroke.acts}

    @property
    def alternating(self) -> bool:
        """Whether the hands take turns at the right hand's path."""
        if len(self.strokes) < 2 or not (self.strokes[0].path and self.strokes[1].path):
            return False
        right, left = self.strokes[0], self.strokes[1]
        if abs(unit(right.travel)[0]) > 0.9:
            return False
        if self.marked_alternating and right.path == left.mirrored_path:
            return True
        opposed = right.returns and length(right.travel * MIRROR + left.travel) < 1
        repeated = right.times > 1 or isinstance(right.path, Circle)
        return (opposed or self.marked_alternating) and repeated

    @property
    def abreast(self) -> bool:
        """Whether both hands travel the same way at the same time."""
        if len(self.strokes) < 2 or not self.strokes[0].travels or self.alternating:
            return False
        return length(self.strokes[0].travel - self.strokes[1].travel) < 1

    def action(
        self,
        aim: Posture | None = None,
        times: int = 1,
        hop: Array | None = None,
        brushing: Place | None = None,
    ) -> Action | None:
        """The strokes, made at least `times` times.

        They end at the places of `aim`, arch in the direction `hop`, or pass the place `brushing`.
        """
        moving = [self.strokes[side] for side in sorted(self.moving)]
        lead = next((stroke for stroke in moving if stroke.path), None)
        path = self._path()
        if hop is not None and lead and isinstance(path, Straight) and not path.arc and length(hop) > 0.1:
            path = straight(lead.travel / max(times - 1, 1), hop, 0)
            path, times = Repeat(path, "continue", times - 1) if times > 2 else path, 1
        if brushing and path:
            path = Brush(path, brushing)
        changes = max((stroke.changes for stroke in moving), default=1)
        changes_back = any(stroke.changes_back for stroke in moving)
        times = max(times, lead.times if lead else changes, 2 * self.alternating)
        change: Action | None = None
        if ends := {side: stroke.end for side, stroke in self.strokes.items() if stroke.end.configures}:
            change = Change(with_poses(Posture(), ends), max((each.successive for each in moving), key=abs))
            change = repeat(change, changes if times == 1 else 1, changes_back)
        stroke = _together(path, change, Change(aim) if aim else None)
        shakes = [
            _together(*self.strokes[side].oscillations) if side in self.strokes else None for side in (0, 1)
        ]
        return _together(
            stroke and repeat(stroke, times, lead.returns if lead else changes_back, self.alternating),
            shakes[0] if shakes[0] == shakes[1] else self._split(*shakes),
        )

    def _path(self) -> Action | None:
        right, left = self.strokes.get(0), self.strokes.get(1)
        if right and left and (self.alternating or right.path == left.mirrored_path):
            return right.path
        return self._split(right.path if right else None, left.path if left else None)

    def _split(self, right: Action | None, left: Action | None) -> Action | None:
        return Split((right or Still(), left or Still())) if self.both and (right or left) else right or left


def steps_of(stages: list[Stage], dynamics: set[int]) -> list[StrokeStep]:
    """Of stages that follow from each other. `dynamics` are the base symbols of that kind."""
    steps: list[StrokeStep] = []
    hands: dict[int, Hand] = {}
    for stage, end in zip(stages, [*stages[1:], None], strict=True):
        hands = hands | stage.hands
        if stage.arrows or len(stages) == 1 or (end is None and stage.fingers and not steps[-1].moving):
            steps.append(_step(stage, None, hands, stage.fingers, dynamics))
        if end:
            fingers = ([] if stage.arrows or stage.arrival else stage.fingers) + (
                [] if end.arrows else end.fingers
            )
            steps.append(_step(stage, end, hands, fingers, dynamics))
    return steps


def _step(
    stage: Stage, end: Stage | None, hands: dict[int, Hand], fingers: list[PageSymbol], dynamics: set[int]
) -> StrokeStep:
    arrows = share_out((end.arrival or []) if end else stage.arrows, hands, True)
    own_fingers = share_out(fingers, hands, False)
    strokes = {
        side: stroke_of(hand, arrows[side], own_fingers[side], end.hands.get(side) if end else None)
        for side, hand in hands.items()
    }
    if len(hands) == 2 and _SIMULTANEOUS in dynamics and (right := strokes[0]).path and not strokes[1].acts:
        strokes[1] = replace(right, start=strokes[1].start, end=Pose(), travel=right.travel * MIRROR)
        strokes[1].path, strokes[1].mirrored_path = right.mirrored_path, right.path
    return StrokeStep(stage, end, strokes, bool(dynamics & _ALTERNATING))


def with_poses(posture: Posture, poses: dict[int, Pose]) -> Posture:
    """The places of `posture`, with each side's handshape and orientation."""
    right, left = (replace(poses.get(side, Pose()), place=posture.split[side].place) for side in (0, 1))
    return replace(posture, split=(right, left))


def _together(*actions: Action | None) -> Action | None:
    present = tuple(action for action in actions if action)
    return Parallel(present) if len(present) > 1 else present[0] if present else None
