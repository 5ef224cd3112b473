"""Signs as the spotter compares them: a few embedded states each."""

from collections.abc import Iterable
from itertools import islice

import numpy as np

from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.observation import Observation, Take, from_motion, joined
from signloom.sign2text.spotting import encoder
from signloom.sign2text.spotting.encoder import Weights
from signloom.sign2text.spotting.features import describe

# Frames between states. A path can skip every other state, so this admits signing 2.5 times as fast.
_SPACING = 2.5
_STATES = (3, 40)
_MARGIN = encoder.CONTEXT + 1  # velocity looks one frame further
_HOLDS = (2, 3)  # frames
_BATCH = 128


def embed_takes(weights: Weights, takes: Iterable[Take]) -> tuple[Array, Array]:
    """The states of all takes end to end, and how many each has."""
    states, lengths = [np.empty((0, encoder.DIMENSIONS), np.float32)], []
    remaining = iter(takes)
    while batch := [_sampled(take) for take in islice(remaining, _BATCH)]:
        proper = np.concatenate([np.pad(np.ones(len(part) - 2 * _MARGIN, bool), _MARGIN) for part in batch])
        states.append(encoder.embed(weights, describe(joined(batch)))[proper])
        lengths += [len(part) - 2 * _MARGIN for part in batch]
    return np.concatenate(states), np.array(lengths, np.intp)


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
