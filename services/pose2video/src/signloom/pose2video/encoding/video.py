"""MP4 and WebM."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from io import BytesIO
from typing import cast

import av
import numpy as np
from av.video.frame import PictureType

from signloom.shared.contracts.video import VideoOptions
from signloom.shared.signs.drawing.picture import Picture, PixelFormat
from signloom.shared.signs.motion.layout import FPS

# Up to this length a video that need not stream is finished first, so that its header can index every frame.
SHORT_VIDEO_FRAMES = 15 * FPS
KEYFRAME_INTERVAL = 6 * FPS

_FRAME_TIME = Fraction(1, FPS)
_EXTRA_LOSS_OF_LINES = 5  # a stick figure has no fine shading to lose


@dataclass(frozen=True)
class _Format:
    codec: str
    # Every frame must leave the codec as it enters: see `_Encoder`.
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
            "forced-idr": "1",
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


def encode_video(
    pictures: Iterable[Picture],
    options: VideoOptions,
    pixel_format: PixelFormat,
    frames: int | None,
    credits: str = "",
) -> Iterator[bytes]:
    """Repeating the same `Picture` object says that nothing has moved."""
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
    loss = video_format.loss + (_EXTRA_LOSS_OF_LINES if options.style == "skeleton" else 0)
    coding = {**video_format.codec_options, video_format.loss_option: str(loss)}
    with av.open(file, "w", options.format, container_options=muxing) as container:
        stream = cast(av.VideoStream, container.add_stream(video_format.codec, FPS, coding))
        if frames and options.format == "webm":  # for the header, to which a stream cannot come back
            container.metadata["DURATION"] = str(frames / FPS)
        if credits:
            container.metadata["comment"] = credits
        encoder = _Encoder(stream, options.size, pixel_format)
        for number, picture in enumerate(pictures):
            packet = encoder.encode(picture)
            packet.pts = packet.dts = number
            packet.duration, packet.time_base, packet.stream = 1, _FRAME_TIME, stream
            container.mux_one(packet)
            if isinstance(file, _UnseekableFile) and (chunk := file.drain()):
                yield chunk
    yield file.drain() if isinstance(file, _UnseekableFile) else file.getvalue()


class _Encoder:
    """Turns each picture into one packet.

    Once a picture has stood still from one keyframe to the next, those packets are repeated for as long as
    it stays. A long rest then costs no encoding, and the frame rate stays constant for video editors.
    """

    def __init__(self, stream: av.VideoStream, size: int, pixel_format: PixelFormat) -> None:
        self._codec = codec = stream.codec_context
        codec.width = codec.height = size
        codec.pix_fmt = pixel_format
        codec.time_base = _FRAME_TIME
        codec.thread_count = 1  # more would make the bytes depend on the machine
        # Limited range, the BT.601 matrix, and the primaries and transfer curve of sRGB.
        codec.color_range, codec.colorspace, codec.color_primaries, codec.color_trc = 1, 6, 1, 13
        self._frame = av.VideoFrame(size, size, pixel_format)
        self._picture: Picture | None = None
        self._encoded = self._repeated = 0
        self._still: list[av.Packet[av.VideoStream]] = []

    def encode(self, picture: Picture) -> "av.Packet[av.VideoStream]":
        if picture is not self._picture:
            self._picture, self._still, self._repeated = picture, [], 0
            _copy_into(self._frame, picture)
        if len(self._still) == KEYFRAME_INTERVAL:
            self._repeated += 1
            return self._still[(self._repeated - 1) % KEYFRAME_INTERVAL]
        key = self._encoded % KEYFRAME_INTERVAL == 0
        self._frame.pts, self._frame.pict_type = self._encoded, PictureType.I if key else PictureType.NONE
        [packet] = self._codec.encode(self._frame)
        self._encoded += 1
        if key or self._still:
            self._still.append(packet)
        return packet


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
