"""Reading video files."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, TypeAlias

import av
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream
from numpy.typing import NDArray

from signloom.shared.core.errors import InvalidInputError

Picture: TypeAlias = NDArray[np.uint8]

_SUFFIXES = "mp4 m4v mov webm mkv avi ogv mpg mpeg mts flv wmv 3gp gif"
VIDEO_SUFFIXES = {f".{suffix}" for suffix in _SUFFIXES.split()}

# Containers that hold their own frames. Playlists and the like, which name other files, are left out.
_CONTAINERS = "mov,matroska,avi,ogg,mpeg,mpegts,flv,asf,gif"
_MAX_SIDE = 1920  # larger pictures are scaled down: the models see far fewer pixels
_MAX_PIXELS = 8192 * 4320
_MIN_INTERVAL = 1 / 61  # slow-motion video is thinned


@contextmanager
def open_video(file: BinaryIO) -> Iterator[tuple[InputContainer, VideoStream]]:
    """Never opens another file or address that `file` names. FFmpeg's errors become ours."""
    try:
        options = {"format_whitelist": _CONTAINERS, "protocol_whitelist": "none"}
        with av.open(file, "r", container_options=options, metadata_errors="ignore") as container:
            streams = [s for s in container.streams.video if Disposition.attached_pic not in s.disposition]
            if not streams or streams[0].codec_context is None:
                raise InvalidInputError("invalid-video", "The file holds no video.")
            yield container, streams[0]
    except (av.FFmpegError, OSError, ValueError):  # the last two come from a seek out of the file
        raise InvalidInputError("invalid-video", "The file is not a video that can be decoded.") from None


def read_pictures(
    file: BinaryIO,
    start: float = 0,
    end: float | None = None,
    *,
    rate: float | None = None,
    max_pixels: int = _MAX_PIXELS,
) -> Iterator[tuple[float, Picture]]:
    """Each frame's time and RGB picture as a player shows it: upright, with square pixels.

    With `rate`, at most that many a second.
    """
    with open_video(file) as (container, stream):
        if stream.width * stream.height > _MAX_PIXELS:
            raise InvalidInputError("invalid-video", "The video is larger than 8K. Scale it down.")
        stream.codec_context.thread_count = 1
        # A stream can grow past the size in its header. Decoders count their padding too.
        stream.codec_context.options = {"max_pixels": str(min(max_pixels, _MAX_PIXELS) * 5 // 4 + 2**16)}
        origin = float((stream.start_time or 0) * (stream.time_base or 0))
        if start > 1:
            container.seek(int((origin + start - 1) * av.time_base))
        due, converter = start, VideoReformatter()
        for index, frame in enumerate(container.decode(stream)):
            time = index / float(stream.guessed_rate or 25) if frame.pts is None else frame.time - origin
            if end is not None and time >= end:
                return
            if time >= due:
                due = max(time + _MIN_INTERVAL, (int(time * rate + 0.05) + 0.95) / rate if rate else 0)
                yield time, _as_shown(frame, float(stream.sample_aspect_ratio or 1), converter)


def _as_shown(frame: av.VideoFrame, pixel_aspect: float, converter: VideoReformatter) -> Picture:
    size = np.array([frame.width * pixel_aspect, frame.height])
    width, height = (max(1, round(side)) for side in size * min(1, _MAX_SIDE / size.max()))
    picture = converter.reformat(frame, width, height, "rgb24").to_ndarray()
    if (matrix := frame.side_data.get("DISPLAYMATRIX")) is not None:
        # Its rows say where the picture's x and y go. It may mirror, which no angle can tell.
        axes = np.frombuffer(bytes(matrix), np.int32).reshape(3, 3)[:2, :2].astype(float)
        if abs(axes[0, 1]) > abs(axes[0, 0]):
            picture, axes = picture.swapaxes(0, 1), axes[::-1]
        picture = picture[:: -1 if axes[1, 1] < 0 else 1, :: -1 if axes[0, 0] < 0 else 1]
    return np.ascontiguousarray(picture, np.uint8)
