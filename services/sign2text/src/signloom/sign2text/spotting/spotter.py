"""Continuous signing to the signs in it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion.geometry import Array, runs
from signloom.shared.signs.motion.tracking import HANGING, LEFT, RIGHT
from signloom.sign2text.observation import Observation, Take
from signloom.sign2text.spotting import encoder, features, whole_sign
from signloom.sign2text.spotting.alignment import MAX_FRAMES, TemplateBank, segment
from signloom.sign2text.spotting.encoder import Weights
from signloom.sign2text.spotting.features import STEP
from signloom.sign2text.spotting.matching import Frames, Match, candidates, confidences
from signloom.sign2text.spotting.meanings import Meanings
from signloom.sign2text.spotting.templates import Templates

# The similarity that a template must beat while the hands rest, rise or fall. The model gives it for signing.
_RESTING_FILLER = 0.8
_ENTRY_COST = 0.5
_MAYBE_SIGNING = 0.3  # the activity above which signs are searched for
_WEIGHED, _LOOKED_UP = 10, 30  # the candidates whose cues are weighed: in a sentence, and for a single sign
_SHORTLIST = 200  # templates that are aligned with a single sign
_MARGIN = 2  # frames searched on each side of the signing
_WEAK_HAND_LEADS = 0.15  # the similarity lost by reading the hand that does less as the dominant one


@dataclass(frozen=True)
class Spotting:
    """The matches in an observation, timed in its frames."""

    matches: list[Match]
    signing: Array  # for each frame


class Spotter:
    def __init__(self, weights: Weights, templates: Templates, meanings: Meanings) -> None:
        self.weights, self.names, self._meanings = weights, meanings.names, meanings
        self._bank = TemplateBank(templates.states, templates.lengths)
        self._wholes = templates.wholes.astype(np.float32)

    def spot(self, observation: Observation) -> Spotting:
        """Signs that are made much as their templates are."""
        frames, activity = self._frames(observation)
        matches = []
        for first, last in _stretches(activity) if self.names else ():
            for found in segment(
                self._bank, frames.views[:, first:last], frames.filler[first:last], _ENTRY_COST
            ):
                start, stop = first + found.start, first + found.stop
                wholes = self._similarities(observation[start * STEP : stop * STEP], found.shortlist)
                best, cues = candidates(
                    self._bank, self._meanings, frames[start:stop], found.shortlist, wholes, _WEIGHED
                )
                span = start * STEP, min(stop * STEP, len(observation))
                matches.append(Match(*span, best, cues, confidences(cues, self.weights["signs"])))
        return Spotting(matches, np.repeat(activity > 0.5, STEP)[: len(observation)])

    def look_up(self, observation: Observation) -> Match:
        """The best candidates for frames that hold one sign, by any signer."""
        frames, activity = self._frames(observation)
        signing = np.flatnonzero(activity >= min(0.5, activity.max()))
        start, stop = int(signing[0]), int(signing[-1]) + 1
        wholes = self._similarities(observation[start * STEP : stop * STEP], slice(None))
        among = np.argsort(-wholes.max(0), kind="stable")[: _SHORTLIST if self._wholes.size else None]
        frames = frames[max(start - 1, 0) : stop + 1]
        best, cues = candidates(self._bank, self._meanings, frames, among, wholes[:, among], _LOOKED_UP)
        span = start * STEP, min(stop * STEP, len(observation))
        return Match(*span, best, cues, confidences(cues, self.weights["lookup"]), is_looked_up=True)

    def _frames(self, observation: Observation) -> tuple[Frames, Array]:
        sampled = observation[::STEP]
        hands = features.describe(sampled)
        activity = encoder.activity(self.weights, hands)
        # Swapping the hands' features mirrors the signer.
        views = np.stack([encoder.embed(self.weights, view) for view in (hands, hands[:, ::-1])])
        filler = _RESTING_FILLER + activity * (self.weights["filler"] - _RESTING_FILLER)
        return Frames(views, filler, np.column_stack([1 - activity, sampled.lost])), activity

    def _similarities(self, sign: Observation, among: Array | slice) -> Array:
        """(views, templates): of the sign as a whole, and of its mirror image."""
        hands = whole_sign.describe_takes([Take("", sign, 0, len(sign))])
        vectors = whole_sign.embed(self.weights, np.concatenate([hands, hands[:, :, ::-1]]))
        lead = _right_hands_lead(sign) * np.array([[1], [-1]]) if vectors.size else 0
        similarities: Array = vectors @ self._wholes[among].T + _WEAK_HAND_LEADS * np.minimum(lead, 0)
        return similarities


def _right_hands_lead(sign: Observation) -> float:
    """From -1 to 1: how clearly the right hand moves more than the left, and is higher."""
    lifted = (sign.raised * (HANGING[:, 1] - sign.palms[..., 1])).sum(0)
    leads = ((one[RIGHT] - one[LEFT]) / (one.sum() + 1e-6) for one in (sign.effort, lifted))
    return float(np.tanh(5 * sum(leads)))


def _stretches(activity: Array) -> Iterator[tuple[int, int]]:
    near = np.convolve(activity > _MAYBE_SIGNING, np.ones(2 * _MARGIN + 1))[_MARGIN:-_MARGIN] > 0
    for start, stop in runs(near):
        for first in range(start, stop, MAX_FRAMES):
            yield first, min(first + MAX_FRAMES, stop)
