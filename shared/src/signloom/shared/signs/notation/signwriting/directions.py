"""From directions on the page to vectors, and from vectors to the sign model's named directions."""

from functools import cache
from itertools import product

import numpy as np

from signloom.shared.signs.notation.animation import space
from signloom.shared.signs.notation.animation.space import OUT, RIGHT, UP, Array
from signloom.shared.signs.notation.model import Direction

SCALE = 3.0  # pixels of the signer to one of the page

_WAYS = [way for axes in product(("u", "", "d"), ("o", "", "i"), ("l", "", "r")) if (way := "".join(axes))]
_VECTORS = np.array([space.vector((way,)) for way in _WAYS])
_SIDES = ("u", "d", "l", "r", "ul", "ur", "dl", "dr")


def in_space(direction: complex, floor: bool) -> Array:
    """The page is the wall before the signer, or else the floor seen from above."""
    vector: Array = RIGHT * direction.real + (OUT if floor else UP) * direction.imag
    return vector


def named(vector: Array) -> Direction:
    """The nearest of the 26 directions."""
    return (_WAYS[(_VECTORS @ vector).argmax()],)


def named_side(forward: Direction, vector: Array) -> str:
    """The inverse of `space.beside`."""
    return _SIDES[int((_sides(forward) @ vector).argmax())]


def named_orientation(fingers: Array, palm: Array) -> tuple[Direction, Direction]:
    forward = named(fingers)
    return forward, (named_side(forward, palm),)


@cache
def _sides(forward: Direction) -> Array:
    return np.array([space.beside(forward, (side,)) for side in _SIDES])
