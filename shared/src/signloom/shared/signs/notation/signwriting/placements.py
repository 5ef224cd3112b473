"""Where the hands of a stage are, and what its contact symbols say they touch."""

from dataclasses import dataclass, field, replace

import numpy as np

from signloom.shared.signs.notation.animation import sites
from signloom.shared.signs.notation.animation.handshapes import leading_digits
from signloom.shared.signs.notation.animation.placing import NEUTRAL, mirrored_place
from signloom.shared.signs.notation.animation.space import IN, MIRROR, OUT, RIGHT, UP, Array, unit
from signloom.shared.signs.notation.model import Place, Pose, Posture, Site, Spot
from signloom.shared.signs.notation.signwriting.body import CHEST, ELBOW, Body
from signloom.shared.signs.notation.signwriting.directions import SCALE
from signloom.shared.signs.notation.signwriting.hands import Hand, leaning, mirror_images
from signloom.shared.signs.notation.signwriting.head import Head
from signloom.shared.signs.notation.signwriting.meeting import meeting_of
from signloom.shared.signs.notation.signwriting.stages import Stage
from signloom.shared.signs.notation.signwriting.symbols import PageSymbol

ON_ELBOW = Place((Spot("handback"),), "touch", (Spot("elbow"),))
_ON_FOREARM = Place((Spot("lowerarm"),), "touch", (Spot("wristback"),))
_UNDER_FOREARM = Place((Spot("chest", "right_at"), Spot("stomach", "right_at")), offset=(22, 0, 0))
_ABOVE_ELBOW = Place((Spot("neck"),), offset=(30, -10, 0))
_KINDS = ("rub", "brush", "grasp", "strike", "touch")
_USUAL_SPAN = 116  # between two hands in neutral space


