"""How likely a reading is to be the sign that its writer meant."""

import math

from signloom.shared.signs.notation.signwriting.hands import Hand
from signloom.shared.signs.notation.signwriting.orientation import strain
from signloom.shared.signs.notation.signwriting.parts import PartReader
from signloom.shared.signs.notation.signwriting.symbols import ARROWS, CONTACTS, PageSymbol

# Log-odds, fitted by `benchmarks/signwriting_fit.py confidence`.
WEIGHTS = {
    "constant": 0.9,
    "sides": -0.4,
    "order": -0.1,
    "hand symbols": -0.1,
    "arrows": -0.1,
    "strain": -0.2,
    "meeting": -0.4,
    "no place drawn": -0.1,
    "no movement": -0.1,
    "left hand leads": -1.0,
    "unused contact": -0.7,
}


def doubts(
    symbols: list[PageSymbol], hands: list[Hand], readers: list[PartReader], margins: tuple[float, float]
) -> dict[str, float]:
    """What makes a reading less sure. `margins` are those of the hands' sides and of their order."""
    placements = [placement for reader in readers for placement in reader.placements]
    used = {mark for placement in placements for mark in placement.marks}
    return {
        "constant": 1,
        "sides": math.exp(-margins[0] / 2),
        "order": math.exp(-margins[1] / 2),
        "hand symbols": max(len(hands) - 2, 0) ** 0.5,
        "arrows": max(sum(symbol.base in ARROWS for symbol in symbols) - 2, 0) ** 0.5,
        "strain": max(strain(hand.fingers, hand.palm, hand.side) for hand in hands),
        "meeting": max(
            (1 / (1 + math.exp(each.fit - 5)) for each in placements if each.fit is not None), default=0
        ),
        "no place drawn": not any(reader.body.heads or reader.body.bars for reader in readers),
        "no movement": not all(reader.part.actions for reader in readers),
        "left hand leads": any(reader.part.nondominant for reader in readers),
        "unused contact": any(symbol.base in CONTACTS and symbol not in used for symbol in symbols),
    }


def confidence(found: dict[str, float]) -> float:
    """The chance of matching another record of the sign, as a share of that where nothing is in doubt."""
    log_odds = sum(weight * found[name] for name, weight in WEIGHTS.items())
    return round((1 + math.exp(-WEIGHTS["constant"])) / (1 + math.exp(-log_odds)), 2)
