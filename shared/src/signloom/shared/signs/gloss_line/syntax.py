"""A gloss line to a sentence and back, with no lexicon: a name stays a name."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from signloom.shared.contracts.glosses import Agreement, Emotion, Gloss, NonManual, Sentence, SentenceType
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.spoken.analysis.sentence import BROWS

SPELL_PREFIX = "fs-"
SLOT = re.compile(r"\{(\w+)\}")
COMMA_MS = 300

_ENDINGS: dict[str, SentenceType] = {
    ".": "statement",
    "?": "polar-question",
    "wh?": "wh-question",
    "!": "exclamation",
}
_ENDING_OF = {kind: mark for mark, kind in _ENDINGS.items()}
_PARAGRAPH = "paragraph"
# Each option's field of `Gloss` or `Agreement`, and for a flag its value.
_FLAGS: dict[str, tuple[str, object]] = {
    "name": ("name", True),
    "plural": ("plural", True),
    "negation": ("negation", True),
    "digits": ("by_digit", True),
    "index": ("pointing", "index"),
    "possessive": ("pointing", "possessive"),
    "backward": ("backward", True),
}
_VALUES = {
    "entry": "entry",
    "at": "place",
    "from": "start",
    "to": "end",
    "mouth": "mouthing",
    "speed": "speed",
    "pause": "pause_ms",
    "hamnosys": "hamnosys",
    "signwriting": "signwriting",
}
_DEFAULTS = dict(Gloss(gloss="-")) | dict(Agreement())

_QUOTED = r'"(?:[^"\\]|\\.)*+"'
# A comma inside a name is no pause: 1,5 must not become 1 and 5.
_BARE = r'(?:[^\s\[\]<>{}",]|,(?=\d))++'
_OPTIONS = rf'\[(?P<options>(?:{_QUOTED}|[^\[\]"])*+)\]'
_OPENING = re.compile(rf"\s*{_OPTIONS}")
_ENDING = re.compile(r"(?:(?<!\S)wh\?|[.?!])\Z", re.IGNORECASE)
_TOKEN = re.compile(
    rf"""(?P<space>\s+) | <\s*(?P<mark>[\w-]+)\s*: | (?P<close>>) | (?P<comma>,)
    | (?P<spelled>(?i:{SPELL_PREFIX}))? (?P<name>{_QUOTED}|{SLOT.pattern}|{_BARE}) (?:\s*{_OPTIONS})?""",
    re.VERBOSE,
)
_OPTION = re.compile(rf'\s*(?P<key>[^\s=,]+)(?:\s*=\s*(?P<value>{_QUOTED}|[^\s"]+))?[\s,]*')
_PLAIN_NAME = re.compile(rf"{_BARE}(?<![.?!])")
_PLAIN_VALUE = re.compile(r'[^\s\[\]",]+')
_ADVICE = {
    "<": f"Write a mark as <headshake: SIGN SIGN>. The marks are {', '.join(get_args(NonManual))}.",
    "[": "Options follow a sign and end with ], as in SIGN[speed=0.8].",
    "{": "Write a slot as {name}.",
    '"': "This quotation mark is never closed.",
}


@dataclass(frozen=True)
class ParsedLine:
    """A slot is a gloss named like {n}."""

    text: str
    sentence: Sentence
    positions: list[int]  # where each gloss starts
    has_ending: bool


def mistake(line: str, position: int, message: str) -> InvalidInputError:
    shown = line[position : position + 24].strip()
    return InvalidInputError("invalid-gloss-line", f"At character {position + 1} ('{shown}'): {message}")


def slot_of(gloss: Gloss) -> str | None:
    slot = SLOT.fullmatch(gloss.gloss)
    return slot[1] if slot and not (gloss.step or gloss.entry) else None


def parse_line(line: str) -> ParsedLine:
    sentence, body, start = Sentence(glosses=[]), line.rstrip(), 0
    if ending := _ENDING.search(body):
        sentence.type, body = _ENDINGS[ending[0].lower()], body[: ending.start()]
    if opening := _OPENING.match(body):
        _read_opening(opening, sentence)
        start = opening.end()
    glosses, positions = sentence.glosses, []
    marks: dict[str, int] = {}  # the open ones, and where each was opened
    for token in _tokens(body, start):
        if token["name"]:
            glosses.append(_read_gloss(token, list(marks)))
            positions.append(token.start())
        elif token["mark"]:
            if (mark := token["mark"].lower()) not in get_args(NonManual):
                raise mistake(line, token.start(), _ADVICE["<"])
            if mark in marks:
                raise mistake(line, token.start(), f"{mark} is already open.")
            marks[mark] = token.start()
        elif token["close"]:
            if not (marks and positions) or positions[-1] < marks.popitem()[1]:
                raise mistake(line, token.start(), "A mark goes round its signs: <headshake: SIGN SIGN>.")
        elif token["comma"]:
            if not glosses:
                raise mistake(line, token.start(), "A pause follows a sign.")
            glosses[-1].pause_ms = glosses[-1].pause_ms or COMMA_MS
    if marks:
        raise mistake(line, marks.popitem()[1], "This mark needs a > after its last sign.")
    if not glosses:
        raise mistake(line, 0, "The line has no sign.")
    if (brows := BROWS.get(sentence.type)) and not _moves_brows(gloss.non_manual for gloss in glosses):
        for gloss in glosses:
            gloss.non_manual.insert(0, brows)
    return ParsedLine(line, sentence, positions, bool(ending))


def format_line(sentence: Sentence, full_stop: bool = False) -> str:
    """Without what only describes the source text, such as spans. `full_stop` also ends a statement."""
    opening = [*filter(None, [sentence.emotion, _PARAGRAPH if sentence.starts_paragraph else None])]
    line = f"[{' '.join(opening)}]" if opening else ""
    marks: list[NonManual] = []
    for gloss, wanted in zip(sentence.glosses, _written_marks(sentence), strict=True):
        while marks != wanted[: len(marks)]:
            line += ">"
            marks.pop()
        line += "".join(f" <{mark}:" for mark in wanted[len(marks) :]) + f" {_write_gloss(gloss)}"
        marks = wanted
    ending = f" {_ENDING_OF[sentence.type]}" if full_stop or sentence.type != "statement" else ""
    return f"{line}{'>' * len(marks)}{ending}".strip()


def _written_marks(sentence: Sentence) -> list[list[NonManual]]:
    """Each gloss's marks, less the brows that a question mark implies."""
    marks = [list(dict.fromkeys(gloss.non_manual)) for gloss in sentence.glosses]
    rest, brows = [own[1:] for own in marks], BROWS.get(sentence.type)
    return rest if all(own[:1] == [brows] for own in marks) and not _moves_brows(rest) else marks


