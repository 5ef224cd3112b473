"""Signs as the spotter compares them: a few embedded states each, and one vector for the whole."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.observation import Observation, Take, from_motion, joined
from signloom.sign2text.spotting import encoder, whole_sign
from signloom.sign2text.spotting.alignment import ranges
from signloom.sign2text.spotting.encoder import Weights
from signloom.sign2text.spotting.features import describe

# Frames between states. A path can skip every other state, so this admits signing 2.5 times as fast.
_SPACING = 2.5
_STATES = (3, 40)
_MARGIN = encoder.CONTEXT + 1  # velocity looks one frame further
_HOLDS = (2, 3)  # frames
_BATCH = 128


@dataclass(frozen=True)
class Templates:
    states: Array  # of all templates, end to end
    lengths: Array
    wholes: Array

    def only(self, chosen: Sequence[int] | Array) -> "Templates":
        lengths = self.lengths[chosen]
        firsts = self.lengths.cumsum()[chosen] - lengths
        return Templates(self.states[ranges(firsts, lengths)], lengths, self.wholes[chosen])

    @classmethod
    def joined(cls, parts: Iterable["Templates"]) -> "Templates":
        filled = [vars(part).values() for part in parts if len(part.lengths)]
        return cls(*map(np.concatenate, zip(*filled, strict=True))) if filled else NO_TEMPLATES


NO_TEMPLATES = Templates(np.empty((0, encoder.DIMENSIONS)), np.empty(0, np.intp), np.empty((0, 0)))


def embed_takes(weights: Weights, takes: Iterable[Take]) -> Templates:
    """In half precision, as they are stored."""
    parts, remaining = [], iter(takes)
    while batch := list(islice(remaining, _BATCH)):
        sampled = list(map(_sampled, batch))
        lengths = np.array([len(part) - 2 * _MARGIN for part in sampled])
        proper = np.concatenate([np.pad(np.ones(length, bool), _MARGIN) for length in lengths])
        states = encoder.embed(weights, describe(joined(sampled)))[proper]
        wholes = whole_sign.embed(weights, whole_sign.describe_takes(batch))
        parts.append(Templates(states.astype(np.float16), lengths, wholes.astype(np.float16)))
    return Templates.joined(parts)


def take_of(pack: Pack, position: int) -> Take:
    entry, frames = pack.entries[position], from_motion(pack.motion(position))
    if entry.via == "notation":
        return animated_take(entry.gloss, frames)
    return Take(entry.gloss, frames, entry.lead_frames, len(frames) - entry.tail_frames)


def animated_take(label: str, frames: Observation) -> Take:
    """Without the holds that the animator adds, which a sentence leaves out."""
    first, last = _HOLDS if len(frames) > 2 * sum(_HOLDS) else (0, 0)
    return Take(label, frames, first, len(frames) - last)


def _sampled(take: Take) -> Observation:
    span = take.stop - 1 - take.start
    count = min(max(round(span / _SPACING) + 1, _STATES[0]), _STATES[1])
    places = take.start + np.arange(-_MARGIN, count + _MARGIN) * (span / (count - 1))
    return take.frames[places.round().astype(np.intp).clip(0, len(take.frames) - 1)]
