"""What single HamNoSys phrases mean: their role, and a handshape, direction, site or movement."""

from dataclasses import replace
from typing import Any

from signloom.shared.signs.notation.grammar import Phrase
from signloom.shared.signs.notation.model import (
    ARM_PARTS,
    HAND_PARTS,
    MANNERS,
    Action,
    Circle,
    Direction,
    HandForm,
    Handshape,
    Oscillation,
    Site,
    Spot,
    Still,
    Straight,
    Wave,
    paced,
    unrealisable,
)

_SIZES = {"smallmod": -1, "largemod": 1}
GROWTHS = {"decreasing": -1, "increasing": 1}

BASES = {"flathand": "flat", "ceeopen": "cee12open"}
THUMBS = {"thumboutmod": "out", "thumbacrossmod": "across", "thumbopenmod": "opposed"}
BENDS = {
    "fingerstraightmod": "bent",  # straight fingers, bent at the knuckle
    "fingerbendmod": "round",
    "fingerhookmod": "hooked",
    "doublebent": "dblbent",
    "doublehooked": "dblhooked",
}
DIGITS = {"thumb": 1, "indexfinger": 2, "middlefinger": 3, "ringfinger": 4, "pinky": 5}
FACES = {"palm": "palmar", "handback": "dorsal", "thumbside": "radial", "pinkyside": "ulnar"}


def role_of(phrase: Phrase) -> str:
    """Whether a phrase tells the configuration of a hand or its location; else its kind or word."""
    if phrase.kind in ("shape", "fingers", "palm"):
        return "configuration"
    if phrase.kind in ("site", "contact") or phrase.names == ("behind",):
        return "location"
    if phrase.kind == "word":
        return "manner" if phrase.names[0] in MANNERS else phrase.names[0]
    if phrase.kind in ("split", "series", "parallel"):
        roles = [role_of(item) for items in phrase.children for item in items]
        if set(roles) <= {"configuration", "location", "nondominant"}:
            return "location" if set(roles) == {"location"} else "configuration"
        if phrase.kind == "series":
            first = phrase.children[0][0]
            if roles[0] in ("brushing", "repetition"):
                return "brush" if roles[0] == "brushing" else "shift"
            if first.kind == "site" and "movement" in roles and set(roles) <= {"location", "movement"}:
                return "non-manual"
    return phrase.kind


def _runs(names: tuple[str, ...]) -> list[list[str]]:
    """The one or two values of a phrase that may name something between them."""
    runs: list[list[str]] = [[]]
    for name, following in zip(names, [*names[1:], ""], strict=True):
        if name == "between" and following not in DIGITS:
            runs.append([])
        else:
            runs[-1].append(name)
    return runs


def handshape(phrase: Phrase) -> Handshape:
    return tuple(_form(run) for run in _runs(phrase.names))


def _form(names: list[str]) -> HandForm:
    found: dict[str, Any] = {"digits": (), "digit_bends": (), "crossings": ()}
    rest = names[1:]
    while rest:
        name = rest.pop(0)
        following, after = [*rest, "", ""][:2]
        if name in THUMBS:
            found["thumb"] = THUMBS[name]
        elif name in BENDS:
            found["bend"] = BENDS[name]
        elif name in DIGITS:
            digit = DIGITS[name]
            if following in BENDS:
                found["digit_bends"] += ((digit, BENDS[rest.pop(0)]),)
            elif following == "between":
                found["thumb_between"], rest = (digit, DIGITS[after]), rest[2:]
            elif following.startswith("finger") and after in DIGITS:
                found["crossings"] += ((digit, DIGITS[after], following.removeprefix("finger")),)
                rest = rest[2:]
            else:
                found["digits"] += (digit,)
                if following == "largemod":
                    found["opposed"] = digit
        elif name.startswith("finger"):
            found["thumb_at"] = name.removeprefix("finger")
    return HandForm(BASES.get(names[0], names[0]), **found)


def direction(phrase: Phrase, prefix: str) -> Direction:
    """Two diagonals side by side, such as "uo" and "ol", name the corner that they share."""
    ways = [
        "".join(name.removeprefix(prefix) for name in run if name.startswith(prefix))
        for run in _runs(phrase.names)
    ]
    return tuple("".join(dict.fromkeys(way)) for way in ways)


def site(phrase: Phrase) -> Site:
    return tuple(_spot(spot.names) for spot in phrase.children)


def _spot(names: tuple[str, ...]) -> Spot:
    side = None
    for name, hand in ((names[0], "left"), (names[-1], "right")):
        if name.startswith("lr"):
            side = f"{hand}_{name.removeprefix('lr')}"
    digits = tuple(DIGITS[name] for name in names if name in DIGITS)
    others = [name for name in names if name not in DIGITS and name not in BENDS and name[:2] != "lr"]
    if "wristpulse" in others:
        return Spot("wristback", "palmar")
    # The palm, back or an edge of the hand, named with another part, says which face of that part.
    parts = [name for name in others if name not in FACES]
    faces = [name for name in others if name in FACES]
    if parts:
        name = parts[0].removeprefix("finger")
    elif digits:
        name = "pad" if faces else "tip"
    else:
        name = faces.pop(0)
    on_hand = name not in ARM_PARTS and name not in HAND_PARTS
    return Spot(name, FACES[faces[0]] if faces else side, digits if on_hand else ())


def movement(phrase: Phrase, unrealised: list[str]) -> Action:
    names = phrase.names
    if {"movecross", "moveX"} & set(names):
        raise unrealisable("the cross movements of HamNoSys 2 name no direction; write their strokes")
    # A size belongs to the arc, wave, ellipse or growth before it, or else to the movement.
    sizes: dict[str, int] = {}
    found: dict[str, str] = {}
    owner = "path"
    for name in names:
        if name in _SIZES:
            sizes[owner] = _SIZES[name]
        elif name.startswith(("arc", "ellipse")):
            owner = "arc" if name.startswith("arc") else "ellipse"
            found[owner] = name.removeprefix(owner)
        elif name in ("wavy", "zigzag") or name in GROWTHS:
            owner = "growth" if name in GROWTHS else "wave"
            found[owner] = name
    size, growth = sizes.get("path", 0), GROWTHS.get(found.get("growth", ""), 0)
    wave = Wave(found["wave"] == "zigzag", sizes.get("wave", 0)) if "wave" in found else None
    action: Action
    if names[0].startswith("move"):
        wave = wave and replace(wave, plane=found.get("ellipse"))
        ways = tuple(name.removeprefix("move") for name in names if name.startswith("move"))
        action = Straight(ways, size, found.get("arc"), sizes.get("arc", 0), wave, growth)
        unused: tuple[str, ...] = ("clock", "circle") if wave else ("clock", "circle", "ellipse", *GROWTHS)
    elif names[0].startswith("circle"):
        clocks = [name.removeprefix("clock") for name in names if name.startswith("clock")]
        start, end = [*(clock for clock in clocks if clock != "full"), None, None][:2]
        axis = tuple(name.removeprefix("circle") for name in names if name.startswith("circle"))
        turns = clocks.count("full") - ("full" in clocks and end is None)
        action = Circle(axis, size, start, end, turns, found.get("ellipse"), wave, growth)
        unused = ("arc", "move")
    else:
        action = Still() if names[0] == "nomotion" else Oscillation(names[0], size)
        unused = ("arc", "clock", "circle", "move", "ellipse", "wavy", "zigzag", *GROWTHS)
    unrealised += [f"ham{name}" for name in names if name.startswith(unused)]
    return paced(action, set(names).intersection(MANNERS))
