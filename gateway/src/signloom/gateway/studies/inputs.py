"""A study's source sentences, and the translations that others made of them."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import regex

from signloom.gateway.studies.plan import StudyPlan, invalid_study
from signloom.shared.signs.video_file import VIDEO_SUFFIXES
from signloom.shared.spoken.tables import read_texts
from signloom.shared.spoken.text_files import read_text

_SIGNING_SUFFIXES = {".pose", *VIDEO_SUFFIXES}


@dataclass(frozen=True)
class StudySource:
    id: str
    document: str
    content: str | Path  # a text, or a file of signing


def read_sources(plan: StudyPlan) -> list[StudySource]:
    """The sentences in document order."""
    if plan.direction == "spoken-to-signed":
        sources = _texts(plan.sources, plan.spoken)
    else:
        files = _files_by_id(plan.sources, _SIGNING_SUFFIXES)
        sources = [StudySource(name, path.parent.name, path) for name, path in files.items()]
    if empty := [source.id for source in sources if not source.content]:
        raise invalid_study(f"Sentence {empty[0]} of {plan.sources.name} has no text.")
    if len(sources) < 2:
        raise invalid_study(f"A study needs at least two sentences; {plan.sources.name} has {len(sources)}.")
    return sources


def read_output(path: Path, sources: Sequence[StudySource], plan: StudyPlan) -> list[str | Path]:
    """Another system's translation of each source."""
    found: dict[str, str | Path] = {}
    if plan.direction == "spoken-to-signed":
        found |= _files_by_id(path, _SIGNING_SUFFIXES)
    elif path.is_dir():
        files = _files_by_id(path, [".txt"])
        found |= {name: read_text(file, plan.spoken).strip() for name, file in files.items()}
    else:
        found |= {text.id: text.content for text in _texts(path, plan.spoken)}
    if missing := [source.id for source in sources if source.id not in found]:
        raise invalid_study(f"{path} has no translation with the id {', '.join(missing[:10])}.")
    return [found[source.id] for source in sources]


def _texts(path: Path, spoken: str) -> list[StudySource]:
    texts = [StudySource(row["id"], row["document"] or "1", row["text"]) for row in read_texts(path, spoken)]
    _refuse_repeats([text.id for text in texts], path)
    return texts


def _files_by_id(folder: Path, suffixes: Collection[str]) -> dict[str, Path]:
    """The files in and below `folder` by their names less the suffix, with 2 before 10."""
    if not folder.is_dir():
        raise invalid_study(f"{folder} must be a folder, with one video or .pose file for each sentence.")
    files = [path for path in folder.rglob("[!.]*") if path.suffix.lower() in suffixes]
    files.sort(key=lambda path: regex.sub(r"\d+", lambda number: number[0].zfill(12), str(path)))
    _refuse_repeats([path.stem for path in files], folder)
    return {path.stem: path for path in files}


def _refuse_repeats(ids: list[str], path: Path) -> None:
    if repeated := [name for name, count in Counter(ids).items() if count > 1]:
        raise invalid_study(f"{path} has the id {repeated[0]} more than once.")
