"""Finds quoted speech: in `Tom said: "I am tired"`, the first person is not the speaker."""

import regex

from signloom.shared.contracts.glosses import Span
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import GenderForms

# One that is never closed runs to the end of its paragraph.
_QUOTATION = regex.compile(r'(?:[“„«]|(?<![^\s:(])"(?=\S))(?:(?!\n\s*\n)[^"“”«»])*["“”»]?')


def quotations(text: str) -> list[Span]:
    """The spans that quote someone else; none where the whole text is one quotation."""
    spans = [match.span() for match in _QUOTATION.finditer(text)]
    return spans if any(character.isalpha() for character in _QUOTATION.sub("", text)) else []


def first_person_words(language: str) -> set[str]:
    return set(language_data(language, GenderForms).first_person.split())


def has_first_person(text: str, language: str) -> bool:
    return not first_person_words(language).isdisjoint(regex.findall(r"\p{L}+", text.lower()))


def reported_speech(text: str, sentences: list[Span], language: str) -> list[bool]:
    """For each sentence, whether it quotes someone and has no first person outside the quotation."""
    own = list(text)
    for start, end in quotations(text):
        own[start:end] = " " * (end - start)
    parts = [("".join(own[start:end]), text[start:end]) for start, end in sentences]
    return [unquoted != whole and not has_first_person(unquoted, language) for unquoted, whole in parts]
