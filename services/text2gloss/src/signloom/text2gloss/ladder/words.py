"""The steps of the ladder for a single word: form, lemma, pronoun, plural, relatives, compound."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from signloom.shared.contracts.glosses import Step
from signloom.shared.signs.lexicon.lexicon import LexiconSign
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import LONGEST_WORD, morphology
from signloom.shared.spoken.word import Word
from signloom.text2gloss.ladder.index import Index
from signloom.text2gloss.ladder.relatives import relatives
from signloom.text2gloss.ladder.senses import senses


class Choice(NamedTuple):
    step: Step
    text: str  # the gloss
    sign: LexiconSign | None = None


def signed(step: Step, sign: LexiconSign) -> Choice:
    return Choice(step, sign.entry.gloss, sign)


def spelled(text: str) -> Choice:
    return Choice("fingerspelling", text.upper().replace(" ", "-"))


class WordLadder:
    """Resolves the words of one sentence, which is their context."""

    def __init__(self, index: Index, spoken: str, sentence: Sequence[Word]) -> None:
        self._index = index
        self._keywords = index.keywords
        self._spoken = spoken
        self._sentence = sentence
        self._morphology = morphology(spoken)
        self._relatives = relatives(spoken)
        self._senses = senses(spoken)

    def pronoun(self, name: str) -> Choice:
        sign = self.sign(lookup_key(name), "PRON")
        return signed("pronoun", sign) if sign else spelled(name)

    def resolve(self, word: Word) -> list[Choice]:
        reading = word.reading
        if word.kind == "number":
            return [Choice("number", word.text)]
        if word.kind == "letters" or len(word.text) > LONGEST_WORD:
            return [self._in_letters(word)]
        if reading.pos == "NUM" and reading.names:
            return [Choice("number", reading.names[0])]
        if reading.pos == "PROPN":
            sign = self._name(word)
            return [signed("form", sign) if sign else self._in_letters(word)]
        sense = reading.sense or self._senses.sense_of(word.lemma_key, self._context)
        for step, key, pos in self._candidates(word, sense):
            if key in self._keywords and (sign := self.sign(key, pos, sense, word)):
                return [signed(step, sign)]
        if word.has("literal") and (sign := self._named_after(word)):
            return [signed("form", sign)]
        return (not sense and not reading.names and self._compound(word)) or [self._in_letters(word)]

    def sign(
        self, key: str, pos: str | None = None, sense: str | None = None, word: Word | None = None
    ) -> LexiconSign | None:
        signs = self._keywords.get(key, [])
        if word and pos and word.text.islower() and self._morphology.form(word.text).known:
            signs = [
                sign for sign in signs if sign.entry.part_of_speech != "PROPN" or not self._is_common(key)
            ]
        if word and pos == "VERB" and key != word.lemma_key and key == word.key:
            signs = [sign for sign in signs if sign.entry.part_of_speech in ("VERB", "AUX")]
        if word and pos == "PRON" and key == word.key:  # "je leur parle" is not "leur maison"
            signs = [sign for sign in signs if sign.entry.part_of_speech != "DET"]
        return self._senses.choose(key, signs, pos, sense, self._context) if signs else None

    def _candidates(self, word: Word, sense: str | None) -> Iterator[tuple[Step, str, str | None]]:
        reading, key, lemma = word.reading, word.key, word.lemma_key
        pos = reading.pos
        if reading.names:
            pronoun = pos in ("PRON", "DET")
            if pronoun:
                yield "form", key, pos
            for name in map(lookup_key, reading.names):
                if pronoun:
                    yield "pronoun", name, pos
                elif name in (key, lemma):
                    yield "form" if name == key else "lemma", name, pos
                else:
                    yield "related", name, None
            return
        if "reflexive" in reading.flags:
            yield "lemma", (name := self._relatives.reflexive(lemma)), None
            for relative in self._relatives.family(name):
                yield "related", relative, None
        # The plural "Gründen" is not the verb "gründen".
        if not ("plural" in reading.flags and self._morphology.form(key).verb == key):
            yield "form", key, pos
        if not key.isalpha():
            yield "form", key.replace("-", " "), pos
            yield "form", key.replace("-", ""), pos
        elif lemma == key and not self._is_known(word) and (accented := self._index.unaccented.get(key)):
            yield "form", accented, pos
        if lemma != key:
            if "plural" in reading.flags:
                yield "plural", lemma, pos
            elif pos in ("VERB", "AUX"):
                yield "lemma", lemma, pos
            else:
                for stem in self._relatives.without_agreement(key):
                    if stem == lemma and "literal" in reading.flags:
                        continue  # "kleiner" here is the comparative
                    if stem == lemma or (pos != "NOUN" and self._same_lemma(stem, word)):
                        yield "lemma", stem, pos
                if pos == "NOUN" or "literal" in reading.flags:
                    lemma = key
                else:
                    yield "lemma", lemma, None if "participle" in reading.flags else pos
        if not sense and "literal" not in reading.flags:
            if pos == "NOUN" and word.text[0].isupper() and "plural" not in reading.flags:
                yield "related", key, "VERB"  # "das Schlafen"
            for relative in self._relatives.family(lemma):
                yield "related", relative, None

    def _named_after(self, word: Word) -> LexiconSign | None:
        """A passive or a comparative may have its lemma's sign where that is glossed as it: SUPPRIMÉ."""
        forms = {word.key, *self._relatives.without_agreement(word.key)} - {word.lemma_key}
        signs = self._keywords.get(word.lemma_key, ())
        return next((sign for sign in signs if lookup_key(sign.entry.gloss) in forms), None)

    def _compound(self, word: Word) -> list[Choice]:
        key = word.lemma_key if word.has("plural") else word.key
        if "-" in key:
            # A hyphenated word that the dictionary lists may have a meaning of its own.
            parts = key.split("-") if self._relatives.splits_at_hyphens and not self._is_known(word) else []
        elif word.reading.pos == "NOUN":
            parts = self._relatives.parts(key, self._is_known(word), self._has_sign)
        else:
            return []
        signs = [self.sign(part) for part in parts]
        if not any(signs) or (word.text[0].isupper() and not all(signs)):
            return []
        return [
            signed("compound", sign) if sign else spelled(part)
            for part, sign in zip(parts, signs, strict=True)
        ]

    def _name(self, word: Word) -> LexiconSign | None:
        """The sign of this name, never that of a word which is spelled alike."""
        signs = self._keywords.get(word.key, ())
        for sign in signs:
            entry = sign.entry
            if entry.part_of_speech == "PROPN":
                return sign
            written = word.text in entry.keywords.get(self._spoken, ())
            if not word.reading.sense and (written or not self._is_common(word.key)):
                return sign
        return None

    def _in_letters(self, word: Word) -> Choice:
        reading = word.reading
        if reading.names:
            text = reading.names[0]
        elif reading.pos in ("VERB", "AUX") and self._morphology.form(word.text.lower()).verb:
            pronominal = reading.sense and "reflexive" in reading.flags  # "se rendre" is not "rendre"
            text = self._relatives.reflexive(word.lemma) if pronominal else word.lemma
        elif reading.pos == "ADJ" and not word.has("literal") and self._agrees(word):
            text = word.lemma
        else:
            text = word.text
        return spelled(text)

    def _agrees(self, word: Word) -> bool:
        return word.lemma_key in self._relatives.without_agreement(word.key)

    def _has_sign(self, key: str) -> bool:
        return key in self._keywords and self.sign(key) is not None

    def _same_lemma(self, stem: str, word: Word) -> bool:
        form = self._morphology.form(stem)
        return form.known and word.lemma in (form.lemma, form.verb)

    def _is_known(self, word: Word) -> bool:
        return self._morphology.form(word.text.lower()).known or self._morphology.form(word.text).known

    def _is_common(self, key: str) -> bool:
        return self._morphology.form(key).known

    def _context(self) -> frozenset[str]:
        return self._context_keys

    @cached_property
    def _context_keys(self) -> frozenset[str]:
        return frozenset(key for word in self._sentence for key in (word.key, word.lemma_key))
