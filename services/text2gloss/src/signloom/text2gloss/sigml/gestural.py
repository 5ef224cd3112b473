"""A sign that was read from HamNoSys, as the `<sign_manual>` of gestural SiGML."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from signloom.shared.signs.notation.model import (
    ARM_PARTS,
    Action,
    Brush,
    Change,
    Circle,
    Direction,
    HandForm,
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
    Site,
    Split,
    Still,
    Straight,
    Wave,
    paced,
)

_GROWTHS = {-1: "decreasing", 1: "increasing"}
_ORDERS = {-1: "towards_thumb", 1: "towards_pinky"}
_OPENINGS = {"across": "tight", "opposed": "slack"}
_RELAXED = (HandForm("flat", bend="round"), HandForm("finger2345"))

_Attributes = dict[str, object]


def write_gestural(sign: Sign) -> Element:
    parts = [_part(part) for part in sign.parts]
    return parts[0] if len(parts) == 1 else _element("sign_manual", parts)


def _element(tag: str, children: Iterable[Element] = (), /, **attributes: object) -> Element:
    """Attributes that are false or empty are left out."""
    given = {name: "true" if value is True else str(value) for name, value in attributes.items() if value}
    element = Element(tag, given)
    element.extend(list(children))
    return element


def _part(part: Part) -> Element:
    mirrors: _Attributes = {}
    if both := part.symmetry:
        mirrors = {"lr_symm": both.left_right, "ud_symm": both.up_down, "oi_symm": both.out_in}
        mirrors["outofphase"] = both.alternating
    children = [*_posture(part.posture), *map(_motion, part.actions)]
    return _element("sign_manual", children, both_hands=bool(both), nondominant=part.nondominant, **mirrors)


def _posture(posture: Posture, successive: int = 0) -> Iterator[Element]:
    shared, joined = posture.shared, posture.constellation
    order = _ORDERS.get(successive)
    if shared.configures:
        yield _element("handconfig", successivefingers=order, **_configuration(shared))
    if any(pose.configures for pose in posture.split):
        hands = (_element("handconfig", **_configuration(pose)) for pose in posture.split)
        yield _element("split_handconfig", hands)
    places = [_place(shared.place)] if shared.place else []
    if any(pose.place for pose in posture.split):
        yield _element(
            "split_location", (_place(pose.place or shared.place or Place()) for pose in posture.split)
        )
    if joined is None:
        yield from places
    elif joined.site and (not joined.part or joined.site[0].name in ARM_PARTS):
        yield from (*places, _place(joined))
    else:
        sites = [joined.site, joined.part] if joined.part else []
        touching = [_element("location_hand", **_site(site)) for site in sites]
        yield _element("handconstellation", touching + places, contact=joined.contact)


def _between(values: Iterable[_Attributes]) -> _Attributes:
    """The attributes of one value, or of two that it lies between."""
    pairs = zip(("", "second_"), values, strict=False)
    return {prefix + name: value for prefix, own in pairs for name, value in own.items()}


def _ways(name: str, direction: Direction) -> _Attributes:
    # SiGML names the vertical first, and then out or in.
    return _between({name: "".join(sorted(way, key="udoilr".index))} for way in direction)


def _digits(digits: Iterable[int | None]) -> str:
    return "".join(str(digit) for digit in digits if digit)


def _configuration(pose: Pose) -> _Attributes:
    found = _ways("extfidir", pose.fingers) | _ways("palmor", pose.palm)
    found["rel_extfidir" if pose.fingers else "rel_palmor"] = pose.follows_path
    if not pose.shape:
        return found
    shape = _RELAXED if pose.shape[0].base == "relaxed" else pose.shape
    form = shape[0]
    return (
        _between(map(_base, shape))
        | {f"bend{digit}": bend for digit, bend in form.digit_bends}
        | _between({"contactpair": _digits(pair), "contactkind": part} for *pair, part in form.crossings)
        | {"specialfingers": _digits(form.digits), "opposedfinger": form.opposed}
        | {"thumbcontact": form.thumb_at, "thumbbetween": _digits(form.thumb_between)}
        | found
    )


def _base(form: HandForm) -> _Attributes:
    opening = _OPENINGS.get(form.thumb or "") if form.base.startswith("cee") else None
    thumb = {"ceeopening": opening} if opening else {"thumbpos": form.thumb}
    return {"handshape": form.base, "mainbend": form.bend, **thumb}


def _site(site: Site) -> _Attributes:
    return _between(
        {"location": spot.name, "side": spot.side, "digits": _digits(spot.digits)} for spot in site
    )


def _place(place: Place) -> Element:
    on_hand = place.on_limb and all(spot.on_limb and spot.name not in ARM_PARTS for spot in place.site)
    return _element(
        "location_hand" if on_hand else "location_bodyarm",
        [_element("location_hand", **_site(place.part))] if place.part else [],
        **_site(place.site),
        contact=place.contact,
        behind=place.behind,
    )


def _size(size: float) -> str | None:
    return "small" if size < -0.5 else "big" if size > 0.5 else None


def _wave(wave: Wave | None) -> _Attributes:
    return (
        {"zigzag_style": "zigzag" if wave.zigzag else "wavy", "zigzag_size": _size(wave.size)} if wave else {}
    )


def _motion(action: Action) -> Element:
    match action:
        case Straight():
            return _element(
                "directedmotion",
                **_ways("direction", action.direction),
                size=_size(action.size),
                curve=action.arc,
                curve_size=_size(action.arc_size),
                **_wave(action.wave),
                ellipse_direction=action.wave and action.wave.plane,
                incrdecr=_GROWTHS.get(action.growth),
            )
        case Circle():
            turns = action.extra_turns + bool(action.extra_turns and not action.end)
            return _element(
                "circularmotion",
                **_ways("axis", action.axis),
                size=_size(action.size),
                start=action.start,
                end=action.end,
                clockplus=turns > 0,
                second_clockplus=turns > 1,
                ellipse_direction=action.ellipse,
                **_wave(action.wave),
                incrdecr=_GROWTHS.get(action.growth),
            )
        case Oscillation("fingerplay"):
            return _element("fingerplay")
        case Oscillation():
            return _element("wristmotion", motion=action.kind, size=_size(action.size))
        case Still():
            return _element("nomotion")
        case Change():
            return _element(
                "tgt_motion", [_element("changeposture"), *_posture(action.posture, action.successive)]
            )
        case Brush():
            element = _motion(action.action)
            if element.tag in ("directedmotion", "circularmotion"):  # no other motion can brush
                element.append(_place(action.place))
            return element
        case Paced():
            element = _motion(action.action)
            for name in _manners(action):
                element.set(name, "true")
            return element
        case Series((only,)) | Parallel((only,)):
            return _motion(only)
        case Series():
            return _element("seq_motion", map(_motion, action.actions), fused=action.fused)
        case Parallel():
            return _parallel(action.actions)
        case Split():
            return _element("split_motion", map(_motion, action.actions))
        case Repeat():
            return _repeat(action)


def _manners(action: Paced) -> list[str]:
    speeds = [
        name for name in ("fast", "slow", "tense") if paced(Still(), {name}) == Paced(Still(), action.speed)
    ]
    return [*speeds, *["halt"] * action.halt, *["rest"] * action.rest]


def _parallel(actions: tuple[Action, ...]) -> Element:
    match actions:
        case [Repeat() as repeat, Straight() as shift] if shift.size % 1:  # see `model.shifted`
            way = _ways("repetition_baseshift", shift.direction[:1])
            return _repeat(repeat, **way, baseshift_size=_size(shift.size - 0.7))
        case [*paths, Change(posture)] if not any(
            pose.configures for pose in (posture.shared, *posture.split)
        ):
            return _element("tgt_motion", [_motion(Parallel(tuple(paths))), *_posture(posture)])
    return _element("par_motion", map(_motion, actions))


def _repeat(repeat: Repeat, **shift: object) -> Element:
    """One mark repeats once or twice, and a second adds as much again."""
    several, more = f"{repeat.kind}_several", repeat.times - 1
    names = [several if count > 1 else repeat.kind for count in (more, more - 2) if count > 0]
    return _element(
        "rpt_motion",
        [_motion(repeat.action)],
        **_between({"repetition": name} for name in names),
        repetition_incrdecr=_GROWTHS.get(repeat.growth),
        alternating=repeat.alternating,
        **shift,
    )
