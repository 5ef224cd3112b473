"""Brings the hands into a posture: their shapes and orientations, then their places."""

from dataclasses import dataclass, field, replace

import numpy as np

from signloom.shared.signs.notation.animation import sites, space
from signloom.shared.signs.notation.animation.handshapes import joint_angles
from signloom.shared.signs.notation.animation.space import MIDLINE, MIRROR, RIGHT, UP, Array, length, unit
from signloom.shared.signs.notation.animation.state import (
    ACTIVE,
    ANGLES,
    POINTING,
    TWIST,
    WRIST,
    orientation,
    posed,
)
from signloom.shared.signs.notation.model import (
    HandForm,
    Place,
    Pose,
    Posture,
    Site,
    Spot,
    Symmetry,
    unrealisable,
)

NEUTRAL = Place((Spot("neutralspace"),))
_RELAXED = Pose((HandForm("relaxed"),), ("ol",), ("d",))
# Distances in pixels, of which a centimetre is about five.
_FROM_TRUNK = {None: 105, "close": 42, "armextended": 200}
_FROM_HEAD = {None: 48, "close": 24, "armextended": 190}
_FROM_HAND = {None: 32, "close": 28, "armextended": 130, "interlock": -10}
_TOUCHING = 6
_LONE_HAND = 16 * RIGHT + 14 * UP  # from where one of two hands is in neutral space
TOUCHES = ("touch", "interlock", "cross")


