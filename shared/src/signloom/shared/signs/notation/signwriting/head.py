"""The heads of a picture, and which part of the face a hand is at."""

from dataclasses import dataclass

from signloom.shared.signs.notation.animation.space import IN, UP
from signloom.shared.signs.notation.model import Site, Spot
from signloom.shared.signs.notation.signwriting.hands import Hand
from signloom.shared.signs.notation.signwriting.symbols import HEAD, PageSymbol, along

RADIUS = 18  # of the head on the page
_PLAIN_HEAD, _RIM, _NECK, _EARS = 0x2FF, 0x300, 0x36A, 0x330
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
    ("eyes", "beside", 1.0 + 0.3j, 0.65, _EYES),
    ("nose", None, 0, 0.1, _NOSE),
    ("ear", "at", 1.15 + 0.05j, 0.15, (_EARS,)),
    ("cheek", "at", 0.8 - 0.4j, 0, (0x32A, 0x32B, 0x32C)),
    ("lips", None, -0.5j, 0, _LIPS),
    ("lips", "beside", 0.5 - 0.6j, 0.5, _LIPS),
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


@dataclass(frozen=True, eq=False)
class Head:
    centre: complex
    symbols: list[PageSymbol]

    @property
    def rims(self) -> list[PageSymbol]:
        return [symbol for symbol in self.symbols if symbol.base == _RIM]

    @property
    def points(self) -> bool:
        """Whether it is drawn to show a place, rather than only an expression."""
        return any(symbol.base in _POINTING for symbol in self.symbols)

    @property
    def reach(self) -> int:
        """How far from it a hand is drawn that is still at it, with no contact symbol."""
        marked = any(symbol.base in _POINTING and symbol.base != _PLAIN_HEAD for symbol in self.symbols)
        return 45 if self.rims else 22 if marked else 10 if self.points else 3

    def gap(self, symbol: PageSymbol) -> float:
        necked = any(each.base == _NECK for each in self.symbols)
        return max(min(symbol.distance(self.centre), symbol.distance(self.centre - 10j * necked)) - RADIUS, 0)

    def rim_sites(self, hand: Hand, paired: bool) -> list[tuple[complex, Site]]:
        """The rims that belong to a hand, as points and sites. A `paired` hand leaves the other's to it."""
        outwards = 1 if hand.centre.real > self.centre.real else -1
        own = [rim.ahead for rim in self.rims if not paired or rim.ahead.real * outwards > -0.1]
        ways = own or [-self.rims[0].ahead.conjugate()]
        levels = [_RIMS[round(2 - 1.9 * way.imag)] for way in ways]
        return [
            (self.centre + RADIUS * way, self._fitted(hand, site_at(names, way, nearness)))
            for way, (names, nearness) in zip(ways, levels, strict=True)
        ]

    def _fitted(self, hand: Hand, site: Site) -> Site:
        """An open hand is drawn beside the jaw when its thumb is on the chin."""
        low = site[-1].name == "chin" or (
            site[0].name in ("cheek", "lips") and hand.centre.imag < self.centre.imag - 6
        )
        central = hand.pose.shape[0].base == "finger2345" or site[0] == Spot("lips")
        return (Spot("chin"),) if low and central and self.by_thumb(hand) else site

    def by_thumb(self, hand: Hand) -> bool:
        """Whether a thumb that stands out is the hand's nearest part."""
        form = hand.pose.shape[0]
        if form.base == "fist" or form.thumb not in ("out", "opposed"):
            return form.thumb == "out"
        if not form.base.startswith("finger") or form.bend not in (None, "hooked") or hand.palm @ IN > 0.5:
            return False
        facing = hand.symbol.fill == 1 and float(hand.fingers @ UP) > 0.9  # its thumb points at the signer
        fingered = any(bend == "bent" for _, bend in form.digit_bends)
        thumb, tip = hand.thumb - self.centre, hand.tip - self.centre
        beside = abs(thumb.real) + 4 < abs(tip.real) > RADIUS and hand.symbol.fill == 2
        return not fingered and (facing or beside or abs(thumb) < abs(tip))

    def site(self, hand: Hand, mark: PageSymbol | None = None, only_mark: bool = False) -> Site:
        """What a hand is at: where the contact `mark` is, if on the face, or else where the hand is."""
        point = hand.symbol.nearest(self.centre)
        towards = self.centre - hand.centre
        if self.by_thumb(hand):
            point = hand.thumb if hand.symbol.fill != 1 or abs(towards.imag) < RADIUS else point
        elif abs(hand.tip - self.centre) < RADIUS and along(hand.pointing, towards) > 0:
            point = hand.tip
        elif abs(towards) < RADIUS + 4:
            point = hand.centre
        else:
            point = (point + hand.tip) / 2
        inside = mark is not None and abs(mark.centre - self.centre) < RADIUS
        if mark and self.gap(mark) < 6 and mark.gap(hand.symbol) < 10 and abs(towards.real) > RADIUS:
            point += 1j * (mark.centre - point).imag / 3
        offset = ((mark.centre if mark and (inside or only_mark) else point) - self.centre) / RADIUS
        offset /= max(abs(offset) / (1.6 if offset.imag < -abs(offset.real) else 1.2), 1)
        across = (offset.real < 0) != bool(hand.side) and not only_mark  # on the other hand's side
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
            return trust * abs(folded - where) + rarity + 0.5 * (across and where.real > 0)

        name, nearness, *_ = min(_FACE, key=misfit)
        return self._fitted(hand, site_at((name,), offset, nearness))


def read_heads(symbols: list[PageSymbol]) -> list[Head]:
    """Face symbols that are drawn over each other make one head."""
    # A head that is seen from above, with its shoulders, only says that the hands are in front of it.
    faces = [each for each in symbols if each.base in HEAD and (each.base != _PLAIN_HEAD or each.fill < 2)]
    circled = [face for face in faces if min(face.half.real, face.half.imag) >= RADIUS - 1]
    heads: list[Head] = []
    for symbol in sorted(circled, key=lambda symbol: symbol.half.imag):
        # Arrows stand above the circle, and the neck below it.
        centre = symbol.centre + (symbol.half.imag - RADIUS) * (1j if symbol.base == _NECK else -1j)
        if heads and abs((head := nearest_head(heads, centre)).centre - centre) < 10:
            head.symbols.append(symbol)
        else:
            heads.append(Head(centre, [symbol]))
    for symbol in faces if heads else ():
        if symbol not in circled:
            nearest_head(heads, symbol.centre).symbols.append(symbol)
    return heads


def nearest_head(heads: list[Head], point: complex) -> Head:
    return min(heads, key=lambda head: abs(head.centre - point) - 12 * bool(head.rims))


def drawn_touches(symbols: list[PageSymbol]) -> list[PageSymbol]:
    """The touch marks that some face symbols have drawn into them."""
    return [
        PageSymbol(
            _TOUCH, 0, 0, symbol.centre + _TOUCHED_FEATURES[symbol.base] * (symbol.fill == 0), 5 + 5j, None
        )
        for symbol in symbols
        if symbol.base in _TOUCHED_FEATURES
    ]


def site_at(names: tuple[str, ...], offset: complex, nearness: str | None) -> Site:
    """On the side of the midline that `offset` is on."""
    side = nearness and f"{'left' if offset.real < 0 else 'right'}_{nearness}"
    return tuple(Spot(name, side) for name in names)
