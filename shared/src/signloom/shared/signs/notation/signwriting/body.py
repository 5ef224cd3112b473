"""Where a point of the page lies on the signer, judged by the head, shoulder and arm symbols."""

from dataclasses import dataclass
from itertools import combinations

from signloom.shared.signs.notation.model import Site, Spot
from signloom.shared.signs.notation.signwriting.arrows import is_stem
from signloom.shared.signs.notation.signwriting.hands import Hand
from signloom.shared.signs.notation.signwriting.symbols import HEAD, LIMBS, Symbol, along

RADIUS = 18  # of the head on the page
_PLAIN_HEAD, _RIM, _NECK, _EARS = 0x2FF, 0x300, 0x36A, 0x330
_SHOULDERS = (0x36D, 0x36E)
_JOINED_LIMBS = 0x376
_SHOULDERS_BELOW_HEAD = 27j
_EYES, _NOSE, _LIPS = (0x314, 0x316), (0x331, 0x332, 0x333), (0x33B, 0x33D, 0x359, 0x361, 0x365)
_TOUCH, _TOUCHED_FEATURES = 0x205, {0x312: 11j, 0x332: 0j, 0x33D: -9j}
_MOUTHS = range(0x33B, 0x368)
# The right half of the face: each site, its place in radii from the centre, how seldom it is meant, and
# the symbols that are written to point at it.
_FACE: tuple[tuple[str, str | None, complex, float, tuple[int, ...]], ...] = (
    ("headtop", None, 1.3j, 0.05, (0x36B,)),
    ("forehead", None, 0.75j, 0, (0x311, 0x312, 0x313)),
    ("forehead", "at", 0.75 + 0.6j, 0, (0x311, 0x312)),
    ("eyes", "at", 0.5 + 0.25j, 0.3, _EYES),
    ("eyes", "beside", 1.0 + 0.3j, 0.3, _EYES),
    ("nose", None, 0, 0.1, _NOSE),
    ("ear", "at", 1.15 + 0.05j, 0.15, (_EARS,)),
    ("cheek", "at", 0.8 - 0.4j, 0, (0x32A, 0x32B, 0x32C)),
    ("lips", None, -0.5j, 0, _LIPS),
    ("lips", "beside", 0.5 - 0.6j, 0.35, _LIPS),
    ("chin", None, -1.0j, 0, ()),
    ("chin", "beside", 0.7 - 0.9j, 0.1, ()),
    ("neck", None, -1.6j, 0.9, (_NECK,)),
    ("neck", "beside", 0.7 - 1.6j, 1.0, (_NECK,)),
)
_POINTING = {_PLAIN_HEAD, _RIM, *(base for *_, bases in _FACE for base in bases)}
# The sites of the rim symbol's rotations, from the top down, and how far to the side.
_RIMS = (
    (("forehead",), None),
    (("forehead",), "at"),
    (("cheek",), "beside"),
    (("cheek", "chin"), "at"),
    (("chin",), None),
)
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