@dataclass
class Hands:
    """What has been said of each hand so far. Directions and sides are those of a right hand."""

    symmetry: Symmetry | None
    poses: list[Pose] = field(default_factory=lambda: [replace(_RELAXED, fingers=("uo",), palm=("dl",))] * 2)
    constellation: Place | None = None
    # While a hand touches something: the points that do, as weights.
    contacts: list[Array | None] = field(default_factory=lambda: [None, None])
    # What a hand was last placed by: its outward normal, and how far the hand may move towards it.
    surfaces: list[tuple[Array, float] | None] = field(default_factory=lambda: [None, None])

    def copy(self) -> "Hands":
        return Hands(self.symmetry, [*self.poses], self.constellation, [*self.contacts], [*self.surfaces])

    def told(self, posture: Posture, side: int, movers: tuple[int, ...]) -> Pose:
        """What `posture` says of one hand, in a right hand's terms."""
        own, shared = posture.split[side], posture.shared if side in movers else Pose()
        if side == 1:
            own = _mirrored(own)
            if movers == (1,):
                shared = _mirrored(shared)
            elif self.symmetry and not self.symmetry.left_right:  # parallel fingers, palms still mirrored
                shared = replace(shared, fingers=space.other_side(shared.fingers))
        return _over(own, shared)

    def configure(self, states: Array, posture: Posture, movers: tuple[int, ...]) -> None:
        for side in (0, 1):
            told = self.told(posture, side, movers)
            if told.configures:
                self._adopt(states, side, told)

    def _adopt(self, states: Array, side: int, told: Pose) -> None:
        pose = self.poses[side] = _over(replace(told, place=None), self.poses[side])
        if told.shape or not states[side, ACTIVE]:
            states[side, ANGLES] = joint_angles(pose.shape)
        if told.fingers or told.palm or not states[side, ACTIVE]:
            states[side, POINTING.start : TWIST + 1] = orientation(pose.fingers, pose.palm)
        states[side, ACTIVE] = 1

    def start(self, states: Array, posture: Posture, movers: tuple[int, ...]) -> None:
        """The first posture, in which a hand without a place is in neutral space."""
        sides = (0, 1) if posture.split[1].configures else movers
        if not all(self.told(posture, side, sides).shape for side in movers):
            raise unrealisable("it names no handshape")
        self.configure(states, posture, sides)
        joined = posture.constellation
        if len(sides) == 1 and joined and not joined.site:  # the contact is with the body
            place = replace(posture.shared.place or NEUTRAL, contact=joined.contact, part=joined.part)
            posture = replace(posture, shared=replace(posture.shared, place=place), constellation=None)
        elif len(sides) == 1 and joined and (body := posture.shared.place) and not _offered_arm(joined.site):
            # With no other hand, a part named after the body's site is the hand's own.
            place = replace(body, contact=joined.contact or body.contact, part=joined.site)
            posture = replace(posture, shared=replace(posture.shared, place=place), constellation=None)
        for side in sides:
            self._put(states, side, NEUTRAL, len(sides) == 2)
        own = self.told(posture, 0, sides).place
        if len(sides) == 2 and not self.symmetry and (on_arm := _offered_arm(_site(joined) + _site(own))):
            self._put(states, 1, on_arm, False)
        self.locate(states, posture, sides, None)

    def locate(self, states: Array, posture: Posture, movers: tuple[int, ...], travel: Array | None) -> None:
        """`travel` is how the first mover came here, or None at the start of a sign."""
        places = [self.told(posture, side, movers).place for side in (0, 1)]
        joined = posture.constellation
        if joined and not joined.site and travel is not None and not any(places):
            if self._means_body(states, movers[0], travel):
                places, joined = [joined if side in movers else None for side in (0, 1)], None
            elif last := self.constellation:
                joined = replace(last, contact=joined.contact, part=joined.part or last.part)
        for side, place in enumerate(places):
            if place and not place.site:
                last_place = self.poses[side].place or NEUTRAL
                part = place.part or last_place.part
                places[side] = replace(last_place, contact=place.contact, part=part, behind=place.behind)
        together = joined is not None and posture.shared.place is not None
        for side, place in enumerate(places):
            if place and not place.on_limb:
                self.poses[side] = replace(self.poses[side], place=place)
                self._put(states, side, place, len(movers) == 2 and place.site == _site(places[1 - side]))
        before = states.copy()
        for side, place in enumerate(places):
            if place and place.on_limb:
                self.poses[side] = replace(self.poses[side], place=place)
                self._join(before, states, side, place, travel)
        if joined:
            self.constellation = joined
            side = movers[0]
            self._join(states, states, side, joined, travel)
            if len(movers) == 2 and travel is not None:  # they meet half way
                states[:, WRIST] -= (states[side, WRIST] - before[side, WRIST]) / 2
            free = travel is None and not places[1 - side] and not _on_arm(joined.site + joined.part)
            free = free and not _offered_arm(joined.site)
            if states[1 - side, ACTIVE] and (together or free):
                place = places[side]
                self._put_pair(states, place if place and not place.on_limb else NEUTRAL, side)

    def _means_body(self, states: Array, side: int, travel: Array) -> bool:
        """Whether a contact that names no site is with the body rather than the other hand."""
        last = self.poses[side].place
        if not states[:, ACTIVE].all() or (last and last.on_limb):
            return not self.constellation
        if last is None:
            return False
        normal = sites.body_site(last.site, True, last.behind)[1] * (MIRROR if side else 1)
        if length(travel) < 1 or last.contact == "touch":
            return last.contact is not None and not self.constellation and unit(travel)[0] < 0.5
        return bool(unit(travel) @ normal < -0.5)

    def _put(self, states: Array, side: int, place: Place, paired: bool) -> None:
        """Places a hand by the body. A `paired` hand leaves room for its mirror image."""
        points = posed(states, side)[0] * (MIRROR if side else 1)
        touching, head = place.contact in TOUCHES, sites.on_head(place.site)
        point, normal = sites.body_site(place.site, touching, place.behind)
        near = touching or place.contact == "close"
        if place.part and not _on_arm(place.part):
            weights = sites.limb_site(place.part, states, side, self.poses[side].shape)[2]
        else:
            weights = sites.facing_part(points, -normal, self.poses[side].shape, head)
            share = 1.0 if touching or (head and near) else 0.4 if head or near else 0.15
            weights = share * weights + (1 - share) * sites.HAND_CENTRE
        gap = _distance_from_body(place)
        # Distance from the face is mostly depth: seen from the front, the hand stays by the named site.
        away = normal if touching or not head else unit(normal * (0.8, 0.8, 1) + space.OUT * 0.5)
        wrist = point + away * gap - weights @ points
        central = abs(point[0] - MIDLINE) < 1
        if paired and point[0] < MIDLINE + 1:
            wrist[0] -= central * (12 if head and near else 44 if touching else 58)
            wrist[0] -= max(wrist[0] + points[:, 0].max() - (MIDLINE - (4 if near else 12)), 0)
        elif central and not near and (not head or place.site[0].name == "neck"):
            wrist[0] -= 38  # a lone hand keeps to its own side, and clear of the mouth
        if not near and not head and point[0] < MIDLINE - 30:
            wrist[0] -= 18
        if head and not touching:  # fingers can only point out from a forearm that leans out too
            wrist += max(float(states[side, POINTING] @ space.OUT), 0) ** 2 * (70 if near else 95) * space.OUT
        if not touching and not head:  # fingers can only point down from a low, outstretched forearm
            wrist += max(states[side, POINTING][1], 0) * (60 * space.DOWN + (10 if near else 35) * space.OUT)
        if place.site == NEUTRAL.site:
            wrist += _raised(states[side]) + (not paired) * _LONE_HAND
        wrist += _offset(place)
        states[side, WRIST] = space.reflected(wrist) if side else wrist
        self.contacts[side] = weights if touching else None
        self.surfaces[side] = normal, gap - _TOUCHING

    def _put_pair(self, states: Array, place: Place, side: int) -> None:
        """Moves hands that are placed on each other, as one."""
        touching, head = place.contact in TOUCHES, sites.on_head(place.site)
        point, normal = sites.body_site(place.site, touching, place.behind)
        if side:
            point, normal = space.reflected(point), normal * MIRROR
        hands = np.array([states[each, WRIST] + posed(states, each)[0] for each in (0, 1)])
        centre = (sites.HAND_CENTRE @ hands).mean(0)
        gap = _distance_from_body(place)
        if place.contact in (*TOUCHES, "close") or head:
            depths = hands.reshape(-1, 3) @ normal
            nearest = hands.reshape(-1, 3)[depths < depths.min() + 8].mean(0)
            centre += (nearest - centre) * 0.5 if touching else 0
            centre += normal * ((nearest - centre) @ normal)
        raised = _raised(states).mean(0) if place.site == NEUTRAL.site else 0
        states[:, WRIST] += point + normal * gap - centre + raised

    def _join(self, reference: Array, states: Array, side: int, place: Place, travel: Array | None) -> None:
        """Places a hand on the other limb, as that is in `reference`."""
        other = 1 - side
        if not reference[other, ACTIVE] and not _on_arm(place.site):
            if not place.site or place.site[0].name not in ("lowerarm", "wristback", "handback", "palm"):
                raise unrealisable("it is placed on a hand whose shape it does not name")
            palm_up = place.site[0].name == "palm" or place.site[0].side == "palmar"
            self._adopt(states, other, replace(_RELAXED, palm=("u" if palm_up else "d",)))
            self._put(states, other, _offered_arm(place.site) or NEUTRAL, False)
            reference = states
        if place.site and place.part and place.part[0].name.startswith(("upper", "elb")):
            # An elbow cannot come to a hand: the forearm rises, and the hand comes to the elbow.
            self._put(states, side, Place((Spot("neck", "right_beside"),), "close"), False)
            states[side, WRIST] += (space.OUT * 70 + RIGHT * 28) * (MIRROR if side else 1)
            self._join(states, states, other, Place(place.part, place.contact, place.site), None)
            return
        touching = place.contact in TOUCHES
        own, theirs = posed(states, side)[0], posed(reference, other)[0]
        mirrored = abs(states[side] - reference[other])[WRIST.stop :].max() <= 0.3
        inwards = RIGHT * (MIRROR if side else 1)
        part = place.part or (place.site if mirrored and not _on_arm(place.site) else ())
        if place.site:
            offset, normal, held = sites.limb_site(place.site, reference, other, self.poses[other].shape)
        else:
            normal = inwards if mirrored else self._open_side(states, side, travel)
            held = sites.facing_part(theirs, normal, self.poses[other].shape)
            offset = held @ theirs
        if part:
            anchor, own_normal, weights = sites.limb_site(part, states, side, self.poses[side].shape)
            if mirrored and part == place.site:
                normal = inwards
            elif length(normal - own_normal) > 0.7:
                normal = unit(normal - own_normal)
            elif not touching:  # parts that face the same way lie side by side
                normal = inwards
        else:
            pointed = bool(place.site) and place.site[0].name == "tip"
            weights = sites.facing_part(own, -normal, self.poses[side].shape, pointed=pointed)
            anchor = weights @ own
        gap: float = _FROM_HAND.get(place.contact, _TOUCHING)
        if place.contact == "cross":
            normal = space.OUT
            if not place.site:
                anchor, offset, gap = own[0], theirs[0], 18
        elif place.contact == "interlock" and not place.site:
            gap -= 14
        elif place.contact != "interlock":
            normal, gap = _without_collision(
                own - anchor, theirs - offset, normal, gap, mirrored and part == place.site
            )
        states[side, WRIST] = reference[other, WRIST] + offset + normal * gap - anchor + _offset(place)
        self.contacts[side] = weights if touching else None
        self.surfaces[side] = normal, max(gap - _TOUCHING, 0)
        if touching:
            self.contacts[other] = held
        if mirrored:
            self.surfaces[other] = -normal, 0

    def _open_side(self, states: Array, side: int, travel: Array | None) -> Array:
        """From which side a hand meets the other where notation names no part of either."""
        if travel is not None and length(travel) > 10:
            return -unit(travel)
        own = posed(states, side)[1]
        palm: Array = posed(states, 1 - side)[1][2]
        if (own[1:] @ palm).min() < -0.5 and palm @ UP > -0.5:
            return palm
        return (space.LEFT if side else RIGHT) if self.symmetry else UP


