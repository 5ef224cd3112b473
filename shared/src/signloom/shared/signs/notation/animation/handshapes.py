"""The joint angles of each notated handshape."""

from functools import cache, lru_cache

import numpy as np

from signloom.shared.signs.motion.geometry import cross
from signloom.shared.signs.notation.animation import hand
from signloom.shared.signs.notation.animation.space import Array, dot, length, unit
from signloom.shared.signs.notation.model import HandForm, Handshape

_FINGERS = (2, 3, 4, 5)
# The fingers that make each shape. The others are curled, or extended where the base is "open".
_SELECTED = {
    **dict.fromkeys(("finger2", "pinch12", "pinch12open", "cee12", "cee12open"), (2,)),
    **dict.fromkeys(("finger23", "finger23spread"), (2, 3)),
    **dict.fromkeys(("flat", "finger2345", "pinchall", "ceeall", "relaxed"), _FINGERS),
    "fist": (),
}
_CURLED = (82, 102, 58)
_FLEXION = {
    None: (0, 0, 0),
    "halfbent": (40, 3, 2),
    "bent": (76, 5, 3),
    "round": (24, 42, 28),
    "hooked": (2, 84, 64),
    "dblbent": (72, 88, 12),
    "dblhooked": _CURLED,
}
# A finger that meets the thumb, and the same finger drawn fully away from it.
_CLOSED = {None: (52, 52, 30), "bent": (72, 14, 6), "round": (42, 66, 42), "hooked": (34, 88, 62)}
_OPENED = {None: (10, 38, 26), "bent": (50, 4, 2), "round": (6, 46, 34), "hooked": (-6, 62, 48)}
_OPENINGS = {"across": 0.38, None: 0.65, "out": 0.8, "opposed": 1.0}
_TOGETHER, _SPREAD, _BUNCHED = (-4, 0, 3, 7), (14, 1, -11, -25), (-6, 2, 10, 20)
_THUMB_OUT, _THUMB_OPPOSED = (64, 8, -4, -10), (22, 62, 0, 0)
_THUMB_FLEXION = {"round": (14, 34), "hooked": (24, 72), "dblbent": (48, 12), "dblhooked": (48, 72)}
_RELAXED = (38, 18, 12, 10, 5, 14, 18, 12, 0, 16, 22, 14, -4, 18, 26, 15, -9, 20, 28, 16)
_THICKNESS = 7.5  # between the centre lines of digits that touch
_THUMB_REACH = 0.97 * float(hand.LENGTHS[0].sum())


@lru_cache(maxsize=2048)
def joint_angles(shape: Handshape) -> Array:
    angles: Array = sum((_angles(form) for form in shape), np.zeros((5, 4))).ravel() / len(shape)
    return angles


def leading_digits(shape: Handshape) -> tuple[int, ...]:
    """The digits whose tips stand for the hand."""
    form = shape[0]
    fingers = _selected(form) or tuple(digit for digit, _ in form.digit_bends)
    if form.base.startswith(("pinch", "cee")):
        return (1, *fingers)
    if lowered := tuple(digit for digit, bend in form.digit_bends if bend == "bent" and digit > 1):
        return lowered
    return fingers or ((1,) if form.thumb == "out" else ())


def _selected(form: HandForm) -> tuple[int, ...]:
    usual, named = _SELECTED[form.base], tuple(digit for digit in form.digits if digit > 1)
    spared = form.bend is not None and len(named) < len(usual)
    if form.base.endswith("all"):  # a finger named here stays out of the group
        return tuple(finger for finger in usual if finger not in named) or usual
    return usual if not named or spared else named


@lru_cache(maxsize=1024)
def _angles(form: HandForm) -> Array:
    if form.base == "relaxed":
        return np.reshape(np.array(_RELAXED, float), (5, 4))
    angles = np.zeros((5, 4))
    selected = _selected(form)
    if form.base.startswith(("pinch", "cee")):
        _oppose(form, selected, angles)
    else:
        _extend(form, selected, angles)
        angles[0] = _thumb(form, angles)
    for digit, bend in form.digit_bends:
        if digit == 1:
            angles[0, 2:] = _thumb_flexion(bend) or angles[0, 2:]
    return np.clip(angles, hand.LOWEST, hand.HIGHEST)


def _flexion(bend: str | tuple[float, ...] | None) -> Array:
    return np.array(bend) / 4 * _CURLED if isinstance(bend, tuple) else np.array(_FLEXION[bend], float)


def _thumb_flexion(bend: str | tuple[float, ...] | None) -> tuple[float, float] | None:
    return (bend[1] * 12, bend[2] * 18) if isinstance(bend, tuple) else _THUMB_FLEXION.get(bend or "")


