"""A sign's postures and actions as HamNoSys: the inverse of `notation/hamnosys.py`."""

from dataclasses import replace

from signloom.shared.signs.notation.model import (
    Action,
    Brush,
    Change,
    Circle,
    Oscillation,
    Paced,
    Parallel,
    Part,
    Place,
    Pose,
    Posture,
    Repeat,
    Series,
    Sign,
    Split,
    Spot,
    Still,
    Straight,
    Symmetry,
    Wave,
)
from signloom.shared.signs.notation.symbols import CHARACTERS
from signloom.shared.signs.notation.writing import hands
from signloom.shared.signs.notation.writing.hands import pair

_GROWTHS = {-1: ["decreasing"], 0: [], 1: ["increasing"]}


def write_hamnosys(sign: Sign) -> str:
    """The manual part, in characters."""
    names = [name for part in sign.parts for name in ("plus", *_part(part))][1:]
    return "".join(CHARACTERS[name] for name in names)


def _part(part: Part) -> list[str]:
    posture = _starting_posture(part)
    return [
        *(_symmetry(part.symmetry) if part.symmetry else []),
        *["nondominant"] * part.nondominant,
        *_configuration(posture),
        *_location(posture),
        *(name for action in part.actions for name in _action(action)),
    ]


def _starting_posture(part: Part) -> Posture:
    """With what is said of each hand arranged as HamNoSys says it."""
    posture = part.posture
    dominant, other = posture.split
    if part.nondominant and other.shape and not dominant.shape:
        return Posture(other, constellation=posture.constellation)
    on_body = dominant.place and not dominant.place.on_limb
    if on_body and other.shape and not (other.place or posture.constellation):
        other = replace(other, place=Place((Spot("neutralspace"),)))  # one place alone would be both hands'
    if part.symmetry and dominant.shape and dominant.shape == other.shape:
        posture = replace(posture, shared=replace(posture.shared, shape=dominant.shape))
        dominant, other = replace(dominant, shape=()), replace(other, shape=())
    return replace(posture, split=(dominant, other))


def _symmetry(symmetry: Symmetry) -> list[str]:
    return [
        "symmlr" if symmetry.left_right else "symmpar",
        *["largemod"] * symmetry.up_down,
        *["fingerstraightmod"] * symmetry.out_in,
        *["alternatingmotion"] * symmetry.alternating,
    ]


def _configuration(posture: Posture) -> list[str]:
    """The handshapes, then the orientations: each once for both hands, or in brackets for each."""
    names = []
    for feature in (lambda pose: hands.handshape(pose.shape), _orientation):
        shared, dominant, other = map(feature, (posture.shared, *posture.split))
        names += shared + (pair(dominant or shared, other) if other and (dominant or shared) else dominant)
    return names


def _orientation(pose: Pose) -> list[str]:
    names = hands.direction("extfinger", pose.fingers) + hands.direction("palm", pose.palm)
    return [*names, "orirelative"] if names and pose.follows_path else names


def _location(posture: Posture) -> list[str]:
    dominant, other = (hands.place(pose.place) if pose.place else [] for pose in posture.split)
    shared = hands.place(posture.shared.place) if posture.shared.place else []
    joined = hands.constellation(posture.constellation) if posture.constellation else []
    if other:
        return joined + pair(dominant or shared or ["neutralspace"], other)
    return joined + (dominant or shared)


def _action(action: Action) -> list[str]:
    match action:
        case Straight():
            arc = [f"arc{action.arc[0]}", *_size(action.arc_size)] if action.arc else []
            return [
                *hands.direction("move", action.direction),
                *_size(action.size),
                *arc,
                *_wave(action.wave, action.growth),
            ]
        case Circle():
            return _circle(action)
        case Oscillation():
            return [action.kind, *_size(action.size)]
        case Still():
            return ["nomotion"]
        case Change():
            return _change(action)
        case Brush():
            return [*_one(action.action), "seqbegin", "brushing", *hands.place(action.place), "seqend"]
        case Paced():
            return [*_one(action.action), *_manners(action)]
        case Series():
            kind = "fusion" if action.fused else "seq"
            return [
                f"{kind}begin",
                *(name for each in action.actions for name in _action(each)),
                f"{kind}end",
            ]
        case Parallel():
            return _parallel(action.actions)
        case Split():
            return pair(*map(_action, action.actions))
        case Repeat():
            return [*_one(action.action), *_repetition(action)]


def _parallel(actions: tuple[Action, ...]) -> list[str]:
    match actions:
        case [only]:
            return _action(only)
        case [Repeat() as repeat, Straight() as shift]:  # see `model.shifted`
            step = _action(replace(shift, size=shift.size - 0.7))
            return [*_one(repeat.action), "seqbegin", *_repetition(repeat), *step, "seqend"]
        case [*paths, Change(posture)] if _location(posture) and not _configuration(posture):
            return [*_one(Parallel(tuple(paths))), *_location(posture)]
    return ["parbegin", *(name for action in actions for name in _action(action)), "parend"]


def _one(action: Action) -> list[str]:
    """In a form that a modifier takes as a whole."""
    names = _action(action)
    return ["seqbegin", *names, "seqend"] if names[0] == "replace" else names


def _change(change: Change) -> list[str]:
    posture = change.posture
    if posture.split[1] != Pose() and posture.split[0] == Pose():  # brackets cannot leave a hand out
        own = Change(Posture(posture.split[1]), change.successive)
        rest = Change(replace(posture, split=(Pose(), Pose())), change.successive)
        return pair(_action(rest), _action(own))
    names = _configuration(posture) + _location(posture)
    return ["replace", *_GROWTHS[change.successive], *names] if names else ["nomotion"]


def _circle(circle: Circle) -> list[str]:
    start = circle.start or (circle.end and "u")
    clocks = [f"clock{clock}" for clock in (start, circle.end) if clock]
    turns = circle.extra_turns + bool(circle.extra_turns and not circle.end)
    return [
        *hands.direction("circle", circle.axis),
        *_size(circle.size),
        *clocks,
        *["clockfull"] * turns,
        *([f"ellipse{circle.ellipse}"] if circle.ellipse else []),
        *_wave(circle.wave, 0),
        *_GROWTHS[circle.growth],
    ]


def _wave(wave: Wave | None, growth: int) -> list[str]:
    if not wave:
        return []
    plane = [f"ellipse{wave.plane}"] if wave.plane else []
    return ["zigzag" if wave.zigzag else "wavy", *_size(wave.size), *plane, *_GROWTHS[growth]]


def _size(size: float) -> list[str]:
    return ["smallmod"] if size < -0.5 else ["largemod"] if size > 0.5 else []


def _manners(paced: Paced) -> list[str]:
    speed = (
        ["fast"] if paced.speed > 1.2 else ["slow"] if paced.speed < 0.68 else ["tense"] * (paced.speed < 0.9)
    )
    return [*speed, *["halt"] * paced.halt, *["rest"] * paced.rest]


def _repetition(repeat: Repeat) -> list[str]:
    if repeat.kind == "swap":
        return ["alternatingmotion"]
    kind = "fromstart" if repeat.kind == "tofroto" else repeat.kind
    several = "several" if repeat.times > 2 and kind != "reverse" else ""
    return [f"repeat{kind}{several}", *_GROWTHS[repeat.growth], *["alternatingmotion"] * repeat.alternating]
