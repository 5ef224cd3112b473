"""How a sign language reads a number: which number signs, in which order."""

import re
from collections.abc import Container
from typing import NamedTuple

from signloom.shared.languages import language_data, sign_language_data, spoken_around
from signloom.shared.languages.schemas import NumberSigns, SymbolNames

NUMBER = re.compile(r"([+-]?)([0-9]+)(?:([.:/])([0-9]+))?")
_TIME = re.compile(r"(?:[01]?[0-9]|2[0-4]):[0-5][0-9]")
_MARKS = {"+": "plus", "-": "minus", ".": "decimal", ":": "ratio", "/": "fraction"}
BREAK = "break"  # a hold between two parts, with no sign
# The longest number that has a sign or a name of its own, or is built from such signs.
_COMPOSED_DIGITS = 4


class Numeral(NamedTuple):
    """One sign of a number."""

    name: str  # digits, or plus, minus, decimal, time, full_hour, ratio, fraction or BREAK
    word: str | None  # in the spoken language around the sign language
    hamnosys: str | None
    ambiguous: bool  # the word has another meaning, as French "neuf" has


def spoken_symbols(signed: str) -> SymbolNames:
    spoken = spoken_around(signed)
    return language_data(spoken, SymbolNames) if spoken else SymbolNames()


def numeral(name: str, signed: str) -> Numeral:
    symbols = spoken_symbols(signed)
    word = symbols.numbers.get(name)
    return Numeral(
        name, word, sign_language_data(signed, NumberSigns).signs.get(name), word in symbols.homonyms
    )


def read_number(text: str, signed: str, by_digit: bool = False) -> list[Numeral] | None:
    """The signs of a number written as 117, -2.50, 9:15 or 3/4; None for any other text."""
    number = NUMBER.fullmatch(text)
    if not number:
        return None
    sign, whole, mark, rest = number.groups()
    names = [_MARKS[sign]] if sign else []
    if _TIME.fullmatch(text):
        names = _clock_time(whole, rest, signed)
    else:
        names += whole if by_digit else _integer(whole, signed)
        if mark:
            names += [_MARKS[mark], *(rest if mark == "." else _integer(rest, signed))]
    numerals = {name: numeral(name, signed) for name in set(names)}
    return [numerals[name] for name in names]


def _clock_time(hour: str, minute: str, signed: str) -> list[str]:
    """As it is said: 8 UHR 5 and 8 UHR; or, with no word between, 8 0 5 and 8 O'CLOCK."""
    words = spoken_symbols(signed).numbers
    hours = _integer(str(int(hour)), signed)
    if minute == "00":
        return [*hours, "full_hour"] if "full_hour" in words else hours
    if "time" in words:
        return [*hours, "time", *_integer(minute.lstrip("0"), signed)]
    return [*hours, BREAK, *_integer(minute, signed)]


def _integer(digits: str, signed: str) -> list[str]:
    if len(digits) > _COMPOSED_DIGITS or digits.startswith("0"):
        return list(digits)
    system = sign_language_data(signed, NumberSigns)
    signs = system.signs
    if digits in signs:
        return [digits]
    if system.units_before_tens:
        parts = _units_before_tens(digits, whole=signs, by_digit=system.by_digit)
        if all(part in signs for part in parts):
            return parts
    # Where a digit would have to be spelled anyway, "cent" is shorter than 1 "zéro" "zéro".
    if any(digit not in signs for digit in digits) and numeral(digits, signed).word:
        return [digits]
    return list(digits)


def _units_before_tens(digits: str, whole: Container[str], by_digit: Container[str]) -> list[str]:
    """Thousands, hundreds, units, tens: 2153 is 2000, 100, 3, 50."""
    places = [digit + "0" * place for place, digit in enumerate(reversed(digits)) if digit != "0"]
    high = [part for part in reversed(places) if len(part) > 2]
    low = digits[-2:]
    if low in by_digit:
        return [*high, *low]
    if low in whole or low.startswith("1"):
        return [*high, low]
    return high + [part for part in places if len(part) <= 2]
