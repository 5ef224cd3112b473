"""Whether the ASL variant that Signloom puts first is the one that real signers use.

    python benchmarks/asl_variants.py [--write]

A word counts if its sign finds WLASL's recordings of it in the top 5 of 100 words. --write renews the
table of the variants that those recordings choose, which holds nothing else of them.
"""

import csv
import math
import sys

import numpy as np
from measuring import EVAL_DATA
from signwriting_measures import features, ranks, set_aside, wlasl

from signloom.gloss2pose.importing.signwriting.ranking import CHOICES, ranked
from signloom.gloss2pose.importing.signwriting.records import read_records
from signloom.gloss2pose.importing.signwriting.variants import read_variants
from signloom.shared.signs.notation.synthesis import synthesise

CANDIDATES = 8  # of a word's variants
WORST_RANK = 10  # beyond which the recordings show none of the variants


def chosen_by_signers(rivals, found):
    """Between variants that the recordings barely tell apart, the earlier one stays."""
    best = {
        word: min(range(len(own)), key=lambda at, own=own: math.log(own[at] + 1) + 0.1 * at)
        for word, own in found.items()
    }
    return {
        word: rivals[word][at].key
        for word, at in best.items()
        if len(found[word]) > 1 and found[word][at] <= WORST_RANK
    }


def main():
    variants = read_variants(
        read_records(EVAL_DATA / "signwriting/sgn4.spml.gz"), "ase", "en", lambda *_: None
    )
    clips, uncorrected = wlasl(), ranked(variants)
    rivals = {word: found[:CANDIDATES] for word, found in uncorrected.items() if word in clips}
    by_key, seen = {variant.key: variant for variant in variants}, {}

    def features_of(key):
        if key not in seen:
            seen[key] = features(synthesise(by_key[key].reading.sign, None, None).motion)
        return seen[key]

    def report(title, keys, gallery):
        found = ranks({word: features_of(key) for word, key in keys.items()}, gallery)
        print(f"{title:<64}{np.mean([rank <= 5 for rank in found.values()]):>7.1%} of {len(found)}")

    firsts = {word: found[0].key for word, found in rivals.items()}
    report(
        "Other words, by agreement and confidence",
        {w: k for w, k in firsts.items() if not set_aside(w)},
        clips,
    )
    aside = {word: key for word, key in firsts.items() if set_aside(word)}
    report("Set-aside words, by agreement and confidence", aside, clips)

    queries = {word: [features_of(variant.key) for variant in found] for word, found in rivals.items()}
    several = {word: clips[word] for word in aside if len(clips[word]) > 1}
    choosing, unseen = ({word: found[half::2] for word, found in several.items()} for half in (0, 1))
    report("Half of their recordings, by agreement and confidence", aside, unseen)
    report(
        "The same, chosen by the other half",
        aside | chosen_by_signers(rivals, ranks(queries, choosing)),
        unseen,
    )

    if "--write" in sys.argv:
        rows = sorted(chosen_by_signers(rivals, ranks(queries, clips)).items())
        with (CHOICES / "ase-signers.csv").open("w", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows([("word", "sign"), *rows])


if __name__ == "__main__":
    main()
