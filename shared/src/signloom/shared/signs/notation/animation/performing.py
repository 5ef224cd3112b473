"""Performs a sign's actions, giving the track of both hands."""

from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.signs.notation.animation import hand, paths, sites, space, state, tracks
from signloom.shared.signs.notation.animation.placing import NEUTRAL, TOUCHES, Hands
from signloom.shared.signs.notation.animation.space import MIDLINE, Array, length, unit
from signloom.shared.signs.notation.animation.state import ACTIVE, ANGLES, FLIPS, RESTING, WRIST
from signloom.shared.signs.notation.model import (
    Action,
    Brush,
    Change,
    Circle,
    Oscillation,
    Paced,
    Parallel,
    Part,
    Place,
    Pose,
    Posture,
    Repeat,
    Series,
    Split,
    Still,
    Straight,
    unrealisable,
)

# The picture has no perspective, so a hand that came straight at the viewer would seem still. It drifts
# down and outwards instead, as it does before a camera at eye level.
_PERSPECTIVE = 0.24 * space.DOWN + 0.1 * space.RIGHT
_FROM_THE_FACE = 0.65 * space.DOWN + 0.25 * space.RIGHT


@dataclass(frozen=True, slots=True)
class _Scope:
    movers: tuple[int, ...]
    alternating: bool = False
    eased: bool = True
    first: bool = True  # nothing has moved yet, so the starting place may still give way
    travelling: bool = False  # a path is being followed at the same time
    steered: bool = True  # no new orientation is given, so a hand may take that of its path
    cycles: int = 2


def _contains(action: Action, *kinds: type) -> bool:
    inner = getattr(action, "actions", None) or ([action.action] if hasattr(action, "action") else [])
    return isinstance(action, kinds) or any(_contains(each, *kinds) for each in inner)


def _places(posture: Posture) -> list[Place]:
    named = (posture.constellation, posture.shared.place, *(pose.place for pose in posture.split))
    return [place for place in named if place]


def _turns(action: Action) -> bool:
    poses = (action.posture.shared, *action.posture.split) if isinstance(action, Change) else ()
    return any(pose.fingers or pose.palm for pose in poses)


def perform(part: Part) -> Array:
    return _Performer(part).track


