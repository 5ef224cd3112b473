"""MP4 and WebM."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from io import BytesIO
from typing import TypeAlias, cast

import av
import numpy as np
from av.codec.context import Flags

from signloom.shared.contracts.video import VideoOptions
from signloom.shared.signs.drawing.picture import Picture, PixelFormat
from signloom.shared.signs.motion.layout import FPS

# Up to this length a video that need not stream is finished first, so that its header can index every frame.
SHORT_VIDEO_FRAMES = 15 * FPS

Packet: TypeAlias = "av.Packet[av.VideoStream]"

_FRAME_TIME = Fraction(1, FPS)
_EXTRA_LOSS_OF_LINES = 5  # a stick figure has no fine shading to lose


@dataclass(frozen=True)
class _Format:
    codec: str
    # Every frame must leave the codec as it enters: see `encode_stretch`.
    codec_options: dict[str, str]
    loss_option: str
    loss: int
    streaming_options: dict[str, str]


_FORMATS = {
    "mp4": _Format(
        "libx264",
        {
            "preset": "superfast",
            "tune": "zerolatency",
            "x264-params": "keyint=infinite:scenecut=0:weightp=0:8x8dct=0:chroma-me=0",
        },
        "qp",  # a fixed quantiser avoids the analysis that rate control needs
        29,
        {"movflags": "empty_moov+default_base_moof", "frag_duration": "200000"},
    ),
    "webm": _Format(
        "libvpx-vp9",
        {"deadline": "realtime", "cpu-used": "8", "lag-in-frames": "0", "b": "0", "g": "9999999"},
        "crf",
        32,
        {"cluster_time_limit": "200"},
    ),
}


def encode_stretch(
    pictures: Iterable[Picture], options: VideoOptions, pixel_format: PixelFormat
) -> Iterator[Packet]:
    """A packet for each picture, of which the first alone is a keyframe."""
    codec = cast(av.VideoCodecContext, av.CodecContext.create(_FORMATS[options.format].codec, "w"))
    _configure(codec, options, pixel_format)
    frame, copied = av.VideoFrame(options.size, options.size, pixel_format), None
    for number, picture in enumerate(pictures):
        if picture is not copied:
            _copy_into(frame, copied := picture)
        frame.pts = number
        [packet] = codec.encode(frame)
        yield packet


def write_video(
    packets: Iterable[Packet],
    options: VideoOptions,
    pixel_format: PixelFormat,
    frames: int | None,
    credits: str = "",
) -> Iterator[bytes]:
    """The file of stretches that `encode_stretch` has made."""
    video_format = _FORMATS[options.format]
    muxing = {"fflags": "+bitexact+flush_packets"}
    file: BytesIO | _UnseekableFile
    if not options.stream and frames is not None and frames <= SHORT_VIDEO_FRAMES:
        file = BytesIO()
        if options.format == "mp4":
            # Room for the index and the credits, ahead of the frames.
            muxing["moov_size"] = str(1000 + 5 * frames + len(credits.encode()))
    else:
        file = _UnseekableFile()
        muxing |= video_format.streaming_options
    with av.open(file, "w", options.format, container_options=muxing) as container:
        stream = cast(av.VideoStream, container.add_stream(video_format.codec, FPS))
        _configure(stream.codec_context, options, pixel_format)  # for the header
        if frames and options.format == "webm":  # for the header, to which a stream cannot come back
            container.metadata["DURATION"] = str(frames / FPS)
        if credits:
            container.metadata["comment"] = credits
        for number, packet in enumerate(packets):
            packet.pts = packet.dts = number
            packet.duration, packet.time_base, packet.stream = 1, _FRAME_TIME, stream
            container.mux_one(packet)
            if isinstance(file, _UnseekableFile) and (chunk := file.drain()):
                yield chunk
    yield file.drain() if isinstance(file, _UnseekableFile) else file.getvalue()


def _configure(codec: av.VideoCodecContext, options: VideoOptions, pixel_format: PixelFormat) -> None:
    video_format = _FORMATS[options.format]
    loss = video_format.loss + (_EXTRA_LOSS_OF_LINES if options.style == "skeleton" else 0)
    codec.options = {**video_format.codec_options, video_format.loss_option: str(loss)}
    codec.width = codec.height = options.size
    codec.pix_fmt = pixel_format
    codec.time_base, codec.framerate = _FRAME_TIME, Fraction(FPS)
    codec.flags |= Flags.global_header
    codec.thread_count = 1  # more would make the bytes depend on the machine
    # Limited range, the BT.601 matrix, and the primaries and transfer curve of sRGB.
    codec.color_range, codec.colorspace, codec.color_primaries, codec.color_trc = 1, 6, 1, 13


class _UnseekableFile:
    """A file without `seek`, which tells a muxer never to come back."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []

    def write(self, data: bytes) -> int:
        self._parts.append(data)
        return len(data)

    def drain(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def _copy_into(frame: av.VideoFrame, picture: Picture) -> None:
    for target, source in zip(frame.planes, picture.planes, strict=True):
        rows = np.frombuffer(memoryview(target), np.uint8).reshape(target.height, target.line_size)
        rows[:, : target.width] = source
