"""What the shipped embedding learns from: the shipped lexicons' signs and the open recordings."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

import numpy as np
from recognition_data import hand_takes, lsf_clips

from signloom.shared.signs.library.installed import shipped_packs
from signloom.shared.spoken.folding import lookup_key
from signloom.sign2text.observation import joined
from signloom.sign2text.spotting import encoder
from signloom.sign2text.spotting.features import describe
from signloom.sign2text.spotting.templates import take_of
from signloom.sign2text.training.tracker_bias import TrackerBias
from signloom.sign2text.training.variation import vary

STRENGTHS = (1, 0.4)
ALIKE = 0.62  # the geometric similarity from which two takes of a word count as one sign
MOST_SHARE = 25  # how much oftener than a sign of one take any sign is drawn


@cache
def pack_takes(pack):
    return [take_of(pack, position) for position in range(len(pack.entries))]


def takes_by_word():
    words = defaultdict(list)
    for take in hand_takes("dgs30")["train"][::2]:
        words["gsg", lookup_key(take.label)].append(take)
    for pack in shipped_packs(["ase", "fsl", "ssr", "gsg"]):
        for entry, take in zip(pack.entries, pack_takes(pack), strict=True):
            words[entry.signed, lookup_key(entry.gloss)].append(take)
    return words


def tracker_bias():
    """From synthesised hands, a little varied, to those of the LSF clips that are not for testing."""
    written = (take for pack in shipped_packs(["ase"]) for take in pack_takes(pack)[::2])
    exact = joined([take.frames[take.start : take.stop : 3] for take in written])
    each = np.arange(len(exact))
    tracked = joined([clip.take.frames for clip in lsf_clips() if clip.part != "test"])
    return TrackerBias(vary(exact, each, each * 0, np.random.default_rng(0), 0.5), tracked)


def training_pairs(weights, count):
    """Of a sign as a stranger is filmed making it, and as a lexicon has it.

    A word's variants are partly one sign as several people wrote it, which shows how a sign may differ, and
    partly other signs. Geometry tells which.
    """
    from signloom.sign2text.training.embedding import Pairs

    takes = []
    for (language, word), variants in takes_by_word().items():
        signs = _grouped(weights, variants) if len(variants) > 1 else [0]
        labels = (f"{language} {word} {sign}" for sign in signs)
        takes += [replace(take, label=label) for take, label in zip(variants, labels, strict=True)]
    sizes = Counter(take.label for take in takes)
    shares = {label: min(size**1.2, MOST_SHARE) for label, size in sizes.items()}
    return Pairs(takes, count=count, shares=shares, strengths=STRENGTHS, bias=tracker_bias())


def _grouped(weights, takes):
    """For each take, the number of the most central take that it is like."""
    means = np.array(
        [
            encoder.geometry(weights, describe(take.frames[take.start : take.stop : 3])).mean(0)
            for take in takes
        ]
    )
    means /= np.linalg.norm(means, axis=1, keepdims=True) + 1e-6
    alike, groups = means @ means.T > ALIKE, np.full(len(takes), -1)
    for centre in np.argsort(-alike.sum(1), kind="stable"):
        if groups[centre] < 0:
            groups[alike[centre] & (groups < 0)] = groups[centre] = centre
    return groups.tolist()
