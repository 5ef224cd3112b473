"""Reading and changing the phrasebook."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from signloom.gateway.access.guard import refuse_visitors, require_right
from signloom.gateway.routes.bodies import from_json
from signloom.gateway.services import call
from signloom.shared.contracts.phrasebook import (
    LIST_ROWS,
    REMOVE_ROW,
    SAVE_ROW,
    Row,
    Rows,
    RowSearch,
    RowToRemove,
    RowToSave,
    SavedRow,
)
from signloom.shared.serving.workers import run

router = APIRouter(tags=["phrasebook"])


async def _may_read() -> None:
    refuse_visitors()  # rows name who approved them, and may not be published yet


async def _may_write() -> None:
    require_right("phrasebook")


@router.get("/v1/phrasebook", dependencies=[Depends(_may_read)])
async def phrasebook_rows(search: Annotated[RowSearch, Query()]) -> Rows:
    return await run(lambda: call(LIST_ROWS, search))


@router.post("/v1/phrasebook/save", dependencies=[Depends(_may_write)])
async def save_phrasebook_row(row: Annotated[RowToSave, from_json(RowToSave)]) -> SavedRow:
    """Needs a key with the right `phrasebook`."""
    return await run(lambda: call(SAVE_ROW, row))


@router.post("/v1/phrasebook/remove", dependencies=[Depends(_may_write)])
async def remove_phrasebook_row(row: Annotated[RowToRemove, from_json(RowToRemove)]) -> Row:
    """Needs a key with the right `phrasebook`."""
    return await run(lambda: call(REMOVE_ROW, row))
