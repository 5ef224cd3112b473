"""Finds a sentence's idioms, and weighs the meanings of its words."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from signloom.shared.spoken.word import VERBS, Word
from signloom.text2gloss.senses.context import Context, is_essential, part_of_speech, word_class
from signloom.text2gloss.senses.model import SURE, WEIGHT_SCALE, SenseModel, Vectors, Weighed, weighed

_LONGEST_GAP = 3
# Light verbs, particles and other words that have uses which no sign serves need a higher chance, since
# figures of speech that the model never saw show as a little doubt.
_SURE_IF_FIGURATIVE = 0.8
_USUAL = frozenset([0])


class SentenceSenses:
    def __init__(self, model: SenseModel, words: Sequence[Word]) -> None:
        self._model, self._words = model, words
        self.keys = frozenset([key for word in words for key in (word.key, word.lemma_key)])

    def headword(self, position: int) -> str:
        """The name under which a word's meanings are kept: "building" is a noun, or a form of "build"."""
        word = self._words[position]
        if word.key == word.lemma_key or word.has("plural") or word.reading.pos in VERBS:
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
        return weighed(meanings, scores, _SURE_IF_FIGURATIVE if is_strict else SURE)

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
