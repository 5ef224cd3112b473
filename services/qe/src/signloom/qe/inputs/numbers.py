"""The numbers of a text, in a form that is the same in every language."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from signloom.qe.inputs.text import Text, key_of, lemma_keys
from signloom.shared.contracts.glosses import Span
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Formats, SymbolNames
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.spoken.analysis.number_words import number_value
from signloom.shared.spoken.morphology import LONGEST_WORD
from signloom.shared.spoken.scanning.scanner import scanner

_DIGIT = re.compile("[0-9]")
_DECADE = re.compile(r"(?:19|20)[2-9]0")


class Number(NamedTuple):
    parts: tuple[str, ...]  # 3.5 and 9:15 have two; 1,000 has one
    span: Span
    firm: bool  # "one" and "second" are often no number: they can only answer for one


def is_digits(word: str) -> bool:
    return word.lstrip("-− ")[:1].isdecimal()


def parts_of(word: str, language: str) -> tuple[str, ...] | None:
    """Of a number in digits or in one word. The parts are in ASCII digits, however it was written."""
    word = word[:LONGEST_WORD]
    if word.isalpha():
        value = number_value(word.lower(), language)
        word = _named(language).get(key_of(word), "") if value is None else str(value)
    elif not NUMBER.fullmatch(word) and word.lstrip("-− ")[:1].isdigit():
        word = next((one.text for one in scanner(language).words(word) if one.kind == "number"), "")
    if not (number := NUMBER.fullmatch(word)):
        return None
    sign, whole, mark, rest = number.groups("")
    rest = rest.rstrip("0") if mark == "." else rest  # 2.50 is 2.5
    return sign.strip("+") + (whole.lstrip("0") or "0"), *([rest] if rest.strip("0") else [])


def numbers(text: Text) -> list[Number]:
    found: list[Number] = []
    ordinals, homonyms = _ordinals(text.language), language_data(text.language, SymbolNames).homonyms
    for word in text.words:
        is_numeral = word.reading.pos == "NUM"
        if is_numeral and word.has("joined") and found:
            found[-1] = found[-1]._replace(span=(found[-1].span[0], word.end))
        elif parts := parts_of(
            word.reading.names[0] if is_numeral and word.reading.names else word.text, text.language
        ):
            loose = word.kind == "word" and (parts in (("0",), ("1",)) or word.key in homonyms)
            # "5 million" is scanned as two words with one span.
            ends_span = word.kind == "word" and text[word.span].endswith(word.text)
            found.append(
                Number(parts, (word.end - len(word.text), word.end) if ends_span else word.span, not loose)
            )
        elif ranks := [ordinals[key] for key in lemma_keys(word.text, text.language) if key in ordinals]:
            found.append(Number((ranks[0],), word.span, is_digits(text[word.span])))
        elif not word.text.isalpha():  # "A320", "ten-day"
            held = [parts_of(piece, text.language) for piece in re.findall(r"[0-9]+|[^\W\d]+", word.text)]
            found += [Number(parts, word.span, bool(_DIGIT.search(word.text))) for parts in held if parts]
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
        pieces |= {
            short for parts in wholes for part in parts[1:] for short in (part + "0", part.rstrip("0"))
        }  # 4.40
        hours = {parts[0] for parts in wholes if parts[0].isdigit() and len(parts[0]) <= 2}
        pieces |= {str((int(hour) + 12) % 24) for hour in hours}
    return [
        number
        for number in asked
        if number.firm
        and number.parts not in wholes
        and not pieces.issuperset(part.lstrip("0") for part in number.parts)
    ]


@cache
def _ordinals(language: str) -> dict[str, str]:
    return {key_of(name): str(rank) for rank, name in enumerate(language_data(language, Formats).ordinals, 1)}


@cache
def _named(language: str) -> dict[str, str]:
    """For what text2num does not read: Greek, and glosses such as FUENF."""
    return {key_of(name): digits for digits, name in language_data(language, SymbolNames).numbers.items()}
