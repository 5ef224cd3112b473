"""What this installation can really do."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from signloom.gateway import pipelines
from signloom.gateway.services import NAMES, call, transport
from signloom.shared.contracts.inventory import (
    LIST_LEXICONS,
    SEARCH_SIGNS,
    FoundSigns,
    Languages,
    Lexicons,
    Nothing,
    SignSearch,
)
from signloom.shared.contracts.operation import Message
from signloom.shared.contracts.recognition import CHECK_VIDEO_INPUT
from signloom.shared.core.errors import SignloomError
from signloom.shared.core.settings import settings
from signloom.shared.serving.workers import run

router = APIRouter(tags=["inventory"])


class Status(Message):
    services: dict[str, str] = Field(description="For each service, `ready` or what is wrong with it.")
    video_input: str = Field(description="`ready` if recognition reads video, or what it lacks.")
    max_upload_bytes: int


@router.get("/v1/languages")
async def languages() -> Languages:
    return await run(pipelines.languages)


@router.get("/v1/lexicons")
async def lexicons() -> Lexicons:
    return await run(lambda: call(LIST_LEXICONS, Nothing()))


@router.get("/v1/signs")
async def signs(search: Annotated[SignSearch, Query()]) -> FoundSigns:
    return await run(lambda: call(SEARCH_SIGNS, search))


@router.get("/v1/status")
async def status() -> Status:
    video_input, *states = await asyncio.gather(
        _state(_check_video_input), *(_state(partial(_check_ready, name)) for name in NAMES)
    )
    return Status(
        services=dict(zip(NAMES, states, strict=True)),
        video_input=video_input,
        max_upload_bytes=settings().max_upload_bytes,
    )


def _check_video_input() -> None:
    call(CHECK_VIDEO_INPUT, Nothing())


def _check_ready(service: str) -> None:
    transport(service).check_ready()


async def _state(check: Callable[[], None]) -> str:
    try:
        await run(check)
    except SignloomError as error:
        return error.message
    return "ready"
