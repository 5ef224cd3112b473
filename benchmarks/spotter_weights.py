"""Make the shipped spotter: its embedding, its activity detector and its confidence.

    python benchmarks/spotter_weights.py [--calibrate-only]

The first run tracks the LSF clips, which takes half an hour. It learns from the open data
and from synthetic signs alone, and never sees the clips of the "test" part.
Run it again when the LSF pack, the synthesiser or the features change.
"""

import argparse
import string
from dataclasses import replace
from itertools import pairwise

import numpy as np
from filming import filmed_again, filmed_for_calibration
from recognition_data import hand_takes, lsf_clips, lsf_lexicon, sentence, sentences
from reference import WORK
from synthetic_signs import crossed, synthesised

from signloom.gloss2pose.spelling.words import spell
from signloom.shared.signs.lexicon.entry import lookup_key
from signloom.shared.signs.motion.geometry import blur
from signloom.sign2text.observation import from_motion, observe
from signloom.sign2text.spotting.features import describe
from signloom.sign2text.spotting.letters import Alphabet
from signloom.sign2text.spotting.matching import COURSE_CUES
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.spotter import Spotter
from signloom.sign2text.spotting.templates import embed_takes, take_of
from signloom.sign2text.spotting.vocabulary import SignVocabulary
from signloom.sign2text.training.calibration import calibrate, trials
from signloom.sign2text.training.variation import vary

DRAFT = WORK / "uncalibrated.npz"
KNOWN_ODDS = 1  # assumed in use, that a sign is in the lexicon; in the trials they are 0.5


def clip_takes(clip):
    """The clip as it was tracked, with the lexicon's dominant hand, and as the lexicon has it."""
    cleaned = take_of(clip.sign.pack, clip.sign.position)
    usual = describe(cleaned.frames).mean(0)
    tracked = min(
        (clip.take, replace(clip.take, frames=clip.take.frames.mirrored())),
        key=lambda take: np.square(describe(take.frames[take.start : take.stop]).mean(0) - usual).sum(),
    )
    return tracked, cleaned


def train(random):
    from signloom.sign2text.training.embedding import fit_activity, fit_embedding, fit_geometry

    pairs = [clip_takes(clip) for clip in lsf_clips() if clip.part == "training"]
    real, invented = [take for pair in pairs for take in pair], synthesised(2500, seed=1)
    others = hand_takes("dgs30")["train"][::6]
    retakes = [(one, other) for one, other in pairwise(others) if one.label == other.label]
    weights = fit_geometry(real + invented[:600], pairs + retakes)
    weights |= fit_activity([tracked for tracked, _ in pairs], 1000)
    for number, (path, shapes) in enumerate(random.integers(len(pairs), size=(1500, 2))):
        invented += [
            crossed(f"crossed {number}", *two) for two in zip(pairs[path], pairs[shapes], strict=True)
        ]
    weights["learned_share"] = np.array(0.3)
    shares = {take.label: 3.0 for take in real}
    return weights | fit_embedding(real + invented, 1000, shares=shares, strength=1.2)


def varied(frames, random, strength):
    """As another signer might make them."""
    places = np.arange(len(frames))
    return vary(frames, places * 0, places / len(frames), random, strength)


def unevenly_timed(frames, random):
    """Hurrying and lingering by turns, yet never more than a few frames early or late."""
    places = np.arange(len(frames))
    places = places + blur(random.normal(0, 9, len(frames)), 6)
    return frames[np.maximum.accumulate(places).round().astype(int).clip(0, len(frames) - 1)]


def sign_trials(model, random):
    """Signs that the lexicon has and lacks, from their own signer, a simulated one and real others."""
    lexicon, clips = lsf_lexicon(), [clip for clip in lsf_clips() if clip.part != "test"]
    filmed = [filmed_again(clip) for clip in clips if filmed_for_calibration(clip)]
    unfilmed = [clip for clip in clips if not filmed_for_calibration(clip)]
    for kind, chosen in (
        ("whole", filmed),
        ("fluent", filmed),
        ("whole", unfilmed),
        ("varied", unfilmed[::6]),
        ("small lexicon", filmed[::5]),
    ):
        signs = [clip.sign for clip in chosen] if kind == "small lexicon" else lexicon.signs
        thirds = [{clip.gloss for clip in chosen[third::3]} for third in range(3)]
        # Each clip is tried with its sign lacking twice as often as with it.
        lacking = [thirds[third] | thirds[third - 1] for third in range(3 if chosen is filmed else 2)]
        spotters = [
            SignVocabulary(lexicon, model, [sign for sign in signs if sign.entry.gloss not in absent]).spotter
            for absent in lacking
        ]
        for group in sentences(chosen, random):
            recording, bounds = sentence(group, random, fluent=kind == "fluent", noise=chosen is unfilmed)
            frames = observe(recording)
            if kind == "varied":
                frames = varied(unevenly_timed(frames, random.spawn(1)[0]), random, 1)
            truth = [(lookup_key(clip.gloss), *bound) for clip, bound in zip(group, bounds, strict=True)]
            for spotter in spotters:
                yield from trials(spotter.spot(frames).matches, spotter.names, truth)

    takes = hand_takes("dgs30")["train"]
    others = [take_of(sign.pack, sign.position) for sign in lexicon.signs]
    labels = np.array([take.label for take in takes])
    for _ in range(3):
        known = [takes[random.choice(np.flatnonzero(labels == label))] for label in sorted(set(labels))]
        templates = others + known
        spotter = Spotter(
            model.weights, *embed_takes(model.weights, templates), [take.label for take in templates]
        )
        for take in (takes[place] for place in random.integers(len(takes), size=40)):
            if not any(take is template for template in known):
                yield from trials(
                    spotter.spot(take.frames).matches, spotter.names, [(take.label, 0, len(take.frames))]
                )


def letter_trials(model, random):
    """Spelled words from simulated signers, and real signs, which hold no letter."""
    for language in ("fsl", "gsg", "ase", "bfi"):
        alphabet = Alphabet(model.weights, language)
        for _ in range(35):
            word = "".join(random.choice(list(string.ascii_uppercase), 6, replace=False))
            frames = from_motion(spell(word, language).motion)
            truth = [
                (alphabet.names[one.templates[0]], one.start, one.stop) for one in alphabet.matches(frames)
            ]
            if "".join(name for name, *_ in truth) == word:
                yield from trials(alphabet.matches(varied(frames, random, 1.8)), alphabet.names, truth)
        for clip in random.choice([clip for clip in lsf_clips() if clip.part != "test"], 45):
            yield from trials(alphabet.matches(clip.take.frames.right_dominant()), alphabet.names, [])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calibrate-only", action="store_true")
    if not parser.parse_args().calibrate_only:
        SpotterModel(train(np.random.default_rng(1))).write(DRAFT)
    model, random = SpotterModel.read(DRAFT if DRAFT.exists() else SHIPPED), np.random.default_rng(2)
    signs, letters = list(sign_trials(model, random)), list(letter_trials(model, random))
    for cues, _ in letters:
        cues[:, COURSE_CUES] = 0  # most letters are held, and these cues only let more wrong ones through
    fitted = {"signs": calibrate(signs), "letters": calibrate(letters)}
    fitted["signs"][0] += np.log(KNOWN_ODDS / 0.5)
    SpotterModel(model.weights | fitted).write(SHIPPED)
    DRAFT.unlink(missing_ok=True)
    print({name: values.astype(float).round(1).tolist() for name, values in fitted.items()})


if __name__ == "__main__":
    main()