@dataclass(frozen=True, eq=False)
class Placement:
    places: dict[int, Place] = field(default_factory=dict)  # by side
    joined: Place | None = None  # of the right hand on the left
    pair: Place | None = None  # of hands that are joined
    marks: tuple[PageSymbol, ...] = ()  # the contact symbols that this explains
    normal: Array = field(default_factory=lambda: OUT)  # of what is touched
    point: complex = 0  # where on the page
    fit: float | None = None  # of the parts by which hands meet

    @property
    def kind(self) -> str | None:
        """Of several, the most telling: a touch beside a brush only shows the place."""
        kinds = [mark.name.split()[0] for mark in self.marks]
        return min(kinds, key=_KINDS.index, default=None)

    @property
    def holds(self) -> bool:
        """Whether a hand is at or close to something."""
        return bool(self.joined) or any(place.contact for place in self.places.values())

    @property
    def times(self) -> int:
        """How often it is touched. Two hands may each have their marks."""
        marks = [mark for mark in self.marks if mark.name.split()[0] == self.kind]
        count = sum(2 + mark.fill if "multiple" in mark.name else 1 + mark.fill for mark in marks)
        hands = sum(place.contact == "touch" for place in self.places.values())
        hands += 2 * (self.joined == _ON_FOREARM)
        return min(-(-count // hands) if hands > 1 and len(marks) > 1 else count, 4)

    def posture(self, apart: bool = False, shift: Array | None = None) -> Posture:
        """With the hands that touch held `apart`, and moved by `shift`."""

        def adjusted(place: Place | None, side: int) -> Place | None:
            if place is None or place.contact not in ("touch", "interlock"):
                return place
            if shift is None and not apart:
                return place
            offset = (
                () if shift is None else as_offset(shift * MIRROR if side and 0 in self.places else shift)
            )
            return replace(place, contact="close" if apart else place.contact, offset=offset)

        right, left = (Pose(place=adjusted(self.places.get(side), side)) for side in (0, 1))
        return Posture(Pose(place=self.pair), (right, left), adjusted(self.joined, 0))


def as_offset(vector: Array) -> tuple[int, ...]:
    return tuple(round(-axis) for axis in vector.tolist())


def placements_of(
    stage: Stage, body: Body, active: int, travel: Array | None, moving: set[int], abreast: bool
) -> list[Placement]:
    """One placement, or two where a stroke leads from one place to another.

    `travel` is the stroke of the `active` hand, which the other shares if they move `abreast`.
    """
    hand = stage.hands.get(active) or stage.hands[1 - active]
    other = stage.hands.get(1 - hand.side)
    if body.elbow_rests(hand, other) and not hand.side:
        return [Placement(joined=ON_ELBOW, marks=tuple(stage.contacts), normal=UP)]
    if other and body.forearms_stacked(stage.hands[0], stage.hands[1]):
        marks = tuple(stage.contacts)
        return [Placement({1: _UNDER_FOREARM}, _ON_FOREARM, marks=marks, normal=UP, point=hand.centre)]
    if other and body.arms_crossed:
        return [_crossed(stage, body)]
    alike = other is not None and hand.pose.shape == other.pose.shape and len(moving) != 1
    on_hands = [mark for mark in stage.contacts if other and _between_hands(mark, stage, body, alike, travel)]
    if alike and abreast:  # they cannot slide on each other
        on_hands = [mark for mark in on_hands if not mark.name.startswith(("brush", "rub"))]
    on_body = [mark for mark in stage.contacts if mark not in on_hands]
    touchers = [hand, other] if other and (alike or len(moving) == 2) else [hand]
    found = _on_body(touchers, other, body, on_body) if on_body else []
    parted = other is not None and travel is not None and hand.symbol.gap(other.symbol) > 12
    if other and parted and on_hands and not found and body.head_by(hand, []):  # it comes from the head
        places = _in_space(Stage({hand.side: hand}), body, {})
        return [Placement(places, point=hand.centre), _on_hand(hand, other, body, on_hands, travel)]
    independent = len(moving) == 2 and travel is None and not abreast
    if other and (on_hands or (not found and _side_by_side(hand, other, alike, independent, body))):
        found.append(_on_hand(hand, other, body, on_hands, travel))
    return [
        placement if placement.joined else replace(placement, places=_in_space(stage, body, placement.places))
        for placement in found[:2] or [Placement()]
    ]


def _crossed(stage: Stage, body: Body) -> Placement:
    """The right wrist lies on the left."""
    right, left = stage.hands[0], stage.hands[1]
    normal = OUT if right.fingers @ UP > 0.5 else UP
    faces = ("dorsal", "palmar") if abs(right.palm @ normal) > 0.5 else ("radial", "ulnar")
    site = Spot("wristback", "palmar" if left.palm @ normal > 0.5 else faces[0])
    part = Spot("wristback", "dorsal" if right.palm @ normal > 0.5 else faces[1])
    joined, marks = Place((site,), "touch", (part,)), tuple(stage.contacts)
    if right.palm @ IN > 0.5 and marks and not stage.arrows:  # the forearms cross on the chest
        joined = replace(joined, offset=(-45, 0, 0))
        return Placement({}, joined, Place(CHEST, "touch"), marks[:1], normal)
    return Placement({}, joined, _pair_place(right, left, body), marks, normal)


def _between_hands(mark: PageSymbol, stage: Stage, body: Body, alike: bool, travel: Array | None) -> bool:
    right, left = stage.hands[0].symbol, stage.hands[1].symbol
    gap = right.gap(left)
    leanings = [leaning(each, stage.hands) for each in stage.contacts]
    if (
        alike
        and not body.limbs
        and len(leanings) == 2
        and min(leanings) < -6
        and max(leanings) > 6
        and (gap > 4 or body.bars)
    ):
        return False  # each hand has its own
    if alike and gap > 6 and abs((right.centre - left.centre).imag) < 12:
        aside = abs((mark.centre - stage.centre).real)
        below = travel is None and mark.centre.imag < (right.centre - right.half).imag  # as the chest is
        if below and not stage.arrows and not body.limbs:
            return False
        lone = len(stage.contacts) == 1 and not body.heads
        converging = travel is not None and float(unit(travel) @ RIGHT) < -0.3
        return (lone and (not body.bars or travel is None or converging)) or (
            aside < 9 and (converging or (gap < 16 and not body.bars))
        )
    if head := body.head_by(stage.hands[0], [mark]):
        to_hands = max(right.gap(mark), left.gap(mark)) if gap < 8 else left.gap(mark)
        return to_hands < head.gap(mark) + (10 if gap < 4 and not head.rims else 0)
    return True


def _side_by_side(hand: Hand, other: Hand, alike: bool, independent: bool, body: Body) -> bool:
    """Whether hands with no contact symbol are placed by each other. `independent` ones move in place."""
    gap, offset = hand.symbol.gap(other.symbol), hand.centre - other.centre
    if alike and abs(offset.imag) < abs(offset.real):
        return gap < 5 and (
            not independent or (mirror_images(hand.symbol, other.symbol) and abs(offset.imag) < 8)
        )
    head = body.head_by(hand, [])
    return gap < (12 if alike else 40) and not (head and head.gap(hand.symbol) < gap)


def _on_body(
    touchers: list[Hand], other: Hand | None, body: Body, marks: list[PageSymbol]
) -> list[Placement]:
    touched = [_touched(hand, other, body, marks, len(touchers) == 2) for hand in touchers]
    placements = []
    for index, (point, site) in enumerate(touched[0][:2]):
        places = {
            hand.side: body.place(hand, own[min(index, len(own) - 1)][1], "touch")
            for hand, own in zip(touchers, touched, strict=True)
            if own
        }
        normal = UP if site[0].name in ("lowerarm", "wristback") else OUT
        if not site[0].on_limb:
            normal = sites.body_site(site, True, False)[1]
        share = marks if len(touched[0]) == 1 else [min(marks, key=lambda mark: abs(mark.centre - point))]
        placements.append(Placement(places, marks=tuple(share), normal=normal, point=point))
    return placements


def _touched(
    hand: Hand, other: Hand | None, body: Body, marks: list[PageSymbol], paired: bool
) -> list[tuple[complex, Site]]:
    """The one or two sites of the body that a hand touches, with their points on the page."""
    if paired and len(marks) > 1:
        middle = sum(mark.centre.real for mark in marks) / len(marks)
        own = [mark for mark in marks if (mark.centre.real - middle) * (hand.centre.real - middle) >= 0]
        marks = own or marks
    marks = sorted(marks, key=lambda mark: mark.gap(hand.symbol))
    ends = [marks[0], marks[-1]] if marks[0].gap(marks[-1]) > 7 else []
    if head := body.head_by(hand, marks):
        low = min(marks, key=lambda mark: mark.centre.imag)
        if ends and len(head.rims) < 2 and head.centre.imag - low.centre.imag > 40:
            above = [mark for mark in marks if mark is not low]
            return [*_touched(hand, other, body, above, paired)[:1], (low.centre, CHEST)]
        if head.rims:
            return head.rim_sites(hand, paired)
        apart = [(mark.centre, head.site(hand, mark, True)) for mark in ends if head.gap(mark) < 12]
        if len({site for _, site in apart}) == 2:
            return apart
        return [(marks[0].centre, head.site(hand, min(marks, key=head.gap)))]
    if not paired and (arm := body.arm_site(hand, other)):
        return [(marks[0].centre, arm)]
    digits = leading_digits(hand.pose.shape)
    pointing = len(digits) < 3 and hand.pose.shape[0].base != "fist"
    if pointing and hand.fingers @ OUT > 0.9 and hand.pose.shape[0].thumb != "out" and not body.bars:
        return []  # nothing of it faces the chest
    if ends and body.bars:
        return [(mark.centre, body.touched_trunk(mark.centre, hand.side)) for mark in ends]
    return [(marks[0].centre, body.touched_trunk(hand.tip if pointing else hand.centre, hand.side))]


def _on_hand(hand: Hand, other: Hand, body: Body, marks: list[PageSymbol], travel: Array | None) -> Placement:
    words = set(marks[0].name.split()) if marks else set()
    overlapping = hand.symbol.gap(other.symbol) < (2 if travel is not None else 5)
    contact = "interlock" if words & {"grasp", "between"} else "touch" if marks or overlapping else "close"
    twins = mirror_images(hand.symbol, other.symbol) and abs((hand.centre - other.centre).imag) < 8
    if not twins and (arm := body.arm_site(hand, other)):
        place, normal, fit = Place(arm, "touch" if marks else "close"), UP, None
    else:
        meeting = meeting_of(hand, other, marks, travel)
        place, normal, fit = Place(meeting.site, contact, meeting.part), meeting.normal, meeting.fit
    placement = Placement(
        marks=tuple(marks), normal=normal, point=marks[0].centre if marks else hand.centre, fit=fit
    )
    if hand.side:
        return replace(placement, places={1: place})
    return replace(placement, joined=place, pair=_pair_place(hand, other, body))


def _pair_place(right: Hand, left: Hand, body: Body) -> Place | None:
    if right.symbol.gap(left.symbol) > 12:
        return None
    head = body.head_by(right, [])
    site = head.rim_sites(right, False)[0][1] if head and head.rims else body.space_at(right)
    middle = head.centre if head else body.shoulders(right.centre)
    if middle and abs((right.centre + left.centre).real / 2 - middle.real) < 16:
        site = tuple(Spot(spot.name) for spot in site)
    return Place(site) if site else None


def _both_at(head: Head, stage: Stage) -> bool:
    return all(head.gap(hand.symbol) < 1 for hand in stage.hands.values())


def _in_space(stage: Stage, body: Body, touching: dict[int, Place]) -> dict[int, Place]:
    """The places of the hands that touch nothing, added to those of the hands that do."""
    places = dict(touching)
    if 0 in touching and touching[0].site == ELBOW:
        return places | {1: _ABOVE_ELBOW}
    if any(place.on_limb for place in touching.values()):
        return places
    for side, hand in stage.hands.items():
        if touching and side not in touching and hand.pose.shape != stage.hands[1 - side].pose.shape:
            continue  # it waits in neutral space
        head = None if side in places else body.head_by(hand, [])
        if head and head.rims:
            places[side] = body.place(hand, head.rim_sites(hand, len(stage.hands) == 2)[0][1], "close")
        elif head and head.gap(hand.symbol) < (
            head.reach if len(stage.hands) == 1 else 6 * (head.points or _both_at(head, stage))
        ):
            over = next((each for each in stage.arrows if abs(each.centre - head.centre) < 8), None)
            places[side] = body.place(hand, head.site(hand, over), "close")
        elif side not in places and (site := body.space_at(hand)):
            places[side] = Place(site)
    if len(stage.hands) == 2 and places and not touching:
        right, left = (stage.hands[side].symbol for side in (0, 1))
        place = places.get(0) or mirrored_place(places[1])
        either_side = not any((spot.side or "").startswith("left") for spot in place.site) and not any(
            (spot.side or "").startswith("right") for spot in places.get(1, Place()).site
        )
        if either_side and mirror_images(right, left) and abs((right.centre - left.centre).imag) < 8:
            return {0: place, 1: mirrored_place(place)}
        if len(places) == 1 and not place.contact:  # the other hand is placed by this one
            ((side, place),) = places.items()
            apart = (stage.hands[1 - side].centre - stage.hands[side].centre) * SCALE * 0.6
            return places | {1 - side: replace(place, offset=(round(apart.real), round(apart.imag), 0))}
    if len(stage.hands) == 2 and not places:
        drawn = (stage.hands[0].centre - stage.hands[1].centre) * SCALE
        wider = float(np.clip(0.5 * (drawn.real - _USUAL_SPAN) + min(0.5 * drawn.real - 30, 0), -100, 70))
        higher = float(np.clip(drawn.imag, -70, 70)) * (abs(drawn.imag) > 24)
        floor = stage.hands[0].on_floor and stage.hands[1].on_floor
        offset = np.array([-wider, -higher * (0.3 if floor else 1), -higher * floor]) / 2
        if np.abs(offset).max() > 8:
            return {side: Place(NEUTRAL.site, offset=as_offset(offset * (1 - 2 * side))) for side in (0, 1)}
    return places
