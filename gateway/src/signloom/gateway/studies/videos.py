"""A study's videos. No name, date or metadata tells which system made one."""

import os
from pathlib import Path
from secrets import token_hex

import av

from signloom.gateway import services
from signloom.gateway.recognition import file_chunks, video_to_pose
from signloom.shared.contracts.video import POSE_TO_VIDEO, VideoOptions
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.video_file import read_pictures

_TALLEST = 720  # pixels


class VideoFolder:
    """Each method writes one MP4 file, and returns its name and its length in frames."""

    def __init__(self, folder: Path, figure: VideoOptions) -> None:
        self._folder = folder
        self._figure = figure

    def add_pose(self, pose: bytes, figure: VideoOptions | None = None) -> tuple[str, int]:
        path = self._new_path()
        with path.open("wb") as file:
            file.writelines(services.stream(POSE_TO_VIDEO, figure or self._figure, [pose]))
        return _finished(path)

    def add_file(self, source: Path, redraw: bool) -> tuple[str, int]:
        """A .pose file is drawn as the figure. So is a video if `redraw`; else only its sound is dropped."""
        if source.suffix.lower() == ".pose":
            return self.add_pose(source.read_bytes())
        if redraw:
            return self.add_pose(b"".join(video_to_pose(file_chunks(source))))
        path = self._new_path()
        _encode_again(source, path)
        return _finished(path)

    def _new_path(self) -> Path:
        return self._folder / f"{token_hex(12)}.mp4"


def _finished(path: Path) -> tuple[str, int]:
    with av.open(path) as container:
        seconds = (container.duration or 0) / av.time_base
    os.utime(path, (0, 0))  # systems are drawn one after another, so Last-Modified would name them
    return path.name, max(round(seconds * FPS), 1)


def _encode_again(source: Path, target: Path) -> None:
    """As H.264, which every browser plays."""
    with source.open("rb") as file, av.open(target, "w", options={"movflags": "faststart"}) as container:
        stream = container.add_stream("libx264", FPS, options={"preset": "veryfast"})
        last = -1
        for seconds, picture in read_pictures(file):
            if last < 0:
                scale = min(1, _TALLEST / len(picture))
                stream.height, stream.width = (
                    2 * max(round(side * scale / 2), 1) for side in picture.shape[:2]
                )
            if (number := round(seconds * FPS)) > last:
                frame = av.VideoFrame.from_ndarray(picture, "rgb24")
                frame.pts = last = number
                container.mux(stream.encode(frame))
        if last < 0:
            raise InvalidInputError("invalid-video", "The video has no picture.")
        container.mux(stream.encode())
