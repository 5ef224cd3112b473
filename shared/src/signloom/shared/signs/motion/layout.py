"""The 178 points of a frame, and the one motion type.

Coordinates are pixels on a 512 x 512 image of a signer who faces the viewer: x grows to the viewer's
right, y downwards, z away from the viewer. Left and right are the signer's, so the right hand has the
smaller x.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

FPS = 25
FRAME_MS = 1000 // FPS
CANVAS = 512
POINTS = 178

Floats: TypeAlias = NDArray[np.float32]
# Shape (frames, POINTS, 3): the right-dominant canonical signer at FPS, with no point missing.
Motion: TypeAlias = Floats

BODY = slice(0, 8)
FACE = slice(8, 136)
LEFT_HAND = slice(136, 157)
RIGHT_HAND = slice(157, 178)
HANDS = slice(136, 178)

BODY_NAMES = [
    f"{side}_{joint}" for joint in ("SHOULDER", "ELBOW", "WRIST", "HIP") for side in ("LEFT", "RIGHT")
]
LEFT_SHOULDER, RIGHT_SHOULDER, LEFT_ELBOW, RIGHT_ELBOW, LEFT_WRIST, RIGHT_WRIST, LEFT_HIP, RIGHT_HIP = range(
    8
)
BODY_LIMBS = [(0, 1), (0, 6), (1, 7), (6, 7), (0, 2), (2, 4), (1, 3), (3, 5)]


class Arm(NamedTuple):
    shoulder: int
    elbow: int
    wrist: int
    hand: slice


LEFT_ARM = Arm(LEFT_SHOULDER, LEFT_ELBOW, LEFT_WRIST, LEFT_HAND)
RIGHT_ARM = Arm(RIGHT_SHOULDER, RIGHT_ELBOW, RIGHT_WRIST, RIGHT_HAND)
ARMS = (LEFT_ARM, RIGHT_ARM)

# Within a hand: the wrist, then four points per digit from base to tip.
HAND_NAMES = ["WRIST", "THUMB_CMC", "THUMB_MCP", "THUMB_IP", "THUMB_TIP"] + [
    f"{finger}_{joint}"
    for finger in ("INDEX_FINGER", "MIDDLE_FINGER", "RING_FINGER", "PINKY")
    for joint in ("MCP", "PIP", "DIP", "TIP")
]
DIGITS = [list(range(base, base + 4)) for base in (1, 5, 9, 13, 17)]
# Bone b runs from point HAND_PARENTS[b] to point b + 1.
HAND_PARENTS = [parent for digit in DIGITS for parent in (0, *digit[:-1])]
HAND_LIMBS = [*pairwise([0, 1]), *pairwise([0, 5, 9, 13, 17, 0])] + [
    limb for digit in DIGITS for limb in pairwise(digit)
]

# MediaPipe face mesh vertices along each line of the face: the signer's right half, then its mirror image.
_HALVES = {
    "oval": (
        "10 109 67 103 54 21 162 127 234 93 132 58 172 136 150 149 176 148 152",
        "10 338 297 332 284 251 389 356 454 323 361 288 397 365 379 378 400 377 152",
    ),
    "outer_lips": ("0 37 39 40 185 61 146 91 181 84 17", "0 267 269 270 409 291 375 321 405 314 17"),
    "inner_lips": ("13 82 81 80 191 78 95 88 178 87 14", "13 312 311 310 415 308 324 318 402 317 14"),
    "eye": (
        "33 246 161 160 159 158 157 173 133 155 154 153 145 144 163 7",
        "263 466 388 387 386 385 384 398 362 382 381 380 374 373 390 249",
    ),
    "brow": ("70 63 105 66 107 55 65 52 53 46", "300 293 334 296 336 285 295 282 283 276"),
}
FACE_NAMES = sorted(
    {name for halves in _HALVES.values() for half in halves for name in half.split()}, key=int
)


def face_points(names: Iterable[str]) -> list[int]:
    """Where face mesh vertices lie in a frame."""
    return [FACE.start + FACE_NAMES.index(name) for name in names]


_RIGHT, _LEFT = ({part: face_points(both[side].split()) for part, both in _HALVES.items()} for side in (0, 1))

# Closed outlines, as indexes into a frame. The first three start at the top; eyes and brows start at the
# outer corner and run along the upper edge first.
FACE_OVAL, OUTER_LIPS, INNER_LIPS = (
    _RIGHT[part] + _LEFT[part][-2:0:-1] for part in ("oval", "outer_lips", "inner_lips")
)
RIGHT_EYE, LEFT_EYE = _RIGHT["eye"], _LEFT["eye"]
RIGHT_BROW, LEFT_BROW = _RIGHT["brow"], _LEFT["brow"]
FACE_OUTLINES = [FACE_OVAL, OUTER_LIPS, INNER_LIPS, RIGHT_EYE, LEFT_EYE, RIGHT_BROW, LEFT_BROW]

# Everything but the face.
ARMS_AND_HANDS = np.r_[BODY, HANDS]


def _opposites() -> NDArray[np.intp]:
    right = [*range(1, BODY.stop, 2), *range(RIGHT_HAND.start, RIGHT_HAND.stop)]
    left = [*range(0, BODY.stop, 2), *range(LEFT_HAND.start, LEFT_HAND.stop)]
    for part in _HALVES:
        right += _RIGHT[part]
        left += _LEFT[part]
    opposites = np.arange(POINTS)
    opposites[right + left] = left + right
    return opposites


# For each point, its twin on the other side of the body.
OPPOSITE = _opposites()


def mirrored(points: Floats) -> Floats:
    """The same frames, signed with the other hand."""
    flipped = points.take(OPPOSITE, axis=-2)
    flipped[..., 0] = CANVAS - flipped[..., 0]
    return flipped
