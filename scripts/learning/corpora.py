"""The open texts that the taggers and sense models learn from."""

import os
import pickle
import re
import zlib
from functools import wraps
from pathlib import Path

from defusedxml import ElementTree

EVAL_DATA = Path(os.environ.get("SIGNLOOM_EVAL_DATA", "../shared/data"))
NLTK = Path(os.environ.get("NLTK_DATA", "~/nltk_data")).expanduser() / "corpora"
WORK = Path(os.environ.get("SIGNLOOM_LEARNING_CACHE", "benchmarks/.work/learning"))


def kept(compute):
    """Keeps a slow step's result in WORK. Delete its file to repeat the step."""

    @wraps(compute)
    def cached(*arguments):
        path = WORK / "-".join([compute.__name__, *arguments])
        if not path.exists():
            WORK.mkdir(parents=True, exist_ok=True)
            path.write_bytes(pickle.dumps(compute(*arguments)))
        return pickle.loads(path.read_bytes())

    return cached


def tatoeba(part="learning"):
    """Pairs as {"en": ..., "fr": ...}. A twentieth is for "tuning", and another for the "test"."""
    lines = (EVAL_DATA / "text/tatoeba.en-fr.tsv").read_text().splitlines()
    pairs = [dict(zip(("en", "fr"), line.split("\t"), strict=True)) for line in lines]
    parts = {0: "tuning", 10: "test"}
    return [pair for pair in pairs if parts.get(zlib.crc32(pair["en"].encode()) % 20, "learning") == part]


@kept
def semcor():
    """Each sentence's text, with the (lemma, rest of the WordNet sense key) of its words by their offsets."""
    sentences = []
    for path in sorted(NLTK.glob("semcor/brown*/tagfiles/*.xml")):
        for sentence in ElementTree.parse(path).iter("s"):
            text, senses = "", {}
            for token in sentence:
                word = (token.text or "").replace("_", " ").replace("``", '"').replace("''", '"')
                text += "" if not text or re.match(r"n't|'[a-z]|[.,;:!?]", word) else " "
                if token.get("lexsn") and not token.get("pn"):
                    senses[len(text)] = token.get("lemma"), token.get("lexsn").split(";")[0]
                text += word
            sentences.append((text, senses))
    return sentences
