"""Takes a sentence down the ladder: the glossary, then phrases and idioms, then word by word."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from signloom.shared.contracts.glosses import Gloss, NonManual, Omission, Span, Step
from signloom.shared.signs.gloss_line.signs import GlossLines
from signloom.shared.signs.gloss_line.syntax import SPELL_PREFIX
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.spoken.analysis.sentence import AnalysedSentence, negates
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.word import Word
from signloom.text2gloss.ladder.index import Index
from signloom.text2gloss.ladder.phrases import PhraseTree
from signloom.text2gloss.ladder.terms import DROP, mark_term, term_glosses
from signloom.text2gloss.ladder.words import Choice, WordLadder, signed, spelled

# Whether a phrase's sign may stand for the words at these positions.
PhraseTest = Callable[[range, LexiconSign], bool]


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

    @cached_property
    def notation(self) -> GlossLines:
        return GlossLines(self.lexicon, self.spoken)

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
                end = terms[start][0]
            elif word.kind not in ("punctuation", "symbol"):
                end, choices = self._step(words, start, terms, word_ladder, takes_phrase)
            if subject := word.reading.subject:
                marks = sentence.non_manual[start]
                pronoun = make_gloss(word_ladder.pronoun(subject), word.span, marks, negation=False)
                units.append(Unit(range(start, start + 1), [pronoun], implied_subject=True))
            if start in terms:
                units += self._term_units(sentence, range(start, end), terms[start][1])
            elif choices:
                units.append(_unit(sentence, range(start, end), choices))
            start = end
        # Words that are all grammar, as in "It is.", are still what was said.
        return units or [
            _unit(sentence, range(position, position + 1), [spelled(word.text)])
            for position, word in enumerate(words)
            if word.kind == "word" and not word.has("dropped")
        ]

    def named(self, name: str, step: Step) -> Choice:
        """A gloss that a model gave by its name."""
        key = lookup_key(name)
        if signs := self.lexicon.by_gloss.get(key) or self.index.keywords.get(key):
            return signed(step, signs[0])
        if key.startswith(SPELL_PREFIX) and key != SPELL_PREFIX:
            return Choice("fingerspelling", name[len(SPELL_PREFIX) :].upper())
        return Choice("number", name) if NUMBER.fullmatch(name) else Choice("fingerspelling", name.upper())

    def _term_units(self, sentence: AnalysedSentence, positions: range, written: str) -> list[Unit]:
        """None for a term that the glossary drops."""
        words = sentence.words[positions.start : positions.stop]
        if not (glosses := term_glosses(written, self.notation)):
            for word in words:
                word.reading = replace(word.reading, flags=word.reading.flags | {"dropped"})
            return []
        (whole,) = _unit(sentence, positions, [spelled(written)]).glosses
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
        word_ladder: WordLadder,
        takes_phrase: PhraseTest,
    ) -> tuple[int, list[Choice]]:
        """The end and signs of the phrase or idiom that starts here, or else of the word. Terms stay out."""
        word = words[start]
        for end, key in self.index.phrases_at(words, start) if self.index.may_open_phrase(word) else ():
            span = range(start, end)
            sign = word_ladder.phrase(key, span) if terms.keys().isdisjoint(span) else None
            if sign and takes_phrase(span, sign):
                return end, [signed("phrase", sign)]
        if idiom := word_ladder.idiom(start, terms):
            rest, choice = idiom
            if rest.start == start + 1:
                return rest.stop, [choice]
            for parted in words[rest.start : rest.stop]:  # "turn it off" is signed where its verb stands
                parted.add_flag("omit")
            return start + 1, [choice]
        end = start + 1
        while end < len(words) and words[end].has("joined") and end not in terms:
            end += 1
        if word.has("spell"):
            return end, [spelled(" ".join(part.text for part in words[start:end]))]
        return end, [] if word.has("omit") and not word_ladder.is_alone else word_ladder.resolve(start)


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


def _unit(sentence: AnalysedSentence, positions: range, choices: list[Choice]) -> Unit:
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
    glosses[0].by_digit = word.by_digit
    return Unit(positions, glosses)


def omissions(text: str, words: Sequence[Word], units: Sequence[Unit], lost: bool = False) -> list[Omission]:
    """The words in no unit. `lost` says that they may be more than grammar."""
    # By start, since the parts of a contraction share a span.
    signed = {words[position].start for unit in units for position in unit.positions}
    omitted: dict[Span, Omission] = {}
    for word in words:
        if word.start not in signed and word.kind != "punctuation" and (span := word.span) not in omitted:
            meaningful = word.kind == "symbol" or (lost and not word.has("omit") and not word.has("joined"))
            omitted[span] = Omission(
                text=text[word.start : word.end],
                span=span,
                reason="glossary" if word.has("dropped") else "no-sign" if meaningful else "grammar",
            )
    return list(omitted.values())