class _Performer:
    def __init__(self, part: Part) -> None:
        self.hands = Hands(part.symmetry)
        self.symmetry = symmetry = part.symmetry
        self.overlapping = False  # whether the hands are ever told to cross or interlock
        scope = _Scope(
            (0, 1) if symmetry else (int(part.nondominant),), bool(symmetry and symmetry.alternating)
        )
        states = RESTING.copy()
        self.hands.start(states, part.posture, scope.movers)
        self._note(part.posture)
        anchored = any(place.contact in (*TOUCHES, "close") for place in _places(part.posture))
        self.track = self._series(Series(part.actions), states, scope) if part.actions else states[None]
        named = [*_places(part.posture), *(pose.place for pose in self.hands.poses if pose.place)]
        if all(place.on_limb or (place.site == NEUTRAL.site and not place.contact) for place in named):
            # Neutral space is a region: the movement is laid about its middle.
            travel = self.track[:, scope.movers, WRIST] - self.track[0, scope.movers, WRIST]
            middle = (travel.min(0) + travel.max(0)) / 2
            if not self.hands.constellation and not any(place.on_limb for place in named):
                self.track[:, scope.movers, WRIST] -= middle * (0.6, 1, 0.6)
            elif len(scope.movers) == 2:  # hands that meet stay together
                self.track[:, :, WRIST] -= middle.mean(0) * (0.6, 1, 0.6)
        if symmetry and not self.overlapping:
            self._keep_apart(anchored or self.hands.constellation is not None)

    def _note(self, posture: Posture) -> None:
        self.overlapping |= any(place.contact in ("interlock", "cross") for place in _places(posture))

    def _keep_apart(self, anchored: bool) -> None:
        """Hands that mirror each other cannot pass the midline, where they would collide."""
        right, left = self.track[:, 0], self.track[:, 1]
        alike = np.abs(space.reflected(left[:, WRIST]) - right[:, WRIST]).max() < 2
        if alike and right[0, 0] < MIDLINE:
            points = hand.hand_points(right[:, ANGLES]) @ state.axes(right)[..., :1]
            overlap = np.maximum(right[:, 0] + points[..., 0].max(1) - (MIDLINE - 2), 0)
            self.track[:, :, 0] += (overlap if anchored else overlap.max(keepdims=True))[:, None] * (-1, 1)

    def _perform(self, action: Action, states: Array, scope: _Scope) -> Array:
        if scope.alternating and not _contains(action, Repeat, Circle, Oscillation, Split):
            return _alternated(self._perform(action, states, replace(scope, alternating=False)))
        match action:
            case Straight():
                route = paths.straight(action, scope.eased, state.posed(states, scope.movers[0])[1][2])
                return self._travel(states, [route, route], scope, bool(action.arc or action.wave))
            case Circle():
                return self._circle(action, states, scope)
            case Oscillation():
                return self._oscillate(action, states, scope)
            case Change():
                return self._parallel((action,), states, scope)
            case Parallel():
                return self._parallel(action.actions, states, scope)
            case Series():
                return self._series(action, states, scope)
            case Split():
                return self._split(action, states, scope)
            case Repeat():
                return self._repeat(action, states, scope)
            case Brush():
                return self._brush(action, states, scope)
            case Paced():
                return self._pace(action, states, scope)
            case Still():
                return states[None].copy()

    def _flips(self, side: int, scope: _Scope) -> Array:
        """How one hand's path follows from the written one."""
        symmetry = self.symmetry
        if not (side and symmetry and len(scope.movers) == 2):
            return np.ones(3)
        # Alternation already opposes the hands; writers often mark both, meaning one.
        opposed = (
            symmetry.up_down and not symmetry.alternating,
            symmetry.out_in and not symmetry.alternating,
        )
        return np.where((symmetry.left_right, *opposed), -1.0, 1.0)

    def _travel(self, states: Array, routes: list[Array], scope: _Scope, curved: bool) -> Array:
        track = np.repeat(states[None], len(routes[0]), 0)
        for side in scope.movers:
            route = routes[side] * self._flips(side, scope)
            track[:, side, WRIST] += self._laid(route, side, scope)
            if curved and scope.steered and self.hands.poses[side].follows_path:
                paths.steer(track[:, side], route * FLIPS[side])
            if length(route[-1] - route[0]) > 1:
                self.hands.contacts[side] = None
        return track

    def _laid(self, route: Array, side: int, scope: _Scope) -> Array:
        """A route as the viewer is to see it, and clear of whatever the hand was placed by."""
        joined, alone = self.hands.constellation is not None, len(scope.movers) == 1
        slides_on_other_hand = joined and alone and self.hands.contacts[side] is not None
        place = self.hands.poses[side].place
        if scope.first and place and place.contact in (*TOUCHES, "close") and sites.on_head(place.site):
            # The forearm swings down from the face. Where the hand comes nearest, it is at its place.
            route = route - (route[:, 2:] - route[:, 2].max()) * _FROM_THE_FACE * FLIPS[side]
        elif not slides_on_other_hand:
            route = route - route[:, 2:] * _PERSPECTIVE * ((0, 1, 0) if joined else FLIPS[side])
        if scope.first and (surface := self.hands.surfaces[side]) and (alone or not joined):
            normal, room = surface
            if room < 25 and (joined or (place and sites.on_head(place.site))):  # a hand or face is small
                route = 0.7 * route + 0.3 * space.dot(route, normal) * normal
            travel = route[-1] - route[0]
            if room > 60 and travel[2] < 0:  # it starts nearer, so as to end within easy reach
                route = route + space.IN * min(-0.4 * travel[2], 45)
            head_on = not joined and normal[2] < -0.8 and unit(travel) @ normal < -0.7
            if head_on or length(travel) < 1:
                route = route + normal * max(-(route @ normal).min() - room * (1 if head_on else 0.5), 0)
        return route

    def _circle(self, action: Circle, states: Array, scope: _Scope) -> Array:
        (path, first), (late, _) = (
            paths.circle(action, scope.eased, half) for half in (False, scope.alternating)
        )
        joined = len(scope.movers) == 2 and self.hands.constellation is not None and not scope.alternating
        origin = 0 if scope.first and not joined else first  # a sign's place is its first circle's centre
        return self._travel(states, [path - origin, late - origin], scope, True)

    def _oscillate(self, action: Oscillation, states: Array, scope: _Scope) -> Array:
        parallel = self.symmetry and not self.symmetry.left_right and action.kind in ("swinging", "twisting")
        opposed = len(scope.movers) == 2 and bool(parallel) != scope.alternating
        changes = {
            side: paths.oscillation(action, states[side, ANGLES], scope.cycles, opposed and side == 1)
            for side in scope.movers
        }
        track = np.repeat(states[None], len(changes[scope.movers[0]]), 0)
        for side, change in changes.items():
            track[:, side] += change
        return self._pivoted(track, scope)

    def _pivoted(self, track: Array, scope: _Scope) -> Array:
        """A hand that touches something turns about the contact, not about its wrist."""
        for side in () if scope.travelling else scope.movers:
            if (weights := self.hands.contacts[side]) is not None:
                contact = weights @ hand.hand_points(track[0, side, ANGLES])
                offsets = contact @ state.axes(track[:, side]) * FLIPS[side]
                track[:, side, WRIST] += offsets[0] - offsets
        return track

    def _change(self, action: Change, states: Array, scope: _Scope) -> Array:
        end = states.copy()
        self.hands.configure(end, action.posture, scope.movers)
        if tracks.effort(states, end) < 1e-6:
            return end[None]
        track = tracks.between(states, end, eased=scope.eased)
        if action.successive:
            track = tracks.stretched(track, 2 * len(track))
            delays = np.repeat(np.arange(5)[:: action.successive], 4) / 4
            shares = np.clip(2 * tracks.progress(len(track), False)[:, None] - delays, 0, 1)[:, None]
            track[:, :, ANGLES] = states[:, ANGLES] + (end - states)[:, ANGLES] * shares**2 * (3 - 2 * shares)
        return self._pivoted(track, scope)

    def _parallel(self, actions: tuple[Action, ...], states: Array, scope: _Scope) -> Array:
        before = self.hands.copy()
        targets = [each.posture for each in actions if isinstance(each, Change) and _places(each.posture)]
        travels = any(_contains(each, Straight, Circle) for each in actions)
        steered = scope.steered and not any(map(_turns, actions))
        inner = replace(scope, travelling=scope.travelling or travels or bool(targets), steered=steered)
        layers = [
            self._change(each, states, inner)
            if isinstance(each, Change)
            else self._perform(each, states, inner)
            for each in actions
        ]
        count = max(map(len, layers))
        track = states + sum(tracks.stretched(layer, count) - states for layer in layers)
        for target in targets:
            track = self._aimed(track, target, before, travels, scope)
        return track

    def _aimed(self, track: Array, target: Posture, before: Hands, travels: bool, scope: _Scope) -> Array:
        """The track, bent so that it ends at the target's places."""
        self._note(target)
        end, travel = track[-1].copy(), track[-1, :, WRIST] - track[0, :, WRIST]
        self.hands.locate(end, target, scope.movers, travel[scope.movers[0]])
        missed = end - track[-1]
        track = tracks.stretched(track, max(len(track), len(tracks.between(track[0], end))))
        shares = tracks.progress(len(track), scope.eased)[:, None]
        for side in np.flatnonzero(np.abs(missed).max(1) > 1e-6).tolist():
            start = before.constellation or before.poses[side].place
            arrived = self.hands.constellation or self.hands.poses[side].place or NEUTRAL
            same = start is None or (start.site == arrived.site and (start.site or before.constellation))
            distance = length(travel[side])
            lost = -(missed[side, WRIST] @ unit(travel[side]))  # of the written movement
            spoiled = travels and lost > 0.65 * distance
            surface = self.hands.surfaces[side]
            tapping = spoiled and surface is not None and unit(travel[side]) @ surface[0] < -0.5
            loose = before.contacts[side] is None and (same or spoiled)
            if not track[0, side, ACTIVE]:
                track[:, side] = end[side]  # a hand that is only there to be touched waits in place
            elif travels and scope.first and (loose or tapping):
                track[:, side] += missed[side]  # only the end was placed exactly: the start gives way
            else:
                if spoiled and (same or arrived.contact not in TOUCHES):
                    missed[side, WRIST] += unit(travel[side]) * (lost - 0.35 * distance)
                track[:, side] += missed[side] * shares
        return track

    def _brush(self, action: Brush, states: Array, scope: _Scope) -> Array:
        before = self.hands.copy()
        track = self._perform(action.action, states, scope)
        place = replace(action.place, contact=action.place.contact or "touch")
        on_body = place.site and not place.on_limb

        def missed(sample: int, contact: str | None) -> Array:
            touching, named = track[sample].copy(), replace(place, contact=contact)
            aim = Posture(Pose(place=named)) if on_body else Posture(constellation=named)
            before.copy().locate(touching, aim, scope.movers, np.zeros(3))
            gap: Array = touching - track[sample]
            return gap

        middle = len(track) // 2
        away = (missed(middle, "close") - missed(middle, "touch"))[:, WRIST]
        round_path = _contains(action.action, Circle)
        if round_path:  # a circle brushes where it comes nearest
            middle = int((track[:, scope.movers[0], WRIST] @ away[scope.movers[0]]).argmin())
        gap = missed(middle, place.contact)
        bump = np.sin(np.pi * tracks.progress(len(track), scope.eased))[:, None, None] ** 2
        track += gap if scope.first else gap * bump
        if scope.first and not round_path:  # the hand dips to the contact and lifts off again
            track[:, :, WRIST] += 0.7 * away * (1 - bump)
        return track

    def _pace(self, action: Paced, states: Array, scope: _Scope) -> Array:
        track = self._perform(action.action, states, scope)
        # A faster shake would fall between the frames.
        speed = min(action.speed, 1.25) if _contains(action.action, Oscillation) else action.speed
        if len(track) > 1:
            track = tracks.stretched(track, max(round((len(track) - 1) / speed), 4) + 1)
        if action.halt:  # still fast when it stops
            track = tracks.at(track, tracks.progress(len(track), False) ** 1.6)
        pause = 0.3 if action.rest else 0.1 if action.halt else 0
        return tracks.joined([track, tracks.held(track[-1], pause)]) if pause else track

    def _series(self, action: Series, states: Array, scope: _Scope) -> Array:
        inner = replace(scope, eased=not action.fused and (scope.eased or len(action.actions) > 1))
        steps, count = [], 0
        for step in action.actions:
            steps.append(self._perform(step, states, inner))
            tracks.check_length(count := count + len(steps[-1]))
            states, inner = steps[-1][-1], replace(inner, first=False)
        track = tracks.joined(steps)
        if action.fused:
            track = tracks.rounded(track)
        return tracks.with_soft_ends(track) if action.fused and scope.eased else track

    def _split(self, action: Split, states: Array, scope: _Scope) -> Array:
        for side, half in enumerate(action.actions):
            if not states[side, ACTIVE] and _contains(half, Straight, Circle, Oscillation):
                raise unrealisable("it moves a hand whose shape it does not name")
        halves = [
            self._perform(half, states, replace(scope, movers=(side,), alternating=False))
            for side, half in enumerate(action.actions)
        ]
        count = max(map(len, halves))
        return np.stack([tracks.stretched(half, count)[:, side] for side, half in enumerate(halves)], 1)

    def _repeat(self, action: Repeat, states: Array, scope: _Scope) -> Array:
        alternating = (scope.alternating or action.alternating) and len(scope.movers) == 2
        if isinstance(action.action, Oscillation) and action.kind != "swap":
            return self._oscillate(action.action, states, replace(scope, cycles=action.times + 1))
        before = self.hands.copy()
        flowing = _contains(action.action, Circle) and not _contains(action.action, Series, Repeat)
        inner = replace(scope, alternating=alternating and flowing, eased=not flowing)
        stroke = self._perform(action.action, states, inner)
        if action.kind == "swap":
            swapped = stroke[:, ::-1].copy()
            swapped[:, :, WRIST] = space.reflected(swapped[:, :, WRIST])
            return tracks.joined([stroke, swapped])
        stroke = tracks.stretched(stroke, round(len(stroke) * 0.85 + 0.15))  # repeated strokes are brisker
        if action.kind in ("reverse", "tofroto"):
            strokes = [stroke, stroke[::-1], stroke][: 2 if action.kind == "reverse" else 3]
            self.hands = before if action.kind == "reverse" else self.hands
        else:
            strokes = _repetitions(stroke, action)
        track = tracks.joined(strokes)
        if alternating and not flowing and not _contains(action.action, Split):
            period = len(tracks.joined([stroke, stroke[:1]])) - 1
            longer = tracks.joined([*strokes, stroke if action.kind != "reverse" else strokes[0], stroke[:1]])
            delay = len(stroke) - 1 if tracks.effort(stroke[0], stroke[-1]) > 0.1 else period // 2
            track[:, 1] = longer[delay : delay + len(track), 1]
        return tracks.with_soft_ends(track) if flowing and scope.eased else track


def _repetitions(stroke: Array, action: Repeat) -> list[Array]:
    tracks.check_length(len(stroke) * action.times)
    strokes = []
    start = stroke[0, :, WRIST]
    for count in range(action.times):
        scale = (1 + action.growth * 0.6 * (count / (action.times - 1) - 0.5)) * (
            0.75 if action.kind == "continue" else 1
        )
        again = stroke.copy()
        again[:, :, WRIST] = start + (stroke[:, :, WRIST] - stroke[0, :, WRIST]) * scale
        strokes.append(again)
        start = again[-1, :, WRIST] if action.kind == "continue" else start
    return strokes


def _alternated(track: Array) -> Array:
    """The other hand runs half a round behind, or backwards where the movement does not come round."""
    if len(track) > 1 and tracks.effort(track[0], track[-1]) < 0.1:
        track[:-1, 1] = np.roll(track[:-1, 1], len(track) // 2, 0)
        track[-1, 1] = track[0, 1]
    else:
        track[:, 1] = track[::-1, 1].copy()
    return track
