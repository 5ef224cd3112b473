"""The rated and parallel texts of the quality benchmark."""

import csv
import json
from functools import cache
from typing import NamedTuple

import numpy as np
from measuring import EVAL_DATA
from reference import WORK

from signloom.qe.inputs.models import vectors

VECTOR_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LANGUAGE_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
# The shipped word table learns from the first pairs; the others are for measuring.
TATOEBA_LEARNED, TATOEBA_HELD_OUT = slice(34_000), slice(34_000, None)


class Rated(NamedTuple):
    text: str
    translation: str
    score: float
    z_score: float
    log_probability: float
    raters: list[float]


@cache
def mlqe(part):
    lines = (EVAL_DATA / "quality" / f"mlqe-pe.en-de.{part}.tsv").read_text("utf-8").splitlines()
    return [
        Rated(
            row["original"],
            row["translation"],
            *(float(row[n]) for n in ("mean", "z_mean", "model_scores")),
            json.loads(row["scores"]),
        )
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    ]


@cache
def tatoeba():
    lines = (EVAL_DATA / "text" / "tatoeba.en-fr.tsv").read_text("utf-8").splitlines()
    return [tuple(line.split("\t")) for line in lines]


def ntrex(language):
    return (EVAL_DATA / "text" / f"ntrex.{language}.txt").read_text("utf-8").splitlines()


def phoenix(part):
    """German sentences, each with the glosses that people wrote for its signing."""
    lines = (EVAL_DATA / "gloss" / f"phoenix2014t.{part}.csv").read_text("utf-8").splitlines()
    return [(row["translation"], row["orth"].split()) for row in csv.DictReader(lines, delimiter="|")]


def sentence_vectors(part, count):
    """Of the first rows' sources and translations. Computed once, at about 20 rows a second."""
    stored = WORK / f"mlqe-{part}-{count}.npz"
    if not stored.exists():
        sources, translations, *_ = zip(*mlqe(part)[:count], strict=True)
        WORK.mkdir(exist_ok=True)
        np.savez(stored, a=vectors(VECTOR_MODEL, sources), b=vectors(VECTOR_MODEL, translations))
    with np.load(stored) as arrays:
        return arrays["a"], arrays["b"]


def similarities(part, count):
    return np.einsum("ij,ij->i", *sentence_vectors(part, count)).tolist()
