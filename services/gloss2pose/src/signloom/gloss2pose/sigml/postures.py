"""The postures of gestural SiGML: handshapes, orientations and locations."""

import re
from dataclasses import replace
from typing import Any

from signloom.gloss2pose.sigml.document import Element
from signloom.shared.signs.notation import model
from signloom.shared.signs.notation.animation.sites import BODY_SITES
from signloom.shared.signs.notation.model import HandForm, Place, Pose, Posture, Site, Spot, unrealisable

LOCATIONS = ("location_bodyarm", "location_hand")
POSTURES = (*LOCATIONS, "handconfig", "split_handconfig", "split_location", "handconstellation")

_LIMB_SITES = {*model.FINGER_PARTS, *model.HAND_PARTS, *model.ARM_PARTS}
_BODY_SIDES = ("left_at", "left_beside", "right_at", "right_beside", "front", "back")
_SIDES = (*_BODY_SIDES, "dorsal", "palmar", "radial", "ulnar")


def read_posture(elements: list[Element]) -> Posture:
    poses: list[dict[str, Any]] = [{}, {}, {}]  # shared, dominant, other
    constellation = None
    for element in elements:
        if element.tag == "handconfig":
            poses[0] |= _configuration(element)
        elif element.tag == "split_handconfig":
            for pose, child in zip(poses[1:], children_among(element, ("handconfig",)), strict=False):
                pose |= _configuration(child)
        elif element.tag == "split_location":
            places = [read_place(child) for child in children_among(element, LOCATIONS)]
            if len(places) == 2 and all(child.tag == "location_hand" for child in element.children):
                constellation = replace(places[0], part=places[1].site)
            else:
                for pose, place in zip(poses[1:], places, strict=False):
                    pose["place"] = place
        elif element.tag == "handconstellation":
            children = children_among(element, LOCATIONS)
            sites = [_site(child) for child in children if child.tag == "location_hand"]
            site, part = [*sites, (), ()][:2]
            constellation = Place(site, element.choice("contact", model.CONTACTS), part)
            for child in children:
                if child.tag == "location_bodyarm":
                    poses[0]["place"] = read_place(child)
        elif element.tag in LOCATIONS:
            if (place := read_place(element)).on_limb:
                constellation = place
            else:
                poses[0]["place"] = place
        else:
            element.passed_over = True
    shared, dominant, other = (Pose(**pose) for pose in poses)
    return Posture(shared, (dominant, other), constellation)


def children_among(element: Element, tags: tuple[str, ...]) -> list[Element]:
    for child in element.children:
        if child.tag == "use_locname":
            raise unrealisable("it refers to a named location")
        if child.tag not in tags:
            raise child.invalid(f"cannot stand in <{element.tag}>")
    return element.children


def _configuration(element: Element) -> dict[str, Any]:
    found: dict[str, Any] = {
        "shape": tuple(filter(None, (_form(element, prefix) for prefix in ("", "second_")))),
        "fingers": element.direction("extfidir"),
        "palm": element.direction("palmor"),
        "follows_path": element.flag("rel_extfidir") | element.flag("rel_palmor"),
    }
    return {name: value for name, value in found.items() if value}


def _bend(element: Element, name: str) -> str | tuple[float, ...] | None:
    joint = r"[0-4](?:\.\d)?"
    written = element.text(name, "|".join([*model.BENDS, "straight", f"(?:{joint} ?){{3}}"]))
    if written and written[0].isdigit():
        return tuple(map(float, re.findall(joint, written)))
    return (0.0, 0.0, 0.0) if written == "straight" else written


def _form(element: Element, prefix: str) -> HandForm | None:
    if not (base := element.choice(f"{prefix}handshape", model.BASE_SHAPES)):
        return None
    opening = element.choice(f"{prefix}ceeopening", ("tight", "slack"))
    thumb = element.choice(f"{prefix}thumbpos", model.THUMB_POSITIONS)
    pairs = [(element.digits(f"{each}contactpair"), f"{each}contactkind") for each in ("", "second_")]
    return HandForm(
        base,
        {"tight": "across", "slack": "opposed", None: thumb}[opening],
        _bend(element, f"{prefix}mainbend"),
        tuple(sorted({*element.digits("specialfingers"), *element.digits("exempteddigits")})),
        tuple((digit, bend) for digit in range(1, 6) if (bend := _bend(element, f"bend{digit}"))),
        tuple(
            (pair[0], pair[-1], element.choice(kind, model.FINGER_PARTS) or "tip")
            for pair, kind in pairs
            if pair
        ),
        next(iter(element.digits("opposedfinger")), None),
        element.choice("thumbcontact", model.FINGER_PARTS),
        element.digits("thumbbetween"),
        element.flag("thumbenclosed"),
    )


def _site(element: Element) -> Site:
    spots = []
    for prefix in ("", "second_"):
        digits = element.digits(f"{prefix}digits")
        name = element.text(f"{prefix}location") or ("tip" if digits else None)
        on_body = name in BODY_SITES and element.tag != "location_hand"
        if name and name not in _LIMB_SITES and not on_body:
            raise element.invalid(f"cannot have {prefix}location={name[:40]!a}")
        if name:
            spots.append(Spot(name, element.choice(f"{prefix}side", _SIDES), digits))
    return tuple(spots)


def read_place(element: Element) -> Place:
    parts = [_site(child) for child in children_among(element, ("location_hand",))]
    contact = element.choice("contact", model.CONTACTS)
    return Place(_site(element), contact, parts[0] if parts else (), element.flag("behind"))
