"""A text as the estimators compare it: the words of its analysis, with their lemmas."""

from functools import cached_property, lru_cache

import regex

from signloom.shared.contracts.glosses import Span
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Formats, Paraphrases, WordForms
from signloom.shared.spoken.analysis.analyser import analyse_text
from signloom.shared.spoken.analysis.sentence import negates
from signloom.shared.spoken.folding import loose_key
from signloom.shared.spoken.morphology import LONGEST_WORD, REMEMBERED_FORMS, morphology
from signloom.shared.spoken.word import Word
from signloom.shared.spoken.wording import analysed_as, headshake_mark, is_grammar

_LONGEST_SPAN = 200  # characters

_key = lru_cache(REMEMBERED_FORMS)(loose_key)


class Text:
    def __init__(self, text: str, language: str | None) -> None:
        self.text, self.language = text, analysed_as(language)
        self.marks_headshake = headshake_mark(language) in text

    def __getitem__(self, span: Span) -> str:
        """Cut short, since a client's spans may each cover the whole text."""
        return self.text[span[0] : min(span[1], span[0] + _LONGEST_SPAN)]

    @cached_property
    def sentences(self) -> list[list[Word]]:
        """Without punctuation, and without the mark for a headshake, whose words are not the text's own."""
        mark = headshake_mark(self.language)
        return [
            [word for word in sentence.words if word.kind not in ("punctuation", "symbol")]
            for sentence in analyse_text(self.text.replace(mark, " " * len(mark)), self.language)
        ]

    @cached_property
    def words(self) -> list[Word]:
        return [word for sentence in self.sentences for word in sentence]

    @cached_property
    def keys(self) -> set[str]:
        return {key_of(word.text) for word in self.words}

    @cached_property
    def negations(self) -> list[Word]:
        return list(filter(negates, self.words))

    @cached_property
    def content(self) -> list[Word]:
        """The words that a translation must account for."""
        return [word for word in self.words if not is_grammar(word.text, self.language)]

    @cached_property
    def implied_negations(self) -> int:
        """How many words negate with no negation word, as "unable" does."""
        return len(any_of(language_data(self.language, Paraphrases).implied_negations).findall(self.text))

    def is_name(self, span: Span, read_as_name: bool | None = None) -> bool:
        """`read_as_name` is what a glosser found, which spares analysing the text again."""
        word = self[span]
        if not word[:1].isupper():
            return False
        if read_as_name or not is_known(word, self.language):
            return True
        return read_as_name is None and span[0] in self._names

    @cached_property
    def _names(self) -> set[int]:
        return {word.start for word in self.words if word.reading.pos == "PROPN"}

    def is_copied_name(self, span: Span, other: "Text") -> bool:
        """Whether a word is part of a name that `other` has too, as in "Master of None"."""
        return self[span].istitle() and span[0] not in self._openings and self[span] in other._written

    @cached_property
    def _written(self) -> set[str]:
        return {word.text for word in self.words}

    @cached_property
    def _openings(self) -> set[int]:
        return {sentence[0].start for sentence in self.sentences if sentence}


def key_of(word: str) -> str:
    return _key(word[:_LONGEST_SPAN])


def lemma(word: str, language: str) -> str:
    return _lemmas(word, language)[0]


@lru_cache(REMEMBERED_FORMS)
def lemma_keys(word: str, language: str) -> tuple[str, ...]:
    """The word, and whatever it may be a form of."""
    return tuple(dict.fromkeys(map(key_of, _lemmas(word, language))))


@lru_cache(maxsize=64)
def families(language: str) -> dict[str, str]:
    """For words that may share a sign, as "pluie" and "pleuvoir" do, the first of their family."""
    groups = [group.split("/") for group in language_data(language, WordForms).related]
    return {key_of(word): key_of(group[0]) for group in groups for word in group}


def _lemmas(word: str, language: str) -> list[str]:
    forms = [morphology(language).form(text) for text in _spellings(word, language)]
    return [*(form.lemma for form in forms if form.known), *(form.verb for form in forms if form.verb), word]


def is_known(word: str, language: str) -> bool:
    """Whether the dictionary has the word, or each part of a hyphenated one."""
    form, parts = morphology(language).form, filter(str.isalpha, regex.split("[-']", word))
    return all(any(form(text).known for text in _spellings(part, language)) for part in parts)


def _spellings(word: str, language: str) -> list[str]:
    word = word[: LONGEST_WORD + 1]
    if language_data(language, Formats).capitalises_nouns:
        return [word.capitalize(), word.lower()] if word.istitle() else [word.lower(), word.capitalize()]
    return [word.lower()]


@lru_cache(maxsize=512)
def any_of(options: str) -> "regex.Pattern[str]":
    """The pattern for one of the lists in a language's quality.toml."""
    return regex.compile(rf"\b(?:{'|'.join(options.split()) or '(?!)'})(?!\w)", regex.IGNORECASE)
