"""The public requests and answers, made of the services' own."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from signloom.gateway.composition import Composed, Inline
from signloom.shared.contracts.glosses import Glosser, Glossing, Omission
from signloom.shared.contracts.operation import Binary, Message, Request, SpokenCode
from signloom.shared.contracts.quality import Quality
from signloom.shared.contracts.recognition import Recognition, RecognitionOptions
from signloom.shared.contracts.signing import GlossRequest, NotationRequest, Report, SigningOptions
from signloom.shared.contracts.text import Gender, TextToTextRequest, TranslatedText
from signloom.shared.contracts.video import VideoOptions
from signloom.shared.signs.motion.layout import FPS

# The error codes by which a sound request is answered with no translation.
REFUSALS = {"low-quality", "nothing-to-sign", "not-approved"}

Captions: TypeAlias = Literal["none", "gloss", "sentence"]
TimelineOption: TypeAlias = Annotated[
    bool, Field(description="In place of the video, answer its pose JSON without the pose.")
]
Score: TypeAlias = Annotated[Quality | None, Field(description="Null where qe did not answer.")]


class TranslationRequest(Composed):
    model_config = Request.model_config
    min_quality: float | None = Field(
        None, ge=0, le=100, description="Refuse a translation that scores less, or cannot be scored."
    )


class TextToText(TranslationRequest):
    translating: Inline[TextToTextRequest]


class ScoredText(TranslatedText):
    quality: Score = None


class GlossingOptions(TranslationRequest):
    signed: str = Field(max_length=35, examples=["fsl"])
    spoken: SpokenCode | None = Field(
        None, description="By default, the sign language's own.", examples=["fr"]
    )
    glosser: Glosser = "lemma"
    approved_only: bool = Field(False, description="Refuse a text with a sentence that the phrasebook lacks.")
    speaker_gender: Gender | None = Field(None, description="For text that goes through another language.")


class TextToGloss(GlossingOptions):
    text: str = Field(examples=["Où est la gare ?"])
    glossary: dict[str, str] = Field(
        {}, description="Words or phrases, each with the glosses to sign for it."
    )


class TextToPose(TextToGloss):
    signing: Inline[SigningOptions]


class CaptionedVideo(Composed):
    picture: Inline[VideoOptions]
    captions: Captions | bool = Field("none", description="true means gloss.")

    def caption_kind(self) -> Captions:
        if isinstance(self.captions, bool):
            return "gloss" if self.captions else "none"
        return self.captions


class TextToVideo(TextToPose):
    video: Inline[CaptionedVideo]
    timeline: TimelineOption = False


class GlossToPose(TranslationRequest):
    """Either `glosses`, or gloss JSON as text-to-gloss returns it: the signing is scored against its text."""

    signing: Inline[GlossRequest]
    text: str | None = None
    spans_refer_to: str | None = None
    translation: ScoredText | None = None
    quality: Quality | None = None


class GlossToVideo(GlossToPose):
    video: Inline[CaptionedVideo]
    timeline: TimelineOption = False


class NotationToPose(TranslationRequest):
    signing: Inline[NotationRequest]


class SubtitlesToPose(GlossingOptions):
    sign_sounds: bool = Field(False, description="Also sign [music], (laughs) and speakers' names.")
    signing: Inline[SigningOptions]


class SubtitlesToVideo(SubtitlesToPose):
    video: Inline[CaptionedVideo]


class FrameRate(Message):
    model_config = Request.model_config
    fps: int = Field(FPS, ge=10, le=120, description="Frames a second in the file.")


class TextToMotion(FrameRate, TextToPose):
    pass


class GlossToMotion(FrameRate, GlossToPose):
    """Either `glosses`, or gloss JSON as text-to-gloss returns it."""


class NotationToMotion(FrameRate, NotationToPose):
    pass


class SubtitlesToMotion(FrameRate, SubtitlesToPose):
    pass


class GlossedText(Glossing):
    """Gloss JSON."""

    quality: Score = None
    text: str = Field(description="The text that spans refer to.")
    spans_refer_to: Literal["input", "translation"] = "input"
    translation: ScoredText | None = Field(
        None, description="How the input became `text`, where the signs go through another spoken language."
    )


class ScoredReport(Report):
    """Pose JSON without the pose."""

    quality: Score = None


class TranslationReport(ScoredReport):
    """Pose JSON without the pose, with the gloss JSON that it performs."""

    glossed: Inline[GlossedText]


class WrittenText(GlossedText):
    """Gloss JSON, and the whole text in SignWriting."""

    signwriting: str = Field(description="FSW, with spelling and punctuation.")


class ScoredSigning(ScoredReport):
    """Pose JSON."""

    pose: Binary = Field(description="A .pose file; base64 in JSON.")


class Translation(TranslationReport):
    """Pose JSON, with the gloss JSON that it performs."""

    pose: Binary = Field(description="A .pose file; base64 in JSON.")


class UrlRequest(GlossingOptions):
    text: str
    signing: Inline[SigningOptions]
    video: Inline[CaptionedVideo]
    output: Literal["video", "pose"] = "video"
    seconds: int = Field(300, ge=1, le=86_400, description="How long the URL works.")


class SignedUrl(Message):
    url: str = Field(description="A path and query, to follow the gateway's address.")
    expires: int | None = Field(description="In Unix time; null where no key is needed.")


class SignToText(TranslationRequest):
    recognition: Inline[RecognitionOptions]


class RecognizedText(Recognition):
    quality: Score = None
    spans_refer_to: Literal["text", "intermediate_text"] = "text"
    intermediate_text: str | None = Field(
        None, description="The signs' own words, where the lexicon has none in the language asked for."
    )
    intermediate_spoken: str | None = None
    translation: ScoredText | None = Field(None, description="How `intermediate_text` became `text`.")


class TrackSentence(Message):
    quality: Score = None
    text: str = Field(description="Without markup. The spans of its signs refer to this text.")
    line: int = Field(description="Where its first cue stands in the file.")
    due_start_ms: int
    due_end_ms: int
    start_ms: int
    end_ms: int
    speed: float
    late_ms: int = Field(description="How long after its subtitle its last sign ends; 0 when on time.")
    omitted: list[Omission]


class TrackReport(ScoredReport):
    sentences: list[TrackSentence] = []

    def late(self) -> list[TrackSentence]:
        return [sentence for sentence in self.sentences if sentence.late_ms]
