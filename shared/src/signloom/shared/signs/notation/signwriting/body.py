"""Where a point of the page lies on the signer, judged by the head, shoulder and arm symbols."""

from dataclasses import dataclass

from signloom.shared.signs.notation.model import Site, Spot
from signloom.shared.signs.notation.signwriting.hands import Hand
from signloom.shared.signs.notation.signwriting.symbols import HEAD, LIMBS, Symbol, along

RADIUS = 18  # of the head on the page
_PLAIN_HEAD, _RIM, _NECK, _EARS = 0x2FF, 0x300, 0x36A, 0x330
_SHOULDERS = (0x36D, 0x36E)
_SHOULDERS_BELOW_HEAD = 27j
# The right half of the face in radii from its centre, with the bases that are written to point at each site.
_EYES, _NOSE, _LIPS = (0x314, 0x316), (0x331, 0x332, 0x333), (0x33B, 0x33D, 0x34D, 0x359, 0x361, 0x365)
_FACE: tuple[tuple[str, str | None, complex, tuple[int, ...]], ...] = (
    ("headtop", None, 1.45j, (0x36B,)),
    ("forehead", None, 0.75j, (0x311, 0x312, 0x313)),
    ("forehead", "at", 0.65 + 0.7j, (0x311, 0x312)),
    ("eyes", "at", 0.5 + 0.25j, _EYES),
    ("eyes", "beside", 1.0 + 0.3j, _EYES),
    ("nose", None, 0, _NOSE),
    ("ear", "at", 1.15 - 0.05j, (_EARS,)),
    ("cheek", "at", 0.75 - 0.45j, (0x32A, 0x32B, 0x32C)),
    ("lips", None, -0.5j, _LIPS),
    ("lips", "beside", 0.45 - 0.6j, _LIPS),
    ("chin", None, -1.0j, ()),
    ("chin", "beside", 0.65 - 0.9j, ()),
    ("neck", None, -1.6j, (_NECK,)),
    ("neck", "beside", 0.7 - 1.6j, (_NECK,)),
)
_POINTING = {base for *_, bases in _FACE for base in bases}
# The sites of the rim symbol's rotations.
_RIMS = (
    Spot("forehead"),
    Spot("forehead", "left_at"),
    Spot("cheek", "left_beside"),
    Spot("cheek", "left_at"),
    Spot("chin"),
    Spot("cheek", "right_at"),
    Spot("cheek", "right_beside"),
    Spot("forehead", "right_at"),
)
# The lowest point of each level, in pixels of the page from the centre of the head or the shoulder line.
_HEAD_LEVELS = ((22, "headtop"), (8, "forehead"), (-4, "eyes"), (-13, "nose"), (-24, "lips"), (-36, "chin"))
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


@dataclass(frozen=True)
class Head:
    centre: complex
    symbols: list[Symbol]

    @property
    def rims(self) -> list[Symbol]:
        return [symbol for symbol in self.symbols if symbol.base == _RIM]

    @property
    def points(self) -> bool:
        """Whether it is drawn to show a place, rather than only an expression."""
        return any(symbol.base in (_PLAIN_HEAD, _RIM) or symbol.base in _POINTING for symbol in self.symbols)

    def gap(self, symbol: Symbol) -> float:
        return max(symbol.distance(self.centre) - RADIUS, 0)

    def rim_sites(self, hand: Hand, paired: bool) -> list[tuple[complex, Site]]:
        """The rims that belong to a hand, as points and sites. A `paired` hand leaves the other's to it."""
        rims = self.rims
        outwards = 1 if hand.centre.real > self.centre.real else -1
        own = [rim for rim in rims if not paired or rim.ahead.real * outwards > -0.1]
        found: list[tuple[complex, Site]] = [
            (self.centre + RADIUS * rim.ahead, (_RIMS[rim.rotation],)) for rim in own
        ]
        return found or [(self.centre, _other_side((_RIMS[rim.rotation],))) for rim in rims[:1]]

    def site(self, hand: Hand, mark: Symbol | None) -> Site:
        """What a hand touches: where the contact `mark` is, if on the face, or else where the hand is."""
        point, trust = hand.symbol.nearest(self.centre), 1.0
        if hand.symbol.distance(self.centre) < RADIUS and abs(hand.tip - self.centre) < RADIUS + 4:
            point = hand.tip if not hand.on_floor else point
        if mark and abs(mark.centre - self.centre) < RADIUS:
            point, trust = mark.centre, 2.0
        offset = (point - self.centre) / RADIUS
        offset /= max(abs(offset) / (1.6 if offset.imag < 0 else 1.3), 1)
        folded = complex(abs(offset.real), offset.imag)
        bases = {symbol.base for symbol in self.symbols}

        def misfit(row: tuple[str, str | None, complex, tuple[int, ...]]) -> float:
            name, _, where, pointers = row
            if bases.intersection(pointers):
                return trust * abs(folded - where) - (0.45 if name == "lips" else 1.5)
            return trust * abs(folded - where) + 0.9 * (name == "neck")

        name, nearness, *_ = min(_FACE, key=misfit)
        return (Spot(name, nearness and f"{'left' if offset.real < 0 else 'right'}_{nearness}"),)


