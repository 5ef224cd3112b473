"""The terms of a community dictionary, such as BOOK2, "match - for fire" or "Auto-00252-V2", as words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module

import regex
from babel import Locale
from text_to_num import text2num

from signloom.gloss2pose.importing.labels import parse_label
from signloom.shared.languages import codes, language_data, language_with, sign_language_data
from signloom.shared.languages.schemas import Formats, ManualAlphabet, NumberSigns
from signloom.shared.signs.lexicon.entry import WRITING_ONLY
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.lemmas import Lemmas

_MAX_WORDS, _MAX_CHARACTERS = 5, 300
_LONG_LIST = 4  # terms after the first
_CATALOGUE_NUMBER = re.compile(r"^S\d-[\w-]*?_|-(?:S\d-)?\d{3,}.*$", re.IGNORECASE)
_VARIANT = re.compile(
    r"(?<=[^\W\d_]{2})(?:[ -]{0,3}\(?[1-9](?!\d)[VK]?\)?|-(?:[A-EVK]\d?|int)|-){1,4}$", re.IGNORECASE
)
_WORDS = regex.compile(r"\p{L}[\p{L}\p{M}'. -]*|\d+(?:st|nd|rd|th)")
_DIRECTIONS = r"right|left|forward|front|up|down|above|cent(?:er|re)|straight|ahead|hand|in|to|on|the"
_PLACEMENT = re.compile(rf"(?:(?:{_DIRECTIONS})[ ,-]*)+", re.IGNORECASE)
# Labels that would match the wrong words of a text: "he-left" points, and "to run" names a verb.
_NO_PHRASE = re.compile(
    r"-(?:left|right)\b|^(?:he|she|they|we|you|it) (?:left|right)$|^cl-|^(?:to|the|an?)[ -]\w+$",
    re.IGNORECASE,
)
_PARTS_OF_SPEECH = {
    **dict.fromkeys(["v", "verb", "verbe", "verbo"], "VERB"),
    **dict.fromkeys(["n", "noun", "nom", "nomen", "substantiv"], "NOUN"),
    **dict.fromkeys(["adj", "adjective", "adjectif", "adjektiv"], "ADJ"),
}
_NAME_LISTS = ("en_US", "en_GB", "de_DE", "de_CH", "fr_FR", "fr_CH", "it_IT", "nl_NL", "el_GR")


@dataclass(frozen=True)
class Term:
    word: str
    sense: str | None = None
    part_of_speech: str | None = None
    later: bool = False  # its entry lists another term first
    marked: bool = False  # as a variant, or as made in a particular place

    @property
    def key(self) -> str:
        return lookup_key(self.word)


class TermReader:
    """Reads terms in the light of all those of their dictionary, whose habits differ."""

    def __init__(self, signed: str, spoken: str, entries: Sequence[Sequence[str]]) -> None:
        written = [text for terms in entries for text in terms]
        self._headwords = {lookup_key(terms[0]) for terms in entries if terms}
        self._signed, self._spoken = signed, spoken
        self._dictionary = Lemmas(spoken) if spoken in codes("spoken") else None
        self._written = {lookup_key(text) for text in written}
        self._capital_nouns = bool(self._dictionary and language_data(spoken, Formats).capitalises_nouns)
        # Some dictionaries start every term with a capital.
        self._case_tells = sum(text[:1].islower() for text in written) > len(written) / 10
        self._has_numbers = bool(language_with(signed, NumberSigns))
        self._letters = set(map(lookup_key, sign_language_data(signed, ManualAlphabet).letters))

    def terms(self, written: Sequence[str]) -> list[Term]:
        """The terms of one entry for which its sign may be given."""
        written = [text for text in written if len(text) <= _MAX_CHARACTERS]
        if number := next(filter(None, map(self._number, written)), None):
            return [Term(WRITING_ONLY + number if self._has_numbers else number)]
        if written and (letter := lookup_key(written[0])) in self._letters:
            return [Term(WRITING_ONLY + letter)]
        terms = [term for text in written for term in self._read(text.strip())]
        # "South Dakota; SD; sd": an abbreviation, such as OR or ME, must not give its sign to a word.
        short = {lookup_key(text) for text in written[1:] if text.isupper() and len(text) < 4}
        later = [replace(term, later=True) for term in terms[1:] if term.key not in short]
        return terms[:1] + self._synonyms(later, terms[:1])

    def _number(self, text: str) -> str | None:
        """Its digits. One word, such as French "neuf", may be something else."""
        if re.fullmatch(r"[0-9]{1,12}", text := text.strip()):
            return text
        with suppress(ValueError):
            return str(text2num(text.lower(), self._spoken)) if re.search(r"\w[ -]\w", text) else None
        return None

    def _synonyms(self, later: list[Term], first: list[Term]) -> list[Term]:
        """A long list may be a category, such as the months, whose members have signs of their own."""
        words = {term.key for term in later} - {term.key for term in first}
        if len(words) < _LONG_LIST:
            return later
        headed = words & self._headwords
        return [] if len(headed) > 2 / 3 * len(words) else [term for term in later if term.key not in headed]

    def _read(self, text: str) -> Iterator[Term]:
        text = _CATALOGUE_NUMBER.sub("", text) if re.search(r"[^\W\d_]{2}", text) else text
        text = re.sub(r"--+(.+?)-*$", r" (\1)", text).replace("_", " ")
        bare = _VARIANT.sub("", text).strip()
        numbered = text[len(bare) :].strip(" -()").lower() not in ("", "1", "a")
        label = parse_label(self._as_label(bare))
        kind = _PARTS_OF_SPEECH.get((label.sense or "").lower().rstrip("."))
        placed = bool(label.sense and _PLACEMENT.fullmatch(label.sense))
        for written in label.keywords:
            word = self._spelling(_VARIANT.sub("", written))
            if not self._is_usable(written) or not self._is_usable(word) or self._is_person(word):
                continue
            part_of_speech = kind or self._part_of_speech(word)
            capitalised = word != word.lower() and not self._capital_nouns and self._knows(word.lower())
            # The glosser takes a keyword's capital for a name's: "Pierre" must not be given the stone.
            if capitalised and (not self._case_tells or (word.isupper() and len(word) > 3)):
                word = word.lower()
            marked = numbered or placed or (capitalised and self._case_tells)
            sense = None if kind or placed else label.sense
            yield Term(word, sense, part_of_speech, marked=marked)

    def _as_label(self, text: str) -> str:
        """With remarks in brackets and only synonyms parted."""
        text = re.sub(r" \((.*?)\) (\w[^()]*)", r" (\1 \2)", text)  # "ask (v) you ask me"
        text = re.sub(r" - (.+)", r" (\1)", text) if self._spoken == "en" else text.replace(" - ", "; ")
        if self._case_tells and not self._capital_nouns:
            text = re.sub(r"^([A-Z][^,]*), ([A-Z][^,]*)$", r"\1 (\2)", text)  # "Paris, Texas"
        is_prose = any(len(part.split()) > 3 for part in re.split("[,;]", text))
        return text.replace(", ", " ") if is_prose else text

    def _is_usable(self, word: str) -> bool:
        """Our own letters are made to be joined."""
        plain = _WORDS.fullmatch(word) and len(re.split("[ -]", word)) <= _MAX_WORDS
        return bool(plain) and lookup_key(word) not in self._letters and not _NO_PHRASE.search(word)

    def _is_person(self, word: str) -> bool:
        """A sign for one Anna is no sign for another."""
        first = word.split()[0]
        if first.title() not in _given_names() or lookup_key(word) in self._proper_names():
            return False
        capital_marks_name = self._case_tells and not self._capital_nouns
        return (capital_marks_name and first[0].isupper()) or not self._knows(first.lower())

    def _spelling(self, word: str) -> str:
        if self._signed == "sgg":
            word = "-".join(map(self._with_umlaut, (word.lower() if word.isupper() else word).split("-")))
        spaced = word.replace("-", " ")
        joins_words = self._spoken in ("en", "de") and not self._knows(word)
        return " ".join(spaced.split()) if joins_words or lookup_key(spaced) in self._written else word

    def _with_umlaut(self, word: str) -> str:
        """The Swiss German dictionary has lost many: "Gefhl" is "Gefühl"."""
        if len(word) not in range(2, 40) or self._knows(word.lower()) or self._knows(word.title()):
            return word
        low = word.lower()
        guesses = {low[:at] + umlaut + low[at:] for at in range(len(low) + 1) for umlaut in "äöü"}
        known = [guess for guess in guesses if self._knows(guess) or self._knows(guess.title())]
        return known[0] if len(known) == 1 else word

    def _part_of_speech(self, word: str) -> str | None:
        """Only where a word that differs in case alone could be given the sign: "China", "Weg"."""
        if not (self._case_tells and word.istitle() and self._knows(word.lower())):
            return None
        if self._capital_nouns:
            return "NOUN" if self._dictionary and (self._dictionary.of(word) or "").istitle() else None
        return "PROPN" if lookup_key(word) in self._proper_names() else None

    def _knows(self, word: str) -> bool:
        return bool(self._dictionary and self._dictionary.of(word))

    def _proper_names(self) -> frozenset[str]:
        return _months_countries_and_languages(self._spoken) if self._dictionary else frozenset()


@cache
def _months_countries_and_languages(spoken: str) -> frozenset[str]:
    locale = Locale(spoken)
    names = locale.months["format"]["wide"], locale.territories, locale.languages
    return frozenset(lookup_key(name) for table in names for name in table.values())


@cache
def _given_names() -> frozenset[str]:
    providers = (import_module(f"faker.providers.person.{locale}").Provider for locale in _NAME_LISTS)
    return frozenset(name for provider in providers for name in provider.first_names)
