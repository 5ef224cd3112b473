"""The words of a text: their lemmas, and which of them negate."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import regex

from signloom.shared.contracts.glosses import Span
from signloom.shared.languages import language_data
from signloom.shared.spoken.folding import fold, loose_key
from signloom.shared.spoken.morphology import LONGEST_WORD, REMEMBERED_FORMS, morphology
from signloom.shared.spoken.wording import headshake_mark, listed

# A number keeps its minus sign and its separators.
_TOKEN = regex.compile(
    r"(?:(?<![^\s(])(?:-|− ?))?[0-9]+(?:[.,'’][0-9]+|:00\b|[ \u00a0\u202f\u2009][0-9]{3}(?![0-9]))*"
    r"|\p{L}[\p{L}\p{M}]{0,99}"
)
_LONGEST_SPAN = 200  # characters
_PARTICLE_REACH = 4  # words, as in "ne le lui dis plus"
_APOSTROPHES = ("'", "’")

_key = lru_cache(REMEMBERED_FORMS)(loose_key)


class Token(NamedTuple):
    text: str
    key: str
    span: Span


class Text:
    def __init__(self, text: str, language: str | None) -> None:
        self.text, self.language = text, language
        # Blanked, since its words are not the text's own.
        mark = headshake_mark(language)
        self.marks_headshake = mark in text
        self.tokens = [
            Token(found[0], key_of(found[0]), found.span())
            for found in _TOKEN.finditer(text.replace(mark, " " * len(mark)))
        ]

    def __getitem__(self, span: Span) -> str:
        """Cut short, since a client's spans may each cover the whole text."""
        return self.text[span[0] : min(span[1], span[0] + _LONGEST_SPAN)]

    @cached_property
    def negations(self) -> list[Token]:
        """The words that negate. French "ne" is none itself, but makes one of "plus" and "personne"."""
        always, particles, after_particle = _negation_words(self.language)
        found, armed_until = [], -1
        for position, token in enumerate(self.tokens):
            if token.key in particles:
                armed_until = position + _PARTICLE_REACH
                if position and self.tokens[position - 1].key in after_particle - always.keys():
                    found.append(self.tokens[position - 1])
                    armed_until = -1
            elif token.key in always:
                # The t of "don't" and not that of "T-shirt"; Italian "né" and not "ne".
                clitic = len(token.key) > 1 or self.text.endswith(_APOSTROPHES, 0, token.span[0])
                if clitic and (token.text.isupper() or fold(token.text) == always[token.key]):
                    found.append(token)
                    armed_until = -1
            elif token.key in after_particle and position <= armed_until:
                found.append(token)
                armed_until = -1
        return found

    @cached_property
    def content(self) -> list[Token]:
        """The words that a translation must account for."""
        grammar = listed(self.language, "grammar") | _negation_words(self.language)[1]
        return [token for token in self.tokens if token.key not in grammar]

    @cached_property
    def implied_negations(self) -> int:
        """How many words negate with no negation word, as "unable" does."""
        return len(pattern(self.language, "implied_negations").findall(self.text))

    def is_copied_name(self, span: Span, other: "Text") -> bool:
        """Whether a word is part of a name that `other` has too, as in "Master of None"."""
        return self[span].istitle() and not self._opens_sentence(span[0]) and self[span] in other.written

    @cached_property
    def written(self) -> set[str]:
        return {token.text for token in self.tokens}

    def _opens_sentence(self, start: int) -> bool:
        return self.text[max(start - 4, 0) : start].rstrip(' "«“„(-–—')[-1:] in ".!?:\n"

    def is_name(self, span: Span) -> bool:
        word = self[span]
        if not word[:1].isupper() or not self.language or len(word) > LONGEST_WORD:
            return False
        nouns_too = language_data(self.language, "formats").get("capitalises_nouns")
        if nouns_too or word.isupper() or self._opens_sentence(span[0]):
            return not is_known(word, self.language)
        return True


def key_of(word: str) -> str:
    return _key(word[:_LONGEST_SPAN])


def lemma(word: str, language: str | None) -> str:
    return _lemmas(word, language)[0]


@lru_cache(REMEMBERED_FORMS)
def lemma_keys(word: str, language: str | None) -> tuple[str, ...]:
    """The word, and whatever it may be a form of."""
    return tuple(dict.fromkeys(map(key_of, _lemmas(word, language))))


@lru_cache(maxsize=64)
def families(language: str | None) -> dict[str, str]:
    """For words that may share a sign, as "pluie" and "pleuvoir" do, the first of their family."""
    groups = [group.split("/") for group in language_data(language or "", "words").get("related", "").split()]
    return {key_of(word): key_of(group[0]) for group in groups for word in group}


def _lemmas(word: str, language: str | None) -> list[str]:
    if not language or len(word) > LONGEST_WORD:
        return [word]
    forms = [morphology(language).form(text) for text in _spellings(word, language)]
    return [*(form.lemma for form in forms if form.known), *(form.verb for form in forms if form.verb), word]


def is_known(word: str, language: str) -> bool:
    return any(morphology(language).lookup(text) for text in _spellings(word, language))


def _spellings(word: str, language: str) -> list[str]:
    if language_data(language, "formats").get("capitalises_nouns"):
        return [word.capitalize(), word.lower()] if word.istitle() else [word.lower(), word.capitalize()]
    return [word.lower()]


@lru_cache(maxsize=64)
def _negation_words(language: str | None) -> tuple[dict[str, str], frozenset[str], frozenset[str]]:
    classes = language_data(language or "", "readings").get("classes", {})
    particles = set(classes.get("negation_particle", "").split())
    elisions = language_data(language or "", "formats").get("elisions", {})
    particles |= {short.rstrip("'") for short, whole in elisions.items() if whole in particles}
    return (
        {key_of(word): word for word in listed(language, "negations") - particles},
        frozenset(particles),
        frozenset(map(key_of, classes.get("negative", "").split())),
    )


def pattern(language: str | None, name: str) -> "regex.Pattern[str]":
    """One of the lists in the language's quality.toml."""
    return any_of(language_data(language or "", "quality").get(name, ""))


@lru_cache(maxsize=512)
def any_of(options: str) -> "regex.Pattern[str]":
    return regex.compile(rf"\b(?:{'|'.join(options.split()) or '(?!)'})(?!\w)", regex.IGNORECASE)
