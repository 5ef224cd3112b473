"""SRT and WebVTT files to cues of plain text."""

import html
import re
from dataclasses import dataclass
from itertools import groupby

from signloom.shared.core.errors import InvalidInputError

_TIME = r"(?:(\d{1,3}):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")
# What is meant as a timing, however mistyped.
_TIMING_LIKE = re.compile(r"^(?:\S+\s*)?-->|\d:\S+\s*-->|^\d+:\d+:\d+[.,:]\d+\W+\d+:\d")
_VTT_BLOCK = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(\s|$)")
_MARKUP = re.compile(
    r"<rt>[^<]*|</?(?:[bciusv]|em|strong|font|span|lang|ruby|rt)(?:[ .][^<>]*)?>"
    r"|<\d[\d:.]+>|\{\\[^{}]*\}|[♪♫]",
    re.IGNORECASE,
)
_LINE_BREAK = re.compile(r"<br\s*/?>|\\N")
# A dash before a digit is a minus.
_SPEAKER_MARK = re.compile(r"^(?:>>+|[-–—](?!\d))\s*")

_Line = tuple[int, str]


@dataclass(frozen=True)
class Cue:
    line: int
    start_ms: int
    end_ms: int
    text: str  # with single spaces, and single breaks between its lines


def read_cues(document: str) -> list[Cue]:
    """The cues that hold any text, in the order of their start."""
    lines = list(enumerate((line.strip() for line in re.split(r"\r\n|\r|\n", document)), 1))
    # Some editors double every line break, which leaves a cue's number apart from its timing.
    lines = _without_blanks_before_timings(lines)
    blocks = [list(block) for filled, block in groupby(lines, lambda line: bool(line[1])) if filled]
    is_vtt = bool(blocks) and blocks[0][0][1].startswith("WEBVTT")
    timed: list[tuple[_Line, list[str]]] = []
    for block in blocks:
        timings = [index for index, (_, line) in enumerate(block) if _TIMING_LIKE.search(line)]
        number, first = block[0]
        if is_vtt and _VTT_BLOCK.match(first) and not timings:
            continue
        if not timings and (first.isdecimal() or (is_vtt and timed)) and len(block) > 1:
            raise _malformed(number, "this cue has no timing")
        for index, line in enumerate(block):
            is_label = index + 1 in timings and (index == 0 or line[1].isdecimal())
            if index in timings:
                timed.append((line, []))
            elif timed and not is_label:
                timed[-1][1].append(line[1])
    cues = [cue for timing, text in timed if (cue := _cue(timing, text)).text]
    if not cues:
        raise InvalidInputError(
            "invalid-subtitles", "No cue with text was found. Send an SRT or WebVTT file."
        )
    return sorted(cues, key=lambda cue: cue.start_ms)


def _without_blanks_before_timings(lines: list[_Line]) -> list[_Line]:
    def parts_a_number_from_its_timing(index: int) -> bool:
        (_, before), (_, blank), (_, after) = lines[index - 1 : index + 2]
        is_alone = index < 2 or not lines[index - 2][1]
        return not blank and is_alone and before.isdecimal() and bool(_TIMING_LIKE.search(after))

    last = len(lines) - 1
    return [line for i, line in enumerate(lines) if not (0 < i < last and parts_a_number_from_its_timing(i))]


def _cue(timing: _Line, lines: list[str]) -> Cue:
    number, text = timing
    match = _TIMING.fullmatch(text)
    if not match:
        raise _malformed(number, "write the timing as 00:01:02,500 --> 00:01:04,000")
    start, end = _milliseconds(match.groups("0")[:4]), _milliseconds(match.groups("0")[4:])
    if end < start:
        raise _malformed(number, "this cue ends before it starts")
    plain = html.unescape(_MARKUP.sub("", _LINE_BREAK.sub("\n", "\n".join(lines))))
    tidy = (" ".join(_SPEAKER_MARK.sub("", line.strip()).split()) for line in plain.split("\n"))
    return Cue(number, start, end, "\n".join(filter(None, tidy)))


def _milliseconds(fields: tuple[str, ...]) -> int:
    hours, minutes, seconds, fraction = fields
    return ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction.ljust(3, "0"))


def _malformed(line: int, cause: str) -> InvalidInputError:
    return InvalidInputError("invalid-subtitles", f"Subtitle line {line}: {cause}.")
