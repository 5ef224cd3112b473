"""Reading fingerspelling: the letters that are read, and the words that are read where there are none.

    python benchmarks/letters.py [others] [own] [words] [false-words] [--part calibration]

Other signers' words are made of recorded letters, on which no weight was fitted. `--part calibration`
measures on the recordings that settings were chosen on.
"""

import argparse
import csv
import zlib
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import cache, partial

import numpy as np
from measuring import EVAL_DATA
from recognition_data import lsf_clips, sentence, sentences
from reference import reference_package

from signloom.gloss2pose.spelling.words import spell
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.motion.holistic_pose import read_recording
from signloom.shared.signs.motion.tracking import RIGHT
from signloom.sign2text.inputs.hands_only import observe_hands
from signloom.sign2text.observation import Observation, from_motion, joined, observe
from signloom.sign2text.spotting.letters import UNSURE
from signloom.sign2text.spotting.transcript import read_signs
from signloom.sign2text.spotting.vocabulary import vocabulary

SPELLED = {"COCA", "GAP", "LSF", "TGV"}  # the LSF clips that do hold letters
RECORDED = {"calibration": ["ase", "sgg", "wlasl"], "test": ["gsg", "ise", "gss"]}
MOVING = {"J", "Z"}
WORDS = 40


@cache
def no_signs(signed):
    return vocabulary(Lexicon([signed], []))


def read(frames, signed):
    """With no sign in the lexicon, so that all signing is tried as spelling."""
    signs = read_signs(frames, no_signs(signed), 0.5).signs
    return [sign.gloss for sign in signs if sign.via == "fingerspelling"]


def wlasl_clips():
    with np.load(EVAL_DATA / "recognition/wlasl2000-hands.npz") as stored:
        clips = zip(stored["labels"], np.split(stored["hands"], stored["lengths"].cumsum()[:-1]), strict=True)
    return [(str(word), partial(_observe_wlasl, hands)) for word, hands in clips]


def _observe_wlasl(hands):
    return observe_hands(np.where(hands[..., :1, :1] == -500, np.nan, hands / 500).repeat(2, axis=0))


@cache
def recorded_letters(source):
    """Each letter's recordings: WLASL's, or those that come with the reference system."""
    letters = defaultdict(list)
    if source == "wlasl":
        for word, observed in wlasl_clips():
            if len(word) == 1:
                letters[word.upper()].append(observed().right_dominant())
        return letters
    folder = reference_package() / "assets" / "fingerspelling_lexicon"
    for row in csv.DictReader((folder / "index.csv").read_text("utf-8").splitlines()):
        if row["signed_language"] == source and len(name := row["words"].upper()) == 1 and name not in "ÄÖÜ":
            letters[name].append(
                observe(read_recording((folder / row["path"]).read_bytes())).right_dominant()
            )
    return letters


def shown(name, frames, count):
    """So many frames from the middle of a letter's hold, or all of its movement."""
    heights, moves = np.where(frames.found[:, RIGHT], frames.palms[:, RIGHT, 1], np.inf), name in MOVING
    up = np.flatnonzero(heights < heights.min() + (90 if moves else 30))
    if moves:
        return frames[up]
    kept = up[len(up) // 5 : len(up) - len(up) // 5]
    return frames[kept[np.linspace(0, len(kept) - 1, count).astype(int)]]


def fluent(letters):
    """Four letters a second, in one place, each leading into the next."""
    parts = [shown(*letter, 3) for letter in letters]
    for part in parts:
        part.hands[:, RIGHT, :, :2] += (150, 240) - part.palms[:, RIGHT].mean(0)
    frames = joined(parts)
    times = np.arange(len(frames)) + 3 * np.arange(len(parts)).repeat([len(part) for part in parts])
    places = np.interp(np.arange(times[-1] + 1), times, np.arange(len(frames)))
    before, share = places.astype(int), (places % 1)[:, None, None, None].astype("f")
    hands = frames.hands[before] * (1 - share) + frames.hands[np.ceil(places).astype(int)] * share
    return Observation(hands, frames.found[before], frames.head[before])


JOININGS = {
    "cut": lambda letters: joined([shown(*letter, 10) for letter in letters]),
    "fluent": fluent,
    "whole clips": lambda letters: joined([frames for _, frames in letters]),
}


def score(signed, names, spelled):
    counts, random = Counter(), np.random.default_rng(3)
    for _ in range(WORDS):
        letters = random.choice(names, 6, replace=False)
        word, words = "".join(letters), read(spelled(letters, random), signed)
        text = "".join(words)
        right = sum(block.size for block in SequenceMatcher(None, word, text).get_matching_blocks())
        counts.update(whole=words == [word], right=right, wrong=len(text.replace(UNSURE, "")) - right)
        counts.update(letters=len(word), split=len(words) > 1)
    return (
        f"{counts['right'] / counts['letters']:.0%} of letters read, "
        f"{counts['wrong'] / counts['letters']:.1%} wrong; "
        f"of {WORDS} words {counts['whole']} whole, {counts['split']} split"
    )


def measure_others(part):
    for source in RECORDED[part]:
        recorded = recorded_letters(source)
        for name, join in JOININGS.items():

            def spelled(letters, random, join=join, recorded=recorded):
                return join([(one, recorded[one][random.integers(len(recorded[one]))]) for one in letters])

            print(f"{source}, {name}:", score(source.replace("wlasl", "ase"), sorted(recorded), spelled))


def measure_own(_):
    for signed in ("ase", "fsl", "gsg", "sgg", "ise", "gss", "dse", "bfi"):

        def spelled(letters, random, signed=signed):
            return from_motion(spell("".join(letters), signed, bool(random.integers(2))).motion)

        names = [name for name in no_signs(signed).alphabet.names if len(name) == 1]
        print(f"{signed}, our own:", score(signed, names, spelled))


def measure_words(_):
    """The LSF clips that are spelled."""
    for clip in lsf_clips():
        if clip.gloss in SPELLED:
            print(clip.gloss, "is read as", read(observe(clip.recording), "fsl"))


def measure_false_words(part):
    clips = [clip for clip in lsf_clips() if clip.part == part and clip.gloss not in SPELLED]
    signs, words, random = 0, [], np.random.default_rng(11)
    while signs < 1500:
        for group in sentences(clips, random):
            words += read(observe(sentence(group, random, fluent=random.random() < 0.5)[0]), "fsl")
            signs += len(group)
    print(f"{len(words)} words in sentences of {signs:,} LSF signs from {len(clips)} clips: {words}")
    clips = [clip for clip in wlasl_clips() if (zlib.crc32(clip[0].encode()) % 3 == 0) == (part == "test")]
    clips = clips[:: len(clips) // 600]
    words = [f"{word} as {text}" for word, observed in clips for text in read(observed(), "ase")]
    print(f"{len(words)} words in {len(clips)} WLASL clips, some of which are spelled: {words}")


def main():
    measures = {
        "others": measure_others,
        "own": measure_own,
        "words": measure_words,
        "false-words": measure_false_words,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=list(measures))
    parser.add_argument("--part", choices=RECORDED, default="test")
    arguments = parser.parse_args()
    for name in arguments.names:
        measures[name](arguments.part)


if __name__ == "__main__":
    main()
