"""The open texts that the taggers and sense models learn from."""

import os
import pickle
import re
import zlib
from functools import cache, wraps
from pathlib import Path

from defusedxml import ElementTree

from signloom.shared.spoken.analysis.analyser import analyse_text

EVAL_DATA = Path(os.environ.get("SIGNLOOM_EVAL_DATA", "../shared/data"))
NLTK = Path(os.environ.get("NLTK_DATA", "~/nltk_data")).expanduser() / "corpora"
WORK = Path(os.environ.get("SIGNLOOM_LEARNING_CACHE", "benchmarks/.work/learning"))
LONGEST_SENTENCE = 160  # in characters; longer ones are less like what people send


def kept(compute):
    """Keeps a slow step's result in WORK. Delete its file to repeat the step."""

    @cache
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


def german():
    """Machine translations of Wikipedia's sentences, from MLQE-PE."""
    lines = (EVAL_DATA / "quality/mlqe-pe.en-de.train.tsv").read_text().splitlines()
    return [line.split("\t")[2] for line in lines[1:]]


@kept
def analysed(source):
    """For each text of "semcor", "de", or Tatoeba's "en" or "fr", its analysed sentences' words."""
    if source == "semcor":
        texts, source = [text if len(text) <= LONGEST_SENTENCE else "" for text, _ in semcor()], "en"
    else:
        texts = german() if source == "de" else [pair[source] for pair in tatoeba()]
    return [[sentence.words for sentence in analyse_text(text, source)] for text in texts]
