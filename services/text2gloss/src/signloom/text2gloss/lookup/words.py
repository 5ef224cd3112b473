"""Looks one word up, step by step: form, lemma, pronoun, plural, relatives, synonym, compound."""

from collections.abc import Container, Iterator, Sequence
from typing import get_args

from signloom.shared.contracts.glosses import Step
from signloom.shared.languages.schemas import PartOfSpeech
from signloom.shared.signs.lexicon.lexicon import LexiconSign
from signloom.shared.spoken.analysis.sentence import negates
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import LONGEST_WORD, morphology
from signloom.shared.spoken.word import VERBS, Word
from signloom.text2gloss.lookup.chooser import Barred
from signloom.text2gloss.lookup.index import KeywordIndex
from signloom.text2gloss.lookup.relatives import relatives
from signloom.text2gloss.lookup.units import WordSign, signed, spelled
from signloom.text2gloss.senses.context import is_content
from signloom.text2gloss.senses.model import LITERAL, Weighed, sense_model
from signloom.text2gloss.senses.sentence import SentenceSenses

_NOTHING: Barred = frozenset()
_NAMES: Barred = frozenset(["PROPN"])
_ALL_BUT_VERBS: Barred = frozenset([None, *get_args(PartOfSpeech)]) - {*VERBS}


def _is_usual(meant: Weighed | None) -> bool:
    return not meant or meant.likely == {0}


