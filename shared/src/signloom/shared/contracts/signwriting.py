"""Text as SignWriting."""

from pydantic import Field

from signloom.shared.contracts.glosses import Glossing, TextRequest
from signloom.shared.contracts.operation import Message, Operation


class SignWritingRequest(TextRequest):
    svg: bool = Field(False, description="Draw it too.")


class WrittenGlossing(Message):
    glossing: Glossing
    fsw: str
    svg: str | None = None


TEXT_TO_SIGNWRITING = Operation("text2gloss", "/v1/text-to-signwriting", SignWritingRequest, WrittenGlossing)
