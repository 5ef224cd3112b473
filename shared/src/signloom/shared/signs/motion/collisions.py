"""Hands that would pass through each other are parted until they only touch."""

import numpy as np

from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.arms import shift_hands
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.geometry import Array, neighbourhood, runs, unit
from signloom.shared.signs.motion.layout import HAND_PARENTS

# In pixels, between centre lines. Fingers are 10 thick, and flesh gives.
_TOO_CLOSE, _TOUCHING = 5.5, 7.0
_FARTHEST_SHIFT = 64
_ROUNDS = 3  # an arm may not reach where it is sent


def _balls() -> Array:
    """Weights over a hand's points that give a row of balls along each bone, and more within the palm."""
    points = np.eye(21, dtype=np.float32)
    middles = [(points[bone + 1] + points[parent]) / 2 for bone, parent in enumerate(HAND_PARENTS)]
    palm = [
        share * points[knuckle] + (1 - share) * points[0]
        for knuckle in (5, 9, 13, 17)
        for share in (0.68, 0.84)
    ]
    heel = [
        share * points[knuckle] + (1 - share) * points[0] for knuckle in (5, 17) for share in (0.17, 0.34)
    ]
    return np.array([*points, *middles, *palm, *heel])


_BALLS = _balls()
# With their opposites: the ways in which the right hand may leave the left.
_WAYS = unit(
    np.array([*np.eye(3), (1, 1, 0), (1, -1, 0), (1, 0, 1), (1, 0, -1), (0, 1, 1), (0, 1, -1)], np.float32)
)
# The viewer sees no shift in depth, so that costs least.
_COSTS = np.tile(1 - 0.45 * _WAYS[:, 2] ** 2, 2)


def part_hands(channels: Channels) -> None:
    """Change consecutive frames in place."""
    for _ in range(_ROUNDS):
        hands = skeleton.hand_points(channels)
        shifts = _parting(hands)
        if shifts is None:
            return
        # Each hand goes half way, but neither goes back towards the body.
        both = np.stack([-shifts, shifts], 1) / 2
        both[..., 2] -= both[..., 2].max(1, keepdims=True)
        shift_hands(channels, both)


def _parting(hands: Array) -> Array | None:
    """How far the right hand must move from the left in each frame; None where they never collide."""
    lowest, highest = hands.min(2), hands.max(2)
    near = (lowest < highest[:, ::-1] + _TOUCHING).all((1, 2))
    if not near.any():
        return None
    left, right = (_BALLS @ (hands - hands[:, :1, :1])).swapaxes(0, 1)
    squares = (left**2).sum(-1)[:, :, None] + (right**2).sum(-1)[:, None] - 2 * left @ right.swapaxes(1, 2)
    colliding = squares.min((1, 2)) < _TOO_CLOSE**2
    if not colliding.any():
        return None
    shifts = np.zeros((len(hands), 3))
    # One way serves a whole encounter, so that the hands slide round each other and never jump through.
    for start, stop in runs(neighbourhood(colliding, 2).any(0)):
        frames = slice(start, stop)
        needed = _clearances(left[frames], right[frames], squares[frames])
        best = (needed.max(1) * _COSTS + needed.mean(1)).argmin()
        around = neighbourhood(np.pad(needed[best], (start, len(hands) - stop)), 3)
        eased = (around * np.array([0.15, 0.5, 0.85, 1, 0.85, 0.5, 0.15])[:, None]).max(0)
        shifts += eased[:, None] * np.concatenate([_WAYS, -_WAYS])[best]
    return shifts


def _clearances(left: Array, right: Array, squares: Array) -> Array:
    """(ways, frames): the least shift after which no ball of one hand is within one of the other."""
    along = (left @ _WAYS.T).transpose(2, 0, 1)[..., None] - (right @ _WAYS.T).transpose(2, 0, 1)[:, :, None]
    depths = along**2 - (squares - _TOUCHING**2)
    hits = np.flatnonzero(depths > 0)
    centres, halves = along.ravel()[hits], np.sqrt(depths.ravel()[hits])
    # Each pair that would meet blocks a stretch of shifts: count where those open and close.
    places = 2 * _FARTHEST_SHIFT + 2
    rows, size = hits // squares[0].size * places, len(_WAYS) * len(left) * places
    opening, closing = (
        np.bincount(rows + np.ceil(ends + _FARTHEST_SHIFT).clip(0, places - 1).astype(int), minlength=size)
        for ends in (centres - halves, centres + halves)
    )
    free = (opening - closing).reshape(len(_WAYS), len(left), places).cumsum(-1) == 0
    free[..., [0, -2]] = True
    both_ways = np.concatenate([free[..., _FARTHEST_SHIFT:-1], free[..., _FARTHEST_SHIFT::-1]])
    least: Array = both_ways.argmax(-1)
    return least
