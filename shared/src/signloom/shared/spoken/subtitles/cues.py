"""What subtitles say: each line once, by speaker, without markup, sounds or speakers' names."""

import html
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

import regex

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.morphology import morphology
from signloom.shared.spoken.subtitles.formats import TimedText, read_timed_texts
from signloom.shared.spoken.wording import analysed_as

_TURN = "\x1e"  # before a line with which another speaker starts
_VOICE = regex.compile(r"<v(?:\.[\w.-]+)?\s+([^<>]*)>")
_MARKUP = regex.compile(
    r"<rt>[^<]*|</?[a-z][a-z\d]{0,11}(?:[ ./][^<>@]*)?>"
    r"|<\d[\d:.]+>|\{(?:\\[^{}]*|/?[bisu]|[a-z]:[^{}]*)\}|[♪♫]|\x1b\[[0-9;]*m",
    regex.IGNORECASE,
)
_LINE_BREAK = regex.compile(r"<br\s*/?>|</p>|\\N", regex.IGNORECASE)
_DASH = regex.compile(r"^(?:>>+|[-–—])\s*")
_DASH_BEFORE_NUMBER = regex.compile(r"[-–—]\d")
_BELOW_ZERO = regex.compile(r"[-–—][\d.,]+\s*(?:[°%\p{Sc}]|degr|grad|βαθμ)", regex.IGNORECASE)
_CLOSED = regex.compile(r"[.!?…]\W*$")
# Brackets may hold dialogue too, but then they go on with a sentence.
_SOUND = regex.compile(
    r"\[[^\[\]]{1,200}\]|(?<=(?:^|\x1e|[.!?…:\])])\s{0,3})\([^()]{1,200}\)|\((?:\p{Lu}{4,}\s?){1,6}\)"
)
_NAME = regex.compile(r"(?P<name>\p{Lu}[\p{Lu}'.-]+(?: [\p{Lu}\d'.-]+){0,2}) ?:(?:\s+|$)")
_TOUCHING_MS = 50
_CLEAR_OVERLAP_MS = 1000


@dataclass(frozen=True)
class Cue:
    line: int
    start_ms: int
    end_ms: int
    text: str  # with single spaces, and single breaks between its lines
    starts_turn: bool = False  # it never goes on with the sentence of the cue before


@dataclass
class Subtitles:
    cues: list[Cue] = field(default_factory=list)  # those that hold any dialogue, in the order of their start
    not_dialogue: list[str] = field(default_factory=list)  # sounds and speakers' names
    notes: list[str] = field(default_factory=list)


def read_subtitles(document: str, spoken: str | None = None, keep_sounds: bool = False) -> Subtitles:
    """From SRT, WebVTT, ASS or TTML. With `keep_sounds`, sounds and speakers' names count as dialogue."""
    found = Subtitles()
    timed = sorted(read_timed_texts(document, found.notes), key=lambda one: one.start_ms)
    for one in _without_overlaps(_without_repeats(list(_without_markup(timed)))):
        text = "\n".join(one.lines)
        if not keep_sounds:
            text = _dialogue(text, analysed_as(spoken), found.not_dialogue)
        found.cues += _turns(one, text)
    if not found.cues:
        message = "No cue with dialogue was found. Send an SRT, WebVTT, ASS or TTML file."
        raise InvalidInputError("invalid-subtitles", message)
    return found


def _without_markup(timed: list[TimedText]) -> Iterator[TimedText]:
    """Voice tags and speakers' dashes become `_TURN`."""
    speaker = None

    def turn(voice: regex.Match[str]) -> str:
        nonlocal speaker
        before, speaker = speaker, voice[1]
        return f"\n{_TURN}" if speaker != before else ""

    for one in timed:
        text = _LINE_BREAK.sub("\n", "\n".join(one.lines)).replace(r"\h", " ").replace(_TURN, " ")
        try:
            plain = html.unescape(_MARKUP.sub("", _VOICE.sub(turn, text)))
        except ValueError:  # Python converts no number of thousands of digits
            message = f"Subtitle line {one.line}: the number after &# is no character."
            raise InvalidInputError("invalid-subtitles", message) from None
        lines = [
            _TURN * line.startswith(_TURN) + words
            for line in plain.split("\n")
            if (words := " ".join(line.split()))
        ]
        if lines:
            yield replace(one, lines=list(_dashes_as_turns(lines)))


