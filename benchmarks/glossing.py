"""How much the glossers sign, and how fast they are.

python benchmarks/glossing.py coverage   # French content words that get a sign; needs fr_core_news_md
python benchmarks/glossing.py english    # glosses of everyday English that are signed in ASL
python benchmarks/glossing.py sample     # 100 resolutions to read for wrong meanings
python benchmarks/glossing.py notices    # 40 English notices in ASL, to read against their text
python benchmarks/glossing.py speed      # beside the reference system, on the same spaCy models
python benchmarks/glossing.py growth     # with the length of the text and the size of the lexicon
"""

import gc
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
import simplemma
from measuring import EVAL_DATA, run_command
from reference import reference_python

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import TextRequest
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.signer import REST
from signloom.shared.spoken.folding import lookup_key
from signloom.text2gloss.parsing.spacy_parser import installed_spacy_model
from signloom.text2gloss.service import text_to_gloss

TEXTS = EVAL_DATA / "text"
SIGNED = {"de": "sgg", "fr": "fsl", "it": "ise", "en": "bfi", "nl": "dse", "el": "gss"}
OPEN_CLASSES = {"NOUN", "VERB", "ADJ", "ADV"}
CONTENT = OPEN_CLASSES | {"PROPN", "PRON", "NUM", "INTJ"}

TIME_REFERENCE = """
import json, sys, time
from spoken_to_signed.text_to_gloss.rules import text_to_gloss
spoken, warm_up, lines = json.load(sys.stdin)
for line in warm_up:
    text_to_gloss(line, spoken)
start = time.process_time()
for line in lines:
    text_to_gloss(line, spoken)
print(1000 * (time.process_time() - start) / len(lines))
"""


