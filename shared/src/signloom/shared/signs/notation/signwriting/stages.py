"""Sorts the symbols of a picture into stages: the hands at one moment, with what they then do."""

from dataclasses import dataclass, field
from itertools import pairwise, permutations

from signloom.shared.signs.notation.animation.handshapes import joint_angles
from signloom.shared.signs.notation.animation.space import OUT
from signloom.shared.signs.notation.signwriting.arrows import movement_of, side_of
from signloom.shared.signs.notation.signwriting.hands import Hand, mirror_images
from signloom.shared.signs.notation.signwriting.handshapes import opens_or_closes
from signloom.shared.signs.notation.signwriting.symbols import PageSymbol, UnreadableError, along

_MOST_ORDERED = 5  # more stages than this need a sequence prefix, or to stand in a line


@dataclass(eq=False)
class Stage:
    hands: dict[int, Hand]  # by side
    arrows: list[PageSymbol] = field(default_factory=list)
    contacts: list[PageSymbol] = field(default_factory=list)
    fingers: list[PageSymbol] = field(default_factory=list)  # finger movements
    # The arrows that lead here from the stage before; None where this starts a sign or a part of a compound.
    arrival: list[PageSymbol] | None = None

    @property
    def centre(self) -> complex:
        return sum(hand.centre for hand in self.hands.values()) / len(self.hands)

    def gap(self, symbol: PageSymbol) -> float:
        return min(hand.symbol.gap(symbol) for hand in self.hands.values())


def read_stages(
    hands: list[Hand], arrows: list[PageSymbol], contacts: list[PageSymbol], fingers: list[PageSymbol]
) -> tuple[list[Stage], float]:
    """The stages in order of time, and by how much that order is likelier than the next best."""
    stages, margin = _ordered(_paired(hands), arrows, contacts, fingers)
    free = list(arrows)
    for before, after in pairwise(stages):
        if linking := [arrow for arrow in free if _leads(before, after, arrow) > 0.4]:
            after.arrival = linking + [arrow for arrow in free if _accompanies(arrow, linking)]
            free = [arrow for arrow in free if arrow not in after.arrival]
    # A mark may stand by the arrow rather than by the hand, so arrows draw their neighbours after them.
    while free:
        *_, arrow, stage = min(
            ((_arrow_distance(stage, arrow), arrow, stage) for arrow in free for stage in stages),
            key=lambda choice: choice[0],
        )
        stage.arrows.append(arrow)
        free.remove(arrow)
    for contact in contacts:
        min(stages, key=lambda stage: _mark_distance(stage, contact)).contacts.append(contact)
    for mark in fingers:
        min(stages, key=lambda stage: _mark_distance(stage, mark)).fingers.append(mark)
    for before, after in pairwise(stages):
        if after.arrival is None:
            _link_neighbours(before, after, len(stages))
        elif _two_signs(before, after):
            before.arrows, after.arrival = after.arrival, None
    return stages, margin


def _paired(hands: list[Hand]) -> list[Stage]:
    """Each right hand with the left hand that is drawn at the same moment."""
    pairs = [(right, left) for right in hands if not right.side for left in hands if left.side]
    stages, taken = list[Stage](), set[Hand]()
    for cost, right, left in sorted(((_pair_cost(*pair), *pair) for pair in pairs), key=lambda row: row[0]):
        if right not in taken and left not in taken and (cost < 45 or not stages):
            stages.append(Stage({0: right, 1: left}))
            taken |= {right, left}
    return stages + [Stage({hand.side: hand}) for hand in hands if hand not in taken]


def _pair_cost(right: Hand, left: Hand) -> float:
    offset, gap = right.centre - left.centre, right.symbol.gap(left.symbol)
    cost = gap + 0.2 * abs(offset.imag) - 10 * (right.pose.shape == left.pose.shape)
    if mirror_images(right.symbol, left.symbol) and offset.real > 0:
        return min(cost, 0.15 * gap + abs(offset.imag) - 8)
    return cost


def _ordered(
    stages: list[Stage], arrows: list[PageSymbol], contacts: list[PageSymbol], fingers: list[PageSymbol]
) -> tuple[list[Stage], float]:
    if len(stages) == 1:
        return stages, 9
    if len(stages) > _MOST_ORDERED:
        if all(_order(stage) is not None for stage in stages):
            return sorted(stages, key=lambda stage: _order(stage) or 0), 1
        centres = [stage.centre for stage in stages]
        if (
            min(
                max(axis) - min(axis)
                for axis in ([each.real for each in centres], [each.imag for each in centres])
            )
            > 45
        ):
            raise UnreadableError("unclear order", "nothing says in which order its many hand symbols come")
        return sorted(stages, key=lambda stage: stage.centre.real - stage.centre.imag), 1
    follows = {pair: _follows(*pair, arrows, fingers) for pair in permutations(stages, 2)}
    if len(stages) == 2 and len(contacts) == 1 and all(len(stage.hands) == 1 for stage in stages):
        # A lone hand touches the body before it moves out, and after it moves in.
        touching, free = sorted(stages, key=lambda stage: stage.gap(contacts[0]))
        outwards = sum(float(movement_of(arrow, 0).travel @ OUT) for arrow in arrows)
        follows[touching, free] += 3 * ((outwards > 1) - (outwards < -1))
    scored = [(sum(follows[pair] for pair in pairwise(order)), order) for order in permutations(stages)]
    (second, _), (best, order) = sorted(scored, key=lambda row: row[0])[-2:]
    return list(order), best - second


