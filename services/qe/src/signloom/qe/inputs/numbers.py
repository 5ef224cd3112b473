"""The numbers of a text, in a form that is the same in every language."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from signloom.qe.inputs.text import Text, key_of, lemma_keys
from signloom.shared.contracts.glosses import Span
from signloom.shared.languages import language_data
from signloom.shared.spoken.morphology import LONGEST_WORD, REMEMBERED_FORMS
from signloom.shared.spoken.wording import leading_number, number_value

_GROUPED = re.compile(r"-?[1-9][0-9]{0,2}(?:[.,'’\s][0-9]{3})+(?![0-9])")
_MARK = re.compile(r"[.,:/'’\s]")
_DECADE = re.compile(r"(?:19|20)[2-9]0")
_MOST_WORDS = 10
_LINKS = "- \n\u00a0"

_value = lru_cache(REMEMBERED_FORMS)(number_value)


class Number(NamedTuple):
    parts: tuple[str, ...]  # 3.5 and 9:15 have two; 1,000 has one
    span: Span
    firm: bool  # "one" and "second" are often no number: they can only answer for one


def is_digits(word: str) -> bool:
    return word.lstrip("-− ")[:1].isdigit()


def parts_of(word: str, language: str | None) -> tuple[str, ...] | None:
    """Of a number in digits or in one word."""
    if not is_digits(word):
        value = _value(word[:LONGEST_WORD].lower(), language) if language else None
        digits = _named(language).get(key_of(word)) if value is None else str(value)
        return (digits,) if digits else None
    digits = word.replace("− ", "-").replace("−", "-")
    if grouped := _GROUPED.match(digits):
        digits = _MARK.sub("", grouped[0]) + digits[grouped.end() :]
    whole, *rest = _MARK.split(digits)
    if len(rest) == 1 and ":" not in digits and "/" not in digits:  # 2.50 is 2.5
        rest = [rest[0].rstrip("0")]
    return whole.lstrip("0") or "0", *(part for part in rest if part.strip("0"))


def numbers(text: Text) -> list[Number]:
    found, tokens, position = [], text.tokens, 0
    ordinals = _ordinals(text.language)
    homonyms = language_data(text.language or "", "symbols").get("homonyms", ())
    while position < len(tokens):
        token, length = tokens[position], 1
        if parts := parts_of(token.text, text.language):
            in_digits = is_digits(token.text)
            if not in_digits and (run := leading_number(_run(text, position), text.language or "")):
                length, parts = run[0], (str(run[1]),)
            span = token.span[0], tokens[position + length - 1].span[1]
            loose = parts in (("0",), ("1",)) or text[span].lower() in homonyms
            found.append(Number(parts, span, in_digits or not loose))
        elif ranks := [ordinals[key] for key in lemma_keys(token.text, text.language) if key in ordinals]:
            found.append(Number((ranks[0],), token.span, False))
        position += length
    return found


def unanswered(asked: Sequence[Number], given: Sequence[Number], clock: bool) -> list[Number]:
    """The firm numbers among `asked` that `given` lacks. `clock` says that the texts tell a time of day."""
    wholes, own = {number.parts for number in given}, {number.parts for number in asked}
    # Dates and times are cut up and ordered differently. Decimals are not: 3.5 is neither 5.3 nor 3.
    pieces = {part.lstrip("0") for parts in wholes - own if clock or len(parts) != 2 for part in parts}
    pieces |= {parts[0][2:] for parts in wholes if _DECADE.fullmatch(parts[0])}  # the 1930s are "anni 30"
    pieces |= {
        century + parts[0]
        for parts in wholes
        for century in ("19", "20")
        if _DECADE.fullmatch(century + parts[0])
    }
    if clock:  # 5 pm is 17 h
        hours = {parts[0] for parts in wholes if parts[0].isdigit() and len(parts[0]) <= 2}
        pieces |= {str((int(hour) + 12) % 24) for hour in hours}
    return [
        number
        for number in asked
        if number.firm
        and number.parts not in wholes
        and not pieces.issuperset(part.lstrip("0") for part in number.parts)
    ]


def _run(text: Text, position: int) -> list[str]:
    """The words from `position` on, up to a mark other than a hyphen."""
    tokens = text.tokens[position : position + _MOST_WORDS]
    joined = takewhile(
        lambda pair: not text[pair[0].span[1], pair[1].span[0]].strip(_LINKS), pairwise(tokens)
    )
    return [tokens[0].text.lower(), *(token.text.lower() for _, token in joined)]


@lru_cache(maxsize=64)
def _ordinals(language: str | None) -> dict[str, str]:
    names = language_data(language or "", "formats").get("ordinals", "").split()
    return {key_of(name): str(rank) for rank, name in enumerate(names, 1)}


def number_names(language: str | None) -> dict[str, str]:
    """The words for the simplest numbers, by their digits."""
    names: dict[str, str] = language_data(language or "", "symbols").get("numbers", {})
    return {digits: name.lower() for digits, name in names.items() if digits.isdigit()}


@lru_cache(maxsize=64)
def _named(language: str | None) -> dict[str, str]:
    """For what text2num does not read: Greek, and glosses such as FUENF."""
    return {key_of(name): digits for digits, name in number_names(language).items()}
