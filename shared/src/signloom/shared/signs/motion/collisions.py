"""Hands that would pass through each other are parted until they only touch."""

from collections.abc import Sequence

import numpy as np

from signloom.shared.signs.motion.arms import shift_hands
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.geometry import Array, unit
from signloom.shared.signs.motion.layout import HAND_PARENTS
from signloom.shared.signs.motion.skeleton import Posed

# In pixels, between centre lines. Fingers are 10 thick, and flesh gives.
_TOO_CLOSE, _TOUCHING = 5.5, 7.0
_FARTHEST_SHIFT = 64
_EASING = np.array([1, 0.85, 0.5, 0.15, 0])  # of a shift, in its own frame and those farther off
_MARGIN = 2  # frames on either side of a collision that belong to its encounter
_FAR_APART = 10  # frames put between stretches, which no encounter or easing crosses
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
_EITHER_WAY = np.array([[-1], [1]], np.float32)


def part_hands(channels: Channels) -> None:
    """Change consecutive frames in place."""
    part_posed_hands(Posed(channels))


def part_posed_hands(posed: Posed, lengths: Sequence[int] = ()) -> None:
    """With `lengths`, the frames are stretches of those lengths, each parted as if it were alone."""
    frames, hands = np.arange(len(posed.channels)), posed.hands
    stretches = np.arange(len(lengths) or 1).repeat(lengths or len(frames))
    for attempt in range(_ROUNDS):
        parting = _parting(hands, frames + _FAR_APART * stretches, interlocking=attempt < _ROUNDS - 1)
        if parting is None:
            return
        shifts, collisions = parting
        changing = np.bincount(stretches[collisions], minlength=stretches[-1] + 1)[stretches] > 0
        frames, stretches = frames[changing], stretches[changing]
        # Each hand goes half way, but neither goes back towards the body.
        both = shifts[changing, None] * (_EITHER_WAY / 2)
        both[..., 2] -= abs(both[..., 2])
        shift_hands(moved := posed.channels[frames], both)
        posed.replace(frames, moved)
        hands = posed.hands[frames]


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


def _parting(hands: Array, times: Array, interlocking: bool) -> tuple[Array, Array] | None:
    """How far the right hand must move from the left in each frame, and the frames in which they collide."""
    near, (left, right), squares = _near(hands)
    (collisions,) = (squares.min(axis=(1, 2)) < _TOO_CLOSE**2).nonzero()
    if not len(collisions):
        return None
    shifts, near_times = np.zeros((len(hands), 3)), times[near]
    # One way serves a whole encounter, so that the hands slide round each other and never jump through.
    for encounter in _encounters(collisions.tolist(), near_times.tolist()):
        first, last = encounter[0], encounter[-1]
        most = max(encounter, key=lambda frame: np.count_nonzero(squares[frame] < _TOO_CLOSE**2))
        worst = np.array(sorted({first, most, last}))
        needed = _clearances(left[worst], right[worst], squares[worst], _WAYS, interlocking)
        back, way = divmod(int((needed.max(1) * _COSTS + needed.sum(1) / len(worst)).argmin()), len(_WAYS))
        start, stop = near_times[first] - _MARGIN, near_times[last] + _MARGIN + 1
        own = slice(*near_times.searchsorted((start, stop)))
        distances = _clearances(left[own], right[own], squares[own], _WAYS[way, None], interlocking)[back]
        around = slice(*times.searchsorted((start - len(_EASING), stop + len(_EASING))))
        eased = _EASING.take(abs(times[around, None] - near_times[own]), mode="clip") * distances
        shifts[around] += eased.max(1, keepdims=True) * (_WAYS[way] * (1 - 2 * back))
    return shifts, near[collisions]


def _encounters(collisions: list[int], times: list[int]) -> list[list[int]]:
    """Indexes into `times`, in groups whose margins meet."""
    groups: list[list[int]] = []
    for collision in collisions:
        if not groups or times[collision] - times[groups[-1][-1]] > 2 * _MARGIN + 1:
            groups.append([])
        groups[-1].append(collision)
    return groups


def _clearances(left: Array, right: Array, squares: Array, ways: Array, interlocking: bool) -> Array:
    """(ways and their opposites, frames): the least shift that leaves no ball within one of the other hand.

    Unless they may be `interlocking`, it takes the hands right past each other.
    """
    ahead_left, ahead_right = (
        (ways @ balls.reshape(-1, 3).T).reshape(len(ways), len(balls), -1) for balls in (left, right)
    )
    along = ahead_left[..., None] - ahead_right[:, :, None]
    depths = along * along
    depths -= squares - _TOUCHING**2
    (hits,) = (depths > 0).ravel().nonzero()
    # Each pair that would meet blocks a stretch of shifts: count where those open and close.
    places = 2 * _FARTHEST_SHIFT + 2
    ends = along.take(hits) + _FARTHEST_SHIFT + np.sqrt(depths.take(hits)) * _EITHER_WAY
    ends = np.ceil(ends).clip(0, places - 1).astype(int) + hits // squares[0].size * places
    opening, closing = (np.bincount(end, minlength=len(ways) * len(left) * places) for end in ends)
    free = (opening - closing).reshape(len(ways), len(left), places).cumsum(-1) == 0
    free[..., 0] = free[..., -2] = True
    both_ways = np.concatenate([free[..., _FARTHEST_SHIFT:-1], free[..., _FARTHEST_SHIFT::-1]])
    if not interlocking:
        both_ways = np.logical_and.accumulate(both_ways[..., ::-1], -1)[..., ::-1]
    least: Array = both_ways.argmax(-1)
    return least
