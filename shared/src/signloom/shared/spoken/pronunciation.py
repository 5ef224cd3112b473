"""Words to phonemes, by each language's spelling rules. They are exact enough for lips, not for speech.

A language's `pronunciation.toml` lists rules as `pattern>sounds`. At each place in a word, the first rule
whose regular expression fits wins. In it, `_` is the word's edge, V a vowel and C a consonant. A letter
that no rule names stands for itself, less its accent, and a doubled sound counts once. `vowels` starts
with the letters for "a" and "e".
"""

import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

import regex

from signloom.shared.languages import codes, language_data
from signloom.shared.languages.schemas import Pronunciation, SymbolNames

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

# One IPA character for each phoneme, and its SAMPA character where that differs.
VOWELS = "aæɑɐʌəeɛiɪoɔøœuʊyʏ"
CONSONANTS = "pbmfvθðtdnlʎszʃʒçjɲkgŋxɣhrwɥ"
_SAMPA = dict(zip("æɑɐʌəɛɪɔøœʊʏθðʎʃʒçɲŋɣɥ", "{A6V@EIO29UYTDLSZCJNGH", strict=True))
_FROM_SAMPA = str.maketrans({sampa: ipa for ipa, sampa in _SAMPA.items()} | {"Q": "ɔ", "3": "ə", "R": "r"})
_OTHER_IPA = str.maketrans("ɒɜɝɚɨʉɯɤɡɹɾʁʀɫʋχcɟβɸɱ", "ɔəəəɪuuogrrrrlvxkgbpm")

_WORD = regex.compile(r"\p{L}+|[0-9]+")
_NUMBER_MARK = regex.compile(r"^[+-](?=[0-9])|(?<=[0-9])[.:/](?=[0-9])")
_MARK_NAMES = {"+": "plus", "-": "minus", ".": "decimal", "/": "fraction"}
_LONGEST_NUMBER = 7  # digits; a longer one, like one that starts with 0, is read digit by digit
_LONGEST_TEXT = 100  # characters; nobody mouths more over one sign


def phonemes(text: str, spoken: str | None) -> str:
    """The sounds of words and numbers, in IPA. Text between slashes, as in "/hau/", is IPA already.

    Empty where the language has no rules, or they do not cover the script.
    """
    return _phonemes(text.strip()[:_LONGEST_TEXT], spoken)


@lru_cache(maxsize=4096)
def _phonemes(text: str, spoken: str | None) -> str:
    text = unicodedata.normalize("NFC", text)
    if len(text) > 1 and text[0] == text[-1] == "/":
        return _known(text.translate(_OTHER_IPA))
    if not spoken or spoken not in codes("spoken"):
        return ""
    pattern, sounds = _rules(spoken)
    words = _WORD.findall(" ".join(_written_out(text, spoken)).casefold())
    spelled = (pattern.sub(lambda rule: sounds[rule.lastindex or 0], _plain(word, spoken)) for word in words)
    return "".join(sound for sound, _ in groupby(_known("".join(spelled))))


def to_sampa(ipa: str) -> str:
    """As SiGML writes a mouth picture."""
    return "".join(_SAMPA.get(sound, sound) for sound in ipa)


def from_sampa(sampa: str) -> str:
    """IPA, without the marks of length and stress."""
    return _known(sampa.translate(_FROM_SAMPA))


def _known(ipa: str) -> str:
    return "".join(sound for sound in ipa if sound in VOWELS or sound in CONSONANTS)


def _plain(word: str, spoken: str) -> str:
    """Without the accents that the rules do not name. "SBB" gets a vowel for each letter's name."""
    data = language_data(spoken, Pronunciation)
    letters = [letter if letter in data.rules else unicodedata.normalize("NFD", letter)[0] for letter in word]
    is_initials = len(word) > 1 and word.isascii() and not set(letters) & set(data.vowels)
    return "".join(letter + data.vowels[1] * is_initials for letter in letters)


@cache
def _rules(spoken: str) -> tuple[regex.Pattern[str], list[str]]:
    """One pattern for all rules, and the sounds of each by the number of its group."""
    data = language_data(spoken, Pronunciation)
    patterns, _, sounds = zip(*(rule.rpartition(">") for rule in data.rules.split()), strict=True)
    signs = str.maketrans({"_": r"\b", "V": f"[{data.vowels}]", "C": f"[^{data.vowels}]"})
    return regex.compile("|".join(f"({pattern})" for pattern in patterns).translate(signs)), ["", *sounds]


def _written_out(text: str, spoken: str) -> Iterator[str]:
    names = language_data(spoken, SymbolNames).numbers
    text = _NUMBER_MARK.sub(lambda mark: f" {names.get(_MARK_NAMES.get(mark[0], ''), '')} ", text)
    for word in _WORD.findall(text):
        if not word.isascii() or not word.isdigit():
            yield word
        else:
            by_digit = word.startswith("0") or len(word) > _LONGEST_NUMBER
            for number in word if by_digit else [word]:
                yield names.get(number) or _number_names(spoken).format_number(int(number)).text


@cache
def _number_names(spoken: str) -> "RbnfEngine":
    from unicode_rbnf import RbnfEngine  # 60 ms, which only a number without a listed name needs

    return RbnfEngine.for_language(spoken)
