"""Gathers HamNoSys phrases into a posture: which hand each speaks of, and what it touches."""

from collections import deque
from dataclasses import replace
from typing import Any

from signloom.shared.signs.notation import phrases
from signloom.shared.signs.notation.grammar import Phrase
from signloom.shared.signs.notation.model import HandForm, Place, Pose, Posture, unrealisable
from signloom.shared.signs.notation.phrases import role_of


def read_posture(items: deque[Phrase], *roles: str) -> Posture:
    """Consumes the leading phrases that have one of `roles`."""
    poses: list[dict[str, Any]] = [{}, {}, {}]  # shared, dominant, other
    located: list[Phrase] = []
    while items and (role := role_of(items[0])) in roles:
        if role == "location":
            if _on_body(items[0]) and any(map(_on_body, located)):
                break  # the hand goes on to a second place
            located.append(items.popleft())
        elif items[0].kind in poses[0] or (located and "shape" in poses[0]):
            break  # a second value is a further change
        else:
            _configure(items.popleft(), poses, 0)
    constellation = _locate(located, poses)
    shared, dominant, other = (Pose(**pose) for pose in poses)
    return Posture(shared, (dominant, other), constellation)


def _configure(phrase: Phrase, poses: list[dict[str, Any]], hand: int) -> None:
    pose = poses[hand]
    if phrase.kind == "shape":
        pose["shape"] = phrases.handshape(phrase)
    elif phrase.kind in ("fingers", "palm"):
        pose[phrase.kind] = phrases.direction(phrase, "palm" if phrase.kind == "palm" else "extfinger")
        if "orirelative" in phrase.names:
            pose["follows_path"] = True
    elif phrase.names == ("nondominant",):  # with hametc: a hand whose shape does not matter
        pose["shape"] = (HandForm("relaxed"),)
    else:
        for index, items in enumerate(phrase.children):
            owner = index + 1 if phrase.kind == "split" else hand
            for item in items:
                if role_of(item) != "location":
                    _configure(item, poses, owner)
            if places := _places([item for item in items if role_of(item) == "location"]):
                poses[owner]["place"] = _single(places)


def _locate(located: list[Phrase], poses: list[dict[str, Any]]) -> Place | None:
    """Puts body locations in `poses`, and returns the hands' constellation."""
    constellation = None
    for place in _places(located):
        if isinstance(place, tuple):
            first, second = place
            if first.on_limb and second.on_limb:
                constellation = Place(first.site, first.contact or second.contact, second.site)
            elif not first.site and not second.site:
                constellation = first
            else:
                poses[1]["place"], poses[2]["place"] = place
        elif place.behind and not place.site:
            poses[0]["place"] = place
        elif place.on_limb or not place.site:
            constellation = place
        else:
            poses[0]["place"] = place
    return constellation


def _on_body(phrase: Phrase) -> bool:
    return phrase.kind == "site" and not Place(phrases.site(phrase)).on_limb


def _single(places: list[Any]) -> Place:
    if len(places) > 1 or isinstance(places[0], tuple):
        raise unrealisable("it puts one hand in two places at once")
    place: Place = places[0]
    return place


def _places(located: list[Phrase]) -> list[Any]:
    """Each site, or pair of sites, with the contact and the hand's own part that follow it."""
    places: list[Any] = []

    def qualify(**fields: Any) -> None:
        last = places[-1] if places else None
        pair = last if isinstance(last, tuple) else (last,)
        if last is None or all(place.contact and "contact" in fields for place in pair):
            places.append(Place(**fields))
        else:
            changed = tuple(replace(place, **fields) for place in pair)
            places[-1] = changed if isinstance(last, tuple) else changed[0]

    for phrase in located:
        if phrase.kind == "site":
            places.append(Place(phrases.site(phrase)))
        elif phrase.kind == "contact":
            qualify(contact=phrase.names[0])
        elif phrase.kind == "word":
            qualify(behind=True)
        elif phrase.kind == "split":
            places.append(tuple(_single(_places(items)) for items in phrase.children))
        else:
            items = phrase.children[0]
            sites = [phrases.site(item) for item in items if item.kind == "site"]
            if sites and sites[0][0].on_limb and (items[0].kind == "contact" or places):
                contacts = [item.names[0] for item in items if item.kind == "contact"]
                qualify(part=sites[0], **({"contact": contacts[0]} if contacts else {}))
            elif not sites and items[0].kind == "contact":
                qualify(contact=items[0].names[0])
            else:
                places += _places(items)
    return places