def _order(stage: Stage) -> int | None:
    """Where the sequence prefix has the stage's moving hand."""
    return stage.hands[min(stage.hands)].symbol.order


def _follows(before: Stage, after: Stage, arrows: list[PageSymbol], fingers: list[PageSymbol]) -> float:
    """The evidence that one stage comes straight after another."""
    offset = after.centre - before.centre
    # Signs are written downwards or to the right, but seen from above, a hand moves up the page.
    moves_out = all(hand.on_floor for stage in (before, after) for hand in stage.hands.values())
    onwards = 1 + 0.5j if moves_out and abs(offset) < 40 and _one_sign(before, after) else 1 - 1j
    evidence = 0.5 * along(offset, onwards) / (abs(offset) + 8) - abs(offset) / 60
    loses_a_hand = len(after.hands) < len(before.hands) and not _one_sign(before, after)
    evidence += (0.5 if loses_a_hand else 2) * max(
        [0, *(_leads(before, after, arrow) for arrow in arrows if movement_of(arrow, 0).heading)]
    )
    if arrows and abs(offset) < 45 and _one_sign(before, after):  # arrows beyond both still show the way
        evidence += (
            0.8
            * along(sum(movement_of(arrow, 0).heading for arrow in arrows) / len(arrows), offset)
            / (abs(offset) + 1)
        )
    first, second = _order(before), _order(after)
    if first is not None and second is not None:
        evidence += 0.9 if first < second else -0.9
    for side in before.hands.keys() & after.hands.keys():
        start, end = (joint_angles(stage.hands[side].pose.shape).sum() for stage in (before, after))
        for mark in fingers:
            closing = ("squeeze" in mark.name) - ("flick" in mark.name)
            evidence += closing * min(max((end - start) / 150, -1), 1) / len(fingers)
    return evidence


def _leads(before: Stage, after: Stage, arrow: PageSymbol) -> float:
    """How well an arrow leads a hand from one stage to the other: at most 1.5, and under 0 if not."""
    fits = [-1.0]
    heading = movement_of(arrow, 0).heading
    for side in before.hands.keys() & after.hands.keys():
        start, end = before.hands[side].symbol, after.hands[side].symbol
        offset = end.centre - start.centre
        detour = (start.distance(arrow.edge(-heading)) + end.distance(arrow.edge(heading))) / 45
        aligned = along(heading, offset) / (abs(offset) + 1) if heading else 0.6
        fits.append(0.5 + aligned - detour - 0.4 * (side_of(arrow) == 1 - side))
    return max(fits)


def _accompanies(arrow: PageSymbol, linking: list[PageSymbol]) -> bool:
    """Whether an arrow is the other hand's share of a movement, or a turn made on its way."""
    if arrow in linking:
        return False
    movement = movement_of(arrow, 0)
    return any(
        (
            other.base == arrow.base
            and side_of(other) != side_of(arrow)
            and abs((other.centre - arrow.centre).imag) < 12
        )
        or (movement.path is None and other.gap(arrow) < 8)
        for other in linking
    )


def _arrow_distance(stage: Stage, arrow: PageSymbol) -> float:
    side = side_of(arrow)
    hand = None if side is None else stage.hands.get(side)
    own = hand.symbol.gap(arrow) if hand else stage.gap(arrow) + 15 * (side is not None)
    return min([own, *(other.gap(arrow) + 6 for other in stage.arrows)])


def _mark_distance(stage: Stage, mark: PageSymbol) -> float:
    distances = [stage.gap(mark) + 0.1 * abs(stage.centre - mark.centre)]
    distances += [arrow.gap(mark) + 8 for arrow in stage.arrows]
    if mark.order is not None and (order := _order(stage)) is not None and order > mark.order:
        return min(distances) + 8
    return min(distances)


def _one_sign(before: Stage, after: Stage) -> bool:
    """Whether the handshapes can be those of one sign, rather than of a compound."""
    shapes = [
        (before.hands[side].pose.shape, after.hands[side].pose.shape)
        for side in before.hands.keys() & after.hands.keys()
    ]
    return all(one == other or opens_or_closes(one[0], other[0]) for one, other in shapes)


def _two_signs(before: Stage, after: Stage) -> bool:
    """Whether the arrows between two stages only belong to the first, which is a sign of its own."""
    complete = bool(after.arrows or (after.contacts and len(before.hands) == 2))
    return complete and not before.arrows and before.arrival is None and not _one_sign(before, after)


def _link_neighbours(before: Stage, after: Stage, count: int) -> None:
    """Joins stages that no arrow lies between, where they show one movement rather than two signs."""
    shared = before.hands.keys() & after.hands.keys()
    if not shared:
        return
    gap = min(before.hands[side].symbol.gap(after.hands[side].symbol) for side in shared)
    start_acts, end_acts = bool(before.arrows or before.contacts), bool(after.arrows or after.contacts)
    one_sign = _one_sign(before, after)
    may_differ = len(after.hands) == 1 and len(before.hands) == 1
    if before.arrows and not after.arrows:
        if gap < (25 if after.contacts else 60) and (one_sign or may_differ or gap < 15):
            after.arrival, before.arrows = before.arrows, []
    elif after.arrows and not before.arrows:
        if count == 2 and gap < 30 and (one_sign or (may_differ and not start_acts)):
            after.arrival, after.arrows = after.arrows, []
    elif not (start_acts and end_acts) and (gap < 25 or before.fingers or after.fingers):
        after.arrival = []
