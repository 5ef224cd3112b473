"""Where a point of the page lies on the signer, judged by the head, shoulder and arm symbols."""

from itertools import combinations, permutations

from signloom.shared.signs.notation.animation.handshapes import leading_digits
from signloom.shared.signs.notation.animation.sites import on_head
from signloom.shared.signs.notation.animation.space import LEFT, RIGHT
from signloom.shared.signs.notation.model import Place, Site, Spot
from signloom.shared.signs.notation.signwriting.arrows import is_stem
from signloom.shared.signs.notation.signwriting.hands import Hand
from signloom.shared.signs.notation.signwriting.head import RADIUS, Head, nearest_head, read_heads, site_at
from signloom.shared.signs.notation.signwriting.symbols import LIMBS, PageSymbol, along

CHEST = (Spot("shoulders"), Spot("chest"))  # as high as signers touch it
ELBOW = (Spot("elbow"),)
_SHOULDERS = (0x36D, 0x36E)
_JOINED_LIMBS = 0x376
_SHOULDERS_BELOW_HEAD = 27j
# The lowest point of each level, in pixels of the page from the centre of the head or the shoulder line.
_HEAD_LEVELS = ((30, "headtop"), (8, "forehead"), (-4, "eyes"), (-13, "nose"), (-24, "lips"), (-999, "chin"))
_TRUNK_LEVELS = (
    (22, ("chin",)),
    (8, ("neck",)),
    (-3, ("shouldertop",)),
    (-15, ("shoulders",)),
    (-27, ("shoulders", "chest")),
    (-48, ("chest",)),
    (-62, ("chest", "stomach")),
    (-999, ("stomach",)),
)


