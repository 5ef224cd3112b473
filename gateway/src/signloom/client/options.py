"""The keyword arguments of the client's calls, for type checkers. docs/api.md explains them."""

from typing import Literal, Required, TypedDict

from signloom.gateway.messages import Captions
from signloom.shared.contracts.glosses import Emotion, Glosser
from signloom.shared.contracts.text import Gender
from signloom.shared.contracts.video import Style, VideoFormat


class Scoring(TypedDict, total=False):
    min_quality: float


class Languages(Scoring, total=False):
    signed: Required[str]
    spoken: str


class Glossing(Languages, total=False):
    glosser: Glosser
    approved_only: bool
    speaker_gender: Gender


class Text(Glossing, total=False):
    glossary: dict[str, str]


class Motion(Scoring, total=False):
    speed: float
    dominant_hand: Literal["right", "left"]
    emotion: Emotion


class Picture(TypedDict, total=False):
    style: Style
    format: VideoFormat
    size: int
    skin: str
    clothing: str
    hair: str
    background: str
    stream: bool


class Video(Motion, Picture, total=False):
    captions: Captions


class TextToPose(Text, Motion): ...


class TextToVideo(Text, Video): ...


class SubtitlesToVideo(Glossing, Video, total=False):
    sign_sounds: bool


class SignToText(Languages, total=False):
    threshold: float
    use_models: bool


class TextToText(Scoring, total=False):
    source: Required[str]
    target: Required[str]
    speaker_gender: Gender
    both_forms: bool
