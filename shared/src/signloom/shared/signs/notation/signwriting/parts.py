"""Joins stages, their settings and their strokes into the parts of a sign."""

from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.signs.notation.animation.space import DOWN, MIRROR, OUT, Array, length, unit
from signloom.shared.signs.notation.model import (
    Action,
    Brush,
    Change,
    Circle,
    Parallel,
    Part,
    Place,
    Pose,
    Posture,
    Repeat,
    Split,
    Still,
    Straight,
    Symmetry,
    paced,
)
from signloom.shared.signs.notation.signwriting.arrows import circle, straight
from signloom.shared.signs.notation.signwriting.body import Body
from signloom.shared.signs.notation.signwriting.hands import Hand
from signloom.shared.signs.notation.signwriting.settings import Setting, settings_of
from signloom.shared.signs.notation.signwriting.stages import Stage
from signloom.shared.signs.notation.signwriting.strokes import Stroke, let_sway, repeat, share_out, stroke_of
from signloom.shared.signs.notation.signwriting.symbols import Symbol

_MANNERS = {0x2F7: "fast", 0x2F8: "slow", 0x2F9: "tense"}
_LEVEL = 0.35  # the sine of the steepest stroke that counts as going along a surface
_SIMULTANEOUS, _ALTERNATING = 0x2FB, (0x2FC, 0x2FD)


@dataclass(eq=False)
class _Step:
    """What the hands do from one stage on: alone, or on the way to the `end` stage."""

    stage: Stage
    end: Stage | None
    strokes: dict[int, Stroke]

    @property
    def moving(self) -> set[int]:
        return {side for side, stroke in self.strokes.items() if stroke.acts}