def _moves_brows(marks: Iterable[list[NonManual]]) -> bool:
    return any(mark != "headshake" for own in marks for mark in own)


def _tokens(body: str, position: int) -> Iterator[re.Match[str]]:
    while position < len(body):
        if not (token := _TOKEN.match(body, position)):
            raise mistake(body, position, _ADVICE.get(body[position], "Nothing is open for this to close."))
        yield token
        position = token.end()


def _read_opening(opening: re.Match[str], sentence: Sentence) -> None:
    for key, value, position in _options(opening):
        if key == _PARAGRAPH and value is None:
            sentence.starts_paragraph = True
        elif emotion := next((one for one in get_args(Emotion) if one == key and value is None), None):
            sentence.emotion = emotion
        else:
            known = ", ".join([*get_args(Emotion), _PARAGRAPH])
            raise mistake(opening.string, position, f"A line may open with: {known}.")


def _read_gloss(token: re.Match[str], marks: list[str]) -> Gloss:
    line, written = token.string, token["name"]
    name = _unquoted(written, line, token.start())
    fields: dict[str, Any] = {"gloss": name, "non_manual": marks}
    if token["spelled"] and SLOT.fullmatch(written):
        raise mistake(line, token.start(), "A slot's type decides whether it is spelled.")
    if token["spelled"]:
        fields |= {"step": "fingerspelling", "gloss": name.upper() if name == written else name}
    elif NUMBER.fullmatch(written):
        fields["step"] = "number"
    places = {}
    for key, value, position in _options(token):
        if value is None and key in _FLAGS:
            field, fields[_FLAGS[key][0]] = _FLAGS[key]
        elif value is not None and key in _VALUES:
            field, fields[_VALUES[key]] = _VALUES[key], value
        else:
            known = ", ".join([*_FLAGS, *(f"{option}=" for option in _VALUES)])
            raise mistake(line, position, f"The options are: {known}.")
        places[field] = position
    if agreement := {field: fields.pop(field) for field in Agreement.model_fields if field in fields}:
        fields["agreement"] = agreement
    try:
        return Gloss(**fields)
    except ValidationError as error:
        first = error.errors()[0]
        field = str(first["loc"][-1]) if first["loc"] else ""
        raise mistake(line, places.get(field, token.start()), f"{first['msg']}.") from None


def _options(match: re.Match[str]) -> Iterator[tuple[str, str | None, int]]:
    """Each option's name, value and position."""
    line, (position, end) = match.string, match.span("options")
    while position < end and not line[position:end].isspace():
        if not (option := _OPTION.match(line, position, end)):
            raise mistake(line, position, "Write an option as plural or speed=0.8.")
        value = option["value"] and _unquoted(option["value"].rstrip(","), line, option.start("value"))
        yield option["key"].lower(), value, option.start("key")
        position = option.end()


def _unquoted(text: str, line: str, position: int) -> str:
    try:
        return str(json.loads(text, strict=False)) if text.startswith('"') else text
    except ValueError:
        raise mistake(line, position, "Between quotation marks, write a backslash twice.") from None


def _write_gloss(gloss: Gloss) -> str:
    fields = dict(gloss) | dict(gloss.agreement or Agreement())
    comma = "," if gloss.pause_ms == COMMA_MS else ""
    options = [key for key, (field, value) in _FLAGS.items() if fields[field] == value]
    options += [
        f"{key}={_quoted(str(fields[field]), _PLAIN_VALUE)}"
        for key, field in _VALUES.items()
        if fields[field] != _DEFAULTS[field] and not (comma and key == "pause")
    ]
    return _write_name(gloss) + (f"[{' '.join(options)}]" if options else "") + comma


def _write_name(gloss: Gloss) -> str:
    name, is_number = gloss.gloss, NUMBER.fullmatch(gloss.gloss)
    if slot_of(gloss) or (is_number and gloss.step == "number"):
        return name
    if gloss.step in ("fingerspelling", "number"):
        return SPELL_PREFIX + _quoted(name, _PLAIN_NAME if name == name.upper() else None)
    return _quoted(name, None if is_number or name.lower().startswith(SPELL_PREFIX) else _PLAIN_NAME)


def _quoted(text: str, plain: re.Pattern[str] | None) -> str:
    """`text` itself if it is `plain`."""
    return text if plain and plain.fullmatch(text) else json.dumps(text, ensure_ascii=False)
