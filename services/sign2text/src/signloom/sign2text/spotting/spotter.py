"""Continuous signing to the signs in it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.signs.motion.geometry import Array, runs
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting import encoder, features
from signloom.sign2text.spotting.alignment import MAX_FRAMES, TemplateBank
from signloom.sign2text.spotting.encoder import Weights
from signloom.sign2text.spotting.features import STEP
from signloom.sign2text.spotting.matching import Frames, Match, Meanings, find_matches, match

# The similarity that a template must beat: while the hands sign, and while they rest, rise or fall.
_SIGNING_FILLER, _RESTING_FILLER = 0.25, 0.8
_ENTRY_COST = 1.1
_MAYBE_SIGNING = 0.3  # the activity above which signs are searched for
_WEIGHED, _LOOKED_UP = 10, 30  # the candidates whose cues are weighed: in a sentence, and for a single sign
_SHORTLIST = 400  # templates that are aligned with a single sign
_MARGIN = 2  # frames searched on each side of the signing


@dataclass(frozen=True)
class Spotting:
    """The matches in an observation, timed in its frames."""

    matches: list[Match]
    signing: Array  # for each frame


class Spotter:
    def __init__(self, weights: Weights, states: Array, lengths: Array, meanings: Meanings) -> None:
        self.weights, self.names = weights, meanings.names
        self._bank, self._meanings = TemplateBank(states, lengths), meanings

    def spot(self, observation: Observation) -> Spotting:
        frames, activity = self._frames(observation)
        matches = [
            replace(
                found,
                start=(start + found.start) * STEP,
                stop=min((start + found.stop) * STEP, len(observation)),
            )
            for start, stop in (_stretches(activity) if self.names else ())
            for found in find_matches(self._bank, self._meanings, frames[start:stop], _ENTRY_COST, _WEIGHED)
        ]
        return Spotting(matches, np.repeat(activity > 0.5, STEP)[: len(observation)])

    def identify(self, observation: Observation) -> Match:
        """The best candidates of frames that are known to hold one sign."""
        frames, activity = self._frames(observation)
        signing = np.flatnonzero(activity >= min(_MAYBE_SIGNING, activity.max()))
        start, stop = max(signing[0] - 1, 0), min(signing[-1] + 2, len(activity))
        likeness = ((activity @ frames.views) @ self._bank.means.T).max(0)
        among = np.argsort(-likeness, kind="stable")[:_SHORTLIST]
        found = match(self._bank, self._meanings, frames, int(start), int(stop), among, _LOOKED_UP)
        return replace(found, start=found.start * STEP, stop=min(found.stop * STEP, len(observation)))

    def _frames(self, observation: Observation) -> tuple[Frames, Array]:
        sampled = observation[::STEP]
        hands = features.describe(sampled)
        activity = encoder.activity(self.weights, hands)
        # Swapping the hands' features mirrors the signer.
        views = np.stack([encoder.embed(self.weights, view) for view in (hands, hands[:, ::-1])])
        filler = _RESTING_FILLER + activity * (_SIGNING_FILLER - _RESTING_FILLER)
        return Frames(views, filler, np.column_stack([1 - activity, sampled.lost])), activity


def _stretches(activity: Array) -> Iterator[tuple[int, int]]:
    near = np.convolve(activity > _MAYBE_SIGNING, np.ones(2 * _MARGIN + 1))[_MARGIN:-_MARGIN] > 0
    for start, stop in runs(near):
        for first in range(start, stop, MAX_FRAMES):
            yield first, min(first + MAX_FRAMES, stop)