class Body:
    def __init__(self, symbols: list[Symbol]) -> None:
        self.heads: list[Head] = []
        for symbol in sorted(symbols, key=lambda symbol: symbol.half.imag):
            if symbol.base in HEAD and min(symbol.half.real, symbol.half.imag) >= RADIUS - 1:
                self._add_head(symbol)
        for symbol in symbols:  # features that are drawn without their circle
            if symbol.base in HEAD and min(symbol.half.real, symbol.half.imag) < RADIUS - 1 and self.heads:
                self.nearest_head(symbol.centre).symbols.append(symbol)
        bars = [symbol for symbol in symbols if symbol.base in _SHOULDERS]
        self.bars = sorted((bar.centre for bar in bars), key=lambda centre: -centre.imag)
        self.limbs = [symbol for symbol in symbols if symbol.base in LIMBS]

    def _add_head(self, symbol: Symbol) -> None:
        # Arrows stand above the circle, the neck below it, and one ear beside it.
        centre = symbol.centre + (symbol.half.imag - RADIUS) * (1j if symbol.base == _NECK else -1j)
        if self.heads and abs((head := self.nearest_head(centre)).centre - centre) < 10:
            head.symbols.append(symbol)
        else:
            self.heads.append(Head(centre, [symbol]))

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
        if self.bars and not head.rims and hand.tip.imag < self.bars[0].imag > hand.centre.imag:
            return None
        reach = 45 if head.rims else 22 if head.points else 10 if marks else 3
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
            return (Spot("chest"),)
        offset = point - middle
        if offset.real * (1 if side else -1) > 21 and -45 < offset.imag < -4:
            return (Spot("upperarm"),)
        names = _trunk_level(min(offset.imag, 0))
        if len(self.bars) > 1 and point.imag < self.bars[-1].imag + 18 < self.bars[0].imag:  # by the hip line
            names = ("stomach",)
        lateral = None if abs(offset.real) < 9 else "at" if abs(offset.real) < 30 else "beside"
        return _site(names if lateral or names != ("shouldertop",) else ("shoulders",), offset, lateral)

    def space_at(self, hand: Hand) -> Site:
        """The level and side of a hand that touches nothing; empty in neutral space."""
        point = hand.centre
        if self.heads:
            head = self.nearest_head(point)
            offset = point - head.centre
            if head.gap(hand.symbol) < (50 if head.points else 25) and offset.imag > (
                -36 if head.points else -24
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
            names, offset, None if abs(offset.real) < 12 else "at" if abs(offset.real) < 32 else "beside"
        )

    def arm_site(self, active: Hand, passive: Hand | None) -> Site:
        """Where on the other arm a hand is, if it is drawn on that arm's line."""
        for limb in self.limbs:
            wrist = active.symbol.edge(-active.symbol.ahead)
            own = limb.distance(wrist) < 4 and along(limb.centre - active.centre, active.symbol.ahead) < -14
            if (own and min(limb.half.real, limb.half.imag) < 9) or limb.gap(active.symbol) > 14:
                continue
            if passive is None or limb.gap(passive.symbol) > 8:
                if passive is None and not own:
                    return (Spot("upperarm" if limb.half.imag > 2 * limb.half.real else "lowerarm"),)
                continue
            reach = abs(limb.nearest(active.tip) - passive.symbol.nearest(limb.centre))
            if passive.symbol.distance(active.tip) > 5 or passive.symbol.gap(active.symbol) > 3:
                return (Spot("wristback" if reach < 9 else "lowerarm"),)
        return ()


def _trunk_level(height: float) -> tuple[str, ...]:
    return next(names for lowest, names in _TRUNK_LEVELS if height > lowest)


def _site(names: tuple[str, ...], offset: complex, nearness: str | None) -> Site:
    side = nearness and f"{'left' if offset.real < 0 else 'right'}_{nearness}"
    return tuple(Spot(name, side) for name in names)


def _other_side(site: Site) -> Site:
    swap = {"left": "right", "right": "left"}
    sides = ((spot.name, (spot.side or "").partition("_")) for spot in site)
    return tuple(Spot(name, f"{swap[way]}_{near}" if way else None) for name, (way, _, near) in sides)
