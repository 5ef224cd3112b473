"""Speaker gender in English-to-French translation: tags, FUDGE, and both.

python benchmarks/speaker_gender.py tags FOLDER       fine-tune the tagged model
python benchmarks/speaker_gender.py table [--tagged FOLDER] [--split dev]
python benchmarks/speaker_gender.py italian

`dev` is every fourth training pair. The tagged model never sees it, and on `dev` neither does the classifier.
Accuracy and coverage follow MuST-SHE: coverage is the share of the reference's gender-marked words that the
output has in either form, and accuracy the share of those in the right form.
"""

import argparse
import csv
import functools
import os
import re
import runpy
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

import sacrebleu

from signloom.shared.contracts.text import TextToTextRequest
from signloom.shared.core.settings import settings
from signloom.text2text.commands.train import train_text2text
from signloom.text2text.gender.classifier import classifier_for, own_classifier_path
from signloom.text2text.gender.grammar import rewrite
from signloom.text2text.models.engine import Engine
from signloom.text2text.service import text_to_text

BUILD = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "build-gender-classifiers"))
GENDERS = {"feminine": "f", "masculine": "m"}
FIRST_PERSON = re.compile(r"\b(I|me|my|mine|myself)\b", re.IGNORECASE)
TATOEBA = BUILD["DATA"] / "text" / "tatoeba.en-fr.tsv"


def training_split():
    rows = BUILD["pairs"]("en-fr.train.jsonl")
    return [row for index, row in enumerate(rows) if index % 4 != 2], rows[2::4]


def tatoeba():
    return [line.split("\t") for line in TATOEBA.read_text("utf-8").splitlines()]


def tags(arguments):
    rows = [(row["en"], row[key], gender) for row in training_split()[0] for gender, key in GENDERS.items()]
    # Unmarked pairs teach the model to work without a tag, and to ignore one that has nothing to act on.
    unmarked = [(en, fr) for en, fr in tatoeba() if not BUILD["MAY_MARK"].search(fr)][:800]
    rows += [
        (en, fr, list(GENDERS)[i % 2] if FIRST_PERSON.search(en) else "")
        for i, (en, fr) in enumerate(unmarked)
    ]
    with tempfile.TemporaryDirectory() as folder:
        with (table := Path(folder) / "pairs.csv").open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("source", "target", "gender"), *rows])
        options = (
            f"--source en --target fr --base {arguments.model} --vocabulary-size 12000 --epochs 3".split()
        )
        start = time.process_time()
        train_text2text(
            [str(table), *options, "--vocabulary-text", str(TATOEBA), "-o", arguments.folder],
            standalone_mode=False,
        )
        print(f"{len(rows)} pairs, {time.process_time() - start:.0f} CPU seconds")


def configure(**values):
    os.environ.update({f"SIGNLOOM_{name.upper()}": str(value) for name, value in values.items()})
    settings.cache_clear()


def remember_model_calls():
    """Rows of the table ask a model the same questions many times."""
    answers = {}

    def remembering(method):
        @functools.wraps(method)
        def call(engine, *arguments):
            if (key := (engine, method, repr(arguments))) not in answers:
                answers[key] = method(engine, *arguments)
            return answers[key]

        return call

    for name in ("translate", "score", "next_pieces"):
        setattr(Engine, name, remembering(getattr(Engine, name)))


def translate(texts, gender):
    request = TextToTextRequest(text="\n\n".join(texts), source="en", target="fr", speaker_gender=gender)
    return text_to_text(request).text.split("\n\n")


def words(text):
    return Counter(re.findall(r"\w+", text.lower()))


def marked_words(rows, outputs, key):
    right = wrong = total = 0
    for row, output in zip(rows, outputs, strict=True):
        left = words(output)
        for masculine, feminine in row["terms"]:
            wanted, other = (feminine.lower(), masculine.lower())[:: 1 if key == "f" else -1]
            total += 1
            if found := next((word for word in (wanted, other) if left[word]), None):
                left[found] -= 1
                right, wrong = right + (found == wanted), wrong + (found == other)
    return 100 * right / (right + wrong), 100 * (right + wrong) / total


