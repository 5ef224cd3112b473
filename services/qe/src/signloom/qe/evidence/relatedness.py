"""Whether two texts are about the same thing at all, from the words that answer each other."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from math import log
from pathlib import Path

from signloom.qe.inputs.text import Text, key_of

FITTED = Path(__file__).parent / "fitted"
_STEM = 5  # letters
_COGNATE = 4
# The chance that a word is answered, in a translation and in an unrelated text, by a cognate alone.
NOT_IN_TABLE = 0.15, 0.01
# What spelling does to the same name or learned word from one language to the next.
_SOUNDS = str.maketrans("kzyαβγδεζηικλμνξοπρσςτυφω", "cciavgdeciiclmnxoprsstifo")

# For each stem: the stems that answer it, and those two chances.
Table = dict[str, tuple[list[str], float, float]]


@dataclass(frozen=True)
class Relatedness:
    answered: float  # the share of the source's words
    log_odds: float  # in favour of a translation


def relatedness(source: Text, target: Text) -> Relatedness:
    there, back = _one_way(source, target), _one_way(target, source)
    return Relatedness(there.answered, (there.log_odds + back.log_odds) / 2)


def _one_way(text: Text, other: Text) -> Relatedness:
    table = _table(text.language, other.language)
    there = stems_of(other)
    sounds = set(map(_sound, there))
    stems, answered, log_odds = stems_of(text), 0, 0.0
    for stem in stems:
        partners, if_related, if_not = table.get(stem, ((), *NOT_IN_TABLE))
        cognate = (len(stem) >= _COGNATE or stem.isdigit()) and _sound(stem) in sounds
        if cognate or not there.isdisjoint(partners):
            answered += 1
            log_odds += log(if_related / if_not)
        else:
            log_odds += log((1 - if_related) / (1 - if_not))
    return Relatedness(answered / max(len(stems), 1), log_odds)


@cache
def _table(source: str, target: str) -> Table:
    path = FITTED / f"{source}-{target}.json.gz"
    return json.loads(gzip.decompress(path.read_bytes()))["stems"] if path.is_file() else {}


def stems_of(text: Text) -> set[str]:
    return {key_of(part)[:_STEM] for word in text.content for part in word.text.split("-") if part}


def _sound(stem: str) -> str:
    return stem.translate(_SOUNDS)[:_COGNATE]
