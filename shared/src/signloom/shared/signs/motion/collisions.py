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
_EASING = np.array([0.15, 0.5, 0.85, 1, 0.85, 0.5, 0.15])[:, None]  # of a shift, over the frames around it
_ROUNDS = 3  # an arm may not reach where it is sent, and easing may close a gap again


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
    for attempt in range(_ROUNDS):
        hands = skeleton.hand_points(channels)
        shifts = _parting(hands, interlocking=attempt < _ROUNDS - 1)
        if shifts is None:
            return
        # Each hand goes half way, but neither goes back towards the body.
        both = np.stack([-shifts, shifts], 1) / 2
        both[..., 2] -= both[..., 2].max(1, keepdims=True)
        shift_hands(channels, both)


def colliding(hands: Array) -> Array:
    """For each frame of hands shaped (frames, left or right, 21, 3): whether they are within each other."""
    near, _, squares = _near(hands)
    found = np.zeros(len(hands), bool)
    found[near] = squares.min(axis=(1, 2)) < _TOO_CLOSE**2
    return found


def _near(hands: Array) -> tuple[Array, Array, Array]:
    """The frames in which the hands are near; in those, each one's balls and their squared distances."""
    by_point = np.ascontiguousarray(hands.transpose(2, 1, 3, 0))
    (near,) = (by_point.min(0) < by_point.max(0)[::-1] + _TOUCHING).all((0, 1)).nonzero()
    hands = hands[near]
    balls = _BALLS @ (hands - hands[:, :1, :1]).swapaxes(0, 1)
    # |a - b|² = -2 a·b + |a|² + |b|², as one product of matrices.
    terms = np.ones((*balls.shape[:-1], 5), balls.dtype)
    terms[..., :3] = balls
    terms[0, ..., :3] *= -2
    terms[0, ..., 3], terms[1, ..., 4] = np.einsum("...i,...i", balls, balls)
    return near, balls, terms[0] @ terms[1].swapaxes(1, 2)


def _parting(hands: Array, interlocking: bool) -> Array | None:
    """How far the right hand must move from the left in each frame; None where they never collide."""
    near, (left, right), squares = _near(hands)
    crowding = np.zeros(len(hands), int)
    crowding[near] = (squares < _TOO_CLOSE**2).sum((1, 2))
    if not crowding.any():
        return None
    shifts = np.zeros((len(hands), 3))
    # One way serves a whole encounter, so that the hands slide round each other and never jump through.
    for start, stop in runs(np.convolve(crowding, np.ones(5))[2:-2] > 0):
        frames = np.flatnonzero((near >= start) & (near < stop))
        worst = frames[crowding[near[frames]] > 0]
        worst = np.unique([worst[0], worst[crowding[near[worst]].argmax()], worst[-1]])
        needed = _clearances(left[worst], right[worst], squares[worst], _WAYS, interlocking)
        back, way = divmod((needed.max(1) * _COSTS + needed.mean(1)).argmin(), len(_WAYS))
        distances = np.zeros(len(hands))
        distances[near[frames]] = _clearances(
            left[frames], right[frames], squares[frames], _WAYS[way, None], interlocking
        )[back]
        shifts += (neighbourhood(distances, 3) * _EASING).max(0)[:, None] * _WAYS[way] * (1 - 2 * back)
    return shifts


def _clearances(left: Array, right: Array, squares: Array, ways: Array, interlocking: bool) -> Array:
    """(ways and their opposites, frames): the least shift that leaves no ball within one of the other hand.

    Unless they may be `interlocking`, it takes the hands right past each other.
    """
    along = (left @ ways.T).transpose(2, 0, 1)[..., None] - (right @ ways.T).transpose(2, 0, 1)[:, :, None]
    depths = along**2 - (squares - _TOUCHING**2)
    hits = np.flatnonzero(depths > 0)
    centres, halves = along.ravel()[hits], np.sqrt(depths.ravel()[hits])
    # Each pair that would meet blocks a stretch of shifts: count where those open and close.
    places = 2 * _FARTHEST_SHIFT + 2
    rows, size = hits // squares[0].size * places, len(ways) * len(left) * places
    opening, closing = (
        np.bincount(rows + np.ceil(ends + _FARTHEST_SHIFT).clip(0, places - 1).astype(int), minlength=size)
        for ends in (centres - halves, centres + halves)
    )
    free = (opening - closing).reshape(len(ways), len(left), places).cumsum(-1) == 0
    free[..., [0, -2]] = True
    both_ways = np.concatenate([free[..., _FARTHEST_SHIFT:-1], free[..., _FARTHEST_SHIFT::-1]])
    if not interlocking:
        both_ways = np.logical_and.accumulate(both_ways[..., ::-1], -1)[..., ::-1]
    least: Array = both_ways.argmax(-1)
    return least
