"""Make the shipped spotter's weights, from open data and synthesised signs alone.

    python benchmarks/spotter_weights.py [geometry] [frames] [wholes] [confidence] [words] [--steps N]

Each named part is made again, and the others are kept. `frames` and `wholes` train networks, on a GPU if
there is one, and go on from their checkpoints when they were stopped. `confidence` must follow any change of
those, the geometry or the matching. The first run tracks every LSF clip, which takes a quarter of an hour.
"""

import argparse
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
from measuring import EVAL_DATA
from recognition_data import hand_takes, lsf_clips
from reference import WORK
from spotter_takes import training_pairs
from spotter_trials import sign_trials
from synthetic_signs import synthesised

from signloom.shared.spoken.folding import lookup_key, written_words
from signloom.shared.spoken.lemmas import Lemmas
from signloom.sign2text.spotting import matching
from signloom.sign2text.spotting.features import describe
from signloom.sign2text.spotting.meanings import FAMILIAR, WORD_COUNTS
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import take_of
from signloom.sign2text.training.calibration import calibrate

NETWORKS = 3
FRAME_STEPS, WHOLE_STEPS = 1000, 2000
LEARNED_SHARE, FILLER = 0.4, 0.45
# The confidence of a sign that is looked up. No open recordings show strangers' signs of a large lexicon, so
# these settings were chosen with `recognition.py strangers --part calibration`.
LOOKUP = {
    0: -0.5,
    matching.FIT_BEHIND_CUE: 8,
    matching.WHOLE_CUE: -2,
    matching.VARIANTS_CUE: 0.8,
    matching.RARITY_CUE: -1,
}


def clip_takes(clip):
    """The clip as it was tracked, with the lexicon's dominant hand, and as the lexicon has it."""
    cleaned = take_of(clip.sign.pack, clip.sign.position)
    usual = describe(cleaned.frames).mean(0)
    tracked = min(
        (clip.take, replace(clip.take, frames=clip.take.frames.mirrored())),
        key=lambda take: np.square(describe(take.frames[take.start : take.stop]).mean(0) - usual).sum(),
    )
    return tracked, cleaned


def geometry(model, _):
    """And the detector of signing."""
    from signloom.sign2text.training.embedding import fit_activity
    from signloom.sign2text.training.geometry import fit_geometry

    pairs = [clip_takes(clip) for clip in lsf_clips() if clip.part == "training"]
    takes = [take for pair in pairs for take in pair] + synthesised(600, seed=1)
    others = hand_takes("dgs30")["train"][::6]
    retakes = [(one, other) for one, other in pairwise(others) if one.label == other.label]
    return fit_geometry(takes, pairs + retakes) | fit_activity([tracked for tracked, _ in pairs], 1000)


def frames(model, steps):
    from signloom.sign2text.training.embedding import fit_embedding

    steps, pairs = steps or FRAME_STEPS, training_pairs(model.weights, 128)
    layers = fit_embedding(pairs, steps, checkpoint=WORK / f"spotter-frames-{steps}.safetensors")
    return layers | {"learned_share": np.array(LEARNED_SHARE), "filler": np.array(FILLER)}


def wholes(model, steps):
    from signloom.sign2text.training.embedding import fit_whole_sign

    steps, pairs, layers = steps or WHOLE_STEPS, training_pairs(model.weights, 256), {}
    for network in range(NETWORKS):
        checkpoint = WORK / f"spotter-whole{network}-{steps}.safetensors"
        layers |= fit_whole_sign(pairs, steps, network, checkpoint=checkpoint)
    return layers


def confidence(model, _):
    prior, lookup = np.zeros((2, matching.CUES))
    prior[1], lookup[list(LOOKUP)] = -10, list(LOOKUP.values())
    trials = sign_trials(model, np.random.default_rng(2))
    for cues, _ in trials:
        cues[:, matching.RARITY_CUE] = 0  # their signs are drawn evenly
    return {"signs": calibrate(trials, prior, stiffness=1), "lookup": lookup}


def words(*_):
    """How often everyday sentences hold each word, as it stands or as a lemma."""
    rows = [
        line.split("\t") for line in (EVAL_DATA / "text/tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    ]
    for column, spoken in enumerate(("en", "fr")):
        forms = Counter(word.lower() for row in rows for word in written_words(row[column]))
        lemmas, counts = Lemmas(spoken), Counter()
        for form, count in forms.items():
            counts.update({lookup_key(word): count for word in (form, lemmas.of(form)) if word})
        lines = [[] for _ in range(FAMILIAR)]
        for word in sorted(filter(str.isalpha, counts)):
            lines[min(counts[word], FAMILIAR) - 1].append(word)
        (WORD_COUNTS / f"{spoken}.txt").write_text("".join(" ".join(line) + "\n" for line in lines), "utf-8")
    return {}


def main():
    parts = {part.__name__: part for part in (geometry, frames, wholes, confidence, words)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["frames", "wholes", "confidence"])
    parser.add_argument("--steps", type=int, help="For each network.")
    arguments = parser.parse_args()
    for name in arguments.parts:
        model = SpotterModel.read(SHIPPED)
        SpotterModel(model.weights | parts[name](model, arguments.steps)).write(SHIPPED)
        for checkpoint in WORK.glob(f"spotter-{name.removesuffix('s')}*.safetensors"):
            checkpoint.unlink()


if __name__ == "__main__":
    main()
