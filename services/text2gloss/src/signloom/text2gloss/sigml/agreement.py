"""A verb that agrees, as the HamNoSys of its path from one place in signing space to another."""

from dataclasses import fields, is_dataclass, replace
from functools import lru_cache, partial
from typing import Any

from signloom.shared.contracts.glosses import Agreement, Place
from signloom.shared.signs.notation import model
from signloom.shared.signs.notation.animation.space import OUT, RIGHT
from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.signs.notation.model import Action, Parallel, Part, Series, Split, Spot, Straight
from signloom.shared.signs.notation.signwriting.directions import named
from signloom.shared.signs.notation.writing.hamnosys import write_hamnosys

# Each place on the floor, in steps to the right and forwards.
_FLOOR: dict[Place, tuple[int, int]] = {
    "signer": (0, 0),
    "addressee": (0, 3),
    "right": (2, 2),
    "left": (-2, 2),
    "far-right": (3, 1),
    "far-left": (-3, 1),
    "here": (0, 2),
    "there": (0, 4),
}
_TRUNK = ("neutralspace", "shoulders", "chest", "stomach", "belowstomach")


def agreeing(hamnosys: str, agreement: Agreement | None) -> str:
    """A dictionary form, which runs from the signer to the addressee or backward, between other places."""
    if agreement is None:
        return hamnosys
    usual: tuple[Place, Place] = ("addressee", "signer") if agreement.backward else ("signer", "addressee")
    start, end = agreement.start or usual[0], agreement.end or usual[1]
    return hamnosys if (start, end) == usual or start == end else _moved(hamnosys, start, end, usual[0])


@lru_cache(maxsize=1024)
def _moved(hamnosys: str, start: Place, end: Place, usual_start: Place) -> str:
    sign = read_hamnosys(hamnosys)
    (right, out), (to_right, to_out) = _FLOOR[start], _FLOOR[end]
    path = Straight(named(RIGHT * (to_right - right) + OUT * (to_out - out)), size=int(right * to_right < 0))
    last = _along(sign.parts[-1], path, "o" if usual_start == "signer" else "i")
    if start != usual_start:
        last = _starting_at(last, right, out)
    return write_hamnosys(replace(sign, parts=(*sign.parts[:-1], last)))


def _along(part: Part, path: Straight, usual: str) -> Part:
    """Its paths in the `usual` direction, or else those sideways, become `path`. With none, it is added."""
    found = []

    def for_each_hand(own: Straight) -> Action:
        return Split((own, own)) if part.symmetry else own  # or the other hand would mirror it

    def redirected(node: Any, ways: set[str], in_split: bool = False) -> Any:
        if isinstance(node, Straight) and ways & set(node.direction[0]):
            found.append(own := replace(node, direction=path.direction, size=node.size + path.size))
            return own if in_split else for_each_hand(own)
        again = partial(redirected, ways=ways, in_split=in_split or isinstance(node, Split))
        if is_dataclass(node) and not isinstance(node, type):
            return replace(node, **{field.name: again(getattr(node, field.name)) for field in fields(node)})
        return tuple(map(again, node)) if isinstance(node, tuple) else node

    for ways in ({usual}, {"l", "r"}):
        actions = redirected(part.actions, ways)
        if found:
            return replace(part, actions=actions)
    together = *[Series(part.actions)] * bool(part.actions), for_each_hand(path)
    return replace(part, actions=(Parallel(together),))


def _starting_at(part: Part, right: int, out: int) -> Part:
    """A start on the head or an arm stays: TELL starts at the chin, whoever tells."""
    posture = part.posture
    given = (pose.place for pose in (posture.shared, *posture.split) if pose.place)
    if any(spot.name not in _TRUNK for place in given for spot in place.site):
        return part
    side = "right_at" if right > 0 else "left_at" if right < 0 else None
    place = model.Place((Spot("chest", side),), "close" if out == 0 else "armextended" if out > 2 else None)
    is_one_place = posture.constellation or not (part.symmetry or posture.split[1].shape)
    own, shared = (None, place) if is_one_place else (place, None)
    split = replace(posture.split[0], place=own), replace(posture.split[1], place=own)
    return replace(part, posture=replace(posture, shared=replace(posture.shared, place=shared), split=split))
