"""Pose JSON, and the operations of gloss2pose that make it."""

from typing import Literal, TypeAlias

from pydantic import Field

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Omission, Sentence, Span, coverage_of
from signloom.shared.contracts.operation import Binary, Message, Operation, Request

Via: TypeAlias = Literal["recording", "notation", "fingerspelling", "number"]


class SigningOptions(Request):
    speed: float = Field(1.0, ge=0.25, le=3)
    dominant_hand: Literal["right", "left"] = "right"


class GlossRequest(SigningOptions):
    """Either `glosses`, or gloss JSON as text-to-gloss returns it."""

    signed: str
    spoken: str | None = None
    glosses: list[str] | None = None
    sentences: list[Sentence] | None = None
    omitted: list[Omission] = []


class NotationRequest(SigningOptions):
    """Either `hamnosys` or `sigml`."""

    hamnosys: str | None = None
    sigml: str | None = None


class TimedSign(Message):
    gloss: str
    span: Span | None
    start_ms: int
    end_ms: int
    language: str | None
    via: Via
    entry: str | None = None
    sentence: int = Field(0, description="The index of its sentence.")
    quality: float | None = Field(None, ge=0, le=1, description="Of its lexicon entry.")


class Report(Message):
    """What was signed when, what was not, and whom it is owed to."""

    duration_ms: int
    timeline: list[TimedSign]
    omitted: list[Omission] = []
    credits: list[Credit] = []
    notes: list[str] = Field(
        [], description="What was asked for but not performed, such as a notation symbol."
    )

    def coverage(self) -> str:
        return coverage_of([sign.via == "fingerspelling" for sign in self.timeline], self.omitted)


class Signing(Report):
    pose: Binary = Field(description="A .pose file; base64 in JSON.")


GLOSS_TO_POSE = Operation("gloss2pose", "/v1/gloss-to-pose", GlossRequest, Signing)
NOTATION_TO_POSE = Operation("gloss2pose", "/v1/notation-to-pose", NotationRequest, Signing)
