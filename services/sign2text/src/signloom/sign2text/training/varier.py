"""Takes as training examples: strung together as in a sentence, or each alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.tracking import HANGING
from signloom.sign2text.observation import NECK, Observation, Take, joined
from signloom.sign2text.spotting.features import STEP
from signloom.sign2text.spotting.whole_sign import MOMENTS
from signloom.sign2text.training.tracker_bias import TrackerBias
from signloom.sign2text.training.variation import vary

_SPEEDS = np.log([0.6, 2.2])
_FRAMES = (4, 16)  # of the spotter, in one sign
# Shares of the signs, at a strength of 1.
_REPEATED, _HALVED, _APPROACHED = 0.12, 0.08, 0.5
# Where the palms come from or go to: rest, or the next sign.
_RESTING, _NEUTRAL = HANGING[:, :2] * (0.5, 1) + (128, -60), NECK + np.array([[45, 50], [-45, 50]])


@dataclass(frozen=True)
class Stream:
    frames: Observation  # at the spotter's rate
    starts: Array  # of each sign
    counts: Array
    signing: Array  # for each frame: false in a real approach, release or rest


class Varier:
    def __init__(self, takes: Sequence[Take], bias: TrackerBias | None = None) -> None:
        """With a `bias`, the signs that get a strength of 1 or more are seen through it."""
        self._bias = bias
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
        frames = self._bank[self._offsets[chosen][owner] + source]
        frames = vary(frames, owner, within, random, strength, self._bias)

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

    def whole(self, chosen: Array, random: np.random.Generator, strength: Array) -> Observation:
        """The `MOMENTS` frames of each chosen take, with ends that were found only roughly."""
        signs, evenly = len(chosen), np.linspace(0, 1, MOMENTS)

        def draw(spread: float) -> Array:
            return random.normal(0, spread * strength)[:, None]

        def sometimes(share: float) -> Array:
            return (random.random(signs) < share * strength)[:, None]

        lead, tail = (sometimes(_APPROACHED) * random.uniform(0, 0.3, (signs, 1)) for _ in range(2))
        within = ((evenly - lead) / (1 - lead - tail)).clip(0, 1)
        within += draw(0.08) * np.sin(np.pi * within) + draw(0.04) * np.sin(2 * np.pi * within)
        within = np.where(sometimes(_REPEATED), 1 - abs(within.clip(0, 1) * 3 % 2 - 1), within)
        start, stop = draw(0.11), np.where(sometimes(_HALVED), 0.55, 1 + draw(0.11))
        first, last = self._bounds[chosen].T[..., None]
        source = (first + (start + within * (stop - start)) * (last - first)).round().astype(int)
        source = source.clip(0, self._sizes[chosen, None] - 1) + self._offsets[chosen, None]
        frames, owner = self._bank[source.ravel()], np.arange(signs).repeat(MOMENTS)
        frames = vary(frames, owner, np.tile(evenly, signs), random, strength, self._bias)

        # Before and after the sign, the hands travel, and take some other shape.
        away = (np.maximum(lead - evenly, evenly - 1 + tail) * random.uniform(1, 4, (signs, 1))).ravel()
        moved = np.flatnonzero(away > 0)
        own, is_after = owner[moved], 2 * (moved % MOMENTS) // MOMENTS
        goals = np.where(random.random((signs, 2, 1, 1)) < 0.7, _RESTING, _NEUTRAL)
        goals = (goals + random.normal(0, 30, goals.shape))[own, is_after]
        here, other = frames[moved], frames[random.integers(len(frames), size=signs)[own]]
        shares = np.minimum(away[moved], 1)[:, None, None]
        change = other.hands - here.hands
        change[..., :2] -= (other.palms - here.palms)[:, :, None]
        frames.hands[moved] += change * (shares * random.random(signs)[own, None, None])[..., None]
        frames.hands[moved, ..., :2] += (shares * here.raised[..., None] * (goals - here.palms))[:, :, None]
        return frames
