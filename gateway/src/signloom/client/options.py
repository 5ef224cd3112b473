"""The keyword arguments of the client's calls, for type checkers. docs/api.md explains them."""

from typing import Literal, Required, TypeAlias, TypedDict

from signloom.gateway.messages import Captions
from signloom.shared.contracts.glosses import Emotion, Glosser
from signloom.shared.contracts.text import Gender
from signloom.shared.contracts.video import Style, VideoFormat

AnimationFormat: TypeAlias = Literal["glb", "vrma", "bvh"]


class ScoringArgs(TypedDict, total=False):
    min_quality: float


class LanguagesArgs(ScoringArgs, total=False):
    signed: Required[str]
    spoken: str


class GlossingArgs(LanguagesArgs, total=False):
    glosser: Glosser
    approved_only: bool
    speaker_gender: Gender


class TextArgs(GlossingArgs, total=False):
    glossary: dict[str, str]


class MotionArgs(ScoringArgs, total=False):
    speed: float
    dominant_hand: Literal["right", "left"]
    emotion: Emotion


class PictureArgs(TypedDict, total=False):
    style: Style
    format: VideoFormat
    size: int
    skin: str
    clothing: str
    hair: str
    background: str
    stream: bool


class VideoArgs(MotionArgs, PictureArgs, total=False):
    captions: Captions


class TextToPoseArgs(TextArgs, MotionArgs): ...


class TextToVideoArgs(TextArgs, VideoArgs): ...


class SubtitlesToVideoArgs(GlossingArgs, VideoArgs, total=False):
    sign_sounds: bool


class SignToTextArgs(LanguagesArgs, total=False):
    threshold: float
    use_models: bool


class TextToTextArgs(ScoringArgs, total=False):
    source: Required[str]
    target: Required[str]
    speaker_gender: Gender
    both_forms: bool
