"""Sentences and where they are signed: a table, or a folder of recordings with subtitles."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from unicodedata import normalize

import regex

from signloom.shared.signs.video_file import VIDEO_SUFFIXES
from signloom.shared.spoken.subtitles.cues import read_subtitles
from signloom.shared.spoken.subtitles.formats import SUFFIXES as SUBTITLE_SUFFIXES
from signloom.shared.spoken.subtitles.passages import passages
from signloom.shared.spoken.tables import Row, read_table
from signloom.shared.spoken.text_files import read_text
from signloom.sign2text.training.footage import file_named, invalid_corpus, naming
from signloom.sign2text.wording.sources import Input

_ALIASES = {"file": "path", "video": "path", "pose": "path", "features": "path", "sentence": "text"}
_ALIASES |= {"translation": "text", "subtitle": "subtitles"}
_TIME_COLUMN = regex.compile(r"(start|begin|end|stop)(time)?(?![a-z])")
_LANGUAGE_SUFFIX = regex.compile(r"\.([a-z]{2})(?:[-_][a-z]+)?$")  # as in news.fr-CH.srt
# After a word too long to be an abbreviation such as "Mme".
_SENTENCE_BREAK = regex.compile(r"(?<=(?:\p{L}{4}\.|[!?…])[\"»”]?) (?=[\"«“]?\p{Lu})")


@dataclass(frozen=True)
class Line:
    path: Path
    text: str
    where: str
    start: float = 0  # seconds
    end: float | None = None


def read_corpus(source: Path, kind: Input, spoken: str, offset: float) -> list[Line]:
    """`offset` is how many seconds the signing comes after its subtitles."""
    found = _from_folder(source, kind, spoken, offset) if source.is_dir() else _from_table(source, offset)
    if not (lines := list(found)):
        wanted = f"Give a CSV file, or a folder of recordings with .srt or .vtt files in {spoken}."
        raise invalid_corpus(f"{source} holds no sentence. {wanted}")
    return lines


def _from_folder(folder: Path, kind: Input, spoken: str, offset: float) -> Iterator[Line]:
    files = sorted(path for path in folder.rglob("*") if not path.name.startswith("."))
    suffixes = [".npy"] if kind == "features" else [".pose", *sorted(VIDEO_SUFFIXES)]
    named = {path.with_suffix(path.suffix.lower()): path for path in files if path.suffix}
    for subtitles in (path for path in files if path.suffix.lower() in SUBTITLE_SUFFIXES):
        # news.srt and news.fr.srt both belong to news.mp4.
        stems = subtitles.stem, Path(subtitles.stem).stem
        names = (subtitles.with_name(stem + suffix) for stem in stems for suffix in suffixes)
        if (path := next((named[name] for name in names if name in named), None)) is None:
            wanted = ".npy file" if kind == "features" else "video or .pose file"
            raise invalid_corpus(f"{subtitles.name} has no {wanted} of the same name.")
        language = _LANGUAGE_SUFFIX.search(subtitles.stem.removeprefix(path.stem).lower())
        if not language or language[1] == spoken:
            yield from _subtitled(path, subtitles, offset)


def _from_table(table: Path, offset: float) -> Iterator[Line]:
    rows = read_table(table, ["path"], _ALIASES)
    _refuse_misnamed_times(table, rows)
    for row in rows:
        path = file_named(table, row, "path")
        if row["subtitles"]:
            own = _seconds(row, "offset")
            yield from _subtitled(path, file_named(table, row, "subtitles"), offset if own is None else own)
        elif row["text"]:
            start, end = _seconds(row, "start") or 0, _seconds(row, "end")
            if start < 0 or (end is not None and end <= start):
                raise invalid_corpus(f"{row.where}: start must be 0 or more, and before end.")
            yield Line(path, " ".join(normalize("NFC", row["text"]).split()), row.where, start, end)
        else:
            raise invalid_corpus(f"{row.where} needs a text or a subtitles cell.")


def _subtitled(path: Path, subtitles: Path, offset: float) -> Iterator[Line]:
    text = normalize("NFC", read_text(subtitles))
    with naming(subtitles.name):
        cues = read_subtitles(text).cues
    for passage in passages(cues):
        breaks = [found.end() for found in _SENTENCE_BREAK.finditer(passage.text)]
        for first, following in pairwise([0, *breaks, len(passage.text) + 1]):
            start, end = (passage.time_at(place) / 1000 + offset for place in (first, following - 1))
            where = f"{subtitles.name} line {passage.cue_at(first).line}"
            yield Line(path, passage.text[first : following - 1], where, start, end)


def _refuse_misnamed_times(table: Path, rows: list[Row]) -> None:
    """Else each sentence of a long recording would be learned from the whole of it."""
    columns = {column for row in rows for column in row.cells}
    misnamed = sorted(filter(_TIME_COLUMN.match, columns - {"start", "end"}))
    whole = [row["path"] for row in rows if not (row["subtitles"] or (row["start"] and row["end"]))]
    if misnamed and len(set(whole)) < len(whole):
        message = f"{table.name} has the column '{misnamed[0]}'. Give times in seconds, as start and end."
        raise invalid_corpus(message)


def _seconds(row: Row, column: str) -> float | None:
    try:
        return row.number(column)
    except ValueError:
        raise invalid_corpus(f"{row.where}: write {column} in seconds, such as 12.5.") from None
