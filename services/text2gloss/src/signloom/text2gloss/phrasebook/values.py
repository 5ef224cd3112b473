"""What a slot of each type accepts, and how its value is signed. A value is taken whole or not at all."""

import re
import unicodedata
from collections.abc import Callable
from datetime import date

import regex

from signloom.shared.contracts.glosses import Gloss
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.spoken.analysis.analyser import analyse_text
from signloom.shared.spoken.analysis.number_words import number_value
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import morphology
from signloom.shared.spoken.scanning.conventions import conventions
from signloom.shared.spoken.scanning.quantities import one_of
from signloom.shared.spoken.wording import is_negative
from signloom.text2gloss.job import GlossingJob
from signloom.text2gloss.spelling import beyond_alphabet

LONGEST_VALUE = 16  # tokens

_DIGITS = re.compile(r"[0-9]+(?:[\s./-][0-9]+)*")
_NAME = regex.compile(r"\p{L}+(?:[-'’]\p{L}+)*(?:[^\S\n]+\p{L}+(?:[-'’]\p{L}+)*){0,3}")
_FUNCTION_WORDS = ("ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NUM", "PART", "PRON", "SCONJ")
_LEAP_YEAR = 2000


class SlotValues:
    def __init__(self, job: GlossingJob) -> None:
        self._job, self._spoken = job, job.spoken
        self._conventions = conventions(job.spoken, job.spoken)
        self._morphology = morphology(job.spoken)
        self._readers: dict[str, Callable[[str], list[Gloss]]] = {
            "number": self._number,
            "digits": self._digits,
            "time": self._time,
            "date": self._date,
            "name": self._name,
        }

    def glosses(self, kind: str, text: str, opens_sentence: bool = False) -> list[Gloss]:
        """Empty where `text` is no value of this type, or cannot be signed."""
        text = unicodedata.normalize("NFC", text)
        if kind == "name" and opens_sentence and text.istitle() and " " not in text:
            text = text.upper()  # its capital says nothing there
        glosses = self._readers[kind](text)
        return [] if any(beyond_alphabet(gloss, self._job.signed) for gloss in glosses) else glosses

    def _number(self, text: str) -> list[Gloss]:
        if not any(map(str.isdigit, text)):
            value = number_value(text.lower(), self._spoken) if text.replace("-", "").isalpha() else None
            return [] if value is None else [_as_number(str(value))]
        words = self._job.scanner.words(text)
        is_one = [(word.kind, word.span) for word in words] == [("number", (0, len(text)))]
        is_amount = is_one and NUMBER.fullmatch(words[0].text) and ":" not in words[0].text
        return [_as_number(words[0].text)] if is_amount else []

    def _digits(self, text: str) -> list[Gloss]:
        groups = re.findall("[0-9]+", text) if _DIGITS.fullmatch(text) else []
        return [Gloss(gloss=group, step="number", by_digit=True) for group in groups]

    def _time(self, text: str) -> list[Gloss]:
        c = self._conventions
        between, after = one_of([":", ".", *c.hour_marks, *c.clock_words]), one_of(c.clock_words)
        pattern = rf"([01]?[0-9]|2[0-4])(?:\s*{between}\s*([0-5][0-9]))?(?:\s*({after}|[ap]\.m))?"
        if not (time := regex.fullmatch(pattern, text.lower())):
            return []
        hour, minute, word = time.groups("")
        word = word.replace(".", "")
        half_day = [Gloss(gloss=word.upper(), step="fingerspelling")] if len(word) == 2 else []
        return [_as_number(f"{int(hour)}:{minute or '00'}"), *half_day]

    def _date(self, text: str) -> list[Gloss]:
        """A day, a month and perhaps a year, in the text's order."""
        c = self._conventions
        months = {lookup_key(name): number for number, name in c.months.items()}
        ranks = {lookup_key(name): str(rank) for rank, name in enumerate(c.ordinals, 1)}
        cue = c.date_after[0] if c.date_after else ""  # after which 3/05 is a date
        words = self._job.scanner.words(f"{cue} {text.rstrip('.')}.")[bool(cue) :]
        starts = {word.start for word in words if word.kind == "number"}
        keys = [
            ranks.get(key := lookup_key(word.text), key)
            for word in words
            if word.text not in ".,"
            and not (
                word.kind == "letters" and word.text.lower() in c.ordinal_suffixes and word.start in starts
            )
        ]
        numbers = [key for key in keys if key not in months]
        if (
            len(keys) - len(numbers) != 1
            or len(numbers) not in (1, 2)
            or not all(map(str.isdecimal, numbers))
        ):
            return []
        (month,) = (months[key] for key in keys if key in months)
        try:
            date(int(numbers[1]) or _LEAP_YEAR if numbers[1:] else _LEAP_YEAR, month, int(numbers[0]))
        except (ValueError, OverflowError):
            return []
        return [
            gloss for key in keys for gloss in (self._month(month) if key in months else [_as_number(key)])
        ]

    def _month(self, month: int) -> list[Gloss]:
        """As the machine signs it after a day, where "May" is no verb."""
        words = self._job.scanner.words(f"2 {self._conventions.months[month]}")
        units = self._job.lookup.resolve(self._job.analyse(words))
        return [gloss for unit in units if unit.positions.stop == len(words) for gloss in unit.glosses]

    def _name(self, text: str) -> list[Gloss]:
        if not _NAME.fullmatch(text) or not ((len(text) == 1 and text.isupper()) or self._is_name(text)):
            return []
        return [Gloss(gloss=word.upper(), step="fingerspelling", name=True) for word in text.split()]

    def _is_name(self, text: str) -> bool:
        """One word may be a name by its capital, as Sens is. Of several, none may be a common word."""
        if any(is_negative(form, self._spoken) for form in (text, text.lower().replace("-", " "))):
            return False
        words = text.split()
        lasts = [re.split("[-'’]", word)[-1] for word in words]
        if any(self._part_of_speech(last) in _FUNCTION_WORDS for last in lasts):
            return False
        if len(words) == 1:
            return lasts[0].istitle() or self._has_capital(lasts[0]) or not self._is_common(lasts[0])
        # Where every noun has a capital, only a given name before it shows that one is a name.
        is_told = not self._conventions.capitalises_nouns or self._part_of_speech(words[0]) == "PROPN"
        return all(
            is_told if self._has_capital(last) else last[0].isupper() and not self._is_common(last)
            for last in lasts
        )

    def _part_of_speech(self, word: str) -> str | None:
        """None for an unknown word, at which the tagger could only guess."""
        read = analyse_text(word.lower(), self._spoken)[0].words[0]
        return read.reading.pos if self._is_common(word) or self._has_capital(word) else None

    def _has_capital(self, word: str) -> bool:
        return (self._morphology.lookup(word.capitalize()) or "").istitle()

    def _is_common(self, word: str) -> bool:
        signs = self._job.lookup.index.keywords.get(lookup_key(word), ())
        in_lexicon = any(
            word.lower() in sign.entry.keywords[self._spoken] and sign.entry.part_of_speech != "PROPN"
            for sign in signs
        )
        return in_lexicon or self._morphology.form(word.lower()).known


def _as_number(text: str) -> Gloss:
    return Gloss(gloss=text, step="number")
