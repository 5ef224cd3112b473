"""Takes a sentence down the ladder: the glossary, then lexicon phrases, then word by word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from signloom.shared.contracts.glosses import Gloss, NonManual, Omission, Span, Step
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.spoken.analysis.sentence import AnalysedSentence, negates
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.word import Word
from signloom.shared.spoken.wording import is_negative_sign
from signloom.text2gloss.ladder.index import Index
from signloom.text2gloss.ladder.phrases import PhraseTree
from signloom.text2gloss.ladder.words import Choice, WordLadder, signed, spelled

SPELL_PREFIX = "fs-"
# Whether a phrase's sign may stand for the words at these positions.
PhraseTest = Callable[[range, LexiconSign], bool]
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "NUM")


@dataclass(frozen=True, slots=True)
class Unit:
    """Some words of a sentence and their glosses. Glossers move units and never take them apart."""

    positions: range
    glosses: list[Gloss]
    from_glossary: bool = False
    implied_subject: bool = False  # the pronoun for a verb's ending, as in "mangio"


@dataclass(frozen=True)
class Ladder:
    lexicon: Lexicon
    index: Index
    glossaries: Sequence[PhraseTree[str]]
    spoken: str

    def resolve(self, sentence: AnalysedSentence, takes_phrase: PhraseTest = lambda *_: True) -> list[Unit]:
        """In the order of the text. Words that signing leaves out are in no unit."""
        words = sentence.words
        word_ladder = WordLadder(self.index, self.spoken, words)
        terms = self._terms(words) if self.glossaries else {}
        units: list[Unit] = []
        start = 0
        while start < len(words):
            word, end = words[start], start + 1
            choices: list[Choice] = []
            if start in terms:
                end, glosses = terms[start]
                choices = self.term_choices(glosses)
            elif word.kind not in ("punctuation", "symbol"):
                end, choices = self._step(words, start, terms, word_ladder, takes_phrase)
            if subject := word.reading.subject:
                marks = sentence.non_manual[start]
                pronoun = make_gloss(word_ladder.pronoun(subject), word.span, marks, negation=False)
                units.append(Unit(range(start, start + 1), [pronoun], implied_subject=True))
            if choices:
                units.append(_unit(sentence, range(start, end), choices, self.spoken, start in terms))
            start = end
        # Words that are all grammar, as in "It is.", are still what was said.
        return units or [
            _unit(sentence, range(position, position + 1), [spelled(word.text)], self.spoken)
            for position, word in enumerate(words)
            if word.kind == "word"
        ]

    def named(self, name: str, step: Step) -> Choice:
        """A gloss that a glossary or a model gave by its name."""
        key = lookup_key(name)
        if signs := self.lexicon.by_gloss.get(key) or self.index.keywords.get(key):
            return signed(step, signs[0])
        if key.startswith(SPELL_PREFIX) and key != SPELL_PREFIX:
            return Choice("fingerspelling", name[len(SPELL_PREFIX) :].upper())
        return Choice("number", name) if NUMBER.fullmatch(name) else Choice("fingerspelling", name.upper())

    def term_choices(self, glosses: str) -> list[Choice]:
        whole = self.named(glosses.strip(), "glossary")
        return [whole] if whole.sign else [self.named(name, "glossary") for name in glosses.split()]

    def _terms(self, words: Sequence[Word]) -> dict[int, tuple[int, str]]:
        """The end and glosses of the glossary's terms, by where they start."""
        terms: dict[int, tuple[int, str]] = {}
        start = 0
        while start < len(words):
            found = [match for glossary in self.glossaries for match in glossary.matches(words, start)[:1]]
            if found:
                terms[start] = max(found, key=lambda match: match[0])
            start = terms[start][0] if found else start + 1
        return terms

    def _step(
        self,
        words: Sequence[Word],
        start: int,
        terms: dict[int, tuple[int, str]],
        word_ladder: WordLadder,
        takes_phrase: PhraseTest,
    ) -> tuple[int, list[Choice]]:
        """The end and signs of the lexicon's phrase that starts here, or else of the word. Terms stay out."""
        word = words[start]
        for end, key in self.index.phrases_at(words, start) if self.index.may_open_phrase(word) else ():
            sign = word_ladder.sign(key) if terms.keys().isdisjoint(range(start, end)) else None
            if sign and takes_phrase(range(start, end), sign):
                return end, [signed("phrase", sign)]
        end = start + 1
        while end < len(words) and words[end].has("joined") and end not in terms:
            end += 1
        if word.has("spell"):
            return end, [spelled(" ".join(part.text for part in words[start:end]))]
        return end, [] if word.has("omit") else word_ladder.resolve(word)


