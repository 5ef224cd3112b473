"""The geometry of each hand in each frame, as numbers of about unit size."""

from itertools import accumulate, pairwise

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length
from signloom.shared.signs.motion.layout import CANVAS, HAND_PARENTS
from signloom.sign2text.observation import NECK, PALM, Observation

STEP = 2  # frames of an observation to one of the spotter's

_TIPS = [4, 8, 12, 16, 20]
_PAIRS = [(4, 8), (4, 12), (4, 16), (4, 20), (4, 6), (4, 10), (8, 12), (12, 16), (16, 20)]
_PAIRS += [(0, tip) for tip in _TIPS] + [(tip - 3, tip) for tip in _TIPS[1:]]
_LINKS = [*zip(HAND_PARENTS, range(1, 21), strict=True), (0, 9), (17, 5), *_PAIRS]
_DIFFERENCES = np.zeros((len(_LINKS), 21), np.float32)
_DIFFERENCES[np.arange(len(_LINKS))[:, None], _LINKS] = (-1, 1)
_ALONG, _ACROSS = 20, 21
# The palm, the thumb's tip, the index's tip and the other tips.
_SPOTS = np.zeros((4, 21), np.float32)
for _row, _points in zip(_SPOTS, (PALM, [4], [8], _TIPS[2:]), strict=True):
    _row[_points] = 1 / len(_points)

# The columns of a hand.
_WIDTHS = [60, 9, 15, len(_PAIRS), 2, 12, 5, 4, 2]
BONES, AXES, CURL, SPREAD, PLACE, AT_HEAD, TO_OTHER, VELOCITY, STATE = (
    slice(*ends) for ends in pairwise(accumulate(_WIDTHS, initial=0))
)
SIZE = STATE.stop


def describe(frames: Observation) -> Array:
    """(frames, 2, SIZE). The left hand is mirrored, so both read alike; an idle hand is all zeros."""
    # Frames run along the last axis, where NumPy is fastest.
    points = np.ascontiguousarray(frames.hands.transpose(2, 3, 1, 0), np.float32)  # point, xyz, side, frame
    head = np.repeat(frames.head.T[:, None], 2, axis=1).astype(np.float32)
    for x in (points[:, 0, 0], head[0, 0]):
        x[:] = CANVAS - x
    links, spots = (np.tensordot(matrix, points, 1) for matrix in (_DIFFERENCES, _SPOTS))
    lengths = np.sqrt(np.square(links).sum(1)) + 1e-3
    directions = links[: _ACROSS + 1] / lengths[: _ACROSS + 1, None]
    along, across = directions[_ALONG], directions[_ACROSS]
    normal = np.cross(along, across, axis=0)
    axes = np.stack([along, across, normal])
    size = lengths[:_ALONG].mean(0) * 4
    digits = np.stack([links[2:4].sum(0), *(links[base : base + 3].sum(0) for base in (5, 9, 13, 17))])
    curl = np.einsum("dxsf,axsf->dasf", digits, axes) * (2 / size)

    spots = spots[:, :2]
    raised = frames.raised.T.astype(np.float32)
    from_head = (spots - head) / 60
    others = spots[:, :, ::-1].copy()
    others[:, 0] = CANVAS - others[:, 0]
    to_other = (others[::2] - spots[::2]) / 60
    nearest = length(np.moveaxis(spots[:, None] - others, 2, -1)).min((0, 1))
    steps = np.diff(spots[::2], axis=-1, prepend=spots[::2, ..., :1], append=spots[::2, ..., -1:])
    columns = [
        directions[:_ALONG] * 0.7,
        axes,
        curl,
        lengths[_ACROSS + 1 :] * (2.5 / size) - 1.5,
        (spots[0] - (NECK + np.array([-40, 20], np.float32))[:, None, None]) / 50,
        np.tanh(from_head / 1.5) * 2,
        np.exp(-np.square(from_head).sum(1)) * 2,
        np.tanh(to_other / 1.5) * (2 * raised[::-1]),
        np.exp(-nearest / 30) * (2 * raised[::-1]),
        np.tanh((steps[..., 1:] + steps[..., :-1]) / 40) * 2,
        np.ones_like(raised),
        ~frames.found.T,
    ]
    table = np.concatenate([column.reshape(-1, *raised.shape) for column in columns], dtype=np.float32)
    return np.ascontiguousarray((table * raised).T)