class PartReader:
    """Reads stages that follow from each other. `settings` are those that it found."""

    def __init__(self, stages: list[Stage], body: Body, dynamics: list[Symbol]) -> None:
        self.body, self.marks = body, {symbol.base for symbol in dynamics}
        self.settings: list[Setting] = []
        steps = self._steps(stages)
        hands = {side: hand for stage in stages[::-1] for side, hand in stage.hands.items()}
        moving = set().union(*(step.moving for step in steps))
        self.active = min(moving or hands)
        self.both, self.alternating = len(moving) == 2, False
        start, actions = None, []
        for step in steps:
            posture, action = self._perform(step)
            start = start or posture
            if isinstance(action, Change) and len(stages) > 2:  # each letter is held
                action = paced(action, {"halt"})
            actions += [action] if action else []
        assert start is not None
        poses = {side: hand.pose for side, hand in hands.items()}
        poses |= {side: stroke.start for side, stroke in steps[0].strokes.items()}
        manners = {manner for base, manner in _MANNERS.items() if base in self.marks}
        if self.alternating:  # the picture has caught the hands at opposite ends of their strokes
            start = _level(start)
        self.part = Part(
            _with_poses(start, poses),
            tuple(paced(action, manners) for action in actions),
            Symmetry(True) if self.both else None,
            self.active == 1,
        )

    def _steps(self, stages: list[Stage]) -> list[_Step]:
        steps: list[_Step] = []
        hands: dict[int, Hand] = {}
        for stage, end in zip(stages, [*stages[1:], None], strict=True):
            hands = hands | stage.hands
            if stage.arrows or len(stages) == 1 or (end is None and stage.fingers and not steps[-1].moving):
                steps.append(self._step(stage, hands, stage.arrows, stage.fingers, None))
            if end:
                fingers = [
                    *(() if stage.arrows or stage.arrival else stage.fingers),
                    *(() if end.arrows else end.fingers),
                ]
                steps.append(self._step(stage, hands, end.arrival or [], fingers, end))
        return steps

    def _step(
        self,
        stage: Stage,
        hands: dict[int, Hand],
        arrows: list[Symbol],
        fingers: list[Symbol],
        end: Stage | None,
    ) -> _Step:
        own_arrows, own_fingers = share_out(arrows, hands, True), share_out(fingers, hands, False)
        ends = end.hands if end else {}
        strokes = {
            side: stroke_of(hand, own_arrows[side], own_fingers[side], ends.get(side))
            for side, hand in hands.items()
        }
        if len(hands) == 2 and _SIMULTANEOUS in self.marks and strokes[0].path and not strokes[1].acts:
            right = strokes[0]
            strokes[1] = replace(right, start=strokes[1].start, end=Pose(), travel=right.travel * MIRROR)
            strokes[1].path, strokes[1].mirrored_path = right.mirrored_path, right.path
        return _Step(stage, end, strokes)

    def _perform(self, step: _Step) -> tuple[Posture, Action | None]:
        """Where the step starts, and its action."""
        lead = step.strokes.get(self.active) or step.strokes[1 - self.active]
        travel = lead.travel if length(lead.travel) > 1 else None
        stages = [step.stage, step.end] if step.end else [step.stage]
        found, *later = (self._settings(stage, stages, travel, step.moving) for stage in stages)
        setting, target = found[0], later[0][-1] if later else None
        both_turn = sum(bool(stroke.sway) for stroke in step.strokes.values()) == 2
        if (
            not setting.holds
            or setting.kind == "brush"
            or (both_turn and setting.joined and setting.times < 2)
        ):
            for stroke in step.strokes.values() if setting.kind != "rub" else ():
                let_sway(stroke)
            travel = lead.travel if length(lead.travel) > 1 else None
        if target:
            return self._between(step, setting, target, travel)
        if len(found) == 2:
            setting, target = _in_order(found, lead)
            return setting.posture(), self._action(step, target.posture(), hop=setting.normal + target.normal)
        if setting.kind is None:
            if setting.joined and travel is not None and not self.both and _arrives(setting, lead):
                return setting.posture(apart=True), self._action(step, _later(setting.posture()))
            return setting.posture(), self._action(step)
        return self._in_contact(step, setting, lead, travel)

    def _settings(
        self, stage: Stage, stages: list[Stage], travel: Array | None, moving: set[int]
    ) -> list[Setting]:
        others = [hand for other in stages if other is not stage for hand in other.hands.values()]
        found = settings_of(
            stage, self.body.for_hands([*stage.hands.values()], others), self.active, travel, moving
        )
        self.settings += found
        return found

    def _between(
        self, step: _Step, setting: Setting, target: Setting, travel: Array | None
    ) -> tuple[Posture, Action | None]:
        placed = bool(target.marks) or (travel is None and bool(target.places))
        placed |= target.holds and not (self.both and setting.joined and target.joined)
        if setting.kind in ("brush", "rub") and travel is not None and not target.marks:
            return self._in_contact(step, setting, step.strokes[min(step.moving)], travel)
        if target.kind == "brush" and travel is not None and (setting.joined or not setting.holds):
            return self._in_contact(step, target, step.strokes[min(step.moving)], travel)
        start = setting.posture()
        if target.joined and not (setting.joined or setting.places):
            start = target.posture(apart=True)
        aim = _later(target.posture()) if placed and target.posture() != start else None
        return start, self._action(step, aim, max(setting.times, target.times) if not aim else target.times)

    def _in_contact(
        self, step: _Step, setting: Setting, lead: Stroke, travel: Array | None
    ) -> tuple[Posture, Action | None]:
        kind, times = setting.kind, setting.times
        touching, apart = setting.posture(), setting.posture(apart=True)
        place = setting.joined or setting.places.get(self.active) or setting.places[1 - self.active]
        if (
            not step.moving
            and len(setting.places) == 2
            and all(each.contact for each in setting.places.values())
        ):
            self.both = True
        if kind == "rub":
            if not step.moving:
                across = unit(np.cross(setting.normal, (0.3, 1, 0.4)))
                for stroke in step.strokes.values() if self.both else [lead]:
                    stroke.path = stroke.mirrored_path = circle(
                        np.cross(across, setting.normal), across, -0.6
                    )
                    stroke.times = 2
            return setting.posture(shift=None if travel is None else -0.4 * travel), self._action(step)
        if lead.path and (kind == "brush" or isinstance(lead.path, Circle) or lead.returns):
            if self.both and not setting.joined:
                place = setting.places.get(0, place)
            return apart, self._action(step, times=times, brushing=replace(place, contact="touch"))
        if travel is None:
            if step.moving and (times == 1 or lead.end.configures or lead.oscillations):
                return touching, self._action(step)
            if kind == "grasp" and times == 1:
                return touching, None
            if (
                setting.joined
                and len(step.strokes) == 2
                and step.strokes[0].start.shape == step.strokes[1].start.shape
            ):
                self.both |= abs(setting.normal[0]) > 0.9
            # A tap starts a little way off, and from below where it would come straight at the viewer.
            away = setting.normal * (12 if times > 1 else 26) + 14 * DOWN * max(
                float(setting.normal @ OUT), 0
            ) * (not setting.joined)
            return setting.posture(True, away), self._action(step, _later(touching), times)
        level = abs(unit(travel) @ setting.normal) < _LEVEL
        if level and times > 1 and lead.times == 1 and isinstance(lead.path, Straight):  # it hops along
            return setting.posture(shift=-0.4 * travel), self._action(step, hop=setting.normal, times=times)
        if _arrives(setting, lead) and (kind != "grasp" or not self.both):
            return apart, self._action(step, _later(touching), times)
        return touching, self._action(step, times=times if kind != "grasp" else 1)

    def _action(
        self,
        step: _Step,
        aim: Posture | None = None,
        times: int = 1,
        hop: Array | None = None,
        brushing: Place | None = None,
    ) -> Action | None:
        """The strokes of both hands, ending at the places of `aim`, and made at least `times` times."""
        strokes = step.strokes
        moving = [strokes[side] for side in sorted(step.moving)]
        lead = next((stroke for stroke in moving if stroke.path), None)
        path, alternating = self._paths(strokes)
        self.alternating |= alternating
        if hop is not None and lead and isinstance(path, Straight) and not path.arc and length(hop) > 0.1:
            path = straight(lead.travel / max(times - 1, 1), hop, 0)
            path, times = Repeat(path, "continue", times - 1) if times > 2 else path, 1
        if brushing and path:
            path = Brush(path, brushing)
        ends = {side: stroke.end for side, stroke in strokes.items() if stroke.end.configures}
        change: Action | None = None
        changes = max((stroke.changes for stroke in moving), default=1)
        times = max(times, lead.times) if lead else max(times, changes)
        returns = lead.returns if lead else any(stroke.changes_back for stroke in moving)
        if ends:
            change = Change(
                _with_poses(Posture(), ends), max((stroke.successive for stroke in moving), key=abs)
            )
            if lead and times == 1:
                change = repeat(change, changes, any(stroke.changes_back for stroke in moving))
        stroke = _together(path, change, Change(aim) if aim else None)
        if stroke and (alternating and times == 1):
            times = 2
        main = stroke and repeat(stroke, times, returns, alternating)
        return _together(
            main, self._each({side: _together(*each.oscillations) for side, each in strokes.items()})
        )

    def _paths(self, strokes: dict[int, Stroke]) -> tuple[Action | None, bool]:
        """The paths of both hands as one action, and whether they take turns at it."""
        if len(strokes) == 2 and strokes[0].path and strokes[1].path:
            right, left = strokes[0], strokes[1]
            marked = bool(self.marks.intersection(_ALTERNATING))
            opposed = right.returns and length(right.travel * MIRROR + left.travel) < 1
            sideways = abs(unit(right.travel)[0]) > 0.9
            if (opposed or marked) and not sideways and (right.times > 1 or isinstance(right.path, Circle)):
                return right.path, True
            if right.path == left.mirrored_path:
                return right.path, marked
        return self._each({side: stroke.path for side, stroke in strokes.items()}, alike=False), False

    def _each(self, actions: dict[int, Action | None], alike: bool = True) -> Action | None:
        """One action for what each hand does. Equal actions are `alike` if they mirror each other."""
        right, left = actions.get(0), actions.get(1)
        if not self.both or not (right or left) or (alike and right == left):
            return right or left
        return Split((right or Still(), left or Still()))


