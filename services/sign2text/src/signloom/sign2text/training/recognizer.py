"""A recogniser of isolated signs: the embedding is tuned on the examples, which become templates."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil

import numpy as np

from signloom.shared.signs.motion.geometry import Array
from signloom.shared.spoken.folding import lookup_key
from signloom.sign2text.observation import Take
from signloom.sign2text.spotting import whole_sign
from signloom.sign2text.spotting.encoder import Weights
from signloom.sign2text.spotting.meanings import Meanings
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.spotter import Spotter
from signloom.sign2text.spotting.templates import embed_takes
from signloom.sign2text.training.calibration import Trial, calibrate, trials
from signloom.sign2text.training.embedding import Pairs, fit_embedding, fit_whole_sign
from signloom.sign2text.training.footage import invalid_corpus

_HELD_OUT = 6  # past the first two takes of a sign, one in this many is kept from tuning, to calibrate on
_LEARNED_SHARE = 0.7  # real variation between takes teaches more than the shipped weights could learn
_STRENGTHS = (0.7, 0.5)  # of the variation of a pair's takes
_MOST_TEMPLATES = 30  # of one sign


@dataclass(frozen=True)
class Accuracy:
    takes: int
    top1: float
    top5: float


def fit_recognizer(takes: Sequence[Take], steps: int, seed: int) -> SpotterModel:
    named = [replace(take, label=lookup_key(take.label)) for take in takes]
    if len({take.label for take in named}) < 2:
        raise invalid_corpus("A recogniser needs training examples of at least two signs.")
    seen: Counter[str] = Counter()
    tuning: list[Take] = []
    held_out: list[Take] = []
    templates: list[Take] = []
    for number, place in enumerate(np.random.default_rng(seed).permutation(len(takes))):
        take = named[place]
        seen[take.label] += 1
        (held_out if seen[take.label] > 2 and number % _HELD_OUT == 0 else tuning).append(take)
        if seen[take.label] <= _MOST_TEMPLATES:
            templates.append(takes[place])

    weights, pairs = SpotterModel.read(SHIPPED).weights, Pairs(tuning, strengths=_STRENGTHS)
    weights["learned_share"] = np.array(_LEARNED_SHARE)
    weights |= fit_embedding(pairs, steps, start=weights, seed=seed)
    for network in (networks := whole_sign.networks(weights)):
        weights |= fit_whole_sign(pairs, ceil(steps / len(networks)), network, start=weights, seed=seed)
    # Rounded as they will be stored, so that templates and uploads meet the same network.
    weights = {name: values.astype(np.float16).astype(np.float32) for name, values in weights.items()}
    if held_out:
        weights |= _confidence(weights, tuning, held_out)
    return SpotterModel(weights, [take.label for take in templates], embed_takes(weights, templates))


def _confidence(weights: Weights, tuning: Sequence[Take], held_out: Sequence[Take]) -> dict[str, Array]:
    """Fitted to each held-out take twice: once with its sign known, and once without."""
    templates, labels = embed_takes(weights, tuning), np.array([take.label for take in tuning])
    found: dict[str, list[Trial]] = {"signs": [], "lookup": []}
    for lacking in (np.unique(labels)[::2], np.unique(labels)[1::2]):
        kept = np.flatnonzero(~np.isin(labels, lacking))
        spotter = Spotter(weights, templates.only(kept), Meanings(labels[kept].tolist()))
        for take in held_out:
            truth = [(take.label, take.start, take.stop)]
            found["signs"] += trials(spotter.spot(take.frames).matches, spotter.names, truth)
            found["lookup"] += trials([spotter.look_up(take.frames)], spotter.names, truth)
    return {name: calibrate(own, weights[name], stiffness=3) for name, own in found.items() if own}


def accuracy(model: SpotterModel, takes: Sequence[Take]) -> Accuracy:
    """Score takes of one sign each, among the model's own signs."""
    spotter, hits = Spotter(model.weights, model.examples, Meanings(list(map(lookup_key, model.labels)))), []
    for take in takes:
        found = spotter.look_up(take.frames)
        names = [spotter.names[found.templates[place]] for place in np.argsort(-found.confidences)]
        hits.append([lookup_key(take.label) in names[:top] for top in (1, 5)])
    return Accuracy(len(takes), *np.mean(hits, axis=0).tolist())
