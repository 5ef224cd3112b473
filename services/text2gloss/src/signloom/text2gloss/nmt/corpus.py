"""Parallel text and glosses, from a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.folding import words
from signloom.shared.spoken.tables import read_table

_ALIASES = {"sentence": "text", "translation": "text", "glosses": "gloss", "orth": "gloss"}
_HELD_OUT_SHARE = 0.05
_HELD_OUT_RANGE = (5, 1000)


@dataclass(frozen=True)
class GlossedSentence:
    text: str
    glosses: str
    where: str


@dataclass(frozen=True)
class Corpus:
    pairs: list[GlossedSentence]
    incomplete: list[str]  # where the rows are that lack words or glosses


def read_corpus(
    path: Path, text_column: str = "text", gloss_column: str = "gloss", spoken: str | None = None
) -> Corpus:
    text, gloss = (
        "_".join(name.casefold().replace("-", " ").split()) for name in (text_column, gloss_column)
    )
    if text == gloss:
        raise InvalidInputError("invalid-corpus", "The text and the glosses need two different columns.")
    aliases = {alias: name for alias, name in _ALIASES.items() if alias not in (text, gloss)}
    corpus = Corpus([], [])
    for row in read_table(path, [text, gloss], aliases, spoken):
        if words(row[text]) and words(row[gloss]):
            corpus.pairs.append(
                GlossedSentence(" ".join(row[text].split()), " ".join(row[gloss].split()), row.where)
            )
        else:
            corpus.incomplete.append(row.where)
    if not corpus.pairs:
        raise InvalidInputError("invalid-corpus", f"{path.name} has no row with both text and glosses.")
    return corpus


def hold_out(pairs: Sequence[GlossedSentence]) -> tuple[list[GlossedSentence], list[GlossedSentence]]:
    """Training and validation pairs, with no sentence in both."""
    keys = [" ".join(words(pair.text)) for pair in pairs]
    sentences = sorted(set(keys))
    fewest, most = _HELD_OUT_RANGE
    if len(sentences) < 4 * fewest:
        message = (
            f"The corpus has {len(sentences)} different sentences. Training needs at least {4 * fewest}."
        )
        raise InvalidInputError("invalid-corpus", message)
    count = min(max(round(len(sentences) * _HELD_OUT_SHARE), fewest), most)
    held = set(Random(0).sample(sentences, count))
    return (
        [pair for pair, key in zip(pairs, keys, strict=True) if key not in held],
        [pair for pair, key in zip(pairs, keys, strict=True) if key in held],
    )
