"""A language's meanings of words and phrases, and how likely each is in a context.

The file is a memory-mapped trie of MessagePack records, so opening it costs nothing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from math import exp
from pathlib import Path
from typing import Any, NamedTuple

import msgpack
import numpy as np
from marisa_trie import BytesTrie
from numpy.typing import NDArray

from signloom.shared.spoken.morphology import REMEMBERED_FORMS
from signloom.shared.spoken.word import Word
from signloom.text2gloss.senses.context import Context, is_essential, part_of_speech, word_class

MODELS = Path(__file__).with_name("models")
LITERAL = "literal"  # in place of a synset: the phrase means just what its words do
VECTOR_SIZE = 64
VECTOR_SCALE, WEIGHT_SCALE = 127, 16  # both are stored as small integers
_UNRELATED = 0.35  # the cosine that a word of another topic may reach
_TOPIC_WEIGHT = 9.0
_LONGEST_GAP = 3
# The chance that a sign's meanings must reach. Light verbs, particles and other words that have uses which no
# sign serves need more, since figures of speech that the model never saw show as a little doubt.
_SURE, _SURE_IF_FIGURATIVE = 0.6, 0.8
_USUAL = frozenset([0])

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


def _weighed(meanings: Meanings, scores: Sequence[float], chance: float = _SURE) -> Weighed:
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
            return _weighed(meanings, prior)
        return Weighed(meanings, frozenset([position]))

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


class SentenceSenses:
    """Weighs the meanings of the words of one analysed sentence."""

    def __init__(self, model: SenseModel, words: Sequence[Word]) -> None:
        self._model, self._words = model, words
        self.keys = frozenset([key for word in words for key in (word.key, word.lemma_key)])

    def headword(self, position: int) -> str:
        """The name under which a word's meanings are kept: "building" is a noun, or a form of "build"."""
        word = self._words[position]
        if word.key == word.lemma_key or word.has("plural") or word.reading.pos in ("VERB", "AUX"):
            return word.lemma_key
        own = self._model.meanings(word.key)
        return word.key if own and word_class(part_of_speech(word)) in own.priors else word.lemma_key

    def phrases_at(self, start: int) -> Iterator[tuple[str, range]]:
        """The name of each phrase that opens here, and where its other words are: "turn it [off]"."""
        word = self._words[start]
        for first in (word.key,) if word.key == word.lemma_key else (word.key, word.lemma_key):
            for rest in self._model.phrases(first):
                if rest[-1] in self.keys and (found := self._find(rest, start)):
                    yield " ".join([first, *rest]), found

    def weigh_word(self, position: int) -> Weighed | None:
        return self.weigh(self.headword(position), range(position, position + 1))

    def weigh(self, name: str, span: range) -> Weighed | None:
        """None for an unknown word, and for a grammatical one that is only spelled like a known one."""
        meanings = self._model.meanings(name)
        kind = word_class(part_of_speech(self._words[span.start])) if len(span) == 1 else ""
        if not meanings or (kind == "x" and kind not in meanings.priors):
            return None
        prior = meanings.priors.get(kind, meanings.priors[""])
        if len(prior) == 1:
            return Weighed(meanings, _USUAL)
        features, vectors = self.evidence(span)
        learned = [row for row in map(meanings.weights.get, features) if row] or [[0] * len(prior)]
        scores = [
            base + topical + sum(column) / WEIGHT_SCALE
            for base, topical, *column in zip(prior, meanings.topical(vectors), *learned, strict=True)
        ]
        is_figurative = kind and not all(meaning.synset for meaning in meanings.each)
        is_strict = is_figurative and not is_essential(self._words[span.start])
        return _weighed(meanings, scores, _SURE_IF_FIGURATIVE if is_strict else _SURE)

    def evidence(self, span: range) -> tuple[list[str], Vectors]:
        """The features of these words' context, and the vectors of its words."""
        around = self._context.around(span)
        vectors = self._model.vectors([self._words[position].lemma_key for position in around])
        return self._context.features(span, around), vectors

    @cached_property
    def _context(self) -> Context:
        return Context(self._words, lambda key: self._model.word(key)[0])

    def _find(self, rest: list[str], start: int) -> range | None:
        """Pronouns and adverbs may follow a phrase's verb, and a whole object may precede its particle."""
        words = self._words
        is_verb = part_of_speech(words[start]) == "VERB"
        only_small_words = True
        for at in range(start + 1, len(words) - len(rest) + 1)[: _LONGEST_GAP + 1 if is_verb else 1]:
            word = words[at]
            if all(
                key in (one.key, one.lemma_key)
                for key, one in zip(rest, words[at : at + len(rest)], strict=True)
            ):
                is_particle = word.tag.form == "particle" or word.tag.pos == "ADV"
                is_object = at > start + 1 and word.tag.pos == "ADP"  # "call me on Monday"
                fits = is_particle or (only_small_words and not is_object)
                return range(at, at + len(rest)) if fits else None
            pos = part_of_speech(word)
            if pos in ("VERB", "AUX", "ADP", "PUNCT") or word.has("clause"):
                break
            only_small_words = only_small_words and pos in ("PRON", "ADV", "PART")
        return None


def _decoded(stored: bytes) -> Vectors:
    return np.frombuffer(stored, np.int8).astype(np.float32) / np.float32(VECTOR_SCALE)
