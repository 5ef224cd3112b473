"""Which templates fit a stretch of frames, and how likely each is to be right.

Confidence is a softmax over the best candidates and "none of them". Each logit is linear in its cues.
"""

from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.spotting import alignment
from signloom.sign2text.spotting.alignment import TemplateBank
from signloom.sign2text.spotting.encoder import LEARNED
from signloom.sign2text.spotting.meanings import Meanings

CUES = 34  # stored models hold a coefficient for each, in the order of `candidates`
COURSE_CUES = slice(20, 23)
VARIANTS_CUE, RARITY_CUE, WHOLE_CUE, FIT_BEHIND_CUE = 23, 30, 31, 33

_RIVALS = 6
_VARIANT_SPREAD = 0.07  # of the summed similarities: a variant that fits this much worse counts for a third
_USUAL_DISTANCE = 0.25
_USUAL_LEXICON = 1000  # templates
_CHANCE = 0.4  # the log distance at which a large lexicon has some sign by chance


@dataclass(frozen=True, eq=False)
class Match:
    start: int
    stop: int
    templates: list[int]  # each with another meaning
    cues: Array  # (templates, CUES)
    confidences: Array
    is_looked_up: bool = False  # as a whole, since its frames fit no template well

    @property
    def best(self) -> int:
        return self.templates[self.confidences.argmax()]

    @property
    def confidence(self) -> float:
        return float(self.confidences.max())


@dataclass(frozen=True)
class Frames:
    """What is known of each frame."""

    views: Array  # (views, frames, dimensions)
    filler: Array
    doubts: Array  # (frames, 2): such as how little the hands move, or that one is lost

    def __getitem__(self, frames: slice) -> "Frames":
        return Frames(self.views[:, frames], self.filler[frames], self.doubts[frames])


def confidences(cues: Array, coefficients: Array) -> Array:
    odds = np.exp((cues @ coefficients).astype(np.float64))
    chances: Array = odds / (1 + odds.sum())
    return chances


def candidates(
    bank: TemplateBank, meanings: Meanings, frames: Frames, among: Array, wholes: Array, wanted: int
) -> tuple[list[int], Array]:
    """The best templates of `wanted` meanings, and their cues.

    `wholes` is (views, among): each template's similarity to all the frames as one sign.
    """
    count = len(frames.filler)
    # A template that is too long for the frames has no path, and counts as unlike them.
    totals = alignment.totals(bank.only(among), frames.views, frames.filler).clip(0, None)
    by_view = totals / count + wholes
    views, fits = by_view.argmax(0), by_view.max(0)
    order = np.argsort(-fits, kind="stable")
    groups = meanings.grouped(among[order].tolist(), wanted)
    places, spread = order[[group[0] for group in groups]], fits[order] / _VARIANT_SPREAD
    similarities, courses = [], []
    for place in places:
        view, states = frames.views[views[place]], bank.states(among[place])
        alike = view @ states.T
        similarities.append(
            [totals[views[place], place] / count, *_likeness(view, states, alike, frames.filler)]
        )
        courses.append(_course(view, states, alike))
    distances = _log_distance(np.array(similarities))
    overall = distances[:, :3].mean(1)
    # A small lexicon has no near rival, but earns no credit by that.
    rivals = np.sort(np.minimum(np.pad(overall, (0, _RIVALS), constant_values=9), _CHANCE))[:_RIVALS]
    lead = max(rivals[1] - overall.min(), 0)
    sizes = bank.lengths[among[places]]
    crowding = np.log1p(len(bank) / _USUAL_LEXICON)  # among more signs, one fits more closely by chance
    whole = _log_distance(wholes[views[places], places])
    columns = [
        1,
        *distances.T,
        np.minimum(overall + 0.5, 0),
        overall - overall.min(),
        lead,
        min(lead, 0.25),
        rivals[2:].mean(),
        np.log(min(count, 20) / 10),
        np.log(sizes.clip(0, 16) / 10),
        abs(np.log(count / sizes)),
        overall * np.log(sizes.clip(0, 16) / 10),
        *frames.doubts.mean(0),
        *np.array(courses).T,
        [np.logaddexp.reduce(spread[group] - spread[group[0]]) for group in groups],
        np.log([meanings.commonness[meanings.names[template]] for template in among[places]]),
        crowding,
        crowding * overall.min(),
        # Small differences between rivals mean more where the best fits closely.
        (overall - overall.min()) * overall.min(),
        (distances[:, 0] - distances[:, 0].min()) * overall.min(),
        fits[places] - 1,
        meanings.rarities[among[places]],
        whole,
        whole - whole.min(),
        fits[places] - fits.max(),
    ]
    return among[places].tolist(), np.column_stack(np.broadcast_arrays(*columns)).astype(np.float32)


def _likeness(view: Array, states: Array, alike: Array, filler: Array) -> list[float]:
    """How well each side finds itself in the other: on the whole, at its worst, and by the learned part."""
    third = len(states) // 3
    of_frames, of_states = alike.max(1), np.sort(alike.max(0))
    share = np.square(states[0, :LEARNED]).sum() + 1e-6
    learned = np.sort((view[:, :LEARNED] @ states[:, :LEARNED].T).max(0)) / share
    return [
        of_states.mean(),
        np.average(of_frames, weights=1.01 - filler),
        of_states[:third].mean(),
        of_states[-third:].mean(),
        np.sort(np.maximum(of_frames, filler))[: len(view) // 4 + 1].mean(),
        learned.mean(),
        learned[:third].mean(),
    ]


def _course(view: Array, states: Array, alike: Array) -> list[float]:
    """Cues from the sign as a whole, since two signs of one handshape and place are alike frame by frame.

    The distance of the means, in which tracking errors cancel; how far both change in the same way;
    and how far out of order the states are found.
    """
    progress, last = np.arange(len(states)) / max(len(states) - 1, 1), len(view) - 1
    nearest, in_step = alike.argmax(0), (progress * last).round().astype(np.intp)
    return [
        float(_log_distance(_cosine(view[nearest].sum(0), states.sum(0)))),
        _cosine(view[in_step] - view.mean(0), states - states.mean(0)),
        float(abs(nearest / max(last, 1) - progress).mean()),
    ]


def _log_distance(similarity: float | Array) -> Array:
    distance: Array = np.log((1.02 - similarity) / _USUAL_DISTANCE)
    return distance


def _cosine(one: Array, other: Array) -> float:
    return float(np.vdot(one, other) / (np.vdot(one, one) * np.vdot(other, other) + 1e-6) ** 0.5)
