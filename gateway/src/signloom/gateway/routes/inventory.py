"""What this installation can really do."""

import asyncio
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
from signloom.shared.core.errors import SignloomError
from signloom.shared.serving.workers import run

router = APIRouter(tags=["inventory"])


class Status(Message):
    services: dict[str, str] = Field(description="For each service, `ready` or what is wrong with it.")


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
    states = await asyncio.gather(*(run(partial(_state, name)) for name in NAMES))
    return Status(services=dict(zip(NAMES, states, strict=True)))


def _state(service: str) -> str:
    try:
        transport(service).check_ready()
    except SignloomError as error:
        return error.message
    return "ready"
