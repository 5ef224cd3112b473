"""Cutting a word or a number into the letters and number signs of a sign language."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeVar

from signloom.shared.languages import language_data, sign_language_data
from signloom.shared.languages.schemas import ManualAlphabet, SymbolNames
from signloom.shared.signs.numerals import BREAK, Numeral, read_number, spoken_symbols


class Piece(NamedTuple):
    name: str
    hamnosys: str
    topic: Literal["alphabet", "numbers"] = "alphabet"  # the data file that it comes from


PAUSE = Piece(" ", "")
_Sign = TypeVar("_Sign")

# Latin letters that Unicode does not decompose, and typographic forms of ASCII punctuation.
_LIGATURES = {"ß": "ss", "œ": "oe", "æ": "ae", "þ": "th"} | dict(zip("øłđðıħŋə", "olddihne", strict=True))
_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‒–—−", "-")
    | dict.fromkeys("’‘ʼʻ`", "'")
    | dict.fromkeys("\u00ad\u200b\u200c\u200d\ufeff")
    | {"⁄": "/", "ς": "σ", "×": "*"}
)
# These only part the letters of a word, but they are part of an address and of a figure.
_SEPARATORS = set(".,-")
_UNSPOKEN = set("'\"“”„«»‹›()[]{}!?¡¿;·")
_ADDRESS = re.compile(r"@|://|[^\W_]{2}\.[^\W\d_]{2}")


class _Speller(NamedTuple):
    letters: dict[str, list[Piece]]  # by what is written, decomposed; with other scripts' letters
    symbols: dict[str, Piece]
    tokens: re.Pattern[str]  # a letter with its accents, a number, or any other character


def spell_word(text: str, signed: str) -> list[Piece] | None:
    """None where the language has no alphabet, or its alphabet cannot write all of `text`."""
    alphabet = _speller(signed)
    if alphabet is None:
        return None
    folded = unicodedata.normalize("NFKD", text).lower().translate(_TYPOGRAPHY)
    return joined(_runs(folded, alphabet, signed))


def _runs(text: str, alphabet: _Speller, signed: str) -> Iterator[list[Piece] | None]:
    is_address = bool(_ADDRESS.search(text))
    for token in alphabet.tokens.finditer(text):
        letter, number, symbol = token.groups()
        if letter:
            yield alphabet.letters[letter]
        elif number:
            yield from (spell_numeral(numeral, signed) for numeral in read_number(number, signed) or ())
        elif symbol.isspace() or (symbol in _SEPARATORS and not is_address and not _in_figure(token)):
            yield [PAUSE]
        elif symbol in alphabet.symbols:
            yield [alphabet.symbols[symbol]]
        elif symbol not in _UNSPOKEN or (is_address and symbol == "?"):
            yield _as_word(spoken_symbols(signed).symbols.get(symbol), signed)


def spell_number(text: str, signed: str, by_digit: bool = False) -> list[Piece] | None:
    """The pieces of a number written as 117, -2.50, 9:15 or 3/4. Other text is spelled."""
    numerals = read_number(text, signed, by_digit)
    if numerals is None:
        return spell_word(text, signed)
    return joined(spell_numeral(numeral, signed) for numeral in numerals)


def spell_numeral(numeral: Numeral, signed: str) -> list[Piece] | None:
    """Its sign, or else its spoken word between pauses."""
    if numeral.name == BREAK:
        return [PAUSE]
    if numeral.hamnosys:
        return [Piece(numeral.name, numeral.hamnosys, "numbers")]
    return _as_word(numeral.word, signed)


def _as_word(word: str | None, signed: str) -> list[Piece] | None:
    letters = spell_word(word, signed) if word else None
    return letters and [PAUSE, *letters, PAUSE]


def _in_figure(symbol: re.Match[str]) -> bool:
    start, end = symbol.span()
    return symbol.string[start - 1 : start].isdigit() and symbol.string[end : end + 1].isdigit()


def joined(runs: Iterable[Sequence[_Sign | Piece] | None]) -> list[_Sign | Piece] | None:
    """All of the runs or nothing, with single pauses and only between signs."""
    pieces: list[_Sign | Piece] = [PAUSE]
    for run in runs:
        if run is None:
            return None
        pieces += run[1:] if run and run[0] is pieces[-1] is PAUSE else run
    return pieces[1 : -1 if pieces[-1] is PAUSE else None] or None


@lru_cache(maxsize=64)
def _speller(signed: str) -> _Speller | None:
    data = sign_language_data(signed, ManualAlphabet)
    if not data.letters:
        return None
    own = {name: Piece(name, hamnosys) for name, hamnosys in data.letters.items()}
    letters = {unicodedata.normalize("NFD", name): [piece] for name, piece in own.items()}
    greek = language_data("el", SymbolNames)
    for table in (greek.to_latin, greek.from_latin, _LIGATURES):
        for written, stand_ins in table.items():
            if written not in letters and all(letter in letters for letter in stand_ins):
                letters[written] = [piece for letter in stand_ins for piece in letters[letter]]
    longest_first = "|".join(sorted(letters, key=len, reverse=True))
    # A hyphen is a minus only where it starts a word: -4°C, but COVID-19.
    number = r"(?:(?<!\S)-)?[0-9]+"
    tokens = re.compile(f"({longest_first})[\u0300-\u036f]*|({number})|(.)", re.DOTALL)
    symbols = {name: Piece(name, hamnosys) for name, hamnosys in data.symbols.items()}
    return _Speller(letters, symbols, tokens)
