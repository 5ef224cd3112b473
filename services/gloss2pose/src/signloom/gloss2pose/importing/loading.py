"""A clip's landmarks. Tracking a video is slow, so each is tracked once and cached by its content."""

import hashlib
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import numpy as np

from signloom.gloss2pose.importing.source_clip import SourceClip
from signloom.shared.core.array_cache import cached_arrays
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.holistic import tracker
from signloom.shared.signs.motion.holistic_pose import read_recording
from signloom.shared.signs.motion.recording import Recording, unusable
from signloom.shared.signs.video_file import open_video, read_pictures

POSE_SUFFIX = ".pose"
MAX_CLIP_SECONDS = 60
MAX_POSE_BYTES = 512 * 2**20

_CACHE_VERSION = 1  # raise it when the tracker's output changes
_MISSING_SECONDS = 0.5
_TOO_LONG = f"It lasts over {MAX_CLIP_SECONDS} s. Give the sign's start and end in a labels CSV."
_EMPTY = "It has no frame between its start and end."


def load(clip: SourceClip) -> Recording:
    if not clip.path.is_file():
        raise unusable("There is no such file.")
    return _from_pose(clip) if clip.path.suffix.lower() == POSE_SUFFIX else _from_video(clip)


def cache_path(clip: SourceClip) -> Path:
    digest = _digest(clip.path, _revision(clip.path)).copy()
    digest.update(repr((float(clip.start), clip.end)).encode())
    return settings().cache / f"landmarks-{_CACHE_VERSION}" / f"{digest.hexdigest()}.npz"


def _revision(path: Path) -> tuple[int, ...]:
    status = path.stat()
    return status.st_ino, status.st_size, status.st_ctime_ns


# One long file may hold every sign of a lexicon, so the last file is not read again.
@lru_cache(maxsize=1)
def _digest(path: Path, _revision: object) -> "hashlib._Hash":
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256")


@lru_cache(maxsize=1)
def _whole_pose(path: Path, _revision: object) -> Recording:
    return read_recording(path.read_bytes())


def _from_pose(clip: SourceClip) -> Recording:
    if clip.path.stat().st_size > MAX_POSE_BYTES:
        raise unusable(f"It is larger than {MAX_POSE_BYTES >> 20} MB. Split it.")
    whole = _whole_pose(clip.path, _revision(clip.path))
    kept = (whole.times >= clip.start - 1e-4) & (whole.times < (clip.end or np.inf) - 1e-4)
    if not kept.any():
        raise unusable(_EMPTY)
    if np.ptp(whole.times[kept]) > MAX_CLIP_SECONDS:
        raise unusable(_TOO_LONG)
    return Recording(whole.points[kept], whole.times[kept])


def _from_video(clip: SourceClip) -> Recording:
    return Recording(**cached_arrays(cache_path(clip), lambda: vars(_track(clip))))


def _track(clip: SourceClip) -> Recording:
    times, frames = [], []
    with clip.path.open("rb") as file:
        due = min(_stated_seconds(file), clip.end or np.inf)
        # A new tracker for each clip, so that no clip depends on the one before it.
        with tracker() as landmarks:
            for time, picture in read_pictures(file, clip.start, clip.end):
                if time - clip.start > MAX_CLIP_SECONDS:
                    raise unusable(_TOO_LONG)
                times.append(time)
                frames.append(landmarks(picture))
    if (times[-1] if times else clip.start) < due - _MISSING_SECONDS:
        raise unusable("The video is cut short. Copy it again, or give an earlier end in a labels CSV.")
    if not frames:
        raise unusable(_EMPTY)
    return Recording(np.array(frames), np.array(times))


def _stated_seconds(file: BinaryIO) -> float:
    """The length that the video claims; 0 where it claims none."""
    with open_video(file) as (container, stream):
        seconds = (stream.duration or 0) * (stream.time_base or 0) or (container.duration or 0) / 1e6
    file.seek(0)
    return float(seconds)