def _raised(states: Array) -> Array:
    """In neutral space, signers hold a hand the higher the more it points up."""
    raised: Array = UP * (8 + 42 * np.maximum(states[..., POINTING] @ UP, 0))[..., None]
    return raised


def _offset(place: Place) -> Array:
    return np.negative(place.offset or (0.0, 0.0, 0.0), dtype=np.float64)


def _distance_from_body(place: Place) -> int:
    if place.contact in TOUCHES:
        return _TOUCHING
    return (_FROM_HEAD if sites.on_head(place.site) else _FROM_TRUNK)[place.contact]


def _without_collision(
    own: Array, theirs: Array, normal: Array, gap: float, twins: bool
) -> tuple[Array, float]:
    """The direction and gap that keep two hands, given about their meeting points, out of each other."""
    if twins:
        overlap = float((theirs @ normal).max() - (own @ normal).min())
        # Mirrored hands that reach far past their meeting point can only be crossed, one before the other.
        return (space.OUT, max(gap, 14)) if overlap > 90 else (normal, gap + overlap)
    gaps = gap + np.arange(0.0, 30, 5)
    apart = own[:, None] - theirs + normal * gaps[:, None, None, None]
    collisions = (space.dot(apart, apart) < 25).sum((1, 2, 3))
    return normal, float(gaps[np.maximum(collisions, 1).argmin()])


