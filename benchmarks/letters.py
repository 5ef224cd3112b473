"""Reading fingerspelling: letters read, and words read where there are none."""

import csv
import string
from collections import Counter
from difflib import SequenceMatcher

import numpy as np
from recognition_data import (
    lsf_clips,
    sentence,
    sentences,
)
from reference import reference_package

from signloom.gloss2pose.spelling.words import spell
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.motion.holistic_pose import read_recording
from signloom.sign2text.observation import from_motion, joined, observe
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.transcript import read_signs
from signloom.sign2text.spotting.vocabulary import SignVocabulary

SPELLED = {"COCA", "GAP", "LSF", "TGV"}  # the LSF clips that do hold letters


def shipped():
    return SpotterModel.read(SHIPPED)


def recorded_letters(signed):
    """Each letter of the reference system's alphabet, while its hand is up."""
    folder = reference_package() / "assets" / "fingerspelling_lexicon"
    letters = {}
    for row in csv.DictReader((folder / "index.csv").read_text("utf-8").splitlines()):
        if row["signed_language"] == signed and row["words"].upper() in set(string.ascii_uppercase):
            frames = observe(read_recording((folder / row["path"]).read_bytes())).right_dominant()
            heights = frames.palms[:, 1, 1]
            up = np.flatnonzero((heights < heights.min() + 30) & frames.found[:, 1])
            kept = up[len(up) // 5 : len(up) - len(up) // 5]
            letters[row["words"].upper()] = frames[kept[np.linspace(0, len(kept) - 1, 10).astype(int)]]
    return letters


def measure_letters():
    for signed in ("sgg", "gsg", "ase"):
        vocabulary = SignVocabulary(Lexicon([signed], []), shipped())
        letters, random = recorded_letters(signed), np.random.default_rng(3)
        spellers = {
            "cross-signer, recorded letters joined": lambda word, letters=letters: joined(
                [letters[one] for one in word]
            ),
            "our own synthesiser": lambda word, signed=signed: from_motion(spell(word, signed).motion),
        }
        for name, speller in spellers.items():
            counts = Counter()
            for _ in range(30):
                word = "".join(random.choice(sorted(letters), 6, replace=False))
                read = "".join(sign.gloss or "" for sign in read_signs(speller(word), vocabulary, 0.5).signs)
                right = common(word, read)
                counts.update(words=read == word, right=right, wrong=len(read.replace("?", "")) - right)
            print(f"{signed}, {name}: {counts['right'] / 180:.0%} of letters read,", end=" ")
            print(f"{counts['wrong'] / 180:.0%} wrong; {counts['words']} of 30 words whole")


def measure_false_words(part):
    """With no sign in the lexicon, so that every clip is tried as spelling."""
    clips = [
        clip
        for clip in lsf_clips()
        if (clip.part == "test") == (part == "test") and clip.gloss not in SPELLED
    ]
    vocabulary, random = SignVocabulary(Lexicon(["fsl"], []), shipped()), np.random.default_rng(11)
    signs, words = 0, []
    while signs < 15_000:
        for group in sentences(clips, random):
            frames = observe(sentence(group, random, fluent=random.random() < 0.5)[0])
            words += [sign.gloss for sign in read_signs(frames, vocabulary, 0.5).signs if sign.gloss]
            signs += len(group)
    print(f"{len(words)} spelled words were read in {signs:,} signs from {len(clips)} clips: {words}")


def common(first, second):
    return sum(block.size for block in SequenceMatcher(None, first, second).get_matching_blocks())


if __name__ == "__main__":
    measure_letters()
    measure_false_words("test")
