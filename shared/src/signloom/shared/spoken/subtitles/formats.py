"""Subtitle files as timed blocks of text, still with their markup.

pysubs2 reads ASS and TTML. Its SRT and WebVTT reader drops a mistyped cue in silence, so those are ours.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from html import escape

from signloom.shared.core.errors import InvalidInputError, TooLargeError

SUFFIXES = (".srt", ".vtt", ".ass", ".ssa", ".ttml", ".dfxp")

_MOST_LINES = 200_000  # with text; four hours of rolling captions have 70,000
_USUAL_CUE_MS = 2000
_TIME = r"(-?)(?:(\d{1,3}):)?([0-5]?\d):([0-5]?\d)(?:[.,](\d{1,3}))?"
_TIMING = re.compile(rf"{_TIME}\s*-->\s*{_TIME}(?:\s.*)?")
# What is meant as a timing, however mistyped.
_TIMING_LIKE = re.compile(r"^(?:\S+\s*)?-->|\d:\S{1,20}\s*-->|^-?(?:\d+:)?\d+:\d+[.,:]\d+\W+\d+:\d")
_VTT_BLOCK = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)(\s|$)")


@dataclass
class TimedText:
    line: int  # of its timing
    start_ms: int
    end_ms: int
    lines: list[str] = field(default_factory=list)


@dataclass
class _Block:
    """Lines with no blank one between them."""

    first_line: int
    follows_spaces: bool  # no line between it and the block before is truly empty
    lines: list[str] = field(default_factory=list)


def read_timed_texts(document: str, notes: list[str]) -> list[TimedText]:
    """`notes` gains what was not as the format asks, and was read all the same."""
    start = document.lstrip()[:20].lower()
    if start.startswith("[script info]"):
        return _from_library(document, "ass")
    if start.startswith(("<?xml", "<tt")):
        return _from_library(document, "ttml")
    return _from_srt_or_webvtt(list(_blocks(document)), notes)


def _from_srt_or_webvtt(blocks: list[_Block], notes: list[str]) -> list[TimedText]:
    is_vtt = bool(blocks) and blocks[0].lines[0].startswith("WEBVTT")
    timed: list[TimedText] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        lines, first = block.lines, block.lines[0]
        timings = {index for index, line in enumerate(lines) if _TIMING_LIKE.search(line)}
        if not timings:
            if is_vtt and _VTT_BLOCK.match(first):
                continue
            if len(lines) == 1 and first.isdecimal() and _is_cue_number(following, timed):
                continue
            if is_vtt and timed and block.follows_spaces:
                notes.append(_at(block.first_line - 1, "a line of spaces was read as part of its cue"))
            elif (first.isdecimal() or is_vtt) and len(lines) > 1:
                raise _malformed(block.first_line, "this cue has no timing")
            elif not timed:
                notes.append(_at(block.first_line, "text before the first cue was taken for a title"))
                continue
        for index, line in enumerate(lines):
            number = block.first_line + index
            if index in timings:
                timed.append(_timing(number, line, notes))
            elif index + 1 in timings and (line.isdecimal() or (index == 0 and is_vtt)):
                continue  # the cue's label
            elif timed:
                timed[-1].lines.append(line)
            elif not (is_vtt and _VTT_BLOCK.match(first)) and not line.isdecimal():
                raise _malformed(number, "this text comes before its timing")
    return timed


def _is_cue_number(following: _Block | None, timed: list[TimedText]) -> bool:
    """Whether a lone number belongs to the next cue: doubled line breaks part them, or the file was cut."""
    if following is None:
        return bool(timed and timed[-1].lines)
    return bool(_TIMING_LIKE.search(following.lines[0]))


def _blocks(document: str) -> Iterator[_Block]:
    text = document.replace("\r\n", "\n").replace("\r", "\n")
    block, number, position = None, 1, 0
    for count, line in enumerate(re.finditer(r"\S[^\n]*", text)):
        if count == _MOST_LINES:
            raise TooLargeError(
                "text-too-long", f"The subtitles have over {_MOST_LINES:,} lines. Split them."
            )
        breaks = text.count("\n", position, line.start())
        number += breaks
        if block is None or breaks > 1:
            if block:
                yield block
            block = _Block(number, text.find("\n\n", position, line.start()) < 0)
        block.lines.append(line[0].rstrip())
        position = line.end()
    if block:
        yield block


def _timing(number: int, line: str, notes: list[str]) -> TimedText:
    match = _TIMING.fullmatch(line)
    if not match:
        raise _malformed(number, "write the timing as 00:01:02,500 --> 00:01:04,000")
    start, end = _milliseconds(*match.groups("0")[:5]), _milliseconds(*match.groups("0")[5:])
    if min(start, end) < 0:
        notes.append(_at(number, "a negative time was read as 0"))
        start, end = max(start, 0), max(end, 0)
    if end < start:
        notes.append(_at(number, f"this cue ends before it starts, and was given {_USUAL_CUE_MS // 1000} s"))
        end = start + _USUAL_CUE_MS
    return TimedText(number, start, end)


def _milliseconds(sign: str, hours: str, minutes: str, seconds: str, fraction: str) -> int:
    length = ((int(hours) * 60 + int(minutes)) * 60 + int(seconds)) * 1000 + int(fraction.ljust(3, "0"))
    return -length if sign else length


def _from_library(document: str, kind: str) -> list[TimedText]:
    import pysubs2  # 40 ms, which SRT and WebVTT do not need

    if kind == "ttml" and "<!DOCTYPE" in document:
        raise InvalidInputError("invalid-subtitles", "A TTML file may not have a DOCTYPE. Remove it.")
    cue_start = r"(?m)^[^\S\n]*(?:Dialogue|Comment):" if kind == "ass" else r"<(?:\w+:)?p[\s>]"
    starts = [match.start() for match in re.finditer(cue_start, document)]
    if len(starts) > _MOST_LINES:
        raise TooLargeError("text-too-long", f"The subtitles have over {_MOST_LINES:,} cues. Split them.")
    try:
        events = pysubs2.SSAFile.from_string(re.sub(r"\n\s*\n", "\n", document.strip()), kind).events
    except Exception:  # pysubs2 lets out whatever its steps raise
        events = []
    if len(events) != len(starts) or not any(event.end > 0 for event in events):
        message = f"This {kind.upper()} file is damaged, or counts time in frames or ticks. Save it as SRT."
        raise InvalidInputError("invalid-subtitles", message)
    timed, number = [], 1
    for event, before, start in zip(events, [0, *starts], starts, strict=False):
        number += document.count("\n", before, start)
        if event.is_text:
            begin, lines = max(event.start, 0), escape(event.plaintext, quote=False).split("\n")
            timed.append(TimedText(number, begin, max(event.end, begin), lines))
    return timed


def _at(line: int, remark: str) -> str:
    return f"Subtitle line {line}: {remark}."


def _malformed(line: int, cause: str) -> InvalidInputError:
    return InvalidInputError("invalid-subtitles", _at(line, cause))
