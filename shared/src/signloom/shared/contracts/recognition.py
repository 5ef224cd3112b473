"""What was made out in signing, and the operations of sign2text."""

from typing import Literal, TypeAlias

from pydantic import Field

from signloom.shared.contracts.glosses import Span
from signloom.shared.contracts.inventory import Nothing
from signloom.shared.contracts.operation import Message, Operation, Request, SpokenCode, StreamOperation
from signloom.shared.core.settings import settings

Method: TypeAlias = Literal["words", "gloss-model", "spotted-gloss-model", "pose-model", "feature-model"]

GAP = "[…]"  # stands in the text for signing that was not recognised
DEFAULT_THRESHOLD = 0.5


class RecognitionOptions(Request):
    signed: str = Field(max_length=35, examples=["fsl"])
    spoken: SpokenCode | None = Field(
        None, description="By default, the sign language's own.", examples=["fr"]
    )
    threshold: float = Field(
        DEFAULT_THRESHOLD,
        ge=0,
        le=1,
        description="A sign of lower confidence is marked unknown. One that is looked up needs more.",
    )
    use_models: bool = Field(
        True, description="Whether an installed translation model may write the text in place of `words`."
    )


class Alternative(Message):
    gloss: str
    confidence: float
    entry: str | None = Field(None, description="With `gloss`, what gloss-to-video needs to show this sign.")


class SeenSign(Message):
    gloss: str | None = Field(description="Null for an unknown sign. A spelled word is its letters.")
    start_ms: int
    end_ms: int
    confidence: float = Field(description="The chance, 0 to 1, that the best reading is right.")
    alternatives: list[Alternative] = Field(
        [], description="Other readings, best first. For an unknown sign, the first is the one refused."
    )
    via: Literal["lexicon", "number", "pointing", "fingerspelling", "unknown"]
    entry: str | None = Field(None, description="The id of the lexicon entry.")
    language: str | None = Field(None, description="The sign language that the entry or alphabet belongs to.")
    headshake: bool = Field(False, description="The head shook during the sign, which often negates it.")
    span: Span | None = Field(None, description="Its words in the text, where the method is `words`.")


class Evidence(Message):
    """What a quality estimator needs besides the signs' confidences."""

    signing_ms: int = Field(0, description="How long the hands were signing.")
    explained: float = Field(0, description="The share of that time that recognised signs cover.")
    hands_lost: float = Field(0, description="The share of that time in which a raised hand was not found.")
    unsupported: list[Span] = Field([], description="Content words of the text with no sign behind them.")
    model_probability: float | None = Field(None, description="Per word piece, where a model wrote the text.")


class Recognition(Message):
    text: str = Field(description=f"{GAP} marks signing that was not recognised. Empty if nothing was.")
    method: Method = Field(
        description="`words`: the signs' words in signing order, not a sentence. Else the model's kind."
    )
    signed: str
    spoken: str | None = Field(description="The language of the text; null if the lexicon has only glosses.")
    signs: list[SeenSign]
    candidates: list[Alternative] = Field(
        [],
        description="Where the signing may be a single sign, its ten best readings, whatever the threshold.",
    )
    duration_ms: int | None = Field(description="Null for precomputed features.")
    reason: str | None = Field(None, description="Why the text is empty.")
    notes: list[str] = Field([], description="Such as why a model's sentence was rejected.")
    evidence: Evidence = Evidence()


def _upload_limit() -> int:
    return settings().max_upload_bytes


# The body is a video.
VIDEO_TO_POSE = StreamOperation(
    "sign2text", "/v1/video-to-pose", Nothing, lambda _: "application/pose", _upload_limit
)
# The body is a video, a .pose file or a .npy array of features. The answer is a `Recognition` as JSON.
SIGN_TO_TEXT = StreamOperation(
    "sign2text", "/v1/sign-to-text", RecognitionOptions, lambda _: "application/json", _upload_limit
)
# Fails, naming what to install, where no video can be read.
CHECK_VIDEO_INPUT = Operation("sign2text", "/v1/check-video-input", Nothing, Nothing)
