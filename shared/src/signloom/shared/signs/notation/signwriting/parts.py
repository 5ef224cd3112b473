"""A simple sign, or one part of a compound: whether each stroke starts at, ends at or passes its contact."""

from dataclasses import replace
from typing import TypeAlias

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.notation.animation.placing import NEUTRAL
from signloom.shared.signs.notation.animation.space import DOWN, OUT, Array, unit
from signloom.shared.signs.notation.model import (
    Action,
    Change,
    Circle,
    HandForm,
    Part,
    Pose,
    Posture,
    Straight,
    Symmetry,
    paced,
)
from signloom.shared.signs.notation.signwriting.arrows import circle
from signloom.shared.signs.notation.signwriting.body import Body
from signloom.shared.signs.notation.signwriting.placements import ON_ELBOW, Placement, placements_of
from signloom.shared.signs.notation.signwriting.stages import Stage
from signloom.shared.signs.notation.signwriting.steps import StrokeStep, steps_of, with_poses
from signloom.shared.signs.notation.signwriting.strokes import Stroke, let_sway, swing_forearm
from signloom.shared.signs.notation.signwriting.symbols import along

_MANNERS = {0x2F7: "fast", 0x2F8: "slow", 0x2F9: "tense"}
_LEVEL = 0.35  # the sine of the steepest stroke that counts as going along a surface
_TAP, _SINGLE_TAP = 12, 26  # how much farther than "close" they start, in pixels
_WAITING = replace(NEUTRAL, offset=(45, -14, 0))
_UNDRAWN_HAND = Pose((HandForm("fist"),), ("ur",), ("r",))  # of an arm that shows its elbow
_AGAIN = Straight(("r",), -1.5)

# Where a step starts, and its action.
_Performed: TypeAlias = tuple[Posture, Action | None]