def _extend(form: HandForm, selected: tuple[int, ...], angles: Array) -> None:
    """Set the fingers of shapes in which the thumb meets none of them."""
    angles[1:, 0], angles[1:, 1:] = _TOGETHER, _CURLED
    if form.base == "fist" and form.bend and form.thumb not in ("out", "opposed"):
        angles[1:, 1:] = (angles[1:, 1:] + _flexion(form.bend)) / 2  # a looser fist
    spread = form.base in ("finger2345", "finger23spread")
    for finger in selected:
        spared = finger in form.digits and len(set(form.digits) - {1}) < len(selected)
        angles[finger - 1, 1:] = _flexion(None if spared else form.bend)
        if spread or (finger == 5 and 4 not in selected):
            angles[finger - 1, 0] = _SPREAD[finger - 2] * (1 if spread else 0.5)
    if spread and len(selected) == 2:
        angles[np.subtract(sorted(selected), 1), 0] = 13, -13
    if form.parted:
        angles[1 : form.parted, 0] += 12
        angles[form.parted :, 0] -= 14
    _single_out(form, angles)


def _single_out(form: HandForm, angles: Array) -> None:
    for digit, bend in form.digit_bends:
        if digit > 1:
            # Out of a fist, a hooked finger only juts, as round a key.
            angles[digit - 1, 1:] = (
                (38, 96, 56) if (form.base, bend) == ("fist", "hooked") else _flexion(bend)
            )
            if bend == "bent" and form.base in ("finger2345", "finger23spread"):
                angles[digit - 1, :2] = angles[digit - 1, 0] / 3, 62
    for upper, lower, _ in form.crossings:
        if 1 not in (upper, lower):  # whichever is named first, only the outer finger can lie on top
            inner, outer = sorted((upper - 1, lower - 1))
            angles[inner] += -10 - angles[inner, 0], 16, 0, 0
            angles[outer] += 17 - angles[outer, 0], -6, 14, 8


def _oppose(form: HandForm, selected: tuple[int, ...], angles: Array) -> None:
    """Set the thumb and fingers of pinches and C shapes."""
    if form.base.endswith("all"):
        angles[1:, 0] = _TOGETHER
    elif form.base.endswith("open"):
        angles[1:] = [(spread * 0.7, 12 - 3 * finger, 6, 4) for finger, spread in enumerate(_SPREAD)]
    else:
        angles[1:, 0], angles[1:, 1:] = _TOGETHER, _CURLED
    written = dict(form.digit_bends).get(selected[0], form.bend) if len(selected) == 1 else form.bend
    bend = written if isinstance(written, str) and written in _CLOSED else None
    bend = "hooked" if written in ("dblbent", "dblhooked") else bend
    # Fingers that are given the shape's own bend join in it.
    joining = [digit for digit, own in form.digit_bends if own == form.bend and digit > 1]
    rows = [finger - 1 for finger in sorted({*selected, *joining})]
    angles[rows, 0] = [_BUNCHED[row - 1] for row in rows]
    angles[rows, 1:] = _CLOSED[bend]
    _single_out(form, angles)
    meeting = [form.opposed - 1] if form.opposed and form.opposed > 1 else rows[:2]
    angles[rows, 1:] = _CLOSED[bend]
    part = form.thumb_at or "pad"
    for upper, lower, crossed in form.crossings:
        if 1 in (upper, lower):
            finger = max(upper, lower, 2) - 1
            if bend == "bent" or crossed == "side":  # a straight finger cannot tuck its nail under the thumb
                angles[0] = _crossing(angles, [finger], 1 if upper == 1 else -1)
                return
            meeting, part = [finger], crossed
    for _ in range(12):  # the fingers close until the thumb can reach them
        target = _beside(angles, meeting, part)
        if length(target - hand.BASES[0]) < _THUMB_REACH:
            break
        angles[rows, 1:3] += 2, 3
    angles[0] = _reach(target, (15, 45, 12, 0 if bend == "bent" else 30))
    if form.base.startswith("cee"):
        opening = _OPENINGS[form.thumb]
        angles[rows, 1:] += opening * (_OPENED[bend] - angles[rows, 1:])
        angles[rows, 0] += opening * (np.take(_TOGETHER, np.subtract(rows, 1)) - angles[rows, 0])
        angles[0] += opening * ((26, 68, 0, 0 if bend == "bent" else 26) - angles[0])