@dataclass(frozen=True, eq=False)
class Head:
    centre: complex
    symbols: list[Symbol]

    @property
    def rims(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.base == _RIM]

    @property
    def points(self) -> bool:
        """Whether it is drawn to show a place, rather than only an expression."""
        return any(symbol.base in _POINTING for symbol in self.symbols)

    def gap(self, symbol: Symbol) -> float:
        return max(symbol.distance(self.centre) - RADIUS, 0)

    def rim_sites(self, hand: Hand, paired: bool) -> list[tuple[complex, Site]]:
        """The rims that belong to a hand, as points and sites. A `paired` hand leaves the other's to it."""
        outwards = 1 if hand.centre.real > self.centre.real else -1
        own = [rim.ahead for rim in self.rims if not paired or rim.ahead.real * outwards > -0.1]
        ways = own or [-self.rims[0].ahead.conjugate()]
        levels = [_RIMS[round(2 - 1.9 * way.imag)] for way in ways]
        return [
            (self.centre + RADIUS * way, _site(names, way, nearness))
            for way, (names, nearness) in zip(ways, levels, strict=True)
        ]

    def site(self, hand: Hand, mark: Symbol | None = None, only_mark: bool = False) -> Site:
        """What a hand is at: where the contact `mark` is, if on the face, or else where the hand is."""
        point = hand.symbol.nearest(self.centre)
        towards = self.centre - hand.centre
        if along(hand.pointing, towards) > 0.3 * abs(towards):
            point = (point + hand.tip) / 2 if abs(hand.tip - self.centre) > RADIUS else hand.tip
        elif abs(towards) < RADIUS + 4:
            point = hand.centre
        inside = mark is not None and abs(mark.centre - self.centre) < RADIUS
        if mark and self.gap(mark) < 6 and mark.gap(hand.symbol) < 10:
            point = (2 * point + mark.centre) / 3
        offset = ((mark.centre if mark and (inside or only_mark) else point) - self.centre) / RADIUS
        offset /= max(abs(offset) / (1.6 if offset.imag < -abs(offset.real) else 1.2), 1)
        folded = complex(abs(offset.real), offset.imag)
        bases = {symbol.base for symbol in self.symbols}
        trust = 2 if inside else 1

        def misfit(row: tuple[str, str | None, complex, float, tuple[int, ...]]) -> float:
            name, _, where, rarity, pointers = row
            if bases.intersection(pointers):
                rarity -= 0.9 if name == "lips" else 2.2 if name == "neck" else 1.7
            elif name == "lips" and any(base in _MOUTHS for base in bases):
                rarity -= 0.3
            elif name == "ear" and mark is None:
                rarity += 0.5
            return trust * abs(folded - where) + rarity

        name, nearness, *_ = min(_FACE, key=misfit)
        return _site((name,), offset, nearness)


