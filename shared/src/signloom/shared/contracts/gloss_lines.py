"""The operation that turns gloss lines into gloss JSON and back."""

from pydantic import Field

from signloom.shared.contracts.glosses import Sentence
from signloom.shared.contracts.operation import Message, Operation, Request, SpokenCode


class LinesRequest(Request):
    """Either `lines` or `sentences`."""

    signed: str = Field(max_length=35, examples=["fsl"])
    spoken: SpokenCode | None = None
    lines: list[str] | None = Field(None, examples=[["TRAIN <headshake: PARTIR>"]])
    sentences: list[Sentence] | None = None


class Lines(Message):
    """The same signing in both forms."""

    lines: list[str]
    sentences: list[Sentence]


CONVERT_LINES = Operation("text2gloss", "/v1/gloss-lines", LinesRequest, Lines)
