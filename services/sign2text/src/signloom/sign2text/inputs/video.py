"""A video's landmarks, and the checks that come before any frame is decoded."""

import struct
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

import numpy as np

from signloom.shared.core.current_request import checkpoint
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.holistic import tracker
from signloom.shared.signs.motion.layout import FPS, Floats
from signloom.shared.signs.motion.recording import Recording
from signloom.shared.signs.opencv import cv2
from signloom.shared.signs.video_file import Picture, open_video, read_pictures
from signloom.sign2text.inputs.lean_tracker import LeanTracker, hands_up
from signloom.sign2text.observation import shoulder_width
from signloom.sign2text.spotting.features import STEP

_MAX_FRAME_RATE = 250
_MISSING_SECONDS = 0.5  # of the length that the header states
_FIRST_BOXES = 4
_THUMBNAIL = 160
_CHANGED_LEVELS = 16
# The changed pixels that still count as still, as a share of a square as wide as the shoulders.
_STILL_SIGNING, _STILL_RESTING = 0.005, 0.12

_idle_trackers: list[LeanTracker] = []


def check_video(file: BinaryIO) -> None:
    """Refuse a video that is too large, too long or cut short, from its packets alone."""
    limits = settings()
    cut_short = InvalidInputError("video-cut-short", "The video is cut short. Send it whole.")
    if _lacks_its_end(file):
        raise cut_short
    with open_video(file) as (container, stream):
        if stream.width * stream.height > limits.max_video_pixels:
            raise TooLargeError(
                "video-too-large",
                f"The video is {stream.width} x {stream.height}, over {limits.max_video_pixels:,} pixels. "
                "Scale it down, or raise SIGNLOOM_MAX_VIDEO_PIXELS.",
            )
        frames, first, last, end, is_damaged = 0, np.inf, -np.inf, 0.0, False
        for packet in container.demux():
            stamp = packet.dts if packet.pts is None else packet.pts
            if packet.size and stamp is not None and packet.time_base:
                time = float(stamp * packet.time_base)
                end = max(end, time + float((packet.duration or 0) * packet.time_base))
                if packet.stream.index == stream.index and not packet.is_discard:
                    first, last = min(first, time), max(last, time)
            if packet.size and packet.stream.index == stream.index:
                frames += 1
                is_damaged |= packet.is_corrupt
            if last - first > limits.max_video_seconds or frames > limits.max_video_seconds * _MAX_FRAME_RATE:
                message = f"The video lasts over {limits.max_video_seconds} seconds."
                raise TooLargeError(
                    "video-too-long", f"{message} Split it, or raise SIGNLOOM_MAX_VIDEO_SECONDS."
                )
        # Browsers state no length. A file that does must reach it.
        if is_damaged or not frames or end < (container.duration or 0) / 1e6 - _MISSING_SECONDS:
            raise cut_short
    file.seek(0)


def _lacks_its_end(file: BinaryIO) -> bool:
    """Whether an MP4's media runs past the file. Its index often comes last, and then nothing can open it."""
    size, place = file.seek(0, 2), 0
    for _ in range(_FIRST_BOXES):
        file.seek(min(place, size))
        length, name, long_length = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        place += long_length if length == 1 else length
        if name not in (b"ftyp", b"free", b"wide"):
            break
    file.seek(0)
    return name == b"mdat" and place > size


def track_every_frame(file: BinaryIO) -> Recording:
    with tracker() as landmarks:
        return _recording([(time, landmarks(picture)) for time, picture in _pictures(file, FPS)])


def track_signing(file: BinaryIO) -> Recording:
    """Only the frames that recognition needs: at the spotter's rate, and none while the signer is still."""
    frames: list[tuple[float, Floats]] = []
    before = None
    with _warm_tracker() as landmarks:
        for time, picture in _pictures(file, FPS / STEP):
            scale = _THUMBNAIL / max(picture.shape[:2])
            thumbnail = _thumbnail(picture, scale)
            if before is not None and _is_still(before, thumbnail, frames[-1][1], scale):
                frames.append((time, frames[-1][1]))
            else:
                frames.append((time, landmarks(picture)))
                before = thumbnail
    return _recording(frames)


def _pictures(file: BinaryIO, rate: float) -> Iterator[tuple[float, Picture]]:
    for frame in read_pictures(file, rate=rate, max_pixels=settings().max_video_pixels):
        checkpoint()
        yield frame


def _recording(frames: list[tuple[float, Floats]]) -> Recording:
    if not frames:
        raise InvalidInputError("invalid-video", "No frame of the video could be decoded.")
    return Recording(
        np.array([points for _, points in frames]), np.array([time - frames[0][0] for time, _ in frames])
    )


@contextmanager
def _warm_tracker() -> Iterator[Callable[[Picture], Floats]]:
    """Starting MediaPipe costs as much as two seconds of video, so trackers are kept between videos."""
    try:
        lean = _idle_trackers.pop()
    except IndexError:
        lean = LeanTracker()
    yield lean.landmarks
    lean.forget()
    _idle_trackers.append(lean)


def _thumbnail(picture: Picture, scale: float) -> Picture:
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    fine = cv2.resize(picture, [2 * side for side in size])
    return np.asarray(cv2.cvtColor(cv2.resize(fine, size, interpolation=cv2.INTER_AREA), cv2.COLOR_RGB2GRAY))


def _is_still(before: Picture, now: Picture, tracked: Floats, scale: float) -> bool:
    if before.shape != now.shape:
        return False
    allowed = _STILL_SIGNING if any(hands_up(tracked)) else _STILL_RESTING
    changed = np.count_nonzero(cv2.absdiff(before, now) > _CHANGED_LEVELS)
    return bool(changed <= allowed * (shoulder_width(tracked) * scale) ** 2)
