"""Recognition from landmarks: accuracy, calibration and speed.

    python benchmarks/recognition.py [sentences signers wlasl letters false-words headshakes speed]

`--part calibration` measures on the clips that settings were chosen on, and not on the test clips.
"""

import argparse
import csv
import os
import string
import tempfile
import time
from collections import Counter
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
from recognition_data import (
    Tally,
    hand_takes,
    lsf_clips,
    lsf_lexicon,
    sentence,
    sentences,
    without,
)
from reference import reference_package

from signloom.gloss2pose.spelling.words import spell
from signloom.shared.contracts.recognition import RecognitionOptions
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.motion.holistic_pose import read_recording
from signloom.shared.signs.motion.layout import HANDS
from signloom.shared.spoken.wording import is_negative_sign
from signloom.sign2text.inputs.uploads import as_pose_file
from signloom.sign2text.observation import from_motion, joined, observe
from signloom.sign2text.service import sign_to_text
from signloom.sign2text.spotting.headshake import shaking
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import embed_takes
from signloom.sign2text.spotting.transcript import read_signs
from signloom.sign2text.spotting.vocabulary import SignVocabulary

SPELLED = {"COCA", "GAP", "LSF", "TGV"}  # the LSF clips that do hold letters


def shipped():
    return SpotterModel.read(SHIPPED)


def measure_sentences(part):
    clips = [clip for clip in lsf_clips() if clip.part == part]
    whole = SignVocabulary(lsf_lexicon(), shipped())
    for fluent in (False, True):
        random, tally = np.random.default_rng(7), Tally()
        for group in [*sentences(clips, random), *sentences(clips, random)]:
            recording, bounds = sentence(group, random, fluent=fluent)
            frames = observe(recording)
            tally.add_known(group, read_signs(frames, whole, 0.5).signs, bounds, whole=not fluent)
            tally.add_held_out(group, read_signs(frames, without(group, whole.model), 0.5).signs, bounds)
        print(f"same-signer, {'signs with no rest between' if fluent else 'whole clips'}: {tally}")


def measure_signers():
    """Each source's clips against the other's lexicon, where both have the label."""
    clips = lsf_clips()
    for query, source in (("elix", "jauvert"), ("jauvert", "elix")):
        own = [clip for clip in clips if clip.source == source]
        vocabulary = SignVocabulary(lsf_lexicon(), shipped(), [clip.sign for clip in own])
        glosses, ranks, accepted, strangers = {clip.gloss for clip in own}, {}, Counter(), []
        for clip in (clip for clip in clips if clip.source == query):
            signs = read_signs(observe(clip.recording), vocabulary, 0.5).signs
            best = max(signs, key=lambda sign: sign.confidence, default=None)
            if clip.gloss not in glosses:
                strangers.append(any(sign.gloss for sign in signs))
                continue
            candidates = [name for name in (best.gloss, *(one.gloss for one in best.alternatives)) if name]
            ranks[clip.gloss] = candidates.index(clip.gloss) + 1 if clip.gloss in candidates[:5] else None
            accepted["unknown" if not best.gloss else "right" if best.gloss == clip.gloss else "wrong"] += 1
        top1, top5 = list(ranks.values()).count(1), sum(map(bool, ranks.values()))
        print(f"cross-signer, {query} against {len(own)} {source} signs: top-1 {top1}, top-5 {top5}", end=" ")
        print(f"of {len(ranks)}; answered {dict(accepted)}; ranks {ranks}")
        print(f"  {sum(strangers)} of the {len(strangers)} clips with other labels were given a gloss")


def measure_wlasl():
    from signloom.sign2text.training.recognizer import accuracy, fit_recognizer

    takes, weights = hand_takes("wlasl100"), shipped().weights
    training, held_out = takes["train"], takes["validation"] + takes["test"]
    labels = np.array([take.label for take in training])
    for name, chosen in matchers(weights).items():
        random, scores = np.random.default_rng(1), []
        for _ in range(3):
            one = [training[random.choice(np.flatnonzero(labels == label))] for label in sorted(set(labels))]
            scored = accuracy(
                SpotterModel(chosen, [take.label for take in one], *embed_takes(chosen, one)), held_out
            )
            scores.append((scored.top1, scored.top5))
        print("WLASL-100, one example, {}: top-1 {:.1%}, top-5 {:.1%}".format(name, *np.mean(scores, 0)))
    untuned = SpotterModel(weights, labels.tolist(), *embed_takes(weights, training))
    print("WLASL-100, all examples, shipped weights:", accuracy(untuned, held_out))
    print("WLASL-100, `train recognizer`:", accuracy(fit_recognizer(training, 800, 1), held_out))


def matchers(weights):
    return {
        "warping on geometry": weights | {"learned_share": np.array(0)},
        "warping on the learned embedding": weights | {"learned_share": np.array(1)},
        "both (shipped)": weights,
    }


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


def measure_headshakes(part):
    counts = Counter()
    for clip in lsf_clips():
        if part == "test" or clip.part != "test":
            take = clip.take
            shakes = shaking(take.frames)[take.start : take.stop].mean() > 0.25
            counts[is_negative_sign(clip.gloss, "fr"), bool(shakes)] += 1
    for negative, name in ((True, "negative"), (False, "other")):
        total = counts[negative, True] + counts[negative, False]
        print(f"headshake in {counts[negative, True]} of {total} {name} clips")


def measure_speed():
    random, signs = np.random.default_rng(5), lsf_lexicon().signs
    jauvert = [clip for clip in lsf_clips() if clip.source == "jauvert"]
    files = [sentence(list(random.choice(jauvert, count)), random, fluent=True)[0] for count in (5, 60)]

    def variants():
        for number in range(20_000 - len(signs)):
            sign = signs[number % len(signs)]
            motion = sign.motion()
            motion[:, HANDS, :2] += random.normal(0, 30, 2)
            yield replace(sign.entry, id=str(number), gloss=f"VARIANT-{number}"), motion

    def seconds(pose):
        start = time.process_time()
        b"".join(sign_to_text(RecognitionOptions(signed="fsl"), [pose]))
        return time.process_time() - start

    with tempfile.TemporaryDirectory() as home:
        os.environ["SIGNLOOM_HOME"] = home
        settings.cache_clear()
        for entries in (len(signs), 20_000):
            if entries > len(signs):
                write_pack(Path(home, "lexicons", "large.pack"), variants())
            print(
                f"{entries:,} entries: the first request ever takes {seconds(as_pose_file(files[0])):.1f} s"
            )
            for recording in files:
                length = recording.times[-1]
                taken = min(seconds(as_pose_file(recording)) for _ in range(2))
                print(f"  {length:.0f} s of signing with no rest: {length / taken:.0f} times real time")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--part", choices=["test", "calibration"], default="test")
    arguments = parser.parse_args()
    measures = {
        "sentences": lambda: measure_sentences(arguments.part),
        "signers": measure_signers,
        "wlasl": measure_wlasl,
        "letters": measure_letters,
        "false-words": lambda: measure_false_words(arguments.part),
        "headshakes": lambda: measure_headshakes(arguments.part),
        "speed": measure_speed,
    }
    for name in arguments.names or measures:
        measures[name]()


if __name__ == "__main__":
    main()