def everyday_french():
    """The half of Tatoeba that the language data was not written against."""
    lines = (TEXTS / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    return [line.split("\t")[1] for line in lines[len(lines) // 2 :]]


def news(spoken):
    return (TEXTS / f"ntrex.{spoken}.txt").read_text("utf-8").splitlines()


def gloss(text, spoken, glosser="lemma", signed=None):
    return text_to_gloss(
        TextRequest(text=text, spoken=spoken, signed=signed or SIGNED[spoken], glosser=glosser)
    )


def signs(text):
    """Those that stand for a word, unlike a sign that is added for its tense or number."""
    glosses = (sign for sentence in gloss(text, "fr").sentences for sign in sentence.glosses)
    return [sign for sign in glosses if (sign.entry or sign.pointing) and not sign.shows]


def milliseconds(work, inputs):
    gc.collect()  # one full collection of spaCy's objects would outweigh a whole set of lines
    start = time.process_time()
    for item in inputs:
        work(item)
    return 1000 * (time.process_time() - start) / len(inputs)


def coverage():
    """spaCy says which words count, so that the glosser does not mark its own work."""
    import spacy

    tagger = spacy.load("fr_core_news_md", exclude=["ner", "parser", "lemmatizer"])
    keywords = library().lexicon("fsl").by_keyword("fr")
    lines = everyday_french()[::2]
    words = []
    for line, tokens in zip(lines, tagger.pipe(lines), strict=True):
        spans = [sign.span for sign in signs(line)]
        for token in tokens:
            form = lookup_key(token.text).strip("-")
            if token.pos_ in CONTENT and any(map(str.isalnum, form)) and form not in ("ne", "n'"):
                plain = form in keywords or lookup_key(simplemma.lemmatize(form, lang="fr")) in keywords
                signed = any(start < token.idx + len(token) and token.idx < end for start, end in spans)
                words.append((token.pos_, plain, signed))
    for name, tags in (("content words", CONTENT), ("nouns, verbs, adjectives and adverbs", OPEN_CLASSES)):
        counted = np.array([word[1:] for word in words if word[0] in tags])
        plain, signed = counted.mean(axis=0)
        print(f"{len(counted):,} {name}: {signed:.1%} signed, {plain:.1%} by plain lemma")


def english():
    lines = (TEXTS / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()[20_000::4]
    sentences = (one for line in lines for one in gloss(line.split("\t")[0], "en", signed="ase").sentences)
    glosses = [sign for sentence in sentences for sign in sentence.glosses]
    words = [sign for sign in glosses if not (sign.pointing or sign.shows)]
    for name, counted in (("glosses", glosses), ("without pointing and added signs", words)):
        signed = np.mean([sign.step != "fingerspelling" for sign in counted])
        print(f"{len(counted):,} {name}: {signed:.1%} signed")


def sample(seed="0"):
    chance = random.Random(int(seed))
    found = [(line, sign) for line in chance.sample(everyday_french(), 1000) for sign in signs(line)]
    for line, sign in chance.sample(found, 100):
        start, end = sign.span
        print(f"{sign.gloss:<16}{sign.step:<9}{line[:start]}[{line[start:end]}]{line[end:]}")


def notices():
    """What is spelled is in small letters, and a tilde marks a headshake."""
    for line in Path(__file__).with_name("notices.en.txt").read_text("utf-8").splitlines():
        glosses = (
            sign for sentence in gloss(line, "en", signed="ase").sentences for sign in sentence.glosses
        )
        names = (
            "~" * ("headshake" in sign.non_manual)
            + (sign.gloss.lower() if sign.step == "fingerspelling" else sign.gloss)
            for sign in glosses
        )
        print(f"{line}\n    {' '.join(names)}")


def speed():
    """Each line is timed once, after other lines have warmed the process up."""
    print("ms of CPU per sentence: lemma, rules, the reference system's rules")
    sets = [("everyday fr", "fr", everyday_french()[:3000])]
    sets += [(f"news {spoken}", spoken, news(spoken)) for spoken in SIGNED]
    for name, spoken, lines in sets:
        warm_up, timed = lines[: len(lines) * 2 // 3], lines[len(lines) * 2 // 3 :]
        row = f"{name:<12} {sum(len(line.split()) for line in timed) / len(timed):5.1f} words"
        for glosser in ("lemma", "rules") if installed_spacy_model(spoken) else ("lemma",):

            def work(line, spoken=spoken, glosser=glosser):
                gloss(line, spoken, glosser)

            milliseconds(work, warm_up)
            row += f"{milliseconds(work, timed):8.2f}"
        if spoken in ("de", "fr") and installed_spacy_model(spoken):
            row += f"{reference_milliseconds(spoken, warm_up, timed):8.2f}"
        print(row)
    for spoken, text in (("fr", "Il mange 2 pommes."), ("de", "Er isst 2 Äpfel.")):
        imports = "from signloom.text2gloss.service import *"
        request = f"text_to_gloss(TextRequest(text={text!r}, spoken={spoken!r}, signed={SIGNED[spoken]!r}))"
        _, seconds, _ = run_command([sys.executable, "-c", f"{imports}; {request}"])
        print(f"a new process, {spoken}: {seconds:.2f} s of CPU")


def reference_milliseconds(spoken, warm_up, lines):
    model = Path(find_spec(installed_spacy_model(spoken)).origin).parent
    with tempfile.TemporaryDirectory() as folder:
        for path in model.parent.glob(f"{model.name}*"):
            Path(folder, path.name).symlink_to(path)
        result = subprocess.run(
            [reference_python(), "-c", TIME_REFERENCE],
            input=json.dumps([spoken, warm_up, lines]),
            env=os.environ | {"PYTHONPATH": folder},
            capture_output=True,
            text=True,
            check=True,
        )
    return float(result.stdout.split()[-1])


def growth():
    lines = everyday_french()
    for glosser in ("lemma", "rules"):
        for size in (100, 1000, 10_000):
            texts = [" ".join(lines[start : start + 400])[:size] for start in range(0, 8000, 400)]

            def work(text, glosser=glosser):
                gloss(text, "fr", glosser)

            milliseconds(work, texts)
            print(f"{glosser}, {size:>6,} characters: {1000 * milliseconds(work, texts) / size:.1f} µs each")
    words = list(dict.fromkeys(word.lower() for line in lines for word in line.split() if word.isalpha()))
    keywords = words[:300] + [
        f"{first}{link}{second}x" for first in words[:200] for second in words[:50] for link in (" ", "")
    ]
    for size in (600, 20_000):
        with tempfile.TemporaryDirectory() as home:
            os.environ["SIGNLOOM_HOME"] = home
            settings.cache_clear()
            entries = (
                (Entry(str(number), keyword.upper(), "xts", {"fr": (keyword,)}, Credit("-", "-")), REST[None])
                for number, keyword in enumerate(keywords[:size])
            )
            write_pack(settings().lexicons / "invented.pack", entries)

            def work(line):
                gloss(line, "fr", signed="xts")

            first = milliseconds(work, lines[:1])
            milliseconds(work, lines[:2000])
            print(f"{size:>6,} entries: {milliseconds(work, lines[:2000]):.3f} ms, at first {first:.0f} ms")


if __name__ == "__main__":
    tasks = {task.__name__: task for task in (coverage, english, sample, notices, speed, growth)}
    if len(sys.argv) < 2 or sys.argv[1] not in tasks:
        sys.exit(__doc__)
    tasks[sys.argv[1]](*sys.argv[2:])
