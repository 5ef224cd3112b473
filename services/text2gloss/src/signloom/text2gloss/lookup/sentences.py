"""Looks a sentence's words up: the glossary, then phrases and idioms, then word by word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from signloom.shared.contracts.glosses import Step
from signloom.shared.signs.gloss_line.signs import GlossLines
from signloom.shared.signs.gloss_line.syntax import SPELL_PREFIX
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.spoken.analysis.sentence import AnalysedSentence, negates
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.word import Word
from signloom.text2gloss.lookup.index import KeywordIndex
from signloom.text2gloss.lookup.phrases import PhraseTree
from signloom.text2gloss.lookup.terms import DROP, mark_term, term_glosses
from signloom.text2gloss.lookup.units import Unit, WordSign, make_gloss, make_unit, signed, spelled
from signloom.text2gloss.lookup.words import WordLookup

# Whether a phrase's sign may stand for the words at these positions.
PhraseTest = Callable[[range, LexiconSign], bool]


@dataclass(frozen=True)
class SentenceLookup:
    lexicon: Lexicon
    index: KeywordIndex
    glossaries: Sequence[PhraseTree[str]]
    spoken: str

    @cached_property
    def notation(self) -> GlossLines:
        return GlossLines(self.lexicon, self.spoken)

    def resolve(self, sentence: AnalysedSentence, takes_phrase: PhraseTest = lambda *_: True) -> list[Unit]:
        """In the order of the text. Words that signing leaves out are in no unit."""
        words = sentence.words
        word_lookup = WordLookup(self.index, self.spoken, words)
        terms = self._terms(words) if self.glossaries else {}
        units: list[Unit] = []
        start = 0
        while start < len(words):
            word, end = words[start], start + 1
            signs_found: list[WordSign] = []
            if start in terms:
                end = terms[start][0]
            elif word.kind not in ("punctuation", "symbol"):
                end, signs_found = self._step(words, start, terms, word_lookup, takes_phrase)
            if subject := word.reading.subject:
                marks = sentence.non_manual[start]
                pronoun = make_gloss(word_lookup.pronoun(subject), word.span, marks, negation=False)
                units.append(Unit(range(start, start + 1), [pronoun], implied_subject=True))
            if start in terms:
                units += self._term_units(sentence, range(start, end), terms[start][1])
            elif signs_found:
                units.append(make_unit(sentence, range(start, end), signs_found))
            start = end
        # Words that are all grammar, as in "It is.", are still what was said.
        return units or [
            make_unit(sentence, range(position, position + 1), [spelled(word.text)])
            for position, word in enumerate(words)
            if word.kind == "word" and not word.has("dropped")
        ]

    def named(self, name: str, step: Step) -> WordSign:
        """A gloss that a model gave by its name."""
        key = lookup_key(name)
        if signs := self.lexicon.by_gloss.get(key) or self.index.keywords.get(key):
            return signed(step, signs[0])
        if key.startswith(SPELL_PREFIX) and key != SPELL_PREFIX:
            return WordSign("fingerspelling", name[len(SPELL_PREFIX) :].upper())
        return (
            WordSign("number", name) if NUMBER.fullmatch(name) else WordSign("fingerspelling", name.upper())
        )

    def _term_units(self, sentence: AnalysedSentence, positions: range, written: str) -> list[Unit]:
        """None for a term that the glossary drops."""
        words = sentence.words[positions.start : positions.stop]
        if not (glosses := term_glosses(written, self.notation)):
            for word in words:
                word.add_flag("dropped")
            return []
        (whole,) = make_unit(sentence, positions, [spelled(written)]).glosses
        for gloss in glosses:
            gloss.span, gloss.negation = whole.span, gloss.negation or whole.negation
        glosses[0].name |= whole.name
        glosses[-1].plural |= whole.plural
        mark_term(glosses, whole.non_manual, sentence, positions, self.spoken)
        return [Unit(positions, glosses, from_glossary=True)]

    def _terms(self, words: Sequence[Word]) -> dict[int, tuple[int, str]]:
        """The end and glosses of the glossary's terms, by where they start. No negation is dropped."""
        terms: dict[int, tuple[int, str]] = {}
        start = 0
        while start < len(words):
            found = [
                (end, glosses)
                for glossary in self.glossaries
                for end, glosses in glossary.matches(words, start)[:1]
                if glosses.strip() != DROP or not any(map(negates, words[start:end]))
            ]
            if found:
                terms[start] = max(found, key=lambda match: match[0])
            start = terms[start][0] if found else start + 1
        return terms

    def _step(
        self,
        words: Sequence[Word],
        start: int,
        terms: dict[int, tuple[int, str]],
        word_lookup: WordLookup,
        takes_phrase: PhraseTest,
    ) -> tuple[int, list[WordSign]]:
        """The end and signs of the phrase or idiom that starts here, or else of the word. Terms stay out."""
        word = words[start]
        for end, key in self.index.phrases_at(words, start) if self.index.may_open_phrase(word) else ():
            span = range(start, end)
            sign = word_lookup.phrase(key, span) if terms.keys().isdisjoint(span) else None
            if sign and takes_phrase(span, sign):
                return end, [signed("phrase", sign)]
        if idiom := word_lookup.idiom(start, terms):
            rest, found = idiom
            if rest.start == start + 1:
                return rest.stop, [found]
            for parted in words[rest.start : rest.stop]:  # "turn it off" is signed where its verb stands
                parted.add_flag("omit")
            return start + 1, [found]
        end = start + 1
        while end < len(words) and words[end].has("joined") and end not in terms:
            end += 1
        if word.has("spell"):
            return end, [spelled(" ".join(part.text for part in words[start:end]))]
        return end, [] if word.has("omit") and not word_lookup.is_alone else word_lookup.resolve(start)