def _thumb(form: HandForm, angles: Array) -> Array:
    for first, second, part in form.crossings:
        if 1 in (first, second):
            finger = [max(first, second, 2) - 1]
            if part == "side":
                return _crossing(angles, finger, 1 if first == 1 else -1)
            return _reach(_beside(angles, finger, part), (10, 40, 20, 20))
    if form.thumb_between:
        return _crossing(angles, [max(digit, 2) - 1 for digit in form.thumb_between], 0)
    if form.thumb in ("out", "opposed"):
        thumb = np.array(_THUMB_OUT if form.thumb == "out" else _THUMB_OPPOSED, float)
        if 1 not in form.digits and (flexion := _thumb_flexion(form.bend)):
            thumb[2:] = flexion
        return thumb
    curled = [row for row in (1, 2, 3, 4) if angles[row, 1] > 55 and angles[row, 2] > 70]
    if form.thumb_enclosed or (form.thumb == "across" and not curled):
        return _reach(np.array([-6.0, 34, 10]), (0, 30, 40, 40))
    if form.thumb_at:
        return _reach(_beside(angles, curled[:1] or [1], form.thumb_at), (10, 40, 20, 20))
    if curled and (form.thumb == "across" or (1 not in curled and form.base.startswith("finger2"))):
        over = [1, 2, 2, 2] if curled[:2] == [1, 2] else curled[:1]
        return _reach(_beside(angles, over, "middle"), (5, 45, 30, 40))
    # Alongside the index finger.
    if angles[1, 1] > 30 and angles[1, 2] > 70:
        first, second, _ = hand.finger_points(angles[1:])[0]
        return _reach(first * 0.8 + second * 0.2 + (_THICKNESS, 5, 0), (22, 25, 15, 5))
    return np.array((42.0, 12, 12, 0) if angles[1, 0] > 5 else (22.0, 12, 22, 2))


def _crossing(angles: Array, rows: list[int], side: int) -> Array:
    """A thumb that passes the fingers' first bones, on their thumb `side`, and stands proud of them.

    The fingers make room for it.
    """
    if side == 0:
        angles[1 : max(rows), 0] += 10
        angles[max(rows) :, 0] -= 10
    lowered = [row for row in rows if angles[row, 1] > 40]
    angles[lowered, 1] = np.maximum(angles[lowered, 1], 82)
    bones = 0.35 * hand.BASES[rows] + 0.65 * hand.finger_points(angles[1:])[np.subtract(rows, 1), 0]
    passed = bones.mean(0) + np.array([_THICKNESS * side, 0, 0])
    return _reach(hand.BASES[0] + unit(passed - hand.BASES[0]) * hand.LENGTHS[0].sum(), (10, 20, 0, 0))


def _beside(angles: Array, rows: list[int], part: str) -> Array:
    """Where a thumb tip lies that touches `part` of the fingers in `rows`."""
    points = hand.finger_points(angles[1:])[np.subtract(rows, 1)].mean(0)
    first, second, tip = points
    inside = cross(np.array([1.0, 0, 0]), unit(tip - second))
    places = {
        "tip": tip + unit(tip - second) * 4,
        "pad": tip * 0.85 + second * 0.15 + inside * 4.5,
        "nail": tip * 0.8 + second * 0.2 - inside * _THICKNESS,
        "middle": (first + second) / 2 - cross(np.array([1.0, 0, 0]), unit(second - first)) * _THICKNESS,
        "midjoint": first + inside * _THICKNESS,
        "side": (first + second) / 2 + np.array([_THICKNESS, 0, 0]),
        "base": hand.BASES[rows].mean(0) + np.array([0, 0, _THICKNESS]),
    }
    place: Array = places[part]
    return place


@cache
def _thumb_grid() -> tuple[Array, Array]:
    steps = np.linspace(hand.LOWEST[0], hand.HIGHEST[0], 6)
    angles = np.stack(np.meshgrid(*steps.T), -1).reshape(-1, 4)
    return angles, hand.thumb_points(angles)[:, -1]


def _reach(target: Array, preferred: tuple[float, ...]) -> Array:
    """The thumb that brings its tip nearest to `target`, and of those the most like `preferred`."""

    def best(angles: Array, tips: Array) -> Array:
        cost = dot(tips - target, tips - target) + 0.002 * dot(angles - preferred, angles - preferred)
        chosen: Array = angles[cost.argmin()]
        return chosen

    thumb = best(*_thumb_grid())
    around = np.stack(np.meshgrid(*[(-1.0, 0, 1)] * 4), -1).reshape(-1, 4)
    for step in (8, 5, 3, 1.5):
        nearby = np.clip(thumb + step * around, hand.LOWEST[0], hand.HIGHEST[0])
        thumb = best(nearby, hand.thumb_points(nearby)[:, -1])
    return thumb