class Body:
    def __init__(self, symbols: list[Symbol]) -> None:
        self.heads: list[Head] = []
        # A head that is seen from above, with its shoulders, only says that the hands are in front of it.
        faces = [
            each for each in symbols if each.base in HEAD and (each.base != _PLAIN_HEAD or each.fill < 2)
        ]
        circled = [face for face in faces if min(face.half.real, face.half.imag) >= RADIUS - 1]
        for symbol in sorted(circled, key=lambda symbol: symbol.half.imag):
            self._add_head(symbol)
        for symbol in faces if self.heads else ():
            if symbol not in circled:
                self.nearest_head(symbol.centre).symbols.append(symbol)
        bars = [symbol for symbol in symbols if symbol.base in _SHOULDERS]
        self.bars = sorted((bar.centre for bar in bars), key=lambda centre: -centre.imag)
        self.limbs = [symbol for symbol in symbols if symbol.base in LIMBS or is_stem(symbol)]

    def _add_head(self, symbol: Symbol) -> None:
        # Arrows stand above the circle, and the neck below it.
        centre = symbol.centre + (symbol.half.imag - RADIUS) * (1j if symbol.base == _NECK else -1j)
        if self.heads and abs((head := self.nearest_head(centre)).centre - centre) < 10:
            head.symbols.append(symbol)
        else:
            self.heads.append(Head(centre, [symbol]))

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

    def nearest_head(self, point: complex) -> Head:
        return min(self.heads, key=lambda head: abs(head.centre - point) - 12 * bool(head.rims))

    def head_by(self, hand: Hand, marks: list[Symbol]) -> Head | None:
        """The head, if the picture puts the hand at it."""
        if not self.heads:
            return None
        head = self.nearest_head(hand.centre)
        gap = head.gap(hand.symbol)
        if any(abs(mark.centre - head.centre) < RADIUS for mark in marks) and gap < 45:
            return head
        if self.bars and not head.rims and max(hand.tip.imag, hand.centre.imag) < self.bars[0].imag:
            return None
        marked = any(head.gap(mark) < 15 for mark in marks)
        reach = 45 if head.rims else 22 if head.points and (marked or not marks) else 14 if marked else 6
        return head if gap < reach else None

    def shoulders(self, point: complex) -> complex | None:
        """The middle of the shoulder line that a point is judged by, if the picture shows or implies one."""
        if self.bars:
            highest = [bar for bar in self.bars if bar.imag > self.bars[0].imag - 12]
            nearest = min(highest, key=lambda bar: abs(bar - point))
            return nearest if abs((nearest - point).real) < 65 else None
        if self.heads and (head := self.nearest_head(point)).points and abs((head.centre - point).real) < 65:
            return head.centre - _SHOULDERS_BELOW_HEAD
        return None

    def touched_trunk(self, point: complex, side: int) -> Site:
        if (middle := self.shoulders(point)) is None:
            return (Spot("shoulders"), Spot("chest"), Spot("chest"))
        offset = point - middle
        if offset.real * (1 if side else -1) > 26 and -45 < offset.imag < -4:
            return (Spot("upperarm"),)
        names = _trunk_level(min(offset.imag, 0))
        if len(self.bars) > 1 and point.imag < self.bars[-1].imag + 18 < self.bars[0].imag:  # by the hip line
            names = ("stomach",)
        far = abs(offset.real) > 30 and names[-1] == "stomach"
        nearness = None if abs(offset.real) < 9 else "beside" if far else "at"
        return _site(names if nearness or names != ("shouldertop",) else ("shoulders",), offset, nearness)

    def space_at(self, hand: Hand) -> Site:
        """The level and side of a hand that touches nothing; empty in neutral space."""
        point = hand.centre
        if self.heads:
            head = self.nearest_head(point)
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
                    return _site(("head",) if name in ("eyes", "nose") else (name,), offset, "beside")
                return _site((name,), offset, "at" if abs(offset.real) > 9 else None)
        if (middle := self.shoulders(point)) is None:
            return ()
        offset = point - middle
        names = _trunk_level(offset.imag if self.bars else max(offset.imag, -40))
        return _site(
            names, offset, None if abs(offset.real) < 14 else "at" if abs(offset.real) < 42 else "beside"
        )

    def arm_site(self, active: Hand, passive: Hand | None) -> Site:
        """Where on the other arm a hand is, if it is drawn on that arm's line."""
        for limb in self.limbs:
            if limb.gap(active.symbol) > 14 or (_is_forearm(limb, active) and limb.base != _JOINED_LIMBS):
                continue
            if passive is None:
                if _is_forearm(limb, active):
                    continue
                return (Spot("upperarm" if limb.half.imag > 2 * limb.half.real else "lowerarm"),)
            clear = passive.symbol.distance(active.tip) > 5 or passive.symbol.gap(active.symbol) > 3
            if clear and limb.gap(passive.symbol) <= 8:
                reach = abs(limb.nearest(active.tip) - passive.symbol.nearest(limb.centre))
                return (Spot("wristback" if reach < 9 else "lowerarm"),)
        return ()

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


def drawn_touches(symbols: list[Symbol]) -> list[Symbol]:
    """The touch marks that some face symbols have drawn into them."""
    return [
        Symbol(
            _TOUCH, 0, 0, symbol.centre + _TOUCHED_FEATURES[symbol.base] * (symbol.fill == 0), 5 + 5j, None
        )
        for symbol in symbols
        if symbol.base in _TOUCHED_FEATURES
    ]


def _is_forearm(limb: Symbol, hand: Hand) -> bool:
    behind = along(limb.centre - hand.centre, hand.symbol.ahead) < -14
    return behind and limb.distance(hand.wrist) < 6


def _trunk_level(height: float) -> tuple[str, ...]:
    return next(names for lowest, names in _TRUNK_LEVELS if height > lowest)


def _site(names: tuple[str, ...], offset: complex, nearness: str | None) -> Site:
    side = nearness and f"{'left' if offset.real < 0 else 'right'}_{nearness}"
    return tuple(Spot(name, side) for name in names)
