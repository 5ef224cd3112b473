"""Numbers, ordinals, dates, times, money and units, as a locale writes them."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeAlias

import regex

from signloom.shared.spoken.scanning.conventions import UNITS, Conventions
from signloom.shared.spoken.word import Kind, Word

Match: TypeAlias = "regex.Match[str]"
Pattern: TypeAlias = tuple[str, Callable[[Match], list[Word]]]  # with what reads its match

_GAP = r"[ \u00a0\u202f\u2009]"
_END = r"(?![\p{L}\p{N}]|'\p{L})"
_DAY, _MONTH = r"(?:0?[1-9]|[12]\d|3[01])", r"(?:0?[1-9]|1[0-2])"
_HOUR, _MINUTE = r"(?P<hour>[01]?\d|2[0-4])", r"(?P<minute>[0-5]\d)"
_SECOND_ORDINAL = r"(?: ?(?:[-–/]|\p{Ll}{3,4}) ?\d\d?\.)"  # as in "3. bis 5. Mai"
_SUPERSCRIPTS = "⁰¹²³⁴-⁹"


def one_of(options: Iterable[str]) -> str:
    """A pattern for the longest of `options`, which matches nothing where there is none."""
    return "(?:" + ("|".join(map(regex.escape, sorted(options, key=len, reverse=True))) or "(?!)") + ")"


def _after(words: Iterable[str]) -> str:
    return rf"(?<=\b(?i:{one_of(words)}),? )"


class Quantities:
    """Reads the quantity that starts at a position: the first of its patterns that makes sense wins."""

    def __init__(self, conventions: Conventions) -> None:
        self._conventions = conventions
        patterns = [*self._dates(), *self._telephones(), *self._times(), *self._ordinals(), *self._amounts()]
        self._patterns = [(regex.compile(pattern), read) for pattern, read in patterns]

    def read(self, text: str, start: int) -> list[Word]:
        for pattern, read in self._patterns:
            if (match := pattern.match(text, start)) and (words := read(match)):
                return words
        return []

    def is_range(self, low: list[Word], high: list[Word], spaced: bool) -> bool:
        """Whether a dash joins two quantities, as in "10-12" and "9am-5pm". "2-1" is a score."""
        if self._is_time(low):
            return self._is_time(high) or len(high) == 1
        if not spaced and (self._is_time(high) or min(len(low), len(high)) > 1):
            return True
        if ":" in high[0].text:  # "platform 7 - 14:30"
            return False
        try:
            return float(low[0].text) < float(high[0].text)
        except ValueError:  # a fraction or an ordinal
            return True

    def _is_time(self, words: list[Word]) -> bool:
        c, last = self._conventions, words[-1].text.lower()
        return ":" in words[0].text or last in c.clock_words or last in map(c.unit_name, c.hour_marks)

    def _dates(self) -> Iterator[Pattern]:
        c = self._conventions
        yield rf"(?P<year>\d{{4}})-(?P<month>{_MONTH})-(?P<day>{_DAY})(?!\d)", self._date
        year = r"(?P<year>\d{4}|\d\d)(?![./-]?\d)"
        yield rf"(?P<day>{_DAY})(?P<s>[./-])(?P<month>{_DAY})(?P=s){year}", self._date
        # Without a year, only its company tells a date from a fraction or a decimal.
        cue = _after([*c.date_after, *c.ordinal_dot_after, *c.weekdays, *c.weekdays.values()])
        yield rf"{cue}(?P<day>{_DAY})(?P<s>/)(?=\d\d(?![/\d]))(?P<month>{_DAY})(?!\d)", self._date
        months = one_of(name for month in c.months.values() for name in (month, month[:3] + "."))
        if c.ordinal_dot_after:
            until = rf" ?(?:[-–]|{c.range_word}) ?"
            in_range = rf"(?<=\d\. ?[-–] ?)|(?=[\d.]{{4,6}}{until}\d\d?\.\d\d?\.(?![-–]))"
            yield rf"(?:{cue}|{in_range})(?P<day>{_DAY})\.(?P<month>{_MONTH})\.(?!\d)", self._date
            yield rf"(?P<digits>{_DAY})\.(?={_SECOND_ORDINAL}? ?{months})", self._amount
        # "Fr. 9-17 Uhr" is a Friday, and no sum of money.
        hours = rf"[\d.]{{1,5}}(?: ?(?:[-–]|{c.range_word}) ?[\d.]{{1,5}})? ?(?i:{one_of(c.clock_words)})"
        when = rf"{hours}(?!\p{{L}})|\d\d?(?::\d\d|\.\d\d?\.\d|\.? ?{months})"
        yield rf"{one_of(c.weekdays)}(?=, ?\d| ?(?:{when}))", self._weekday

    def _telephones(self) -> Iterator[Pattern]:
        yield rf"[+0]\d+(?P<s>{_GAP}|[.-])\d{{2,4}}(?:(?P=s)\d{{2,4}}){{1,7}}(?!\d)", self._telephone
        yield r"(?:\d{1,4}(?:-\d{1,4}){2,7}|(?<=\d\) ?)\d{3}-\d{4})(?![.:,]?\d)", self._telephone
        c = self._conventions
        cue = rf"(?<=\b(?i:{one_of(c.digits_after)}[.:]?(?: {one_of(c.digits_between)}){{0,2}}) )"
        measure = rf"{_GAP}?(?:\d|{one_of([*UNITS, *c.units, *c.currencies, *c.clock_words])}{_END})"
        yield rf"{cue}\d{{3}}-\d{{4}}(?![.:,]?\d|{measure})", self._telephone
        yield rf"{cue}\d{{3,12}}(?![\p{{L}}\p{{N}}]|[.,:/'-]\d|{measure})", self._telephone

    def _times(self) -> Iterator[Pattern]:
        c = self._conventions
        clock_word = rf"(?i:{one_of(c.clock_words)})"
        clock = rf"(?:{_GAP}?(?P<clock>{clock_word}){_END})"
        yield rf"{_HOUR}:{_MINUTE}(?::(?P<second>[0-5]\d))?(?!\d){clock}?", self._time
        yield rf"{_HOUR}\.{_MINUTE}{clock}", self._time
        yield rf"{_HOUR}\.{_MINUTE}(?= ?[-–] ?\d\d?\.\d\d {clock_word})", self._time
        # "At 10.45" is a time unless what it counts follows. Where nouns have capitals, that is plain to see.
        no_unit = rf"(?!{one_of([*UNITS, *c.units])}\b)\p{{Ll}}"
        following = no_unit if c.capitalises_nouns else rf"{one_of(c.time_before)}\b"
        yield (
            rf"{_after(c.time_after)}{_HOUR}\.{_MINUTE}(?=[.,;!?)](?![\d–-])|\s*$|\s{following})",
            self._time,
        )
        yield rf"{_HOUR}{_GAP}?(?i:{one_of(c.hour_marks)}){_GAP}?{_MINUTE}{_END}", self._time
        yield rf"{_HOUR}{clock}", self._time

    def _ordinals(self) -> Iterator[Pattern]:
        c, rank = self._conventions, r"(?P<rank>\d{1,3})"
        suffix = rf"(?P<suffix>{one_of(c.ordinal_suffixes)})(?![\p{{L}}\p{{N}}])"
        yield rf"(?P<rank>\d{{1,9}}){suffix}", self._ordinal
        if c.ordinal_dot_after:
            yield rf"{_after(c.ordinal_dot_after)}{rank}\.(?= +\p{{L}})", self._ordinal
            yield rf"{rank}\.(?={_SECOND_ORDINAL}? ?{one_of(c.ordinal_dot_before)}\b)", self._ordinal
        if c.ordinal_degree_after:
            yield rf"{_after(c.ordinal_degree_after)}{rank}°(?!C)", self._ordinal

    def _amounts(self) -> Iterator[Pattern]:
        c = self._conventions
        currency = rf"{one_of(c.currencies)}(?!\p{{L}})"
        # A plain space may also part two numbers, so it mostly groups only round thousands and prices.
        spaced = r" \d{3}" if c.groups_with_spaces else " 000"
        if c.decimal_mark == ",":
            spaced += rf"| \d{{3}}(?=(?: \d{{3}}){{0,3}}(?:,\d\d)?{_GAP}?{currency})"
        grouped = rf"[1-9]\d{{0,2}}(?:['\u00a0\u202f\u2009]\d{{3}}|{spaced})+|[1-9]\d*(?:'\d{{3}})+"
        digits = rf"(?:{grouped})(?!\d)(?:[.,]\d+)?|\d+(?:[.,]\d+)*"
        amount = rf"(?P<digits>{digits}|[.,]\d+)(?:[.,][-–—]{{1,2}})?"
        sign = r"(?:(?P<sign>[-−–+])(?=[\d\p{Sc}.]))?"
        money = rf"(?P<money>{currency})"
        magnitude = rf"(?:{_GAP}?(?P<magnitude>{one_of(c.magnitudes)}){_END})?"
        unit = rf"(?P<unit>{one_of([*UNITS, *c.units])})(?:{_END}|(?<!\w))"
        yield rf"{sign}(?P<digits>[1-9]\d{{0,2}}[/⁄]\d{{1,3}})(?![/\d])", self._amount
        yield rf"{sign}{money}{_GAP}?(?P<sign>[-−])?{amount}{magnitude}", self._amount
        yield rf"(?P<digits>\d+)(?P<money>\p{{Sc}})(?P<cents>\d\d){_END}", self._amount
        yield rf"{sign}{amount}{magnitude}{_GAP}?{money}", self._amount
        yield rf"{sign}{amount}{_GAP}?{unit}", self._amount
        yield rf"{sign}{amount}{magnitude}", self._amount
        yield rf"[{_SUPERSCRIPTS}]+|\p{{No}}", self._special

    def _weekday(self, match: Match) -> list[Word]:
        return _words(self._conventions.weekdays[match[0]], match.span())

    def _date(self, match: Match) -> list[Word]:
        parts = match.groupdict()
        day, month = int(match["day"]), int(match["month"])
        if "s" in parts and self._conventions.month_first:
            day, month = month, day
        if month > 12 and "year" in parts:  # written in the other order
            day, month = month, day
        if month > 12:
            return []
        return [
            *_words(str(day), match.span(), "number"),
            *_words(self._conventions.months[month], match.span()),
            *_words(parts.get("year", ""), match.span(), "number"),
        ]

    def _telephone(self, match: Match) -> list[Word]:
        plus = self._symbol("+", match.span()) if match[0][0] == "+" else []
        groups = regex.findall(r"\d+", match[0])
        return plus + [Word(group, match.start(), match.end(), "number", by_digit=True) for group in groups]

    def _time(self, match: Match) -> list[Word]:
        parts = match.groupdict()
        time = ":".join(filter(None, [str(int(match["hour"])), parts.get("minute")]))
        words = _words(f"{time} {parts.get('second') or ''}", match.span(), "number")
        if clock := parts.get("clock"):
            hours = clock.lower() in self._conventions.hour_marks
            name = self._conventions.unit_name(clock.lower()) if hours else clock.replace(".", "")
            half_day = not hours and len(name) == 2
            words += _words(name, match.span(), "letters" if half_day else "word")
        return words

    def _ordinal(self, match: Match) -> list[Word]:
        rank, names = int(match["rank"]), self._conventions.ordinals
        if 1 <= rank <= len(names):
            return _words(names[rank - 1], match.span())
        ending = self._conventions.ordinal_ending or match["suffix"]
        return _words(str(rank), match.span(), "number") + _words(ending, match.span(), "letters")

    def _amount(self, match: Match) -> list[Word]:
        c, parts, span = self._conventions, match.groupdict(), match.span()
        number = canonical_number(match["digits"], c.decimal_mark)
        if number is None:
            return self._dotted(match)
        if parts.get("cents"):
            number += "." + parts["cents"]
        sign = parts.get("sign") or ""
        words = self._symbol("+", span) if sign == "+" else []
        words += _words("-" + number if sign not in "+" else number, span, "number")
        if magnitude := parts.get("magnitude"):
            # One letter is a magnitude only in a sum of money: "£5m", but "flat 5k".
            known = len(magnitude) > 1 or parts.get("money")
            words += _words(c.magnitudes[magnitude], span) if known else _words(magnitude, span, "letters")
        if money := parts.get("money"):
            words += _words(c.currencies[money], span)
        if unit := parts.get("unit"):
            words += _words(c.unit_name(unit), span)
        return words

    def _dotted(self, match: Match) -> list[Word]:
        """A version, a list without spaces or the like. What surrounds it is read on its own."""
        if match.start("digits") > match.start():
            return []
        if "," in match["digits"]:
            return _words(match["digits"].replace(",", " "), match.span("digits"), "number")
        return _words(match["digits"], match.span("digits"), "letters")

    def _special(self, match: Match) -> list[Word]:
        plain = unicodedata.normalize("NFKC", match[0]).replace("⁄", "/").strip("().")
        if not regex.fullmatch(r"[0-9]+(/[0-9]+)?", plain):
            return []
        raised = regex.match(f"[{_SUPERSCRIPTS}]", match[0]) and match.string[: match.start()][-1:].isdigit()
        return (self._symbol("^", match.span()) if raised else []) + _words(plain, match.span(), "number")

    def _symbol(self, symbol: str, span: tuple[int, int]) -> list[Word]:
        return _words(self._conventions.symbols.get(symbol, ""), span)


quantities = cache(Quantities)


def canonical_number(written: str, decimal_mark: str) -> str | None:
    """Digits with a point for the decimal mark and no grouping. None where the marks make no number.

    Swiss and German readers each meet the other's marks, so the locale only settles real ambiguity.
    """
    digits: str = regex.sub(rf"'|{_GAP}", "", written).replace("⁄", "/")
    marks = regex.findall("[.,]", digits)
    if not marks:
        return digits
    if regex.fullmatch(r"[1-9]\d{0,2}(?P<m>[.,])\d{3}((?P=m)\d{3})*", digits) and (
        len(marks) > 1 or (marks[0] != decimal_mark and digits == written)
    ):
        return digits.replace(marks[0], "")
    whole, _, fraction = digits.rpartition(marks[-1])
    if len(marks) > 1 and (marks[-1] in whole or not regex.fullmatch(r"\d{1,3}([.,]\d{3})+", whole)):
        return None
    return f"{whole.replace(marks[0], '') or 0}.{fraction}"


def _words(text: str, span: tuple[int, int], kind: Kind = "word") -> list[Word]:
    return [Word(piece, *span, kind) for piece in text.split()]