class Body:
    def __init__(self, symbols: list[PageSymbol]) -> None:
        self.heads = read_heads(symbols)
        bars = [symbol for symbol in symbols if symbol.base in _SHOULDERS]
        self.bars = sorted((bar.centre for bar in bars), key=lambda centre: -centre.imag)
        self.limbs = [symbol for symbol in symbols if symbol.base in LIMBS or is_stem(symbol)]

    def for_hands(self, own: list[Hand], others: list[Hand]) -> "Body":
        """Without what belongs to the `others`, which are drawn at another moment."""

        def lead(point: complex) -> float:
            nearest, other = (min(hand.symbol.distance(point) for hand in hands) for hands in (own, others))
            return other - nearest

        if not others:
            return self
        part = Body([])
        part.heads = [
            head
            for head in self.heads
            if max(lead(head.centre + RADIUS * way) for way in [rim.ahead for rim in head.rims] or [0]) > -7
        ]
        part.bars = [bar for bar in self.bars if lead(bar) > -25]
        part.limbs = [limb for limb in self.limbs if lead(limb.centre) > -8]
        return part

    @property
    def arms_crossed(self) -> bool:
        if any(limb.base == _JOINED_LIMBS and limb.rotation % 8 == 0 for limb in self.limbs):
            return True
        slanted = [limb for limb in self.limbs if min(limb.half.real, limb.half.imag) > 4]
        return any(
            (one.rotation > 7) != (other.rotation > 7) and abs(one.centre - other.centre) < 12
            for one, other in combinations(slanted, 2)
        )

    def head_by(self, hand: Hand, marks: list[PageSymbol]) -> Head | None:
        """The head, if the picture puts the hand at it."""
        if not self.heads:
            return None
        head = nearest_head(self.heads, hand.centre)
        gap = head.gap(hand.symbol)
        if any(abs(mark.centre - head.centre) < RADIUS for mark in marks) and gap < 45:
            return head
        if self.bars and not head.rims and max(hand.tip.imag, hand.centre.imag) < self.bars[0].imag:
            return None
        marked = any(head.gap(mark) < 15 for mark in marks)
        reach = 45 if head.rims else 22 if head.points and (marked or not marks) else 14 if marked else 6
        return head if gap < reach else None

    def place(self, hand: Hand, site: Site, contact: str) -> Place:
        by_thumb = on_head(site) and nearest_head(self.heads, hand.centre).by_thumb(hand)
        return Place(site, contact, (Spot("tip", digits=(1,)),) if by_thumb else ())

    def shoulders(self, point: complex) -> complex | None:
        """The middle of the shoulder line that a point is judged by, if the picture shows or implies one."""
        if self.bars:
            highest = [bar for bar in self.bars if bar.imag > self.bars[0].imag - 12]
            nearest = min(highest, key=lambda bar: abs(bar - point))
            return nearest if abs((nearest - point).real) < 65 else None
        if (
            self.heads
            and (head := nearest_head(self.heads, point)).points
            and abs((head.centre - point).real) < 65
        ):
            return head.centre - _SHOULDERS_BELOW_HEAD
        return None

    def touched_trunk(self, point: complex, side: int) -> Site:
        if (middle := self.shoulders(point)) is None:
            return CHEST
        offset = point - middle
        if offset.real * (1 if side else -1) > 23 and -45 < offset.imag < -4:
            return (Spot("upperarm"),)
        names = _trunk_level(min(offset.imag, 0))
        if len(self.bars) > 1 and point.imag < self.bars[-1].imag + 18 < self.bars[0].imag:  # by the hip line
            names = ("stomach",)
        far = abs(offset.real) > 30 and names[-1] == "stomach"
        nearness = None if abs(offset.real) < 9 else "beside" if far else "at"
        return site_at(names if nearness or names != ("shouldertop",) else ("shoulders",), offset, nearness)

    def space_at(self, hand: Hand) -> Site:
        """The level and side of a hand that touches nothing; empty in neutral space."""
        point = hand.centre
        if self.heads:
            head = nearest_head(self.heads, point)
            offset = point - head.centre
            if offset.imag > 22 and hand.on_floor and not head.rims:  # seen from above, it is in front
                return ()
            near = head.gap(hand.symbol) < (50 if head.points else 25)
            if (
                offset.imag > 0
                if not near and head.points
                else near and offset.imag > (-36 if head.points else -24)
            ):
                name = next(name for lowest, name in _HEAD_LEVELS if offset.imag > lowest)
                if abs(offset.real) > 22:
                    return site_at(("head",) if name in ("eyes", "nose") else (name,), offset, "beside")
                return site_at((name,), offset, "at" if abs(offset.real) > 9 else None)
        if (middle := self.shoulders(point)) is None:
            return ()
        offset = point - middle
        names = _trunk_level(offset.imag if self.bars else max(offset.imag, -40))
        return site_at(
            names, offset, None if abs(offset.real) < 14 else "at" if abs(offset.real) < 42 else "beside"
        )

    def arm_site(self, active: Hand, passive: Hand | None) -> Site:
        """Where on the other arm a hand is, if it is drawn on that arm's line."""
        lone = passive is None and active.side == 0
        if lone and any(active.symbol.distance(point) < 16 for point in self._elbow_points()):
            return ELBOW
        for limb in self.limbs:
            if limb.gap(active.symbol) > 14 or (_is_forearm(limb, active) and limb.base != _JOINED_LIMBS):
                continue
            if passive is None:
                upright = limb.half.imag > (1.2 if limb.base == _JOINED_LIMBS else 2) * limb.half.real
                high = active.centre.imag > limb.centre.imag or limb.base != _JOINED_LIMBS
                return (Spot("upperarm" if upright and high else "lowerarm"),)
            pointed = (
                limb.distance(active.tip) + 5 < passive.symbol.distance(active.tip)
                and len(leading_digits(active.pose.shape)) < 3
            )
            clear = pointed or passive.symbol.gap(active.symbol) > 5
            if clear and limb.gap(passive.symbol) <= 8:
                reach = abs(limb.nearest(active.tip) - passive.symbol.nearest(limb.centre))
                return (Spot("wristback" if reach < 9 else "lowerarm"),)
        return ()

    def _elbow_points(self) -> list[complex]:
        """The points of arms that are drawn as a V, in one symbol or two."""
        points = [
            limb.centre - limb.half if limb.rotation < 8 else limb.centre + limb.half.conjugate()
            for limb in self.limbs
            if limb.base == _JOINED_LIMBS and limb.rotation % 8 == 2
        ]
        for upper, lower in permutations(self.limbs, 2):
            point = upper.centre - 1j * upper.half.imag
            slanted = min(lower.half.real, lower.half.imag) > 4
            if upper.half.real < 3 and slanted and abs(lower.centre - lower.half - point) < 6:
                points.append(point)
        return points

    def forearms_stacked(self, right: Hand, left: Hand) -> bool:
        """Whether level forearms are drawn one above the other, each hand towards the other's elbow."""
        level = [limb for limb in self.limbs if limb.half.real > 4 * limb.half.imag]
        across = min(right.fingers @ LEFT, left.fingers @ RIGHT) > 0.9
        return bool(across and len(level) > 1 and right.centre.real < left.centre.real)

    def elbow_rests(self, active: Hand, passive: Hand | None) -> bool:
        """Whether an upright forearm is drawn standing on the other hand or arm."""
        for limb in self.limbs:
            if _is_forearm(limb, active) and limb.centre.imag < active.centre.imag - 12:
                elbow = limb.edge(-active.symbol.ahead)
                below = [
                    other
                    for other in self.limbs
                    if other is not limb and other.half.real > 2 * other.half.imag
                ]
                if any(
                    other.distance(elbow) < 8 for other in [*below, *([passive.symbol] if passive else [])]
                ):
                    return True
        return False


def _is_forearm(limb: PageSymbol, hand: Hand) -> bool:
    behind = along(limb.centre - hand.centre, hand.symbol.ahead) < -14
    return behind and limb.distance(hand.wrist) < 6


def _trunk_level(height: float) -> tuple[str, ...]:
    return next(names for lowest, names in _TRUNK_LEVELS if height > lowest)
