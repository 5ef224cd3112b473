"""The names of the symbols for a handshape, an orientation or a place: the inverse of `phrases.py`."""

from collections.abc import Iterable
from math import dist

from signloom.shared.signs.notation.model import (
    FINGER_PARTS,
    Direction,
    HandForm,
    Handshape,
    Place,
    Site,
    Spot,
)
from signloom.shared.signs.notation.phrases import BASES, BENDS, DIGITS, FACES, THUMBS
from signloom.shared.signs.notation.symbols import CHARACTERS

_BASES, _BENDS, _FACES, _THUMBS = (
    {meaning: name for name, meaning in table.items()} for table in (BASES, BENDS, FACES, THUMBS)
)
_DIGITS = {digit: name for name, digit in DIGITS.items()}
_JOINTS = {
    None: (0, 0, 0),
    "bent": (3.7, 0, 0),
    "round": (1.2, 1.6, 1.9),
    "hooked": (0, 3.3, 4),
    "dblbent": (3.5, 3.5, 0.8),
    "dblhooked": (4, 4, 4),
}
_WAYS = {frozenset(name[4:]): name[4:] for name in CHARACTERS if name.startswith("move")}
_NEAREST_SITES = {
    **dict.fromkeys(["uppereyelid", "lowereyelid"], "eyes"),
    **dict.fromkeys(["upperlip", "lowerlip"], "lips"),
    **dict.fromkeys(["upperteeth", "lowerteeth"], "teeth"),
}


def between(values: Iterable[list[str]]) -> list[str]:
    return [name for value in values for name in ("between", *value)][1:]


def pair(dominant: list[str], other: list[str]) -> list[str]:
    return ["parbegin", *dominant, "plus", *other, "parend"]


def direction(prefix: str, ways: Direction) -> list[str]:
    """A corner, such as "uol", is two diagonals for the fingers. Otherwise it lies between two directions."""
    corners = [way for way in ways if len(way) == 3]
    if corners and prefix != "extfinger":
        ways = (corners[0][:2], corners[0][2]) if len(ways) == 1 else tuple(way[:2] for way in ways)
    diagonals = ([way[:2], way[1:]] if len(way) == 3 else [way] for way in ways)
    return between([prefix + _WAYS[frozenset(way)] for way in each] for each in diagonals)


def handshape(shape: Handshape) -> list[str]:
    return between(map(_form, shape))


def _form(form: HandForm) -> list[str]:
    if form.base == "relaxed":
        return ["flathand", "fingerbendmod", "between", "finger2345"]
    names = [_BASES.get(form.base, form.base)]
    names += [_THUMBS[form.thumb]] if form.thumb else []
    names += _bend(form.bend)
    for digit in form.digits:
        names += [_DIGITS[digit], "largemod"] if digit == form.opposed else [_DIGITS[digit]]
    for digit, bend in form.digit_bends:
        names += [_DIGITS[digit], *_bend(bend)] if _bend(bend) else []
    for upper, lower, part in form.crossings:
        names += [_DIGITS[upper], f"finger{part}", _DIGITS[lower]]
    names += between([_DIGITS[digit]] for digit in form.thumb_between[:2])
    return names + ([f"finger{form.thumb_at}"] if form.thumb_at else [])


def _bend(bend: str | tuple[float, ...] | None) -> list[str]:
    if isinstance(bend, tuple):
        joints = bend
        bend = min(_JOINTS, key=lambda name: dist(_JOINTS[name], joints))
    return [_BENDS["bent" if bend == "halfbent" else bend]] if bend else []


def place(where: Place) -> list[str]:
    contact = [where.contact] if where.contact else []
    contact = ["seqbegin", *contact, *site(where.part), "seqend"] if where.part else contact
    return [*site(where.site), *["behind"] * where.behind, *contact]


def constellation(where: Place) -> list[str]:
    if where.site and where.part:
        return pair(site(where.site), site(where.part)) + ([where.contact] if where.contact else [])
    return place(where)


def site(spots: Site) -> list[str]:
    return between(map(_spot, (*spots[:1], *spots[1:][-1:])))  # it can lie between two at most


def _spot(spot: Spot) -> list[str]:
    if (spot.name, spot.side) == ("wristback", "palmar"):
        return ["wristpulse"]
    name = f"finger{spot.name}" if spot.name in FINGER_PARTS else _NEAREST_SITES.get(spot.name, spot.name)
    names = [*(_DIGITS[digit] for digit in spot.digits), name]
    hand, _, nearness = (spot.side or "").partition("_")
    if nearness:
        return [f"lr{nearness}", *names] if hand == "left" else [*names, f"lr{nearness}"]
    return [*names, _FACES[hand]] if hand in _FACES else names
