"""The head, face and trunk symbols as the sign model's non-manual marks."""

from signloom.shared.signs.notation.signwriting.symbols import HEAD, TRUNK, PageSymbol

_WAYS = ("u", "ul", "l", "dl", "d", "dr", "r", "ur")
# Symbols that are written to show a place, or a face at rest, have no mark.
_PLAIN = (
    0x2FF,
    0x300,
    0x30B,
    0x311,
    0x312,
    0x314,
    0x31E,
    0x31F,
    0x32B,
    0x330,
    0x331,
    0x332,
    0x33B,
    0x33D,
    0x36A,
    0x36B,
    0x36D,
    0x36E,
)
_MARKS: dict[int, str] = {
    base: mark
    for mark, bases in {
        "": _PLAIN,
        "brows-up": (0x30A, 0x313),
        "brows-down": (0x30C,),
        "brows-worried": (0x30D, 0x30E, 0x30F, 0x310),
        "eyes-squeezed": (0x315,),
        "eyes-closed": (0x316,),
        "eyes-blink": (0x317, 0x318, 0x320),
        "eyes-half": (0x319,),
        "eyes-wide": (0x31A, 0x31C),
        "eyes-narrow": (0x31B,),
        "eyes-wink-r": (0x31D,),
        "cheeks-puffed": (0x32A,),
        "cheeks-sucked": (0x32C,),
        "cheeks-tense": (0x32D, 0x32E, 0x32F),
        "nose-wrinkled": (0x333, 0x334),
        "mouth-blow": (0x335, 0x337),
        "mouth-smile": (0x33E, 0x33F),
        "mouth-smile-open": (0x340,),
        "mouth-frown": (0x341, 0x342),
        "mouth-frown-open": (0x343,),
        "mouth-round": (0x336, 0x338, 0x344, 0x345, 0x346),
        "mouth-open": (0x347, 0x348),
        "mouth-yawn": (0x349, 0x34C),
        "mouth-rectangle": (0x34A, 0x34B),
        "mouth-kiss": (0x33C, 0x34D, 0x34E, 0x34F),
        "mouth-tense": (0x350, 0x351, 0x356, 0x357, 0x358),
        "mouth-sucked": (0x352,),
        "mouth-pressed": (0x353,),
        "mouth-pout": (0x354,),
        "mouth-overbite": (0x355,),
        "tongue-out": (0x359, 0x35A, 0x35F),
        "tongue-tip": (0x35B,),
        "tongue-inside": (0x35C, 0x35D, 0x360),
        "tongue-in-cheek": (0x35E,),
        "teeth": (0x361, 0x362),
        "teeth-on-tongue": (0x363, 0x364),
        "teeth-on-lip": (0x365, 0x366, 0x367),
        "jaw-chew": (0x368,),
        "jaw-forward": (0x369,),
        "sway": (0x302, 0x304, 0x306),
    }.items()
    for base in bases
}
_HEAD_ON_WALL, _HEAD_ON_FLOOR, _HEAD_CURVE_ON_FLOOR, _NOSE_TILTED = 0x301, 0x303, 0x305, 0x307
_GAZE_ON_WALL, _GAZE_ON_FLOOR = range(0x321, 0x324), range(0x324, 0x327)
_SHOULDER_MOVEMENT = 0x36F


def non_manual(symbols: list[PageSymbol]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The marks in the order of reading, and the names of the symbols that have none."""
    faces = [symbol for symbol in symbols if symbol.base in HEAD or symbol.base in TRUNK]
    faces.sort(key=lambda symbol: symbol.centre.real - symbol.centre.imag)
    found = [(_mark(symbol), symbol.name) for symbol in faces]
    marks = [mark for mark, _ in found if mark]
    marks = [mark for mark, last in zip(marks, [None, *marks], strict=False) if mark != last]
    return tuple(marks), tuple(name for mark, name in found if mark is None)


def _mark(symbol: PageSymbol) -> str | None:
    base, way = symbol.base, _WAYS[symbol.rotation % 8]
    if base in (_HEAD_ON_WALL, _HEAD_ON_FLOOR):
        repeated = symbol.fill in (1, 2, 3, 4)
        if way in ("l", "r"):  # only a head that goes to and fro says no
            return (
                "headshake"
                if symbol.fill in (2, 4) or (repeated and base == _HEAD_ON_WALL)
                else f"head-turn-{way}"
            )
        if base == _HEAD_ON_FLOOR and not repeated:
            return "head-forward" if "u" in way else "head-back"
        return "nod" if repeated else f"head-{way[0]}"
    if base == _HEAD_CURVE_ON_FLOOR and symbol.fill in (2, 4):
        return "headshake"
    if base == _NOSE_TILTED:
        return "head-l" if symbol.rotation % 8 < 4 else "head-r"
    if base in _GAZE_ON_WALL:
        return f"gaze-{way}"
    if base in _GAZE_ON_FLOOR:
        return f"gaze-{way[-1]}" if way[-1] in "lr" else "gaze-viewer"
    if base == _SHOULDER_MOVEMENT:
        return "shoulders-down" if "d" in way else "shrug"
    return _MARKS.get(base)
