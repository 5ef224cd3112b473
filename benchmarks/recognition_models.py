"""The three kinds of `signloom train sign2text`, on stitched and perturbed sentences, and the support check.

    python benchmarks/recognition_models.py [poses] [features] [glosses] [--sentences N] [--epochs N]
    python benchmarks/recognition_models.py support

All of it is same-signer. The features are a stand-in for I3D: a fixed random projection of the landmarks.
`support` needs a gloss model trained on PHOENIX-2014T for de and gsg in SIGNLOOM_HOME.
"""

import argparse
import csv
import os
import tempfile
from itertools import product
from pathlib import Path

import numpy as np
from measuring import EVAL_DATA
from recognition_data import lsf_clips, sentence
from sacrebleu import corpus_bleu, corpus_chrf

from signloom.shared.contracts.recognition import Recognition, RecognitionOptions, SeenSign
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.spoken.tables import read_table
from signloom.shared.transformer.stored import StoredModel
from signloom.sign2text.commands.translator import train_sign2text
from signloom.sign2text.inputs.uploads import as_pose_file
from signloom.sign2text.observation import NECK, observe
from signloom.sign2text.service import sign_to_text
from signloom.sign2text.training.corpus import read_corpus
from signloom.sign2text.training.preparing import Preparation
from signloom.sign2text.wording.models import Models, Sentence
from signloom.sign2text.wording.sources import model_folder
from signloom.sign2text.wording.trained import TrainedModel

# By the names of the clips, in signing order.
TIMES = {"": "", "demain": " demain", "aujourd'hui": " aujourd'hui", "maintenant": " maintenant"}
PEOPLE = {
    "maman": "Maman",
    "papa": "Papa",
    "voisin": "Le voisin",
    "femme": "La femme",
    "enfant": "L'enfant",
    "patron": "Le patron",
}
THINGS = {
    "pomme": "la pomme",
    "pain": "le pain",
    "livre": "le livre",
    "vélo": "le vélo",
    "chapeau": "le chapeau",
    "fleur": "la fleur",
    "gâteau": "le gâteau",
    "voiture": "la voiture",
}
VERBS = {
    "acheter": "achète",
    "chercher": "cherche",
    "vendre": "vend",
    "regarder": "regarde",
    "oublier": "oublie",
}
TESTED = 100
SIZE = "--width 96 --hidden-width 192 --batch-tokens 1024"


def all_sentences(random):
    """Each is the clips to sign and its French."""
    clips = {clip.path.stem: clip for clip in lsf_clips() if clip.source == "jauvert"}
    made = []
    for when, who, what, verb, no in product(TIMES, PEOPLE, THINGS, VERBS, ("", "non")):
        done = (f"n'{VERBS[verb]} pas" if verb[0] in "ao" else f"ne {VERBS[verb]} pas") if no else VERBS[verb]
        signs = [clips[name] for name in (when, who, what, verb, no) if name]
        made.append((signs, f"{PEOPLE[who]} {done} {THINGS[what]}{TIMES[when]}."))
    return [made[place] for place in random.permutation(len(made))]


def write_corpus(folder, name, pairs, random):
    projection = np.random.default_rng(0).normal(0, 0.1, (126, 256))
    rows = []
    for number, (clips, text) in enumerate(pairs):
        recording, _ = sentence(clips, random, fluent=True)
        (folder / f"{name}-{number}.pose").write_bytes(as_pose_file(recording))
        hands = (observe(recording).right_dominant().hands[::4] - (*NECK, 0)) / 60
        np.save(folder / f"{name}-{number}.npy", np.tanh(hands.reshape(-1, 126) @ projection))
        rows.append((f"{name}-{number}", text))
    for suffix in (".pose", ".npy"):
        with (folder / f"{name}{suffix}.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("path", "text"), *((stem + suffix, text) for stem, text in rows)])


def measure_kind(kind, folder, epochs):
    suffix = ".npy" if kind == "features" else ".pose"
    os.environ["SIGNLOOM_HOME"] = str(folder / kind)
    settings.cache_clear()
    options = f"--signed fsl --spoken fr --input {kind} --epochs {epochs} {SIZE}"
    train_sign2text.main([str(folder / f"train{suffix}.csv"), *options.split()], standalone_mode=False)

    lines = read_corpus(folder / f"test{suffix}.csv", kind, "fr", 0)
    examples = Preparation(kind, "fsl", None, print).examples(lines)
    model, texts = (
        TrainedModel(StoredModel.read(model_folder(kind, "fsl", "fr"))),
        [one.target for one in examples],
    )
    sources = [example.source for example in examples]
    for name, given in (("own", sources), ("shuffled", sources[1:] + sources[:1])):
        outputs = [text for text, _ in model.translate(given)]
        exact = np.mean([output == text for output, text in zip(outputs, texts, strict=True)])
        scores = corpus_bleu(outputs, [texts]).score, corpus_chrf(outputs, [texts]).score, exact
        print("{}, {} inputs: BLEU {:.1f}, chrF {:.1f}, exact {:.0%}".format(kind, name, *scores))
    for name in ("test", "unrelated"):
        lines = read_corpus(folder / f"{name}{suffix}.csv", kind, "fr", 0)
        shown = [
            (line, answer)
            for line in lines
            if (answer := served(line.path)).method != "words" and answer.text
        ]
        right = sum(answer.text == line.text for line, answer in shown)
        print(f"{kind}, served, {name} signing: {len(shown)} of {len(lines)} sentences shown, {right} exact")


def served(path):
    return Recognition.model_validate_json(
        b"".join(sign_to_text(RecognitionOptions(signed="fsl"), [path.read_bytes()]))
    )


def measure_support(count=100):
    models = Models(Lexicon(["gsg"], []), "de")
    rows = read_table(
        EVAL_DATA / "gloss" / "phoenix2014t.test.csv",
        ["gloss", "text"],
        {"orth": "gloss", "translation": "text"},
    )
    shown = []
    for row in rows[:count]:
        signs = [
            SeenSign(gloss=gloss, start_ms=0, end_ms=0, confidence=1, via="lexicon")
            for gloss in row["gloss"].split()
        ]
        (outcome,) = models.from_signing(None, signs)
        if isinstance(outcome, Sentence):
            shown.append((outcome.text, row["text"]))
    outputs, texts = zip(*shown, strict=True)
    print(
        f"PHOENIX test glosses: {len(shown)} of {count} sentences shown, "
        f"BLEU {corpus_bleu(outputs, [texts]).score:.1f}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kinds", nargs="*", default=["poses", "features", "glosses"])
    parser.add_argument("--sentences", type=int, default=600)
    parser.add_argument("--epochs", type=int, default=14)
    arguments, random = parser.parse_args(), np.random.default_rng(0)
    if arguments.kinds == ["support"]:
        return measure_support()
    pairs = all_sentences(random)
    others = [
        clip
        for clip in lsf_clips()
        if clip.source == "jauvert" and not any(clip in own for own, _ in pairs[:200])
    ]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_corpus(folder, "test", pairs[:TESTED], random)
        write_corpus(folder, "train", pairs[TESTED : TESTED + arguments.sentences], random)
        write_corpus(folder, "unrelated", [(list(random.choice(others, 4)), "-") for _ in range(50)], random)
        for kind in arguments.kinds:
            measure_kind(kind, folder, arguments.epochs)
    return None


if __name__ == "__main__":
    main()
