"""What the shipped embedding learns from: the shipped lexicons' signs and the open recordings."""

import zlib
from collections import Counter, defaultdict
from dataclasses import replace

import numpy as np
from recognition_data import hand_takes

from signloom.shared.signs.library.installed import shipped_packs
from signloom.shared.spoken.folding import lookup_key
from signloom.sign2text.spotting import encoder
from signloom.sign2text.spotting.features import describe
from signloom.sign2text.spotting.templates import take_of

ALIKE = 0.62  # the geometric similarity from which two takes of a word count as one sign
MOST_SHARE = 25  # how much oftener than a sign of one take any sign is drawn


def is_held_out(word):
    """Words that the embedding never sees, so that confidence can be fitted on them."""
    return zlib.crc32(word.encode()) % 7 < 1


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


def training_takes(weights):
    """The takes, labelled by sign, and each label's share.

    A word's variants are partly one sign as several people wrote it, which shows how a sign may differ, and
    partly other signs. Geometry tells which.
    """
    takes = []
    for (language, word), variants in takes_by_word().items():
        if not is_held_out(word):
            signs = _grouped(weights, variants) if len(variants) > 1 else [0]
            labels = (f"{language} {word} {sign}" for sign in signs)
            takes += [replace(take, label=label) for take, label in zip(variants, labels, strict=True)]
    sizes = Counter(take.label for take in takes)
    return takes, {label: min(size**1.2, MOST_SHARE) for label, size in sizes.items()}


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
