"""Cuts a text into sentences of words."""

import re
import unicodedata
from functools import cache
from itertools import pairwise

import regex

from signloom.shared.spoken.scanning.contractions import split_word, written_out
from signloom.shared.spoken.scanning.conventions import UNITS, Conventions, conventions
from signloom.shared.spoken.scanning.normal_form import normal_form
from signloom.shared.spoken.scanning.quantities import Match, one_of, quantities
from signloom.shared.spoken.word import UNREAD, Kind, Reading, Word

# A run-on text is cut here, which keeps the cost of everything that looks across a sentence linear.
LONGEST_SENTENCE = 200

_QUOTES = "\"'«»“”„‚‹›*_"
_DOMAINS = "com|org|net|info|edu|gov|eu|ch|de|at|fr|be|it|nl|gr|uk|io"
# Most of a text is commas and plain words before a space or a comma. This spares them the full pattern.
_LETTERS = "[A-Za-zÀ-ÖØ-öø-ÿΆΈ-ώ]+"
_PLAIN = re.compile(rf" ?({_LETTERS}(?:'{_LETTERS})?)(?=,? (?![-−]?\d)|\Z)|,(?= )")
_MARK = regex.compile(r"[\p{P}\p{C}\p{Z}--%‰§#&@¶]", regex.V1)
_SUFFIX = regex.compile(r"\p{L}[\p{L}\p{M}]*")
_RANGE_DASH = regex.compile(r"(?:[-–]| – | - )(?=\p{Sc}?\d)")
_DASH = re.compile(" ?[-–] ?")
# In Unicode's names for ❌, ⛔, 🚱, 🙅, ≠ and their like.
_FORBIDDING = re.compile(
    r"\b(NO|NON|NOT|PROHIBITED|CROSS MARK|(BALLOT|MULTIPLICATION|WITH|CANCELLATION) X|CANCELLATION STROKE"
    r"|CIRCLE BACKSLASH|THUMBS DOWN|OCTAGONAL SIGN|MOBILE PHONE OFF)\b"
)
_DENIAL = Reading(flags=frozenset(["denial"]))


