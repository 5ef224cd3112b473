"""The public requests and answers, made of the services' own."""

from typing import Literal, TypeAlias, TypeVar

from pydantic import Field

from signloom.shared.contracts.glosses import Glosser, Glossing, Omission
from signloom.shared.contracts.operation import Message, Request
from signloom.shared.contracts.quality import Quality
from signloom.shared.contracts.recognition import Recognition, RecognitionOptions
from signloom.shared.contracts.signing import GlossRequest, NotationRequest, Report, Signing, SigningOptions
from signloom.shared.contracts.text import Gender, TextToTextRequest, TranslatedText
from signloom.shared.contracts.video import VideoOptions

Captions: TypeAlias = Literal["none", "gloss", "sentence"]
PartT = TypeVar("PartT", bound=Message)


def part(model: type[PartT], message: Message, **changes: object) -> PartT:
    """The fields of `message` that `model` has too."""
    fields = model.model_fields
    return model(**{name: value for name, value in vars(message).items() if name in fields} | changes)


class Threshold(Request):
    min_quality: float | None = Field(
        None, ge=0, le=100, description="Refuse a translation that scores less, or cannot be scored."
    )


class Scored(Message):
    quality: Quality | None = Field(None, description="Null where qe did not answer.")


class TextToText(TextToTextRequest, Threshold):
    pass


class ScoredText(Scored, TranslatedText):
    pass


class Pair(Threshold):
    signed: str = Field(max_length=35, examples=["fsl"])
    spoken: str | None = Field(
        None, max_length=35, description="By default, the sign language's own.", examples=["fr"]
    )
    glosser: Glosser = "lemma"
    speaker_gender: Gender | None = Field(None, description="For text that goes through another language.")


class TextToGloss(Pair):
    text: str = Field(examples=["Où est la gare ?"])
    glossary: dict[str, str] = Field(
        {}, description="Words or phrases, each with the glosses to sign for it."
    )


class TextToPose(TextToGloss, SigningOptions):
    pass


class CaptionedVideo(VideoOptions):
    captions: Captions | bool = Field("none", description="true means gloss.")

    def caption_kind(self) -> Captions:
        if isinstance(self.captions, bool):
            return "gloss" if self.captions else "none"
        return self.captions


class TextToVideo(TextToPose, CaptionedVideo):
    pass


class GlossToPose(GlossRequest, Threshold):
    """Also takes the rest of gloss JSON: the signing is scored against its text."""

    text: str | None = None
    spans_refer_to: str | None = None
    translation: ScoredText | None = None
    quality: Quality | None = None


class NotationToPose(NotationRequest, Threshold):
    pass


class GlossToVideo(GlossToPose, CaptionedVideo):
    pass


class SubtitlesToPose(Pair, SigningOptions):
    pass


class SubtitlesToVideo(SubtitlesToPose, CaptionedVideo):
    pass


class GlossedText(Scored, Glossing):
    """Gloss JSON."""

    text: str = Field(description="The text that spans refer to.")
    spans_refer_to: Literal["input", "translation"] = "input"
    translation: ScoredText | None = Field(
        None, description="How the input became `text`, where the signs go through another spoken language."
    )


class ScoredSigning(Scored, Signing):
    """Pose JSON."""


# ScoredSigning comes first, so that `coverage` counts what was performed and not what was glossed.
class Translation(ScoredSigning, GlossedText):
    """Pose JSON, with the gloss JSON that it performs."""


class SignToText(RecognitionOptions, Threshold):
    pass


class RecognizedText(Scored, Recognition):
    spans_refer_to: Literal["text", "intermediate_text"] = "text"
    intermediate_text: str | None = Field(
        None, description="The signs' own words, where the lexicon has none in the language asked for."
    )
    intermediate_spoken: str | None = None
    translation: ScoredText | None = Field(None, description="How `intermediate_text` became `text`.")


class TrackSentence(Scored):
    text: str = Field(description="Without markup. The spans of its signs refer to this text.")
    line: int = Field(description="Where its first cue stands in the file.")
    due_start_ms: int
    due_end_ms: int
    start_ms: int
    end_ms: int
    speed: float
    late_ms: int = Field(description="How long after its subtitle its last sign ends; 0 when on time.")
    omitted: list[Omission]


class TrackReport(Scored, Report):
    sentences: list[TrackSentence] = []

    def late(self) -> list[TrackSentence]:
        return [sentence for sentence in self.sentences if sentence.late_ms]
