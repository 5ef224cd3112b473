"""Recognition from landmarks: accuracy, calibration and speed.

    python benchmarks/recognition.py [NAME ...]

The names: sentences uploads own strangers signers wlasl headshakes speed.

`--part calibration` measures on the clips that settings were chosen on, and not on the test clips.
"""

import argparse
import time
import zlib
from collections import Counter

import numpy as np
from measuring import EVAL_DATA
from recognition_data import (
    Tally,
    edit_distance,
    hand_takes,
    lsf_clips,
    lsf_lexicon,
    sentence,
    sentences,
    uploaded_clips,
    without,
)
from spotter_trials import performed

from signloom.gloss2pose.service import SERVICE
from signloom.shared.contracts.recognition import RecognitionOptions
from signloom.shared.contracts.signing import GLOSS_TO_POSE, GlossRequest
from signloom.shared.signs.library.installed import library
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.wording import is_negative_sign
from signloom.sign2text.inputs.hands_only import observe_hands
from signloom.sign2text.observation import observe
from signloom.sign2text.service import sign_to_text
from signloom.sign2text.spotting.headshake import shaking
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import embed_takes
from signloom.sign2text.spotting.transcript import read_signs
from signloom.sign2text.spotting.vocabulary import SignVocabulary
from signloom.sign2text.spotting.vocabulary import vocabulary as installed_vocabulary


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


def measure_own():
    """Our own poses of random signs. A synonym counts as right."""
    for signed in ("ase", "fsl", "bfi"):
        vocabulary, random = installed_vocabulary(library().lexicon(signed)), np.random.default_rng(9)
        errors = 0
        for _ in range(40):
            signs = random.choice(vocabulary.known, 5)
            frames, _ = performed(signed, signs, random.uniform(0.8, 1.4))
            names = {word: one.name for one in signs for word in (*one.synonyms, one.name)}
            read = [
                lookup_key(sign.gloss) for sign in read_signs(frames, vocabulary, 0.5).signs if sign.gloss
            ]
            meant = [lookup_key(one.gloss) for one in signs]
            errors += edit_distance(
                meant, [word if word in meant else names.get(word, word) for word in read]
            )
        print(f"{signed}, our own poses: gloss error rate {errors / 200:.1%} of 200 signs")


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
    random, scores = np.random.default_rng(1), []
    for _ in range(3):
        one = [training[random.choice(np.flatnonzero(labels == label))] for label in sorted(set(labels))]
        scored = accuracy(
            SpotterModel(weights, [take.label for take in one], embed_takes(weights, one)), held_out
        )
        scores.append((scored.top1, scored.top5))
    print("WLASL-100, one example: top-1 {:.1%}, top-5 {:.1%}".format(*np.mean(scores, 0)))
    untuned = SpotterModel(weights, labels.tolist(), embed_takes(weights, training))
    print("WLASL-100, all examples, shipped weights:", accuracy(untuned, held_out))
    print("WLASL-100, `train recognizer`:", accuracy(fit_recognizer(training, 800, 1), held_out))


def measure_strangers(part, every=1):
    """WLASL's clips, each read as an upload against the whole ASL lexicon."""
    known = installed_vocabulary(library().lexicon("ase"))
    words = {one.sign.id if one.sign else one.gloss: {one.name, *one.synonyms} for one in known.known}
    with np.load(EVAL_DATA / "recognition/wlasl2000-hands.npz") as stored:
        clips = zip(
            stored["labels"].tolist(), np.split(stored["hands"], stored["lengths"].cumsum()[:-1]), strict=True
        )
    clips = [clip for clip in clips if (zlib.crc32(clip[0].encode()) % 3 == 0) == (part == "test")][::every]
    ranks, answers, spelled = [], [], []
    for word, hands in clips:
        # They hold every second frame, and lack those before and after in which no hand was seen.
        hands = np.where(hands[..., :1, :1] == -500, np.nan, hands / 500).repeat(2, axis=0)
        frames = observe_hands(np.pad(hands, [(10, 10), *[(0, 0)] * 3], constant_values=np.nan))
        read, key = read_signs(frames, known, 0.5), lookup_key(word)
        hits = [key in words[one.entry or one.gloss] for one in read.candidates]
        ranks.append(hits.index(True) + 1 if any(hits) else np.inf)
        for sign in read.signs:
            if sign.via == "fingerspelling":
                spelled.append(f"{word} as {sign.gloss}")
            elif sign.gloss:
                answers.append((key in words[sign.entry or sign.gloss], f"{word} as {sign.gloss}"))
    tops = ", ".join(f"top-{top} {np.mean(np.array(ranks) <= top):.1%}" for top in (1, 5, 10))
    wrong = [text for is_right, text in answers if not is_right]
    print(f"{len(clips):,} WLASL clips against {len(known.known):,} signs: {tops}")
    print(f"  {len(answers)} signs were answered, {len(wrong)} of them wrongly: {', '.join(wrong)}")
    print(f"  {len(spelled)} were read as spelling: {', '.join(spelled)}")


def measure_uploads(part):
    """Videos of one sign, from the LSF lexicon's own signers."""
    lexicon, counts = library().lexicon("fsl"), Counter()
    clips = uploaded_clips(part)
    absent = {sign.entry.gloss for signs, _ in clips for sign in signs}
    lacking = SignVocabulary(
        lexicon, shipped(), [sign for sign in lexicon.signs if sign.entry.gloss not in absent]
    )
    for signs, recording in clips:
        read = read_signs(frames := observe(recording), installed_vocabulary(lexicon), 0.5).signs
        glosses = [sign.gloss for sign in read if sign.gloss]
        counts.update(
            signs=len(signs),
            errors=edit_distance([sign.entry.gloss for sign in signs], glosses),
            stray_gaps=0 < len(glosses) < len(read),
            accepted_when_lacking=any(sign.gloss for sign in read_signs(frames, lacking, 0.5).signs),
        )
    print(f"same-signer, {len(clips)} videos: {dict(counts)}")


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
    """On our own pose of a minute of signing with no rest."""
    for signed in ("fsl", "ase"):
        lexicon, random = library().lexicon(signed), np.random.default_rng(5)
        glosses = [sign.entry.gloss for sign in random.choice(lexicon.signs, 100)]
        signing = SERVICE.functions[GLOSS_TO_POSE](GlossRequest(signed=signed, glosses=glosses))
        seconds = []
        for _ in range(2):
            start = time.process_time()
            b"".join(sign_to_text(RecognitionOptions(signed=signed), [signing.pose]))
            seconds.append(time.process_time() - start)
        print(
            f"{signed}: {signing.duration_ms / 1000 / seconds[1]:.0f} times real",
            end=" ",
        )
        print(f"time; the first request takes {seconds[0] - seconds[1]:.1f} s longer")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--part", choices=["test", "calibration"], default="test")
    parser.add_argument("--every", type=int, default=1, help="For strangers: one clip in this many.")
    arguments = parser.parse_args()
    measures = {
        "sentences": lambda: measure_sentences(arguments.part),
        "uploads": lambda: measure_uploads(arguments.part),
        "strangers": lambda: measure_strangers(arguments.part, arguments.every),
        "own": measure_own,
        "signers": measure_signers,
        "wlasl": measure_wlasl,
        "headshakes": lambda: measure_headshakes(arguments.part),
        "speed": measure_speed,
    }
    for name in arguments.names or measures:
        measures[name]()


if __name__ == "__main__":
    main()
