"""What a rater's link opens. The secret in its path admits to these routes and to nothing else."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Response
from fastapi import Path as InPath
from fastapi.responses import FileResponse

from signloom.gateway.studies.store import LINK_PREFIX, Judgement, Study, open_study
from signloom.shared.contracts.operation import Message
from signloom.shared.core.current_request import current_request
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import RatingPage
from signloom.shared.serving.workers import run

_STATIC = Path(__file__).parent / "static"
_PRIVATE = {"Cache-Control": "private, no-cache", "Referrer-Policy": "no-referrer"}
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_Position = Annotated[int, InPath(ge=0, le=10**9)]


async def _share_threads() -> None:
    """Threads are kept for each path, and every link has paths of its own."""
    current_request().path = LINK_PREFIX


router = APIRouter(prefix=LINK_PREFIX, dependencies=[Depends(_share_threads)], include_in_schema=False)


class Item(Message):
    """A task as its rater sees it. The side that is signed has no text."""

    part: int
    source: str | None
    translation: str | None
    judgement: Judgement | None


class RaterView(Message):
    language: str
    labels: dict[str, str]
    levels: tuple[str, ...]
    has_instructions: bool
    items: list[Item]


@router.get("/{file}")
async def static_file(file: Literal["study.js", "study.css"]) -> FileResponse:
    return FileResponse(_STATIC / file)


@router.get("/{name}/{secret}/")
async def page() -> FileResponse:
    return FileResponse(_STATIC / "study.html", headers=_PRIVATE | {"Content-Security-Policy": _POLICY})


@router.get("/{name}/{secret}/items")
async def items(name: str, secret: str, response: Response) -> RaterView:
    response.headers.update(_PRIVATE)
    return await run(lambda: _view(name, secret))


@router.post("/{name}/{secret}/items/{position}", status_code=204)
async def rate(name: str, secret: str, position: _Position, judgement: Judgement) -> None:
    def save() -> None:
        with _admitted(name, secret) as (study, rater):
            study.rate(rater, position, judgement)

    await run(save)


@router.get("/{name}/{secret}/items/{position}/video")
async def video(name: str, secret: str, position: _Position) -> FileResponse:
    def find() -> FileResponse:
        with _admitted(name, secret) as (study, rater):
            task = study.task(rater, position)
            translation = study.output(task.system, task.shown).video
            return _video(study, translation or study.contents().sentences[task.sentence].video)

    return await run(find)


@router.get("/{name}/{secret}/instructions")
async def instructions(name: str, secret: str) -> FileResponse:
    def find() -> FileResponse:
        with _admitted(name, secret) as (study, _):
            return _video(study, study.contents().instructions)

    return await run(find)


@contextmanager
def _admitted(name: str, secret: str) -> Iterator[tuple[Study, str]]:
    with open_study(name) as study:
        yield study, study.rater_of(secret)


def _view(name: str, secret: str) -> RaterView:
    with _admitted(name, secret) as (study, rater):
        contents = study.contents()
        wording = language_data(contents.spoken, RatingPage)
        return RaterView(
            language=contents.spoken,
            labels=wording.labels,
            levels=wording.signing_levels
            if contents.direction == "spoken-to-signed"
            else wording.text_levels,
            has_instructions=bool(contents.instructions),
            items=[
                Item(
                    part=task.part,
                    source=contents.sentences[task.sentence].text,
                    translation=study.output(task.system, task.shown).text,
                    judgement=judgement,
                )
                for _, task, judgement, _ in study.tasks(rater)
            ],
        )


def _video(study: Study, name: str | None) -> FileResponse:
    return FileResponse(study.video(name), media_type="video/mp4", headers=_PRIVATE)
