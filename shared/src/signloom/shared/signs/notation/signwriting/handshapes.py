"""The form of each handshape symbol, and the forms that finger movements lead from and to."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from signloom.shared.signs.notation.animation.handshapes import leading_digits
from signloom.shared.signs.notation.model import BENDS, THUMB_POSITIONS, HandForm

_OPEN_HAND = HandForm("finger2345", "out")


def form_of(base: int) -> HandForm:
    return _forms()[base]


@cache
def _forms() -> dict[int, HandForm]:
    lines = Path(__file__).with_name("handshapes.txt").read_text(encoding="utf-8").splitlines()
    rows = (line.split() for line in lines if not line.startswith("#"))
    return {int(base, 16): _form(*words) for base, *words in rows}


def _form(base: str, *words: str) -> HandForm:
    form = HandForm(base)
    for word in words:
        subject, _, value = word.partition(":")
        digits = tuple(int(letter) for letter in subject if letter.isdigit())
        match subject.rstrip("12345"):
            case thumb if thumb in THUMB_POSITIONS:
                form = replace(form, thumb=thumb)
            case bend if bend in BENDS:
                form = replace(form, bend=bend)
            case "" if value:
                joints = tuple(map(float, value)) if value.isdigit() else value
                form = replace(form, digit_bends=(*form.digit_bends, (digits[0], joints)))
            case "":
                form = replace(form, digits=digits)
            case "at":
                form = replace(form, thumb_at=value)
            case "between":
                form = replace(form, thumb_between=digits)
            case "enclosed":
                form = replace(form, thumb_enclosed=True)
            case "parted":
                form = replace(form, parted=digits[0])
            case _:
                form = replace(form, crossings=(*form.crossings, (digits[0], digits[1], value)))
    return form


def squeezed(form: HandForm, repeated: bool) -> tuple[HandForm, HandForm]:
    """The open and closed ends of a movement of the middle joints, one of which is the written `form`."""
    plain = HandForm(form.base, form.thumb, digits=form.digits)
    if form.base == "fist":
        if form.digit_bends or form.thumb_between:
            return HandForm("finger2", "out", "round"), form
        if form.thumb == "out":
            return form, replace(form, digit_bends=((1, "dblhooked"),))
        return HandForm("finger2345", "opposed", "round") if repeated else _OPEN_HAND, form
    if form.base.startswith("pinch"):
        return _released(form), form
    if form.base.startswith("cee"):
        return form, HandForm("fist", "across") if form.base == "ceeall" else HandForm(
            "finger2", "out", "hooked"
        )
    if form.bend in ("hooked", "round") or form.digit_bends:
        return plain, replace(plain, bend="hooked") if form.bend == "round" else form
    if form.base in ("flat", "finger2345") and not repeated:
        return form, HandForm("fist", "across")
    return form, replace(plain, bend="hooked")


def flicked(form: HandForm) -> tuple[HandForm, HandForm]:
    """The open and closed ends of a flick."""
    if form.base.startswith(("pinch", "cee")):
        return _released(form), replace(form, base=form.base.replace("cee", "pinch"))
    if form.base == "fist":
        if form.thumb == "out":
            return form, HandForm("fist", thumb_enclosed=True)
        return HandForm("finger2", "out") if form.digit_bends else _OPEN_HAND, form
    if form.bend or form.digit_bends:
        return HandForm(form.base, form.thumb, digits=form.digits), form
    if form.base in ("flat", "finger2345"):
        return form, HandForm("pinchall", bend="round", thumb_at="nail")
    fingers = form.digits or ((2,) if form.base == "finger2" else (2, 3))
    return form, HandForm("pinch12", bend="hooked", digits=fingers, thumb_at="nail")


def hinged(form: HandForm) -> tuple[HandForm, HandForm]:
    """The open and closed ends of a movement of the knuckles."""
    if form.base.startswith(("pinch", "cee")):
        closed = HandForm(form.base.replace("cee", "pinch"), None, "bent", form.digits, form.digit_bends)
        return replace(closed, base=form.base.replace("pinch", "cee"), thumb="opposed"), closed
    if form.base == "fist":
        return replace(form, thumb="out"), HandForm("fist", digit_bends=form.digit_bends)
    straight = HandForm(form.base, form.thumb, digits=form.digits)
    if form.digit_bends:
        return straight, form
    if form.thumb == "opposed" and form.base in ("flat", "finger2345"):
        return form, HandForm("pinchall", bend="bent")
    if form.thumb == "opposed" and form.base == "finger2" and not form.digits:
        return hinged(HandForm("cee12"))
    return straight, replace(straight, bend="bent")


def scissored(form: HandForm) -> tuple[HandForm, HandForm]:
    """The same fingers apart and together."""
    whole = form.base in ("flat", "finger2345")
    apart, together = ("finger2345", "flat") if whole else ("finger23spread", "finger23")
    return HandForm(apart, form.thumb), HandForm(together, form.thumb)


def _released(form: HandForm) -> HandForm:
    """With the fingers that meet the thumb drawn away from it and straight."""
    if form.base.endswith(("all", "open")):
        return _OPEN_HAND
    return HandForm("finger23spread" if len(form.digits) > 1 else "finger2", "out", digits=form.digits)


@cache
def opens_or_closes(one: HandForm, other: HandForm) -> bool:
    """Whether a hand commonly goes from one form to the other within a sign: the same fingers move."""
    fingers = [set(leading_digits((form,))) - {1} or {2, 3, 4, 5} for form in (one, other)]
    closed = [form.base.startswith(("fist", "pinch")) for form in (one, other)]
    if fingers[0] != fingers[1] or one == other:
        return False
    if len(fingers[0]) < 4:
        return True
    return closed[0] != closed[1] and "flat" not in (one.base, other.base)