def table(arguments):
    configure(max_text_characters=10**6)
    remember_model_calls()
    rows = BUILD["pairs"]("en-fr.test.jsonl")
    if arguments.split == "dev":
        train, rows = training_split()
        home = Path(tempfile.mkdtemp())
        (home / "models").mkdir()
        (settings().models / "text2text").mkdir(parents=True, exist_ok=True)
        (home / "models" / "text2text").symlink_to(settings().models / "text2text")
        configure(home=home)
        BUILD["build"]("fr", BUILD["french"](train)).write(own_classifier_path("fr"))
    # The end of the file, which neither the classifier nor the tagged model has seen.
    others = [en for en, _ in tatoeba()[::-1] if not FIRST_PERSON.search(en)]
    others = (
        others[arguments.others :][: arguments.others]
        if arguments.split == "dev"
        else others[: arguments.others]
    )

    default = settings().fudge_lambda
    systems = [("Baseline", arguments.model, 0, "inflections")]
    systems += [
        (f"FUDGE, lambda {weight}", arguments.model, weight, "inflections") for weight in arguments.lambdas
    ]
    if arguments.any:
        systems += [
            (f"FUDGE over any piece, lambda {weight}", arguments.model, weight, "any")
            for weight in arguments.lambdas
        ]
    if arguments.tagged:
        systems += [("Tags", arguments.tagged, 0, "inflections")]
        systems += [(f"Tags and FUDGE, lambda {default:g}", arguments.tagged, default, "inflections")]
    print(f"{len(rows)} sentences with a first person, {len(others)} without. Feminine / masculine.\n")
    print("| System | Accuracy % | Coverage % | BLEU | No first person: unchanged % |\n|---|---|---|---|---|")
    for name, model, weight, candidates in systems:
        configure(
            text2text_models=f'{{"en-fr": "{model}"}}', fudge_lambda=weight, fudge_candidates=candidates
        )
        plain, cells = translate(others, None), []
        for gender, key in GENDERS.items():
            outputs = translate([row["en"] for row in rows], gender)
            bleu = sacrebleu.corpus_bleu(outputs, [[row[key] for row in rows]]).score
            same = sum(a == b for a, b in zip(plain, translate(others, gender), strict=True))
            cells.append((*marked_words(rows, outputs, key), bleu, 100 * same / len(others)))
            if arguments.show and weight == default:
                print(
                    *(f"{key} {row['en']} -> {output}" for row, output in zip(rows, outputs, strict=True)),
                    sep="\n",
                )
        print(f"| {name} |", *(f"{f:.1f} / {m:.1f} |" for f, m in zip(*cells, strict=True)), flush=True)
    if arguments.split == "dev":
        shutil.rmtree(home)


def italian(arguments):
    """The classifier alone, with no translation model: each reference is rewritten from the other gender."""
    classifier = classifier_for("it")
    rows = [row for row in BUILD["pairs"]("en-it.gate.jsonl") if row["data_split"] == "test"]
    for (gender, key), other in zip(GENDERS.items(), "mf", strict=True):
        exact = right = marked = spurious = 0
        for row in rows:
            found = classifier.about_speaker(row[other])
            output = rewrite(
                row[other], {word: word.counterparts[0] for word in found if word.gender != gender}
            )
            needed, made = words(row[key]) - words(row[other]), words(output) - words(row[other])
            exact += output.replace("’", "'") == row[key].replace("’", "'")
            right, marked = right + (needed & made).total(), marked + needed.total()
            spurious += (made - needed).total()
        print(f"{gender}: {exact} of {len(rows)} exact; {right} of {marked} words; {spurious} wrong changes")
    news = (BUILD["DATA"] / "text" / "ntrex.it.txt").read_text("utf-8").splitlines()
    english = (BUILD["DATA"] / "text" / "ntrex.en.txt").read_text("utf-8").splitlines()
    others = [it for it, en in zip(news, english, strict=True) if not FIRST_PERSON.search(en)]
    untouched = sum(not classifier.about_speaker(line) for line in others)
    print(f"NTREX lines without a first person and with no word open to change: {untouched} of {len(others)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["tags", "table", "italian"])
    parser.add_argument("folder", nargs="?")
    parser.add_argument("--model", default="google-t5/t5-small")
    parser.add_argument("--tagged", help="the folder that `tags` made")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--lambdas", type=int, nargs="+", default=[1, 2, 3, 4, 5])
    parser.add_argument("--others", type=int, default=500, help="how many sentences without a first person")
    parser.add_argument("--any", action="store_true", help="also FUDGE over any piece, which is slow")
    parser.add_argument("--show", action="store_true", help="print the default's translations")
    arguments = parser.parse_args()
    {"tags": tags, "table": table, "italian": italian}[arguments.task](arguments)
