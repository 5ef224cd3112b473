"""A language's meanings of words and phrases, and what tells them apart.

The file is a memory-mapped trie of MessagePack records, so opening it costs nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import exp
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import numpy as np
from marisa_trie import BytesTrie
from numpy.typing import NDArray

from signloom.shared.spoken.morphology import REMEMBERED_FORMS
from signloom.text2gloss.senses.context import word_class

MODELS = Path(__file__).with_name("models")
LITERAL = "literal"  # in place of a synset: the phrase means just what its words do
VECTOR_SIZE = 64
VECTOR_SCALE, WEIGHT_SCALE = 127, 16  # both are stored as small integers
_UNRELATED = 0.35  # the cosine that a word of another topic may reach
_TOPIC_WEIGHT = 9.0
_ACTING_TOPICS = (0, 4, 6, 15, 19)  # none; WordNet's noun.Tops, animal, group and person, counted from 1
SURE = 0.6  # the chance that a sign's meanings must reach

Vectors = NDArray[np.float32]


class Lender(NamedTuple):
    """Another word whose sign may serve."""

    word: str
    meaning: int  # among that word's
    is_synonym: bool  # or else it has the same root, as "decide" and "decision" have


class Meaning(NamedTuple):
    """WordNet senses that are close enough to share a sign."""

    synset: str  # the commonest of them in WordNet 3.0, as "02870092-n"; empty if none is known
    labels: frozenset[str]  # the synsets and words that name it
    lenders: tuple[Lender, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Meanings:
    """Of one word or phrase, the usual one first."""

    name: str
    each: tuple[Meaning, ...]
    priors: dict[str, list[float]]  # log-probabilities by `word_class`
    vectors: Vectors
    weights: dict[str, list[int]]  # by feature of the context

    def topical(self, vectors: Vectors) -> list[float]:
        """How strongly the most telling of some words points to each meaning."""
        if not len(vectors):
            return [0.0] * len(self.each)
        closest = (self.vectors @ vectors.T).max(1).tolist()
        return [_TOPIC_WEIGHT * max(cosine - _UNRELATED, 0) for cosine in closest]


class Weighed(NamedTuple):
    meanings: Meanings
    likely: frozenset[int]  # the positions of the fewest meanings that are likely enough together

    @property
    def sure(self) -> Meaning | None:
        return self.meanings.each[min(self.likely)] if len(self.likely) == 1 else None


def weighed(meanings: Meanings, scores: Sequence[float], chance: float = SURE) -> Weighed:
    odds = list(map(exp, scores))
    lacking, likely = chance * sum(odds), []
    for position in sorted(range(len(odds)), key=odds.__getitem__, reverse=True):
        likely.append(position)
        if (lacking := lacking - odds[position]) <= 0:
            break
    return Weighed(meanings, frozenset(likely))


class SenseModel:
    def __init__(self, records: BytesTrie) -> None:
        self._records = records
        self.meanings = lru_cache(REMEMBERED_FORMS)(self._meanings)
        self.word = lru_cache(REMEMBERED_FORMS)(self._word)
        self.phrases = lru_cache(REMEMBERED_FORMS)(self._phrases)

    def out_of_context(self, name: str, pos: str | None = None, position: int = 0) -> Weighed | None:
        """The meaning at this position, or given a part of speech, each as often as it occurs."""
        if not (meanings := self.meanings(name)):
            return None
        if pos and (prior := meanings.priors.get(word_class(pos))):
            return weighed(meanings, prior)
        return Weighed(meanings, frozenset([position]))

    def may_act(self, key: str) -> bool:
        """Whether a noun may name a person, a group or an animal. An unknown one may."""
        return self.word(key)[0] in _ACTING_TOPICS

    def vectors(self, keys: Sequence[str]) -> Vectors:
        return np.array([self.word(key)[1] for key in keys])

    def _record(self, key: str) -> Any:
        found = self._records.get(key)
        return msgpack.unpackb(found[0]) if found else None

    def _meanings(self, name: str) -> Meanings | None:
        if not (record := self._record("m " + name)):
            return None
        each, priors, vectors, weights = record
        meanings = tuple(
            Meaning(synset, frozenset(labels), tuple(Lender(*lender) for lender in lenders))
            for synset, labels, lenders in each
        )
        return Meanings(name, meanings, priors, _decoded(vectors).reshape(-1, VECTOR_SIZE), weights)

    def _word(self, key: str) -> tuple[int, Vectors]:
        """Its WordNet topic and its vector, which are zero for an unknown or grammatical word."""
        topic, vector = self._record("w " + key) or (0, bytes(VECTOR_SIZE))
        return topic, _decoded(vector)

    def _phrases(self, key: str) -> list[list[str]]:
        """The words that may follow this one in a phrase, longest first."""
        return self._record("p " + key) or []


@cache
def sense_model(spoken: str) -> SenseModel:
    """Empty for a language that has none."""
    path = MODELS / f"{spoken}.senses"
    return SenseModel(BytesTrie().mmap(str(path)) if path.exists() else BytesTrie())


def _decoded(stored: bytes) -> Vectors:
    return np.frombuffer(stored, np.int8).astype(np.float32) / np.float32(VECTOR_SCALE)
