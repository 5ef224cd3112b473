"""Signs as another person might make them, before another camera."""

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length, ramp, unit
from signloom.shared.signs.motion.signer import hand_bones, hand_from_bones
from signloom.shared.signs.motion.tracking import HANGING, LEFT
from signloom.sign2text.observation import NECK, PALM, Observation
from signloom.sign2text.training.tracker_bias import TrackerBias

# Shares of the signs, at a strength of 1.
_TURNED_ANOTHER_WAY, _PLACED_ANOTHER_WAY, _BADLY_FRAMED = 0.35, 0.22, 0.6
_WEAK_HAND_DROPPED, _WEAK_HAND_LIFTED = 0.04, 0.08
_LOOSENESS = np.outer([2.2, 0.8, 0.8, 1, 1.2], [0.4, 1, 1.3, 1.5]).astype(np.float32)[
    ..., None
]  # digit, bone
_EASIEST = np.array([[-0.4, -0.65, -0.65], [0.4, -0.65, -0.65]], np.float32)  # for each hand to point
_MIRRORED_TURN = np.array([[1, -1, -1], [1, 1, 1]], np.float32)
_OUTWARDS = np.array([[1, 0], [-1, 0]], np.float32)
_REALISM = (0.25, 1.1)
_MIDDLE_OF_PALM = 8  # a bone
_WAIST = 420  # a palm's height


class _Draws:
    """Random values for each frame, alike within a sign."""

    def __init__(
        self, owner: Array, progress: Array, random: np.random.Generator, strength: float | Array
    ) -> None:
        self.owner, self.signs, self.random, self.strength = owner, owner[-1] + 1, random, strength
        self.amounts = (strength * random.uniform(0.5, 1.3, self.signs)).astype(np.float32)
        self._drift = np.cos(np.pi * progress).astype(np.float32)

    def __call__(self, spread: float | tuple[float, ...], *shape: int, drifting: float = 0) -> Array:
        def noise() -> Array:
            values = self.random.standard_normal((self.signs, *shape), np.float32)
            values *= np.array(spread, np.float32)
            return np.take(values * _column(self.amounts, shape), self.owner, axis=0)

        return noise() + drifting * _column(self._drift, shape) * noise() if drifting else noise()

    def jitter(self, spread: float, *shape: int) -> Array:
        """Anew in each frame."""
        values: Array = self.random.standard_normal((len(self.owner), *shape), np.float32)
        values *= spread * _column(self.amounts[self.owner], shape)
        return values

    def sometimes(self, share: float) -> Array:
        chosen: Array = (self.random.random(self.signs) < share * self.strength)[self.owner, None, None]
        return chosen

    def mean(self, values: Array) -> Array:
        """Over each frame's sign."""
        sums = np.add.reduceat(values, np.flatnonzero(np.diff(self.owner, prepend=-1)))
        means: Array = sums / _column(np.bincount(self.owner).astype(np.float32), values.shape[1:])
        return means[self.owner]


def vary(
    frames: Observation,
    owner: Array,
    progress: Array,
    random: np.random.Generator,
    strength: float | Array,
    bias: TrackerBias | None = None,
) -> Observation:
    """Frames of one `owner` change together, drifting as `progress` goes from 0 to 1.

    Signs of `strength` 1 or more are seen through the `bias`.
    """
    draw = _Draws(owner, progress, random, strength)
    build = draw((7, 11), 1, 2)
    palms = _placed(frames, draw, build)

    # A lost hand keeps the last shape that was seen. The hands hide each other when they are close.
    closeness = np.exp(-length(palms[:, :1] - palms[:, 1:]) / 60) * draw.amounts[owner, None]
    is_lost = draw(1, 2, drifting=1) + draw.jitter(0.5, 2) + 1.2 * closeness > 2.5
    is_lost[np.diff(owner, prepend=-1) > 0] = False
    shown = np.maximum.accumulate(np.where(is_lost, 0, np.arange(len(owner))[:, None]))

    bones = _turned(_bent(hand_bones(frames.hands[shown, [0, 1]]), draw), draw)
    if bias:
        is_tracked = np.broadcast_to(strength, draw.signs)[owner] >= 1
        realism = random.uniform(*_REALISM, (draw.signs, 2))[owner] * (frames.raised > 0)
        bones[is_tracked] = bias.applied(bones[is_tracked], realism[is_tracked], random)
    hands = hand_from_bones(_filmed(bones, draw))
    hands -= hands[:, :, PALM].mean(2, keepdims=True)
    hands[..., :2] += palms[:, :, None]
    found = (frames.found & ~is_lost) | (draw(1, 1) > 1)  # a lexicon's signs do not say what was filled in
    return Observation(hands, found, frames.head + build[:, 0])


