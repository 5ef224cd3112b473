"""The `<sign_manual>` of gestural SiGML: its parts and their motions."""

from signloom.gloss2pose.sigml.document import Element
from signloom.gloss2pose.sigml.postures import LOCATIONS, POSTURES, children_among, read_place, read_posture
from signloom.shared.signs.notation import model
from signloom.shared.signs.notation.model import (
    Action,
    Brush,
    Change,
    Circle,
    Oscillation,
    Parallel,
    Part,
    Series,
    Sign,
    Split,
    Still,
    Straight,
    Symmetry,
    Wave,
    unrealisable,
)

_SIZES = {"small": -1, "big": 1}
_GROWTHS = {"decreasing": -1, "increasing": 1}
_CLOCK = ("u", "ur", "r", "dr", "d", "dl", "l", "ul")
_PLANES = ("h", "v", "ur", "ul")
_WRIST_MOTIONS = ("nodding", "swinging", "twisting", "stircw", "stirccw")
_REPETITIONS = {
    **{kind: (kind, 2) for kind in ("fromstart", "continue", "reverse", "tofroto", "swap")},
    "fromstart_several": ("fromstart", 3),
    "manyrandom": ("fromstart", 3),
    "continue_several": ("continue", 3),
}


def read_gestural(manual: Element) -> Sign:
    parts = tuple(_parts(manual))
    passed_over = [element.tag for element in manual.walk() if element.passed_over]
    # Whatever nothing asked for is not in the motion.
    unread = [
        f"{element.tag} {name[:40]}"
        for element in manual.walk()
        for name, value in element.attributes.items()
        if name not in element.asked and value != "false" and not name.startswith("approx")
    ]
    return Sign(parts, unrealised=(*passed_over, *unread))


def _parts(manual: Element) -> list[Part]:
    children = manual.children
    if children and all(child.tag == "sign_manual" for child in children):
        return [part for child in children for part in _parts(child)]
    mirrors = [manual.flag(name) for name in ("lr_symm", "ud_symm", "oi_symm", "outofphase")]
    symmetry = Symmetry(*mirrors) if manual.flag("both_hands") else None
    leading = next((index for index, child in enumerate(children) if _is_motion(child)), len(children))
    actions = _actions(children[leading:])
    return [Part(read_posture(children[:leading]), actions, symmetry, manual.flag("nondominant"))]


def _actions(elements: list[Element]) -> tuple[Action, ...]:
    return tuple(_action(element) for element in elements)


def _action(element: Element) -> Action:
    manners = {name for name in model.MANNERS if element.flag(name)}
    manners |= {element.choice("manner", model.MANNERS) or ""} - {""}
    return model.paced(_motion(element), manners, element.speed())


def _motion(element: Element) -> Action:
    children = element.children
    match element.tag:
        case "directedmotion" | "circularmotion":
            path = _straight(element) if element.tag == "directedmotion" else _circle(element)
            brushed = children_among(element, LOCATIONS)
            return Brush(path, read_place(brushed[0])) if brushed else path
        case "wristmotion":
            if not (kind := element.choice("motion", _WRIST_MOTIONS)):
                raise element.invalid("needs the attribute motion")
            return Oscillation(kind, element.scale("size", _SIZES))
        case "fingerplay":
            return Oscillation("fingerplay", digits=element.digits("digits"))
        case "nomotion" | "no_motion" | "changeposture":
            return Still()
        case "nonman_motion":
            element.passed_over = True
            return Still()
        case "crossmotion" | "use_locname":
            raise unrealisable(f"it uses <{element.tag}>")
        case tag if tag in POSTURES:
            return Change(read_posture([element]))
        case "seq_motion" | "par_motion" | "tgt_motion" | "rpt_motion" | "split_motion" if not children:
            raise element.invalid("holds no motion")
        case "seq_motion":
            return Series(_actions(children), element.flag("fused"))
        case "par_motion":
            return _parallel(_actions(children))
        case "tgt_motion":
            postures = [child for child in children if not _is_motion(child)]
            orders = {"towards_pinky": 1, "towards_thumb": -1}
            successive = sum(child.scale("successivefingers", orders) for child in postures)
            target = Change(read_posture(postures), max(min(successive, 1), -1))
            return _parallel((*_actions([child for child in children if _is_motion(child)]), target))
        case "split_motion":
            if len(children) > 2:
                raise element.invalid("holds more than two motions")
            first, second = (*_actions(children), Still())[:2]
            return Split((first, second))
        case "rpt_motion":
            return _repeat(element)
    raise element.invalid("is no posture or motion of SiGML")


def _wave(element: Element, plane: str | None = None) -> Wave | None:
    style = element.choice("zigzag_style", ("zigzag", "wavy"))
    return Wave(style == "zigzag", element.scale("zigzag_size", _SIZES), plane) if style else None


def _straight(element: Element) -> Straight:
    return Straight(
        element.direction("direction", required=True),
        element.scale("size", _SIZES),
        element.choice("curve", _CLOCK),
        element.scale("curve_size", _SIZES),
        _wave(element, element.choice("ellipse_direction", _PLANES)),
        element.scale("incrdecr", _GROWTHS),
    )


def _circle(element: Element) -> Circle:
    start, end = (element.choice(name, _CLOCK) for name in ("start", "end"))
    turns = element.flag("clockplus") + element.flag("second_clockplus")
    return Circle(
        element.direction("axis", required=True),
        element.scale("size", _SIZES),
        start,
        end,
        max(turns - (end is None), 0),
        element.choice("ellipse_direction", _PLANES),
        _wave(element),
        element.scale("incrdecr", _GROWTHS),
    )


def _repeat(element: Element) -> Action:
    actions = _actions(element.children)
    action = actions[0] if len(actions) == 1 else Series(actions)
    growth, alternating = element.scale("repetition_incrdecr", _GROWTHS), element.flag("alternating")
    written = [element.choice(name, _REPETITIONS) for name in ("repetition", "second_repetition")]
    for kind, times in (_REPETITIONS[name] for name in written if name):
        action = model.repeated(action, kind, times, growth, alternating)
    if way := element.text("repetition_baseshift", "[udlroi]{1,3}"):
        return model.shifted(action, Straight((way,), element.scale("baseshift_size", _SIZES)))
    return action


def _is_motion(element: Element) -> bool:
    return element.tag not in POSTURES and element.tag != "nonmanualconfig"


def _parallel(actions: tuple[Action, ...]) -> Parallel:
    """Flat, so that a target nested in one branch is where the path of another ends."""
    flat = (each.actions if isinstance(each, Parallel) else (each,) for each in actions)
    return Parallel(tuple(action for group in flat for action in group))