def _arrives(setting: Setting, stroke: Stroke) -> bool:
    """Whether a stroke ends at its setting, rather than starting there."""
    towards = -float(unit(stroke.travel) @ setting.normal)
    if abs(towards) > _LEVEL:
        return towards > 0
    return abs(setting.point - stroke.tail) > abs(setting.point - stroke.head) + 4


def _in_order(settings: list[Setting], stroke: Stroke) -> tuple[Setting, Setting]:
    first, second = settings
    heading = stroke.head - stroke.tail
    backwards = (heading.conjugate() * (second.point - first.point)).real < 0
    return (second, first) if backwards else (first, second)


def _level(posture: Posture) -> Posture:
    right, left = (
        Pose(place=replace(pose.place, offset=(pose.place.offset[0], 0, 0)))
        if pose.place and pose.place.offset and not pose.place.contact
        else pose
        for pose in posture.split
    )
    return replace(posture, split=(right, left))


def _later(posture: Posture) -> Posture:
    """Only the places that a hand moves to."""
    right, left = (pose if pose.place and pose.place.contact else Pose() for pose in posture.split)
    return Posture(
        split=(right, left) if right.place or left.place else posture.split,
        constellation=posture.constellation,
    )


def _with_poses(posture: Posture, poses: dict[int, Pose]) -> Posture:
    right, left = (replace(poses.get(side, Pose()), place=posture.split[side].place) for side in (0, 1))
    return replace(posture, split=(right, left))


def _together(*actions: Action | None) -> Action | None:
    present = tuple(action for action in actions if action)
    return Parallel(present) if len(present) > 1 else present[0] if present else None
