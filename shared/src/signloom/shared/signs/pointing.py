"""Pointing signs in HamNoSys, by their glosses: IX-1, POSS-2, IX-3a-PL, IX-PAST."""

import re
from functools import lru_cache
from itertools import product

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Place, Time
from signloom.shared.languages import codes, language_data, sign_language_data
from signloom.shared.languages.schemas import SigningSpace, Wording

CREDIT = Credit("Signloom's pointing signs (model-labelled, not reviewed by a signer)", "MIT")

_INDEX = "hamfinger2 hamthumbacrossmod"
# Each place's name in a gloss, the direction to it, where the hand is, and how a palm faces it.
_PLACES: dict[Place, tuple[str, str, str, str]] = {
    "signer": ("1", "il", "hamchest", "hamextfingerl hampalml"),
    "addressee": ("2", "o", "hamchest hambetween hamshoulders", "hamextfingeru hampalmd"),
    "right": ("3a", "or", "hamchest hamlrbeside", "hamextfingeru hampalmdr"),
    "left": ("3b", "ol", "hamlrat hamchest", "hamextfingeru hampalmdl"),
    "far-right": ("3c", "r", "hamshoulders hamlrbeside", "hamextfingeru hampalmr"),
    "far-left": ("3d", "l", "hamlrat hamshoulders", "hamextfingeru hampalml"),
    "here": ("HERE", "do", "hamchest", "hamextfingero hampalmd"),
    "there": ("THERE", "uo", "hamshoulders hamlrat", "hamextfingeru hampalmd"),
}
# The directions between which the finger of a plural turns.
_SWEEPS: dict[Place, tuple[str, str]] = {"addressee": ("ol", "or"), "right": ("o", "r"), "left": ("o", "l")}
_TIME_LINE: dict[Time, str] = {
    "past": "hamextfingerui hampalmu hamshouldertop hamlrbeside hammovei hamsmallmod",
    "present": "hamextfingerd hampalmd hamchest hamlrat hammoved hamsmallmod",
    "future": "hamextfingeruo hampalml hamchin hamlrbeside hammoveo hamarcu",
}


def pointing_words(gloss: str, spoken: str | None) -> list[str]:
    """What a pointing sign means, without knowing who stands at its place."""
    if spoken is None or spoken not in codes("spoken"):
        return []
    return language_data(spoken, Wording).pointing.get(re.sub(r"(?<=3)[a-d]|(?<=ERE)-PL", "", gloss), [])


def pointing_gloss(place: Place, *, possessive: bool = False, plural: bool = False) -> str:
    return f"{'POSS' if possessive else 'IX'}-{_PLACES[place][0]}{'-PL' if plural else ''}"


def time_line_gloss(time: Time) -> str:
    return f"IX-{time.upper()}"


@lru_cache(maxsize=64)
def pointing_signs(signed: str) -> dict[str, str]:
    """Every language has the index. Possessives and the time line need its `space.toml`."""
    space = sign_language_data(signed, SigningSpace)
    signs = {
        time_line_gloss(time): f"{_INDEX} {rest}" for time, rest in _TIME_LINE.items() if space.time_line
    }
    for place, plural in product(_PLACES, (False, True)):
        _, direction, location, palm = _PLACES[place]
        movement = _movement(place, direction, plural)
        first, last = _SWEEPS[place] if plural and place in _SWEEPS else (direction, None)
        finger = f"hamextfinger{first} {'hampalmr' if place == 'signer' else 'hampalmd'}"
        turning = f"hamparbegin {movement} hamreplace hamextfinger{last} hamparend" if last else movement
        signs[pointing_gloss(place, plural=plural)] = f"{_INDEX} {finger} {location} {turning}"
        if space.possessive_hand:
            name = pointing_gloss(place, possessive=True, plural=plural)
            signs[name] = f"{space.possessive_hand} {palm} {location} {movement}"
    return signs


def _movement(place: Place, direction: str, plural: bool) -> str:
    if place == "signer":
        return "hamlrat hamclose hammovel hamarcd" if plural else "hamtouch"
    if not plural:
        return f"hammove{direction} hamsmallmod"
    # A finger that points sideways sweeps forwards: along itself, the arc would look like a single point.
    way = "o" if direction in ("l", "r") else "l" if "l" in direction else "r"
    return f"hammove{way} {'' if place == 'addressee' else 'hamsmallmod '}hamarcu"