def make_gloss(
    choice: Choice, span: Span | None, non_manual: Sequence[NonManual], negation: bool, plural: bool = False
) -> Gloss:
    sign = choice.sign
    return Gloss(
        gloss=choice.text,
        span=span,
        step=choice.step,
        entry=sign.id if sign else None,
        hamnosys=sign.entry.hamnosys if sign else None,
        signwriting=sign.entry.signwriting if sign else None,
        non_manual=list(non_manual),
        plural=plural,
        negation=negation,
    )


def _unit(
    sentence: AnalysedSentence,
    positions: range,
    choices: list[Choice],
    spoken: str,
    from_glossary: bool = False,
) -> Unit:
    word = sentence.words[positions.start]
    marks, negation = sentence.non_manual[positions.start], negates(word)
    plural = word.has("plural")
    for position in positions[1:]:
        marks = max(marks, sentence.non_manual[position], key=len)
        negation = negation or negates(sentence.words[position])
    span = word.start, sentence.words[positions[-1]].end
    glosses = [
        make_gloss(choice, span, marks, negation, plural and choice is choices[-1]) for choice in choices
    ]
    if word.reading.pos == "PROPN":
        glosses[0].name = True
    if word.by_digit and not from_glossary:
        glosses[0].by_digit = True
    if from_glossary and len(glosses) > 1:
        _mark_by_word(glosses, sentence, positions, spoken)
    return Unit(positions, glosses, from_glossary)


def _mark_by_word(glosses: list[Gloss], sentence: AnalysedSentence, positions: range, spoken: str) -> None:
    """Spread the face over a term's glosses, of which a negation or a condition may reach only some.

    A gloss that names one of the term's words takes that word's marks, and any other those that all share.
    """
    marked = [
        (word, sentence.non_manual[position])
        for position in positions
        if (word := sentence.words[position]).kind != "punctuation" and word.reading.pos in (None, *_CONTENT)
    ]
    shared = [mark for mark in glosses[0].non_manual if all(mark in marks for _, marks in marked)]
    negated = "headshake" in glosses[0].non_manual
    original = glosses[0].non_manual
    for gloss in glosses:
        name = lookup_key(gloss.gloss)
        own = next((marks for word, marks in marked if name in (word.key, word.lemma_key)), shared)
        shakes = negated and "headshake" not in own and is_negative_sign(gloss.gloss, spoken)
        gloss.non_manual = [*own, "headshake"] if shakes else list(own)
    if negated and not any("headshake" in gloss.non_manual for gloss in glosses):  # it must never be lost
        for gloss in glosses:
            gloss.non_manual = list(original)


def omissions(text: str, words: Sequence[Word], units: Sequence[Unit], lost: bool = False) -> list[Omission]:
    """The words in no unit. `lost` says that they may be more than grammar."""
    # By start, since the parts of a contraction share a span.
    signed = {words[position].start for unit in units for position in unit.positions}
    omitted: dict[Span, Omission] = {}
    for word in words:
        if word.start not in signed and word.kind != "punctuation" and (span := word.span) not in omitted:
            meaningful = word.kind == "symbol" or (lost and not word.has("omit") and not word.has("joined"))
            omitted[span] = Omission(
                text=text[word.start : word.end], span=span, reason="no-sign" if meaningful else "grammar"
            )
    return list(omitted.values())