def _dashes_as_turns(lines: list[str]) -> Iterator[str]:
    """A dash before a digit is a minus, unless the cue is plainly an exchange."""
    dashed = [line for line in lines if _DASH.match(line)]
    is_exchange = len(dashed) > 1 and (
        _CLOSED.search(dashed[0]) or not all(map(_DASH_BEFORE_NUMBER.match, dashed))
    )
    for line in lines:
        is_minus = _BELOW_ZERO.match(line) or (_DASH_BEFORE_NUMBER.match(line) and not is_exchange)
        yield line if is_minus else _DASH.sub(_TURN, line)


def _without_repeats(timed: list[TimedText]) -> list[TimedText]:
    """Rolling captions show the last lines, or words, of the cue before again."""
    kept: list[TimedText] = []
    shown: list[str] = []
    for one in timed:
        lines = [line.removeprefix(_TURN) for line in one.lines]
        new = one.lines
        if kept and one.start_ms <= kept[-1].end_ms + _TOUCHING_MS:
            sizes = range(min(len(shown), len(lines), 4), 0, -1)
            new = one.lines[next((size for size in sizes if shown[-size:] == lines[:size]), 0) :]
            if new == one.lines and lines[0].startswith(f"{shown[-1]} ") and not _CLOSED.search(shown[-1]):
                new = [lines[0].removeprefix(f"{shown[-1]} "), *one.lines[1:]]
        if new:
            kept.append(replace(one, lines=new))
        else:
            kept[-1].end_ms = max(kept[-1].end_ms, one.end_ms)
        shown = lines
    return kept


def _without_overlaps(timed: list[TimedText]) -> list[TimedText]:
    """One signer shows one cue at a time. A cue that outlasts the next, as a caption does, stands apart."""
    for one, following in pairwise(timed):
        if one.end_ms - following.end_ms > _CLEAR_OVERLAP_MS:
            one.lines[0], following.lines[0] = _TURN + one.lines[0], _TURN + following.lines[0]
        if one.end_ms > following.start_ms:
            one.end_ms = (
                following.start_ms if following.start_ms > one.start_ms else min(one.end_ms, following.end_ms)
            )
    return timed


def _dialogue(text: str, spoken: str, left_out: list[str]) -> str:
    def sound(match: regex.Match[str]) -> str:
        left_out.append(" ".join(match[0].split()))
        return ""

    lines = _SOUND.sub(sound, text).split("\n")
    for index, line in enumerate(lines):
        label = _NAME.match(line.strip())
        # "DANGER :" and "INTERDIT :" are part of what is said.
        if label and not all(morphology(spoken).form(word).known for word in label["name"].lower().split()):
            left_out.append(label[0].strip())
            lines[index] = _TURN + line.strip()[label.end() :]
    return "\n".join(lines)


def _turns(one: TimedText, text: str) -> Iterator[Cue]:
    """A cue for each speaker, with a share of the time."""
    turns = []
    for number, turn in enumerate(text.split(_TURN)):
        if lines := [words for line in turn.split("\n") if (words := " ".join(line.split()))]:
            turns.append(("\n".join(lines), number > 0))
    ends = list(accumulate(len(words) for words, _ in turns))
    start = one.start_ms
    for (words, is_new), end in zip(turns, ends, strict=True):
        end_ms = one.start_ms + (one.end_ms - one.start_ms) * end // ends[-1]
        yield Cue(one.line, start, end_ms, words, is_new)
        start = end_ms
