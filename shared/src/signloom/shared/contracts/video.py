"""The operations of pose2video."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from signloom.shared.contracts.operation import Message, Request, StreamOperation
from signloom.shared.contracts.wire import pack, unpack_stream
from signloom.shared.core.settings import settings

Style: TypeAlias = Literal["avatar", "skeleton", "pix2pix"]
VideoFormat: TypeAlias = Literal["mp4", "webm", "gif"]
Colour: TypeAlias = Annotated[
    str | None, Field(max_length=32, description="A CSS colour name, or hexadecimal such as #00b140.")
]

MEDIA_TYPES: dict[VideoFormat, str] = {"mp4": "video/mp4", "webm": "video/webm", "gif": "image/gif"}
# 71,200 of frames, and room for headers and captions.
_SCENE_BYTES_PER_SECOND = 100_000


class VideoOptions(Request):
    style: Style = "avatar"
    format: VideoFormat = "mp4"
    size: int = Field(512, ge=64, le=2048, multiple_of=2, description="Width and height in pixels.")
    skin: Colour = None
    clothing: Colour = None
    hair: Colour = None
    background: Colour = Field(
        None, description="A colour, 'chroma' for key green, or 'transparent' in WebM."
    )
    stream: bool = Field(True, description="False finishes a video of up to 15 s first, to give it an index.")


class Caption(Message):
    """Times count from the start of the caption's scene."""

    text: str
    start_ms: int
    end_ms: int


class Scene(Message):
    """A stretch of the canonical signer's motion. A video shows its scenes back to back."""

    pose: bytes
    captions: list[Caption] = []
    credits: str = ""  # of the whole video, read from its first scene


def pack_scenes(scenes: Iterable[Scene]) -> Iterator[bytes]:
    return map(pack, scenes)


def unpack_scenes(body: Iterable[bytes]) -> Iterator[Scene]:
    return unpack_stream(Scene, body)


def _media_type(options: VideoOptions) -> str:
    return MEDIA_TYPES[options.format]


# The body is any .pose file.
POSE_TO_VIDEO = StreamOperation(
    "pose2video", "/v1/pose-to-video", VideoOptions, _media_type, lambda: settings().max_upload_bytes
)
# The body is `pack_scenes`.
SCENES_TO_VIDEO = StreamOperation(
    "pose2video",
    "/v1/scenes-to-video",
    VideoOptions,
    _media_type,
    lambda: settings().max_track_seconds * _SCENE_BYTES_PER_SECOND,
)
