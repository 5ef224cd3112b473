"""One sign in SignWriting, read into the sign model."""

from dataclasses import dataclass
from itertools import combinations

from signloom.shared.signs.notation.model import Sign
from signloom.shared.signs.notation.signwriting import symbols as kinds
from signloom.shared.signs.notation.signwriting.arrows import side_of
from signloom.shared.signs.notation.signwriting.body import Body
from signloom.shared.signs.notation.signwriting.confidence import confidence, doubts
from signloom.shared.signs.notation.signwriting.face import non_manual
from signloom.shared.signs.notation.signwriting.hands import read_hands
from signloom.shared.signs.notation.signwriting.handshapes import form_of
from signloom.shared.signs.notation.signwriting.head import drawn_touches
from signloom.shared.signs.notation.signwriting.parts import PartReader
from signloom.shared.signs.notation.signwriting.stages import Stage, read_stages
from signloom.shared.signs.notation.signwriting.symbols import (
    PageSymbol,
    UnreadableError,
    read_symbols,
    split_signs,
)

MAX_HANDS = 12


@dataclass(frozen=True)
class SignReading:
    sign: Sign
    confidence: float  # from 0 to 1, that the picture was understood
    fsw: str
    letters: int  # in a row of three or more handshapes, which spells a word or a number; else 0


def read_signwriting(text: str) -> SignReading:
    """One sign in FSW or SWU.

    Raises InvalidInputError with the position if it is malformed, and UnreadableError if it is not one
    sign that can be performed.
    """
    signs = split_signs(text)
    if len(signs) > 1:
        raise UnreadableError("several signs", f"it is {len(signs)} signs, which must be sent one by one")
    symbols = read_symbols(signs[0]) if signs else []
    body = Body(symbols)
    drawn, arrows, contacts, fingers = _manual(symbols, body)
    hands, side_margin = read_hands(drawn, arrows, contacts, body.arms_crossed, bool(body.heads or body.bars))
    stages, order_margin = read_stages(hands, arrows, contacts, fingers)
    dynamics = {symbol.base for symbol in symbols if symbol.base in kinds.DYNAMICS}
    starts = [index for index, stage in enumerate(stages) if stage.arrival is None]
    readers = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        own = [hand for stage in stages[start:end] for hand in stage.hands.values()]
        others = [hand for hand in hands if hand not in own]
        readers.append(PartReader(stages[start:end], body.for_hands(own, others), dynamics))
    marks, unrealised = non_manual(symbols)
    unrealised += tuple(symbol.name for symbol in symbols if symbol.base in kinds.UNREAD)
    sign = Sign(tuple(reader.part for reader in readers), marks, unrealised=unrealised)
    found = doubts(symbols, hands, readers, (side_margin, order_margin))
    return SignReading(sign, confidence(found), signs[0], _letters(stages))


def _manual(symbols: list[PageSymbol], body: Body) -> tuple[list[PageSymbol], ...]:
    """The hands, arrows, contacts and finger movements."""
    hands, arrows, contacts, fingers = (
        [symbol for symbol in symbols if symbol.base in kind and symbol not in body.limbs]
        for kind in (kinds.HANDS, kinds.ARROWS, kinds.CONTACTS, kinds.FINGER_MOVEMENTS)
    )
    if not hands:
        raise UnreadableError("no hands", "it has no hand symbol")
    if len(hands) > MAX_HANDS:
        raise UnreadableError("too many hands", f"it has more than {MAX_HANDS} hand symbols")
    if len(hands) == 1 and {0, 1} <= set(map(side_of, arrows)):
        raise UnreadableError("missing hand", "it has arrows for both hands, but shows only one")
    contacts = contacts or [
        mark for mark in drawn_touches(symbols) if any(mark.gap(hand) < 28 for hand in hands)
    ]
    if _fingers_rub(hands, fingers, body):
        fingers += [
            contact for contact in contacts if contact.name.startswith("rub" if arrows else ("rub", "brush"))
        ]
    return hands, arrows, [contact for contact in contacts if contact not in fingers], fingers


def _letters(stages: list[Stage]) -> int:
    plain = [stage for stage in stages if len(stage.hands) == 1 and not stage.contacts]
    led = sum(bool(stage.arrival or stage.arrows) for stage in plain)  # J and Z have arrows
    return len(plain) if len(plain) >= 3 and 2 * led < len(plain) else 0


def _fingers_rub(hands: list[PageSymbol], fingers: list[PageSymbol], body: Body) -> bool:
    """Whether a rub or brush symbol would mean that the fingers rub the thumb."""
    pinched = all(form_of(hand.base).base.startswith("pinch") for hand in hands)
    alone = (
        not body.heads and not body.bars and all(one.gap(other) > 6 for one, other in combinations(hands, 2))
    )
    return alone and (pinched or any(mark.name.endswith("finger contact") for mark in fingers))
