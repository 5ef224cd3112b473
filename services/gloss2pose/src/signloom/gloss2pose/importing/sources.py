"""Finding the clips of a folder, a single file or a lexicon table."""

import os
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from signloom.gloss2pose.importing.exporting import check_export
from signloom.gloss2pose.importing.index import (
    INDEX_NAME,
    Defaults,
    check_columns,
    clip_of,
    has_heading,
    read_index,
    reason_to_skip,
)
from signloom.gloss2pose.importing.loading import POSE_SUFFIX
from signloom.gloss2pose.importing.source_clip import OnSkip, SourceClip
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.video_file import VIDEO_SUFFIXES
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.tables import Row

LABELS_NAME = "labels.csv"
_CLIP_SUFFIXES = {POSE_SUFFIX, *VIDEO_SUFFIXES}

# A row, and what it names below the source's folder; None if it points anywhere else.
_Listed: TypeAlias = tuple[Row, Path | None]


def files_under(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """Relative to `folder`, and without hidden ones such as the "._" companions that macOS leaves."""
    found = (path for path in folder.rglob("*") if path.suffix.lower() in suffixes and not path.is_dir())
    paths = (path.relative_to(folder) for path in found)
    return sorted(path for path in paths if not any(part.startswith(".") for part in path.parts))


def lists_clips(source: Path) -> bool:
    """Whether `source` is a clip, a folder with clips or a table of them (which may also give HamNoSys)."""
    if table := _table_of(source):
        return has_heading(table, "path")
    return source.is_file() or bool(files_under(source, _CLIP_SUFFIXES))


def find_clips(source: Path, defaults: Defaults, labels: Path | None, on_skip: OnSkip) -> list[SourceClip]:
    """A table gives exactly its rows. A folder gives every clip in it, named by `labels` or its file name."""
    if table := _table_of(source):
        if labels:
            raise InvalidInputError("invalid-source", f"{table.name} has its own labels. Leave --labels out.")
        folder = table.parent
        check_export(table)
        listed = _listed(folder, table, defaults)
        if any(path and not (folder / path).exists() for _, path in listed):
            listed = _matched(folder, listed, files_under(folder, _CLIP_SUFFIXES))
    else:
        if source.is_dir():
            folder, files = source, files_under(source, _CLIP_SUFFIXES)
            labels = labels or _file_named(LABELS_NAME, folder)
        else:
            folder, files = source.parent, [Path(source.name)]
        listed = _matched(folder, _listed(folder, labels, defaults), files) if labels else []
        labelled = {path for _, path in listed}
        listed += [(Row("", {"path": path.as_posix()}), path) for path in files if path not in labelled]
    clips = _merged(_clips(folder, listed, defaults, on_skip))
    if not clips:
        raise InvalidInputError("empty-lexicon", f"{source} has no usable video or .pose file.")
    return clips


def _table_of(source: Path) -> Path | None:
    """The table that lists the clips of `source`, if it is one or holds one."""
    if source.is_dir():
        return _file_named(INDEX_NAME, source)
    return None if source.suffix.lower() in _CLIP_SUFFIXES else source


def _file_named(name: str, folder: Path) -> Path | None:
    return max((path for path in folder.iterdir() if path.name.lower() == name), default=None)


def _listed(folder: Path, table: Path, defaults: Defaults) -> list[_Listed]:
    rows = read_index(table, defaults.labels_language)
    check_columns(rows, table.name)
    root = Path(os.path.normpath(folder.absolute()))

    def inside(written: str) -> Path | None:
        path = Path(os.path.normpath(root / written.replace("\\", "/")))
        usable = written and "://" not in written and "\0" not in written
        return path.relative_to(root) if usable and path.is_relative_to(root) else None

    return [(row, inside(row["path"])) for row in rows]


def _matched(folder: Path, listed: list[_Listed], files: list[Path]) -> list[_Listed]:
    """A table from Windows or macOS may differ from a file's name in case, accents or a hidden suffix."""
    alike = defaultdict(list)
    for file in files:
        for spelling in (file, file.with_suffix("")):
            alike[_composed(spelling).casefold()].append(file)

    def meant(path: Path) -> Path:
        found = alike[_composed(path).casefold()]
        found = [file for file in found if _composed(file) == _composed(path)] or found
        return found[0] if len(found) == 1 and not (folder / path).is_dir() else path

    return [(row, path and meant(path)) for row, path in listed]


def _composed(path: Path) -> str:
    return unicodedata.normalize("NFC", path.as_posix())


def _clips(folder: Path, listed: list[_Listed], defaults: Defaults, on_skip: OnSkip) -> Iterator[SourceClip]:
    # A row that names a folder speaks for every clip in it.
    folders = {_composed(path): row for row, path in listed if path and (folder / path).is_dir()}
    names_languages = any(row["signed_language"] for row, _ in listed)
    for row, path in sorted(listed, key=lambda each: _composed(each[1] or Path())):
        name = f"{row['path']} ({row.where})" if row.where else row["path"]
        if path is None:
            on_skip(name, f"Its path must name a file inside {folder}.")
            continue
        if _composed(path) in folders:
            continue
        layers = [*filter(None, (folders.get(_composed(parent)) for parent in reversed(path.parents))), row]
        row = replace(row, cells={key: text for layer in layers for key, text in layer.cells.items() if text})
        if reason := reason_to_skip(row):
            on_skip(name, reason)
            continue
        try:
            yield clip_of(folder / path, name, row, defaults)
        except InvalidInputError as error:
            if not row.where or (error.code == "missing-language" and not names_languages):
                raise
            on_skip(name, error.message)


def _merged(clips: Iterable[SourceClip]) -> list[SourceClip]:
    """Rows that give one sign several keywords, or keywords in several languages, make one entry."""
    signs: dict[object, SourceClip] = {}
    by_word: dict[object, dict[str, int]] = defaultdict(dict)
    for clip in clips:
        entry = clip.entry
        key = clip.path, clip.start, clip.end, clip.sign_start, clip.sign_end, entry.signed, entry.id
        first = signs.setdefault(key, clip)
        keywords = dict(first.entry.keywords)
        for spoken, words in entry.keywords.items():
            keywords[spoken] = tuple(dict.fromkeys((*keywords.get(spoken, ()), *words)))
        priority = min(first.entry.priority, entry.priority)
        signs[key] = replace(first, entry=replace(first.entry, keywords=keywords, priority=priority))
        if clip.compiled:  # an export has a row for each word, with that word's own priority
            by_word[key] |= {lookup_key(words[0]): entry.priority for words in entry.keywords.values()}
    for same, priorities in by_word.items():
        if len(set(priorities.values())) > 1:
            signs[same] = replace(signs[same], entry=replace(signs[same].entry, word_priorities=priorities))
    return sorted(signs.values(), key=lambda clip: clip.entry.priority)  # so that the best is variant 1