def _site(place: Place | None) -> Site:
    return place.site if place else ()


def _on_arm(site: Site) -> bool:
    return any(spot.name in ("upperarm", "elbow", "elbowinside") for spot in site)


def _offered_arm(site: Site) -> Place | None:
    """Where a hand goes so that a site on its arm can be reached and seen."""
    if _on_arm(site):
        return Place((Spot("stomach"),))
    if any(spot.name == "lowerarm" for spot in site):
        return Place((Spot("stomach", "left_at"), Spot("chest", "left_at")))
    return None


def _over(pose: Pose, base: Pose) -> Pose:
    return Pose(
        pose.shape or base.shape,
        pose.fingers or base.fingers,
        pose.palm or base.palm,
        pose.place or base.place,
        pose.follows_path if pose.fingers or pose.palm else base.follows_path,
    )


def mirrored_place(place: Place) -> Place:
    """The same place on the other side of the body."""
    if place.on_limb:
        return place
    sides = {"left": "right", "right": "left"}
    named = [(spot, (spot.side or "").partition("_")) for spot in place.site]
    site = (
        replace(spot, side=f"{sides[way]}_{near}") if way in sides else spot for spot, (way, _, near) in named
    )
    offset = (-place.offset[0], *place.offset[1:]) if place.offset else ()
    return replace(place, site=tuple(site), offset=offset)


def _mirrored(pose: Pose) -> Pose:
    place = pose.place and mirrored_place(pose.place)
    return Pose(
        pose.shape, space.other_side(pose.fingers), space.other_side(pose.palm), place, pose.follows_path
    )
