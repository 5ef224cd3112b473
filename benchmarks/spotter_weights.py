"""Make the shipped spotter's weights, from open data and synthesised signs alone.

    python benchmarks/spotter_weights.py [geometry] [embedding] [signs] [--steps N]

Each named part is made again, and the others are kept. `embedding` uses a GPU if there is one, and goes on
from its checkpoint when it was stopped. `signs` fits confidence, and must follow any change of the
embedding, the geometry or the matching. `geometry` first tracks every LSF clip, which takes
half an hour.
"""

import argparse
from dataclasses import replace
from itertools import pairwise

import numpy as np
from recognition_data import hand_takes, lsf_clips
from reference import WORK
from spotter_takes import training_takes
from spotter_trials import sign_trials
from synthetic_signs import synthesised

from signloom.sign2text.spotting.features import describe
from signloom.sign2text.spotting.matching import CUES, LEXICON_CUES
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import take_of
from signloom.sign2text.training.calibration import calibrate

STEPS = 400
LEARNED_SHARE = 0.4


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
    from signloom.sign2text.training.embedding import fit_activity, fit_geometry

    pairs = [clip_takes(clip) for clip in lsf_clips() if clip.part == "training"]
    takes = [take for pair in pairs for take in pair] + synthesised(600, seed=1)
    others = hand_takes("dgs30")["train"][::6]
    retakes = [(one, other) for one, other in pairwise(others) if one.label == other.label]
    return fit_geometry(takes, pairs + retakes) | fit_activity([tracked for tracked, _ in pairs], 1000)


def embedding(model, steps):
    from signloom.sign2text.training.embedding import fit_embedding

    takes, shares = training_takes(model.weights)
    checkpoint = WORK / f"embedding-{steps}.safetensors"
    layers = fit_embedding(
        takes, steps, shares=shares, strengths=(1.7, 0.6), seed=steps, checkpoint=checkpoint
    )
    checkpoint.unlink(missing_ok=True)
    return layers | {"learned_share": np.array(LEARNED_SHARE)}


def signs(model, _):
    # Drawn towards the alignment's own order, which real signers bear out better than simulated ones.
    prior = np.zeros(CUES)
    prior[[1, LEXICON_CUES.start, LEXICON_CUES.start + 1]] = -10, 0.3, 0.2
    return {"signs": calibrate(sign_trials(model, np.random.default_rng(2)), prior, stiffness=1)}


def main():
    parts = {part.__name__: part for part in (geometry, embedding, signs)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=["embedding", "signs"])
    parser.add_argument("--steps", type=int, default=STEPS)
    arguments = parser.parse_args()
    for name in arguments.parts:
        model = SpotterModel.read(SHIPPED)
        SpotterModel(model.weights | parts[name](model, arguments.steps)).write(SHIPPED)


if __name__ == "__main__":
    main()
