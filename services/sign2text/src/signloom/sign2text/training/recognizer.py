"""A recogniser of isolated signs: the embedding is tuned on the examples, which become templates."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.spoken.folding import lookup_key
from signloom.sign2text.observation import Take
from signloom.sign2text.spotting.matching import Meanings
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.spotter import Spotter
from signloom.sign2text.spotting.templates import embed_takes
from signloom.sign2text.training.calibration import Trial, calibrate, trials
from signloom.sign2text.training.embedding import fit_embedding
from signloom.sign2text.training.footage import invalid_corpus

_HELD_OUT = 6  # past the first two takes of a sign, one in this many is kept from tuning, to calibrate on
_LEARNED_SHARE = 0.7  # real variation between takes teaches more than the shipped weights could learn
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

    weights = SpotterModel.read(SHIPPED).weights
    weights["learned_share"] = np.array(_LEARNED_SHARE)
    weights |= fit_embedding(tuning, steps, start=weights, seed=seed)
    # Rounded as they will be stored, so that templates and uploads meet the same network.
    weights = {name: values.astype(np.float16).astype(np.float32) for name, values in weights.items()}
    states, lengths = embed_takes(weights, tuning)
    labels = np.array([take.label for take in tuning])
    found: list[Trial] = []
    for lacking in (sorted(seen)[::2], sorted(seen)[1::2]):  # each held-out take once known, once unknown
        kept = ~np.isin(labels, lacking)
        spotter = Spotter(
            weights, states[np.repeat(kept, lengths)], lengths[kept], Meanings(labels[kept].tolist())
        )
        for take in held_out:
            truth = [(take.label, take.start, take.stop)]
            found += trials(spotter.spot(take.frames).matches, spotter.names, truth)
    if found:
        weights["signs"] = calibrate(found, weights["signs"], stiffness=3)
    return SpotterModel(weights, [take.label for take in templates], *embed_takes(weights, templates))


def accuracy(model: SpotterModel, takes: Sequence[Take]) -> Accuracy:
    """Score takes of one sign each, among the model's own signs."""
    spotter = Spotter(
        model.weights, model.states, model.lengths, Meanings(list(map(lookup_key, model.labels)))
    )
    ranked = [[spotter.names[one] for one in spotter.identify(take.frames).templates] for take in takes]
    hits = [
        [lookup_key(take.label) in names[:top] for top in (1, 5)]
        for take, names in zip(takes, ranked, strict=True)
    ]
    return Accuracy(len(takes), *np.mean(hits, axis=0).tolist())
