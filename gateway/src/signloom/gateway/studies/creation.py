"""Making a study from its plan: every translation and video ahead of the first rater."""

import logging
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import SystemRandom
from typing import TypeVar

from signloom.gateway import pipelines
from signloom.gateway.composition import parse
from signloom.gateway.messages import REFUSALS, SignToText, TextToVideo
from signloom.gateway.recognition import file_chunks, sign_to_text
from signloom.gateway.studies.assignment import assign
from signloom.gateway.studies.inputs import StudySource, read_output, read_sources
from signloom.gateway.studies.plan import StudyPlan, StudySystem, invalid_study
from signloom.gateway.studies.store import (
    Contents,
    Output,
    SignInTime,
    SourceSentence,
    connected,
    study_folder,
)
from signloom.gateway.studies.videos import VideoFolder
from signloom.shared.core.atomic_files import temporary_path
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.progress import progress
from signloom.shared.core.settings import settings
from signloom.shared.signs.glossary import read_glossary
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import resting

T = TypeVar("T")


def create_study(name: str, plan: StudyPlan) -> dict[str, str]:
    """Write the study whole or not at all. Returns the secret of each rater's link."""
    target = study_folder(name)
    if target.exists():
        raise invalid_study(f"The study '{name}' exists. Choose another name, or delete {target}.")
    sources = read_sources(plan)
    documents = [source.document for source in sources]
    dealt = assign(documents, list(plan.systems), plan.raters, plan.raters_per_sentence, SystemRandom())
    if not all(dealt):
        raise invalid_study("Some raters would have nothing to rate. Raise raters_per_sentence.")
    tasks = {f"rater-{number}": own for number, own in enumerate(dealt, 1)}
    target.parent.mkdir(parents=True, exist_ok=True)
    with temporary_path(target.parent, Path.mkdir) as folder:
        maker = _OutputMaker(plan, sources, VideoFolder(folder, plan.figure))
        # Every system's files and options are checked before the slow work starts.
        translators = {key: maker.translator(system) for key, system in plan.systems.items()}
        contents = maker.contents()
        outputs = {}
        for key, translate in translators.items():
            with _home(plan.systems[key].home):
                outputs[key] = list(_each(key, sources, translate))
        with connected(folder) as study:
            study.fill(contents, outputs, tasks)
            secrets = {rater: study.new_link(rater) for rater in tasks}
        folder.rename(target)
    return secrets


class _OutputMaker:
    def __init__(self, plan: StudyPlan, sources: list[StudySource], videos: VideoFolder) -> None:
        self._plan = plan
        self._sources = sources
        self._videos = videos
        self._source_frames: dict[str, int] = {}

    def contents(self) -> Contents:
        plan = self._plan
        instructions = (
            self._videos.add_file(plan.instructions, redraw=False)[0] if plan.instructions else None
        )
        return Contents(
            direction=plan.direction,
            signed=plan.signed,
            spoken=plan.spoken,
            instructions=instructions,
            sentences=list(_each("sources", self._sources, self._shown_source)),
        )

    def translator(self, system: StudySystem) -> Callable[[StudySource], Output]:
        plan = self._plan
        if system.output:
            ids = (source.id for source in self._sources)
            given = dict(zip(ids, read_output(system.output, self._sources, plan), strict=True))
            return lambda source: self._given(source, given[source.id], system.redraw)
        options = system.options | {"signed": plan.signed, "spoken": plan.spoken}
        if plan.direction == "signed-to-spoken":
            recognition = parse(SignToText, **options)
            return lambda source: self._recognised(source, recognition)
        if "captions" in options:
            raise invalid_study("Captions would give the system away. Remove that option.")
        glossary = read_glossary(system.glossary, plan.spoken) if system.glossary else {}
        fixed = {"text": "", "glossary": glossary, "format": "mp4"}
        request = parse(TextToVideo, **dict(plan.figure) | options | fixed)
        return lambda source: self._signed(request.model_copy(update={"text": source.content}))

    def _shown_source(self, source: StudySource) -> SourceSentence:
        if isinstance(source.content, str):
            return SourceSentence(id=source.id, document=source.document, text=source.content)
        video, self._source_frames[source.id] = self._videos.add_file(source.content, redraw=False)
        return SourceSentence(id=source.id, document=source.document, video=video)

    def _given(self, source: StudySource, translation: str | Path, redraw: bool) -> Output:
        if isinstance(translation, str):
            return Output(text=translation, frames=self._source_frames[source.id])
        video, frames = self._videos.add_file(translation, redraw)
        return Output(video=video, frames=frames)

    def _signed(self, request: TextToVideo) -> Output:
        try:
            signing = pipelines.text_to_pose(request)
        except InvalidInputError as error:
            _accept_refusal(error)
            video, frames = self._videos.add_pose(write_pose(resting(FPS)), request.video.picture)
            return Output(video=video, frames=frames)
        signs = [
            SignInTime(
                gloss=sign.gloss,
                start_ms=sign.start_ms,
                end_ms=sign.end_ms,
                entry=sign.entry,
                words=signing.glossed.text[slice(*sign.span)] if sign.span else "",
            )
            for sign in signing.timeline
        ]
        video, frames = self._videos.add_pose(signing.pose, request.video.picture)
        evidence = signing.quality.score if signing.quality else None
        return Output(video=video, frames=frames, signs=signs, evidence=evidence)

    def _recognised(self, source: StudySource, request: SignToText) -> Output:
        frames = self._source_frames[source.id]
        try:
            seen = sign_to_text(request, file_chunks(Path(source.content)))
        except InvalidInputError as error:
            _accept_refusal(error)
            return Output(text="", frames=frames)
        signs = [
            SignInTime(gloss=sign.gloss, start_ms=sign.start_ms, end_ms=sign.end_ms, entry=sign.entry)
            for sign in seen.signs
            if sign.gloss
        ]
        evidence = seen.quality.score if seen.quality else None
        return Output(text=seen.text, frames=frames, signs=signs, evidence=evidence)


def _accept_refusal(error: InvalidInputError) -> None:
    """A refusal is the system's answer, and is rated as a translation that shows nothing."""
    if error.code not in REFUSALS:
        raise error
    logging.getLogger("signloom").warning("A refused sentence is rated as an empty translation.")


def _each(name: str, sources: Sequence[StudySource], make: Callable[[StudySource], T]) -> Iterator[T]:
    for source in progress(sources, name, delay=1, leave=False):
        try:
            yield make(source)
        except InvalidInputError as error:
            raise invalid_study(f"{name}, sentence {source.id}: {error.message}") from None


@contextmanager
def _home(folder: Path | None) -> Iterator[None]:
    """Use another installation's lexicons and models for a while."""
    usual = settings().home
    try:
        os.environ["SIGNLOOM_HOME"] = str(folder or usual)
        settings.cache_clear()
        yield
    finally:
        os.environ["SIGNLOOM_HOME"] = str(usual)
        settings.cache_clear()