class Scanner:
    def __init__(self, conventions: Conventions) -> None:
        self._conventions = c = conventions
        self.spoken = c.spoken
        known = c.abbreviations | c.titles | c.before_numbers
        self._short_forms = {_compact(short): full for short, full in known.items()}
        self._undotted = {short for short in (*self._short_forms, *c.weekdays) if "." not in short}
        capitalised = [short[0].upper() + short[1:] for short in c.abbreviations if len(short) > 2]
        short_forms = one_of([*c.abbreviations, *capitalised, *c.titles]).replace(
            r"\.", r"\.[ \u00a0\u202f]?"
        )
        lone_units = [unit for unit in (*UNITS, *c.units) if not unit.isascii() or "/" in unit]
        weekday = rf"\b{one_of(c.weekdays)}(?!\p{{L}})"
        link = rf"(?:\s?[-–/,&+]\s?|\s{one_of([c.range_word, c.symbols.get('&', '&'), *c.date_after])}\s)"
        self._terminals = ".!…" + c.question_marks
        self._token = regex.compile(
            rf"""(?P<paragraph>\n[^\S\n]*\n|\u2029) | (?P<line>\n(?=\p{{Lu}})) | (?P<space>\s)
            | (?P<address>(?:https?://|www\.)[^\s<>"«»]*[^\s<>"«».,;:!?)\]']
                | [\w.+-]{{1,64}}@[\w-]+(?:\.[\w-]+)+
                | (?:[a-z\d][a-z\d-]{{1,62}}\.){{1,4}}(?:{_DOMAINS})\b(?:/[\w/-]*)?)
            | (?P<weekday>{weekday}(?={link}{weekday}) | (?<={weekday}{link}){weekday})
            | (?P<quantity>(?=\p{{N}}
                | (?<![\w.,)%°])(?:[-−–+]\p{{Sc}}?|[.,])\d
                | (?:{one_of(c.currencies)}\s?[-−]? | {weekday},?\s?)\d))
            | (?P<short>(?<!\w){short_forms}(?:(?<=[.°º]\s?)|(?![\w'-]))
                | {one_of(c.before_numbers)}(?=\s?\d))
            | (?P<unit>{one_of(lone_units)}(?!\w))
            | (?P<initials>(?:\p{{Lu}}\.){{2,8}} | (?<![\d°]\s?)\p{{Lu}}\.(?=\s\p{{Lu}}))
            """,
            regex.VERBOSE,
        )
        self._other = regex.compile(
            r"(?P<word>\p{L}[\p{L}\p{M}\d]*(?:['·-]\p{L}[\p{L}\p{M}\d]*|-\d+(?![.,:]?\d))*)"
            rf"|(?P<stop>[{self._terminals}]+)|(?P<single>\X)"
        )

    def sentences(self, source: str) -> list[list[Word]]:
        sentences: list[list[Word]] = [[]]
        closed = False
        for word in self.words(source):
            current = sentences[-1]
            mark = word.kind == "punctuation"
            if not mark and not closed and len(current) < LONGEST_SENTENCE:
                current.append(word)
                continue
            closes = mark and word.text[0] in self._terminals + "¶"
            # A mark that still belongs to the sentence, though that has had its full stop.
            trailing = mark and current and (closes or word.text == "»" or word.start == current[-1].end)
            full = len(current) >= LONGEST_SENTENCE and word.start >= current[-1].end
            if full or (closed and not trailing):
                sentences.append(current := [])
                closed = False
            closed = closed or closes
            if word.text != "¶" and not (mark and word.text in _QUOTES and not closed):
                current.append(word)
        # A cross after the full stop is about the sentence before it.
        for before, words in reversed(list(pairwise(sentences))):
            if all(word.kind in ("symbol", "punctuation") for word in words) and any(
                word.has("denial") for word in words
            ):
                before += words
                words.clear()
        return [words for words in sentences if any(word.kind != "punctuation" for word in words)]

    def words(self, source: str) -> list[Word]:
        form = normal_form(source)
        text, position = form.text, 0
        words: list[Word] = []
        while position < len(text):
            if (plain := _PLAIN.match(text, position)) and plain[1] not in self._undotted:
                if plain[1]:
                    words += split_word(plain[1], plain.start(1), self._conventions)
                else:
                    words.append(Word(",", *plain.span(), "punctuation"))
                position = plain.end()
                continue
            found, position = self._next(text, position)
            words += found
        if form.sources:
            for word in words:
                word.start, word.end = form.sources[word.start][0], form.sources[word.end - 1][1]
        return words

    def _next(self, text: str, start: int) -> tuple[list[Word], int]:
        c = self._conventions
        if match := self._token.match(text, start):
            end = match.end()
            match match.lastgroup:
                case "paragraph":
                    return [Word("¶", start, end, "punctuation")], end
                case "line" if not c.capitalises_nouns:
                    return [Word("\n", start, end, "punctuation")], end
                case "line" | "space":
                    return [], end
                case "address":
                    return [Word(regex.sub("^https?://", "", match[0]), start, end, "letters")], end
                case "weekday":
                    return self._weekday(match)
                case "short":
                    return self._short_form(match), end
                case "unit":
                    return [Word(part, start, end) for part in c.unit_name(match[0]).split()], end
                case "initials":
                    return [Word(match[0].replace(".", ""), start, end, "letters")], end
                case "quantity" if found := quantities(c).read(text, start):
                    return self._after_quantity(text, found)
        match = self._other.match(text, start)
        end = match.end()
        if match.lastgroup == "word":
            return self._word(match)
        if match.lastgroup == "single" and (name := c.symbols.get(match[0]) or c.currencies.get(match[0])):
            return written_out(name.split(), match[0], start, end), end
        if match.lastgroup == "stop" or _MARK.match(match[0]):
            # Dots before a small letter are a pause, not an end.
            pause = match[0].startswith("..") and text[end : end + 2].strip()[:1].islower()
            return [Word("," if pause else match[0], start, end, "punctuation")], end
        return [Word(match[0], start, end, "symbol", reading=_symbol_reading(match[0]))], end

    def _word(self, match: Match) -> tuple[list[Word], int]:
        text, (start, end) = match[0], match.span()
        c = self._conventions
        following = match.string[end : end + 1]
        if following == "'" and (
            meant := c.contractions.get(key := f"{text.lower()}'") or c.elisions.get(key)
        ):
            return written_out(meant, text, start, end + 1), end + 1
        if following == ".":
            for short, full in c.abbreviated_endings.items():
                if (text + ".").endswith(short):
                    return [Word((text + ".").removesuffix(short) + full, start, end + 1)], end + 1
        # Inclusive endings, as in "ami·e·s", add no word.
        if "·" in text:
            stem, *endings = text.split("·")
            if all(len(ending) <= 5 for ending in endings):
                words = split_word(stem + "s" * endings[-1].endswith("s"), start, c)
                words[-1].end = end
                return words, end
            return split_word(stem, start, c), start + len(stem)
        return split_word(text, start, c), end

    def _after_quantity(self, text: str, words: list[Word]) -> tuple[list[Word], int]:
        """Reads what hangs on a number: "12a", "1990s", the dash of a range."""
        start, end = words[0].start, words[-1].end
        if suffix := _SUFFIX.match(text, end):
            for word in words:
                word.end = suffix.end()
            kind: Kind = "letters" if len(suffix[0]) < 3 else "word"
            return [*words, Word(suffix[0], start, suffix.end(), kind)], suffix.end()
        if (dash := _RANGE_DASH.match(text, end)) and (name := self._conventions.range_word):
            reader = quantities(self._conventions)
            if (high := reader.read(text, dash.end())) and reader.is_range(words, high, " " in dash[0]):
                words.append(Word(name, *dash.span()))
            return words, dash.end()
        if text[end : end + 1] == "-":  # "5-year", "20-jährig"
            return words, end + 1
        if text[end - 1] == "." and words[-1].kind != "number" and self._ends_sentence(text, end):
            words.append(Word(".", end - 1, end, "punctuation"))
        return words, end

    def _weekday(self, match: Match) -> tuple[list[Word], int]:
        """One of several, as in "Mon-Fri". Alone, most of these short forms are other words too."""
        c = self._conventions
        words = [Word(c.weekdays[match[0]], *match.span())]
        dash = _DASH.match(match.string, match.end())
        if dash and match.string.startswith(tuple(c.weekdays), dash.end()):
            words.append(Word(c.range_word, *dash.span()))
        return words, words[-1].end

    def _short_form(self, match: Match) -> list[Word]:
        short = _compact(match[0])
        start, end = match.start(), match.start() + len(match[0].rstrip())
        full = self._short_forms.get(short) or self._short_forms[short[0].lower() + short[1:]]
        words = [Word(part, start, end) for part in full.split()]
        if short in self._conventions.closing_abbreviations and self._ends_sentence(match.string, end):
            words.append(Word(".", end - 1, end, "punctuation"))
        return words

    def _ends_sentence(self, text: str, end: int) -> bool:
        """Whether the dot of an abbreviation that stops at `end` is a full stop too."""
        capital = text[end : end + 1].isspace() and text[end + 1 : end + 2].isupper()
        return capital and not self._conventions.capitalises_nouns


@cache
def scanner(spoken: str, locale: str = "") -> Scanner:
    """`locale`, such as en_GB, gives the order of dates if it is one of the language's."""
    return Scanner(conventions(spoken, locale if locale.startswith(f"{spoken}_") else spoken))


def _symbol_reading(symbol: str) -> Reading:
    return _DENIAL if any(_FORBIDDING.search(unicodedata.name(part, "")) for part in symbol) else UNREAD


def _compact(short_form: str) -> str:
    return "".join(short_form.split())
