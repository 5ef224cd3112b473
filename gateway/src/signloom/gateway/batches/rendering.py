"""Rendering a batch's rows on every core, less those whose file would come out the same."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from time import monotonic
from typing import NamedTuple

from signloom.gateway import pipelines, services
from signloom.gateway.batches.manifest import BatchManifest, Outcome, WrittenFile
from signloom.gateway.batches.rows import BatchRow
from signloom.gateway.messages import REFUSALS, GlossedText, TextToVideo
from signloom.gateway.output_files import write_translation
from signloom.shared.core.errors import SignloomError
from signloom.shared.core.processes import parallel_map

_SAVE_SECONDS = 2


@dataclass(frozen=True)
class _Job:
    row: BatchRow
    request: TextToVideo
    path: Path
    gloss_file: str | None
    text_digest: str
    later_revisions: list[str]  # of the services after text2gloss
    earlier: WrittenFile | None


class _Failure(NamedTuple):
    code: str
    message: str


def render_rows(
    rows: Sequence[BatchRow], manifest: BatchManifest, gloss_file: str | None, jobs: int
) -> Iterator[tuple[BatchRow, Outcome]]:
    """Each row's outcome, the quick ones first. A killed run resumes."""
    folder = manifest.path.parent
    first = _revisions("text2gloss", "text2text")
    later = _revisions("gloss2pose", "pose2video", "qe")
    work = []
    for row in rows:
        if row.request is None:
            yield row, _failed(row, row.fault, manifest)
            continue
        path, earlier = folder / row.file, manifest.records.get(row.id)
        if earlier and not (earlier.outcome.file == row.file and _is_whole(path, earlier, gloss_file)):
            earlier = None
        digest = _digest(row.request.model_dump_json(), gloss_file, first, later)
        if earlier and earlier.text_digest == digest:
            yield row, earlier.outcome.model_copy(update={"status": "unchanged"})
        else:
            work.append(_Job(row, row.request, path, gloss_file, digest, later, earlier))
    saved = monotonic()
    try:
        with parallel_map(min(jobs, len(work))) as map_:
            for job, result in zip(work, map_(_render, work), strict=True):
                if isinstance(result, _Failure):
                    yield job.row, _failed(job.row, result.message, manifest, result.code in REFUSALS)
                    continue
                manifest.records[job.row.id] = result
                if monotonic() - saved > _SAVE_SECONDS:
                    manifest.save_records()
                    saved = monotonic()
                yield job.row, result.outcome
    finally:
        manifest.save_records()


def _render(job: _Job) -> WrittenFile | _Failure:
    """The record of the row's file, or why there is none."""
    request = job.request
    try:
        # A change to the phrasebook or the glossary leaves most rows' glosses as they were.
        glossed = pipelines.gloss(request, request.text, request.glossary)
        options = request.model_dump_json(exclude={"glossary"})
        digest = _digest(glossed.model_dump_json(), options, job.gloss_file, job.later_revisions)
        if job.earlier and job.earlier.gloss_digest == digest:
            outcome = job.earlier.outcome.model_copy(update={"status": "unchanged"})
        else:
            outcome = _write(job, glossed)
    except SignloomError as error:
        return _Failure(error.code, error.message)
    size = job.path.stat().st_size
    return WrittenFile(outcome=outcome, size=size, text_digest=job.text_digest, gloss_digest=digest)


def _write(job: _Job, glossed: GlossedText) -> Outcome:
    report = write_translation(job.request, job.path, job.gloss_file, glossed=glossed)
    outcome = Outcome(
        id=job.row.id,
        status="written",
        file=job.row.file,
        coverage=report.coverage(),
        quality=report.quality.score if report.quality else None,
        source=" and ".join(sorted({sentence.source for sentence in glossed.sentences})),
        text=job.row.text,
    )
    if not isinstance(report, GlossedText):
        outcome.duration_ms, outcome.credits = report.duration_ms, "; ".join(map(str, report.credits))
    return outcome


def _failed(row: BatchRow, error: str, manifest: BatchManifest, is_refused: bool = False) -> Outcome:
    """Also removes an earlier run's file that must not be published: of another text, or refused now."""
    if (earlier := manifest.records.get(row.id)) and (is_refused or earlier.outcome.text != row.text):
        stale = manifest.path.with_name(Path(earlier.outcome.file).name)
        for path in (stale, stale.with_suffix(".vtt"), stale.with_suffix(".eaf")):
            path.unlink(missing_ok=True)
        del manifest.records[row.id]
    return Outcome(id=row.id, status="failed", text=row.text, error=error)


def _is_whole(path: Path, record: WrittenFile, gloss_file: str | None) -> bool:
    beside = [path.with_suffix(f".{gloss_file}")] if gloss_file and record.outcome.duration_ms else []
    return all(map(Path.is_file, [path, *beside])) and path.stat().st_size == record.size


def _revisions(*names: str) -> list[str]:
    return [services.transport(name).revision() for name in names]


def _digest(*parts: object) -> str:
    return sha256(repr(parts).encode()).hexdigest()[:32]