def _bent(bones: Array, draw: _Draws) -> Array:
    """A hand changes its shape less than it should, and its bones bend, most at the thumb and the tips."""
    bones += np.minimum(abs(draw(0.3, 1, 1, 1)), 0.6) * (draw.mean(bones) - bones)
    digits = bones.reshape(-1, 2, 5, 4, 3) * np.exp(draw(0.06, 1, 5, 1, 1) + draw(0.08, 1, 1, 4, 1))
    bending = draw(0.1, 2, 5, 1, 3, drifting=0.5) + draw(0.1, 2, 1, 1, 3) + draw.jitter(0.05, 2, 5, 1, 3)
    digits += (bending + draw(0.05, 2, 5, 4, 3)) * _LOOSENESS * length(digits)[..., None]
    bent: Array = digits.reshape(bones.shape)
    return bent


def _turned(bones: Array, draw: _Draws) -> Array:
    """Notation gives directions only roughly, and a wrist stops short of the hard ones."""
    along = unit(bones[:, :, _MIDDLE_OF_PALM])
    turn = draw(0.11, 1, 3) + draw(0.15, 2, 3, drifting=0.6) + draw(0.13, 1, 3) * _MIRRORED_TURN
    turn += np.cross(_EASIEST, along) * abs(draw(0.3, 1, 1))
    far = draw(0.5, 1, 3) * _MIRRORED_TURN + draw(0.4, 2, 3, drifting=0.7)
    far += along * draw(0.6, 2, 1, drifting=0.7)
    turned: Array = bones @ _rotations(turn + draw.sometimes(_TURNED_ANOTHER_WAY) * far)
    return turned


def _filmed(bones: Array, draw: _Draws) -> Array:
    """At another size and aspect, and with a guessed depth."""
    tilt = draw(0.12, 2, 1) * bones[..., 0] + draw(0.12, 2, 1) * bones[..., 1]
    errors = (draw(0.08, 2, 20) + draw(0.1, 1, 20)) * length(bones)
    bones[..., 2] = bones[..., 2] * np.exp(draw(0.2, 1, 1)) + tilt + errors
    sizes = draw((0.12, 0.04, 0), 1, 1, 3) + draw(0.15, 1, 1, 1) + draw(0.08, 2, 1, 1, drifting=0.7)
    filmed: Array = bones * np.exp(sizes)
    return filmed


def _placed(frames: Observation, draw: _Draws, build: Array) -> Array:
    """The palms. Each sign's path is scaled and sheared about its centre, and shifted."""
    palms, raised = frames.palms, frames.raised[..., None]
    centre = draw.mean(palms * raised).sum(1, keepdims=True) / (draw.mean(raised).sum(1)[:, None] + 1e-3)
    around, path = palms - centre, palms - draw.mean(palms)
    moves = around * (np.exp(draw(0.15, 1, 1) + draw(0.12, 1, 2)) - 1) + around[..., ::-1] * draw(0.15, 1, 2)
    moves += path * (np.exp(draw(0.42, 1, 1) + draw(0.18, 2, 1)) - 1) + path[..., ::-1] * draw(0.2, 2, 2)
    moves += draw.sometimes(_PLACED_ANOTHER_WAY) * draw(22, 2, 2, drifting=0.9) + draw.jitter(1.5, 2, 2)
    # Where a sign is made matters more at the face than in front of the body.
    freedom = 0.45 + 0.55 * ramp(length(centre - frames.head[:, None]), 60, 150)[..., None]
    moves += freedom * (draw(24, 1, 2, drifting=0.4) + draw(10, 2, 2, drifting=0.6))
    moves += build + _OUTWARDS * abs(draw(8, 1, 1))
    moves += draw.sometimes(_BADLY_FRAMED) * (draw((20, 30), 1, 2) + (palms - NECK) * draw(0.13, 1, 1))
    moves[..., 1] = np.minimum(moves[..., 1], np.maximum(425 - palms[..., 1], 0))
    idle = np.where(draw(1, 2, 1) > 0, HANGING[:, :2] - palms, 0) + draw((25, 10), 2, 2)
    placed: Array = palms + raised * moves + (1 - raised) * idle
    # The weak hand may be left out of a sign, or rest at the waist where it should hang.
    is_lifted = draw.sometimes(_WEAK_HAND_LIFTED).ravel() & (draw.mean(raised)[:, LEFT, 0] == 0)
    placed[is_lifted, LEFT, 1] = (_WAIST + draw(15))[is_lifted]
    placed[draw.sometimes(_WEAK_HAND_DROPPED).ravel(), LEFT, 1] = HANGING[LEFT, 1]
    return placed


def _column(values: Array, shape: tuple[int, ...]) -> Array:
    return values.reshape(-1, *[1] * len(shape))


def _rotations(vectors: Array) -> Array:
    """Rodrigues' formula."""
    angles = length(vectors)[..., None, None] + np.float32(1e-6)
    cross = np.cross(np.eye(3, dtype=np.float32), vectors[..., None, :]) / angles
    matrices: Array = (
        np.eye(3, dtype=np.float32) + np.sin(angles) * cross + (1 - np.cos(angles)) * (cross @ cross)
    )
    return matrices