class PartReader:
    """Reads stages that follow from each other into `part`. `placements` are those that it found."""

    def __init__(self, stages: list[Stage], body: Body, dynamics: set[int]) -> None:
        self.body = body
        self.placements: list[Placement] = []
        steps = steps_of(stages, dynamics)
        poses = {side: hand.pose for stage in stages[::-1] for side, hand in stage.hands.items()}
        moving = {side for step in steps for side in step.moving}
        self.active = min(moving or poses)
        for step in steps:
            step.both = len(moving) == 2
        starts, actions = zip(*map(self._perform, steps), strict=True)
        poses |= {side: stroke.start for side, stroke in steps[0].strokes.items()}
        if starts[0].split[1].place:
            poses.setdefault(1, _UNDRAWN_HAND)
        manners = {manner for base, manner in _MANNERS.items() if base in dynamics}
        held = {"halt"} if len(stages) > 2 else set()  # as each letter of a word is
        self.part = Part(
            with_poses(_level(starts[0]) if steps[0].alternating else starts[0], poses),
            tuple(
                paced(each, manners | held if isinstance(each, Change) else manners)
                for each in actions
                if each
            ),
            Symmetry(True) if any(step.both for step in steps) else None,
            self.active == 1,
        )

    def _lead(self, step: StrokeStep) -> Stroke:
        return step.strokes.get(self.active) or step.strokes[1 - self.active]

    def _perform(self, step: StrokeStep) -> _Performed:
        found = self._placements(step, step.stage, step.end)
        placement, lead = found[0], self._lead(step)
        if placement.joined == ON_ELBOW:
            if not step.end:
                swing_forearm(lead, step.stage.hands[0])
            return placement.posture(), step.action()
        both_turn = sum(bool(stroke.sway) for stroke in step.strokes.values()) == 2
        parting = (
            both_turn and placement.joined and not any("multiple" in mark.name for mark in placement.marks)
        )
        target = self._placements(step, step.end, step.stage)[-1] if step.end else None
        if not placement.holds or placement.kind == "brush" or (parting and placement.kind != "rub"):
            for stroke in step.strokes.values():
                let_sway(stroke)
            if parting and not target:
                return placement.posture(), step.action()
        if target:
            return self._between(step, placement, target)
        if len(found) == 2:
            first, last = _in_order(found, lead)
            return _start(first, last), step.action(last.posture(), hop=first.normal + last.normal)
        if placement.kind:
            return self._in_contact(step, placement)
        if placement.joined and lead.travels and not step.both and _arrives(placement, lead):
            return placement.posture(apart=True), step.action(_aim(placement))
        if lead.end.fingers and not lead.path and not lead.bends_out:
            # A hand at the face turns about its nearest part.
            places = {
                side: replace(each, contact=each.contact and "touch")
                for side, each in placement.places.items()
            }
            placement = replace(placement, places=places)
        return placement.posture(), step.action()

    def _placements(self, step: StrokeStep, stage: Stage, other: Stage | None) -> list[Placement]:
        body = self.body.for_hands([*stage.hands.values()], [*other.hands.values()] if other else [])
        lead = self._lead(step)
        found = placements_of(
            stage, body, self.active, lead.travel if lead.travels else None, step.moving, step.abreast
        )
        self.placements += found
        return found

    def _between(self, step: StrokeStep, placement: Placement, target: Placement) -> _Performed:
        travels = self._lead(step).travels
        if travels and placement.kind in ("brush", "rub") and not target.marks and not step.stage.arrows:
            return self._in_contact(step, placement)
        if travels and target.kind == "brush" and (placement.joined or not placement.holds):
            return self._in_contact(step, target)
        start = _start(placement, target)
        if target.joined and not (placement.joined or placement.places):
            start = target.posture(apart=True)
        carried = step.both and placement.joined and target.joined
        placed = target.marks or (target.places and not travels) or (target.holds and not carried)
        if placed and target.posture() != start:
            return start, step.action(_aim(target), target.times)
        # A letter or digit that is written twice is made again a little to the side.
        return start, step.action(times=max(placement.times, target.times)) or _AGAIN

    def _in_contact(self, step: StrokeStep, placement: Placement) -> _Performed:
        lead, kind, times = self._lead(step), placement.kind, placement.times
        touching = [
            place for place in (placement.joined, *placement.places.values()) if place and place.contact
        ]
        step.both |= len(touching) == 2 and not step.moving
        if kind == "rub":
            if not step.moving:
                across = unit(cross(placement.normal, DOWN + 0.4 * OUT))
                for stroke in step.strokes.values() if step.both else [lead]:
                    stroke.path = stroke.mirrored_path = circle(cross(across, placement.normal), across, -0.6)
                    stroke.times = 2
            return placement.posture(shift=-0.4 * lead.travel if lead.travels else None), step.action()
        glancing = kind == "brush" and (bool(placement.joined) or unit(lead.travel) @ placement.normal < 0.6)
        if lead.path and (glancing or isinstance(lead.path, Circle) or lead.returns):
            brushed = replace(touching[0], contact="touch")
            return placement.posture(apart=True), step.action(times=times, brushing=brushed)
        if not lead.travels:
            return self._tap(step, placement)
        if placement.joined and step.abreast:
            return placement.posture(), step.action()
        level = abs(unit(lead.travel) @ placement.normal) < _LEVEL
        if level and times > 1 and lead.times == 1 and isinstance(lead.path, Straight):
            return placement.posture(shift=-0.4 * lead.travel), step.action(times=times, hop=placement.normal)
        if _arrives(placement, lead):
            return placement.posture(apart=True), step.action(_aim(placement), times)
        return placement.posture(), step.action(times=times)

    def _tap(self, step: StrokeStep, placement: Placement) -> _Performed:
        """A contact with no path: it is held while the hand does something else, or else tapped."""
        held = placement.kind == "grasp" or (placement.pair and placement.pair.contact)
        if step.moving or (held and placement.times == 1):
            return placement.posture(), step.action()
        shapes = {stroke.start.shape for stroke in step.strokes.values()}
        step.both |= bool(placement.joined) and len(shapes) == 1 and abs(placement.normal[0]) > 0.9
        away: Array = placement.normal * (_TAP if placement.times > 1 else _SINGLE_TAP)
        if not placement.joined:  # from below, where it would otherwise come straight at the viewer
            away = away + 14 * DOWN * max(float(placement.normal @ OUT), 0)
        return placement.posture(True, away), step.action(_aim(placement), placement.times)


def _arrives(placement: Placement, stroke: Stroke) -> bool:
    """Whether a stroke ends at its placement, rather than starting there."""
    towards = -float(unit(stroke.travel) @ placement.normal)
    if abs(towards) > _LEVEL:
        return towards > 0
    return abs(placement.point - stroke.tail) > abs(placement.point - stroke.head) + 4


def _in_order(placements: list[Placement], stroke: Stroke) -> tuple[Placement, Placement]:
    first, second = placements
    backwards = along(stroke.head - stroke.tail, second.point - first.point) < 0
    return (second, first) if backwards else (first, second)


def _level(posture: Posture) -> Posture:
    """Hands that take turns are drawn at opposite ends of their strokes, which start from one place."""
    right, left = (
        Pose(place=replace(pose.place, offset=(pose.place.offset[0], 0, 0)))
        if pose.place and pose.place.offset and not pose.place.contact
        else pose
        for pose in posture.split
    )
    return replace(posture, split=(right, left))


def _start(placement: Placement, target: Placement) -> Posture:
    """A hand that the other is to come to waits in the middle."""
    if target.joined and set(placement.places) == {0}:
        placement = replace(placement, places=placement.places | {1: target.places.get(1, _WAITING)})
    return placement.posture()


def _aim(placement: Placement) -> Posture:
    """Only the places that a hand moves to."""
    posture = placement.posture()
    right, left = (pose if pose.place and pose.place.contact else Pose() for pose in posture.split)
    return Posture(
        split=(right, left) if right.place or left.place else posture.split, constellation=placement.joined
    )
