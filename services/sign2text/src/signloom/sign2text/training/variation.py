"""Signs as another person might make them before another camera, strung together as in a sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length, ramp
from signloom.shared.signs.motion.signer import hand_bones, hand_from_bones
from signloom.shared.signs.motion.tracking import HANGING, LEFT
from signloom.sign2text.observation import PALM, Observation, Take, joined
from signloom.sign2text.spotting.features import STEP

_SPEEDS = np.log([0.6, 2.2])
_FRAMES = (4, 16)  # of the spotter, in one sign
# Shares of the signs, at a strength of 1.
_REPEATED, _WEAK_HAND_DROPPED, _WEAK_HAND_LIFTED = 0.07, 0.04, 0.06
_LOOSENESS = np.outer([1.6, 0.8, 0.8, 1, 1.2], [0.25, 1, 1.3, 1.5]).astype(np.float32)[
    ..., None
]  # digit, bone
_WAIST = 420  # a palm's height


@dataclass(frozen=True)
class Stream:
    frames: Observation  # at the spotter's rate
    starts: Array  # of each sign
    counts: Array
    signing: Array  # for each frame: false in a real approach, release or rest


class Varier:
    def __init__(self, takes: Sequence[Take]) -> None:
        self._bank = joined([take.frames for take in takes])
        self._sizes = np.array([len(take.frames) for take in takes])
        self._offsets = self._sizes.cumsum() - self._sizes
        self._bounds = np.array([(take.start, take.stop - 1) for take in takes])

    def stream(
        self, chosen: Array, random: np.random.Generator, context: int = 3, strength: float | Array = 1
    ) -> Stream:
        """The `chosen` takes in a row, each with up to `context` frames around it and its `strength`."""
        signs = len(chosen)
        first, last = self._bounds[chosen].T
        first, last = (end + random.normal(0, 0.08, signs) * (last - first) for end in (first, last))
        speeds = np.exp(random.uniform(_SPEEDS[0], _SPEEDS[1], signs))
        swings = np.where(random.random(signs) < _REPEATED * strength, 3, 1)  # there, back and there again
        counts = ((last - first) * swings**0.5 / (STEP * speeds)).round().astype(int).clip(*_FRAMES)
        # A sign is reached either as it was filmed, or straight from its neighbour.
        filmed = random.random((2, signs)) < 0.5
        margins = np.where(
            filmed, random.integers(1, context + 1, (2, signs)), random.integers(0, 3, (2, signs))
        )
        totals = counts + margins.sum(0)
        starts = totals.cumsum() - totals + margins[0]
        owner = np.repeat(np.arange(signs), totals)
        place = np.arange(len(owner)) - starts[owner]
        progress = place / (counts[owner] - 1)
        within = progress.clip(0, 1)
        side = (progress > 1).astype(int)
        is_filmed = filmed[side, owner]
        bend = random.uniform(-1, 1, (2, signs))[:, owner]
        warped = 1 - abs(within * swings[owner] % 2 - 1) + is_filmed * (progress - within)
        warped += 0.14 * bend[0] * np.sin(np.pi * within) + 0.06 * bend[1] * np.sin(2 * np.pi * within)
        source = (first[owner] + warped * (last - first)[owner]).round().astype(int)
        source = source.clip(0, self._sizes[chosen][owner] - 1)
        frames = vary(self._bank[self._offsets[chosen][owner] + source], owner, within, random, strength)

        # Frames around a sign that are not as filmed lead towards its neighbour.
        blended = np.flatnonzero((progress != within) & ~is_filmed)
        own, after = owner[blended], side[blended]
        neighbour = np.where(after, starts[(own + 1) % signs], (starts + counts - 1)[own - 1])
        distance = np.where(after, place[blended] - counts[own] + 1, -place[blended])
        share = (distance / (2 * margins[after, own] + 1)).astype(np.float32)
        frames.hands[blended] += share[:, None, None, None] * (
            frames.hands[neighbour] - frames.hands[blended]
        )
        bounds = self._bounds[chosen][owner]
        return Stream(
            frames, starts, counts, ~is_filmed | ((source >= bounds[:, 0]) & (source <= bounds[:, 1]))
        )


def vary(
    frames: Observation, owner: Array, progress: Array, random: np.random.Generator, strength: float | Array
) -> Observation:
    """Frames of one `owner` change together, drifting as `progress` goes from 0 to 1."""
    signs = owner[-1] + 1
    amounts = (strength * random.uniform(0.3, 1.3, signs)).astype(np.float32)
    drift = np.cos(np.pi * progress).astype(np.float32)

    def draw(spread: float | Array, *shape: int, drifting: float = 0) -> Array:
        def noise() -> Array:
            values: Array = random.standard_normal((signs, *shape), np.float32) * np.float32(spread)
            values *= amounts.reshape(-1, *[1] * len(shape))
            return np.take(values, owner, axis=0)

        return noise() + drifting * drift.reshape(-1, *[1] * len(shape)) * noise() if drifting else noise()

    def sometimes(share: float) -> Array:
        chosen: Array = (random.random(signs) < share * strength)[owner]
        return chosen

    # A lost hand keeps the last shape that was seen.
    is_lost = (draw(1, 2, drifting=1) + random.standard_normal((len(owner), 2)) * 0.6) > 2
    is_lost[np.diff(owner, prepend=-1) > 0] = False
    shown = np.maximum.accumulate(np.where(is_lost, 0, np.arange(len(owner))[:, None]))

    # Shapes: the bones bend, most at the thumb and the tips, and each hand turns and stretches.
    bones = hand_bones(frames.hands[shown, [0, 1]]).reshape(-1, 2, 5, 4, 3)
    bending = draw(0.13, 2, 5, 1, 3, drifting=0.5) + draw(0.06, 2, 5, 4, 3) + draw(0.13, 2, 1, 1, 3)
    jitter = random.standard_normal((len(owner), 2, 5, 1, 3), np.float32)
    bending += jitter * (0.045 * amounts[owner, None, None, None, None])
    bending = bending * np.array([1, 1, 1.4], np.float32)  # the tracker guesses depth
    bones *= np.exp(draw(0.06, 1, 5, 1, 1) + draw(0.08, 1, 1, 4, 1))
    bones += bending * _LOOSENESS * length(bones)[..., None]
    turn = draw(0.16, 1, 3) + draw(0.22, 2, 3, drifting=0.6)
    stretch = np.exp(draw(np.array([0.08, 0.04, 0.3]), 1, 1, 3) + draw(0.1, 1, 1, 1))
    shapes = hand_from_bones(bones.reshape(-1, 2, 20, 3) @ (_rotations(turn) * stretch))
    shapes -= shapes[:, :, PALM].mean(2, keepdims=True)

    # Places: each sign's path is scaled and sheared about its centre, and shifted.
    palms, raised = frames.palms, frames.raised[..., None]
    firsts = np.flatnonzero(np.diff(owner, prepend=-1))  # of each sign's frames
    weights = np.add.reduceat(raised, firsts).sum(1) + 1e-3
    centres = np.add.reduceat(palms * raised, firsts).sum(1) / weights
    around = palms - centres[owner, None]
    moves = around * (np.exp(draw(0.15, 1, 1) + draw(0.1, 1, 2)) - 1) + around[..., ::-1] * draw(0.1, 1, 2)
    own_centres = np.add.reduceat(palms, firsts) / np.bincount(owner)[:, None, None]
    moves += (palms - own_centres[owner]) * (np.exp(draw(0.25, 1, 1)) - 1)
    # Where a sign is made matters more at the face than in front of the body.
    freedom = 0.55 + 0.45 * ramp(length(centres[owner] - frames.head), 60, 150)[:, None, None]
    moves += freedom * (draw(24, 1, 2, drifting=0.4) + draw(10, 2, 2, drifting=0.6))
    build = draw(np.array([7, 11]), 2)
    moves += build[:, None]
    moves[..., 1] = np.minimum(moves[..., 1], np.maximum(425 - palms[..., 1], 0))
    idle = np.where(draw(1, 2, 1) > 0, HANGING[:, :2] - palms, 0) + draw(np.array([25, 10]), 2, 2)
    shapes[..., :2] += (palms + raised * moves + (1 - raised) * idle)[:, :, None]
    # The weak hand may be left out of a sign, or rest at the waist where it should hang.
    weak = shapes[:, LEFT, :, 1]
    heights = weak[:, PALM].mean(1)
    is_lifted = sometimes(_WEAK_HAND_LIFTED) & (raised[:, LEFT, 0] == 0)
    weak += np.where(is_lifted, _WAIST + draw(12) - heights, 0)[:, None]
    weak += np.where(sometimes(_WEAK_HAND_DROPPED), HANGING[LEFT, 1] - heights, 0)[:, None]
    found = (frames.found & ~is_lost) | (draw(1, 1) > 0.5)  # a lexicon's signs do not say what was filled in
    return Observation(shapes, found, frames.head + build)


def _rotations(vectors: Array) -> Array:
    """Rodrigues' formula."""
    angles = length(vectors)[..., None, None] + np.float32(1e-6)
    cross = np.cross(np.eye(3, dtype=np.float32), vectors[..., None, :]) / angles
    matrices: Array = (
        np.eye(3, dtype=np.float32) + np.sin(angles) * cross + (1 - np.cos(angles)) * (cross @ cross)
    )
    return matrices