class WordLookup:
    """Resolves the words of one sentence, which is their context."""

    def __init__(self, index: KeywordIndex, spoken: str, sentence: Sequence[Word]) -> None:
        self._index = index
        self._keywords = index.keywords
        self._spoken = spoken
        self._sentence = sentence
        self._morphology = morphology(spoken)
        self._relatives = relatives(spoken)
        self.is_alone = sum(word.kind != "punctuation" for word in sentence) == 1
        self._model = sense_model(spoken)
        self._senses = SentenceSenses(self._model, sentence)

    def pronoun(self, name: str) -> WordSign:
        sign = self.sign(lookup_key(name), "PRON")
        return signed("pronoun", sign) if sign else spelled(name)

    def phrase(self, key: str, span: range) -> LexiconSign | None:
        """The sign of one of the lexicon's phrases, unless here its words mean something else."""
        meant = self._senses.weigh(key, span)
        content = [position for position in span if is_content(self._sentence[position])]
        # "j'ai" is only "avoir" with its pronoun, and so is not what opens "j'ai du mal".
        if not meant and len(content) == 1 and self._sentence[content[0]].reading.pos == "VERB":
            verb = self._senses.weigh_word(content[0])
            opens_idiom = any(rest.stop > span.stop for _, rest in self._senses.phrases_at(content[0]))
            if opens_idiom or (verb and 0 not in verb.likely):
                return None
        return self.sign(key, meant=meant)

    def idiom(self, start: int, taken: Container[int]) -> tuple[range, WordSign] | None:
        """Where the other words are of an idiom that opens here, and how it is signed."""
        for name, rest in self._senses.phrases_at(start):
            words = [self._sentence[position] for position in (start, *rest)]
            if any(position in taken for position in rest) or all(word.has("omit") for word in words):
                continue
            if any(negates(word) or word.has("joined") or word.reading.pos == "PROPN" for word in words):
                continue
            if any(word.has("joined") for word in self._sentence[rest.stop : rest.stop + 1]):
                continue  # "take up to 3" is not "take up"
            meant = self._senses.weigh(name, range(start, rest.stop))
            if meant and not (meant.sure and meant.sure.synset == LITERAL):
                sign = self.sign(name, meant=meant)
                return rest, signed("phrase", sign) if sign else self._lent(meant) or spelled(name)
        return None

    def resolve(self, position: int) -> list[WordSign]:
        word = self._sentence[position]
        reading = word.reading
        if word.kind == "number":
            return [WordSign("number", word.text)]
        if word.kind == "letters" or len(word.text) > LONGEST_WORD:
            return [self._in_letters(word)]
        if reading.pos == "NUM" and reading.names:
            return [WordSign("number", reading.names[0])]
        if self.is_alone and word.key in self._keywords and not negates(word):
            # Nothing tells its part of speech or meaning, so any of its signs is right, the usual one most.
            return [signed("form", self.sign(word.key) or self._keywords[word.key][0])]
        if reading.pos == "PROPN":
            sign = self._name(word)
            return [signed("form", sign) if sign else self._in_letters(word)]
        headword, span = self._senses.headword(position), range(position, position + 1)
        meant = self._senses.weigh_word(position)
        is_usual = not reading.sense and _is_usual(meant)
        borrowed = None
        for step, key, pos in self._candidates(word, is_usual):
            if key not in self._keywords or (borrowed and step == "related"):
                continue
            if step in ("pronoun", "related") and key not in (word.key, headword):
                sign = self.sign(key, pos, reading.sense, word)
            else:
                own = meant if key in (word.key, headword) else self._senses.weigh(key, span) or meant
                sign = self.sign(key, pos, reading.sense or own, word)
            if sign and sign.entry.signed == self._index.signed:
                return [signed(step, sign)]
            borrowed = borrowed or (signed(step, sign) if sign else None)
        if borrowed:
            return [borrowed]
        if is_usual and word.has("literal") and (sign := self._named_after(word)):
            return [signed("form", sign)]
        if reading.sense or reading.names:
            return [self._in_letters(word)]
        # A synonym of its lemma would not do for a passive or a comparative.
        if meant and (headword == word.key or not word.has("literal")) and (lent := self._lent(meant)):
            return [lent]
        if is_usual:
            return self._graded(word, meant) or self._compound(word) or [self._in_letters(word)]
        word.add_flag("unusual")  # so that no later step gives it a sign for its usual meaning
        return [self._in_letters(word)]

    def sign(
        self, key: str, pos: str | None = None, meant: Weighed | str | None = None, word: Word | None = None
    ) -> LexiconSign | None:
        """Without `meant`, the sign for what the keyword usually means."""
        if key not in self._keywords:
            return None
        barred = self._barred(key, pos, word) if word and pos else _NOTHING
        meant = meant or self._model.out_of_context(key, pos)
        return self._index.chooser.choose(key, pos, barred, meant, self._senses.keys)

    def _barred(self, key: str, pos: str, word: Word) -> Barred:
        if pos == "VERB" and key != word.lemma_key and key == word.key:
            return _ALL_BUT_VERBS
        is_common = word.text.islower() and self._is_common(word.text) and self._is_common(key)
        barred = _NAMES if is_common else _NOTHING
        # "je leur parle" is not "leur maison".
        return barred | {"DET"} if pos == "PRON" and key == word.key else barred

    def _lent(self, meant: Weighed) -> WordSign | None:
        for lender in meant.sure.lenders if meant.sure else ():
            if sign := self.sign(
                lender.word, meant=self._model.out_of_context(lender.word, None, lender.meaning)
            ):
                return signed("synonym" if lender.is_synonym else "related", sign)
        return None

    def _candidates(self, word: Word, is_usual: bool) -> Iterator[tuple[Step, str, str | None]]:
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
            elif pos in VERBS:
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
        if is_usual and "literal" not in reading.flags:
            if pos == "NOUN" and word.text[0].isupper() and "plural" not in reading.flags:
                yield "related", key, "VERB"  # "das Schlafen"
            for relative in self._relatives.family(lemma):
                yield "related", relative, None

    def _named_after(self, word: Word) -> LexiconSign | None:
        """A passive or a comparative may have its lemma's sign where that is glossed as it: SUPPRIMÉ."""
        forms = {word.key, *self._relatives.without_agreement(word.key)} - {word.lemma_key}
        signs = self._keywords.get(word.lemma_key, ())
        return next((sign for sign in signs if lookup_key(sign.entry.gloss) in forms), None)

    def _graded(self, word: Word, meant: Weighed | None) -> list[WordSign]:
        """The comparative "smarter" is MORE SMART. Irregular ones, as "less", are no such sum."""
        degree = self._relatives.degrees.get(word.tag.form)
        if not degree or word.key == word.lemma_key or not word.key.startswith(word.lemma_key[:-1]):
            return []
        more, quality = self.sign(degree), self.sign(word.lemma_key, "ADJ", meant)
        return [signed("compound", more), signed("compound", quality)] if more and quality else []

    def _compound(self, word: Word) -> list[WordSign]:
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

    def _in_letters(self, word: Word) -> WordSign:
        reading = word.reading
        if reading.names:
            text = reading.names[0]
        elif reading.pos in VERBS and self._morphology.form(word.text.lower()).verb:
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
