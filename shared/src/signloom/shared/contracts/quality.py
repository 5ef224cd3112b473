"""A score with its reasons, and the operation of qe."""

from typing import Literal, TypeAlias

from pydantic import ConfigDict, Field, JsonValue

from signloom.shared.contracts.glosses import Glossing, Omission, Sentence, Span
from signloom.shared.contracts.operation import Binary, Message, Operation, Request, SpokenCode
from signloom.shared.contracts.recognition import Evidence, SeenSign
from signloom.shared.contracts.signing import TimedSign
from signloom.shared.contracts.text import AlignedSentence, Untranslated

Direction: TypeAlias = Literal["spoken-to-signed", "signed-to-spoken", "text-to-text"]
Estimator: TypeAlias = Literal["evidence", "svr"]
WhichText: TypeAlias = Literal["input", "intermediate", "output"]
_EXAMPLE: JsonValue = {
    "direction": "spoken-to-signed",
    "text": "Je ne veux pas de café.",
    "signed": "fsl",
    "glosses": ["MOI", "CAFÉ", "VOULOIR"],
}


class Reason(Message):
    code: str = Field(description="A stable name, such as `negation-lost`.")
    message: str
    span: Span | None = None
    span_refers_to: WhichText | None = Field(
        None, description="`intermediate` is the text between the two steps of a translation."
    )
    start_ms: int | None = None
    end_ms: int | None = None


class Quality(Message):
    score: float = Field(ge=0, le=100)
    estimator: Estimator
    calibrated: bool = Field(description="Whether human ratings fitted the scale.")
    reasons: list[Reason] = Field(description="Gravest first.")
    features: dict[str, float] = Field(description="What was measured; nothing else went into the score.")
    models: list[str] = Field([], description="The language and vector models that were used.")


class Smoothness(Message):
    """Lengths are in shoulder widths, and times in frames at 25 a second."""

    frames: int = Field(ge=1, le=10**9)
    jerk: float = Field(ge=0, le=1e9, description="The mean third difference of the hands' places.")
    leap: float = Field(ge=0, le=1e9, description="The farthest that a wrist moves in one frame.")
    leap_ms: int
    seam: float | None = Field(None, ge=0, le=1e9, description="How far a wrist travels between signs.")


class QualityRequest(Request):
    """A translation and its source. docs/quality.md says which fields each direction needs."""

    model_config = ConfigDict(json_schema_extra={"examples": [_EXAMPLE]})

    direction: Direction
    estimator: Estimator = "evidence"
    text: str | None = Field(None, description="The source; from signed to spoken, the translation.")

    spoken: SpokenCode | None = None
    signed: str | None = Field(None, max_length=35)
    glosses: list[str] | str | None = Field(None, description="`fs-ANNA` and `A-N-N-A` are spelled words.")
    pose: Binary | None = Field(None, description="A .pose file; base64 in JSON.")
    frames: int | None = Field(None, ge=1, le=10**9, description="At 25 a second, in place of `pose`.")
    # As gloss JSON, pose JSON and sign-to-text give them, in place of `glosses`.
    sentences: list[Sentence] | None = None
    omitted: list[Omission] = []
    timeline: list[TimedSign] | None = None
    signs: list[SeenSign] | None = None
    evidence: Evidence | None = None

    translation: str | None = Field(None, description="Of `text`, from `source` to `target`.")
    source: SpokenCode | None = None
    target: SpokenCode | None = None
    mean_log_probability: float | None = Field(None, le=0, description="Per token, natural logarithm.")
    untranslated: list[Untranslated] = []


class Case(QualityRequest):
    """A request with what the gateway adds to it."""

    glossing: Glossing | None = Field(None, description="text2gloss's own glosses for `text`.")
    smoothness: Smoothness | None = Field(None, description="In place of `pose`, which is large.")
    aligned: list[AlignedSentence] = Field([], description="The sentences of `text` and `translation`.")
    text_step: Quality | None = Field(None, description="Of the text-to-text step before or after this one.")


ESTIMATE_QUALITY = Operation("qe", "/v1/quality", Case, Quality)
