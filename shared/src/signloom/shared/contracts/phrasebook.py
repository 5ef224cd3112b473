"""Approved sentences, and the operations of text2gloss that keep them."""

from typing import Literal

from pydantic import Field

from signloom.shared.contracts.operation import Message, Operation, Request, SpokenCode


class PhrasebookName(Request):
    """There is one phrasebook for each pair of languages."""

    signed: str = Field(max_length=35, examples=["fsl"])
    spoken: SpokenCode = Field(examples=["fr"])


class RowName(Message):
    text: str = Field(max_length=500, examples=["Le train a {n:number} minutes de retard."])
    list_name: str = Field("", max_length=50, description="Makes the row a choice in this list.")


class Row(RowName):
    glosses: str = Field(
        max_length=10_000, description="A gloss line a sentence.", examples=["TRAIN RETARD {n} MINUTE"]
    )
    approved_by: str = Field("", max_length=200)
    approved_on: str = Field("", max_length=50)
    revision: str = Field("", max_length=50, description="To replace a row, send the revision that you saw.")


class ListedRow(Row):
    problem: str | None = Field(None, description="Why the row cannot be used.")


class RowSearch(PhrasebookName):
    near: str = Field("", max_length=500, description="Only rows like this text, nearest first.")
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=500)


class Rows(Message):
    total: int
    rows: list[ListedRow]


class RowToSave(Row, PhrasebookName):
    model_config = Request.model_config


class SavedRow(Message):
    status: Literal["added", "replaced", "unchanged"]
    row: ListedRow
    warnings: list[str] = []


class RowToRemove(RowName, PhrasebookName):
    model_config = Request.model_config
    revision: str = Field(max_length=50, description="The revision that you saw.")


LIST_ROWS = Operation("text2gloss", "/v1/phrasebook", RowSearch, Rows)
SAVE_ROW = Operation("text2gloss", "/v1/phrasebook/save", RowToSave, SavedRow)
REMOVE_ROW = Operation("text2gloss", "/v1/phrasebook/remove", RowToRemove, Row)
