"""The `.pose` format, version 0.2."""

import io
import struct
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from pose_format import Pose
from pose_format.pose_header import PoseHeader, PoseHeaderComponent, PoseHeaderDimensions
from pose_format.utils.openpose import hand_colors

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import CANVAS, FPS, POINTS, Motion

MEDIA_TYPE = "application/pose"

_BODY_HEADER = struct.Struct("<fIH")  # frames per second, frames, people
_FRAME_CONFIDENCE = np.ones(POINTS, "<f4").tobytes()
_BYTES_PER_FRAME = POINTS * 4 * 4


def write_pose(*parts: Motion) -> bytes:
    """One file of `parts`, back to back."""
    frames = sum(map(len, parts))
    points = [np.ascontiguousarray(part, "<f4").data for part in parts]
    return b"".join([_prefix(frames), *points, *[_FRAME_CONFIDENCE] * frames])


def stream_pose(parts: Iterable[Motion], frames: int, fps: int = FPS) -> Iterator[bytes]:
    """`write_pose` of parts that add up to `frames`, without holding them all."""
    yield _prefix(frames, fps)
    for part in parts:
        yield np.ascontiguousarray(part, "<f4").tobytes()
    for start in range(0, frames, 1000):
        yield _FRAME_CONFIDENCE * min(1000, frames - start)


def read_motion(data: bytes) -> Motion | None:
    """A read-only view of the frames of a file from `write_pose`; None for any other file."""
    offset = len(_prefix(0))
    frames, extra = divmod(len(data) - offset, _BYTES_PER_FRAME)
    if frames < 1 or extra or not data.endswith(_FRAME_CONFIDENCE * frames):
        return None
    if not (data.startswith(_prefix(frames)) or _differs_only_in_colours(data[:offset], _prefix(frames))):
        return None
    return np.frombuffer(data, "<f4", frames * POINTS * 3, offset).reshape(frames, POINTS, 3)


def read_pose(data: bytes) -> Any:
    """Any `.pose` file, as a pose-format `Pose`. Its header is shared between reads: never change it."""
    try:
        pose = Pose.read(data)
    except Exception:  # pose-format fails with whatever struct or NumPy raised
        message = (
            "This is not a complete .pose file. Send one in format 0.1 or 0.2, as pose-format writes it."
        )
        raise InvalidInputError("invalid-pose", message) from None
    if 0 in pose.body.data.shape or pose.body.data.shape[-1] < 2:
        raise InvalidInputError("invalid-pose", "This .pose file holds no frames, people or points.")
    if not 1 <= pose.body.fps <= 1000:
        message = f"This .pose file claims {pose.body.fps:g} frames per second. Save it with its true rate."
        raise InvalidInputError("invalid-pose", message)
    return pose


def _differs_only_in_colours(prefix: bytes, ours: bytes) -> bool:
    """As the files of release 0.2.0 do."""
    black, white = (np.frombuffer(_header((level,) * 3), np.uint8) for level in (0, 0xFFFF))
    changed = np.flatnonzero(np.frombuffer(prefix, np.uint8) != np.frombuffer(ours, np.uint8))
    return bool(np.isin(changed, np.flatnonzero(black != white)).all())


def _prefix(frames: int, fps: int = FPS) -> bytes:
    return _header() + _BODY_HEADER.pack(fps, frames, 1)


@cache
def _header(colour: tuple[int, ...] | None = None) -> bytes:
    """In the colours of pose-format's Holistic files, on which viewers' networks were trained, or in one."""
    face_limbs = [
        (start - layout.FACE.start, end - layout.FACE.start)
        for outline in layout.FACE_OUTLINES
        for start, end in pairwise([*outline, outline[0]])
    ]
    components = [
        ("POSE_LANDMARKS", layout.BODY_NAMES, layout.BODY_LIMBS, [(255, 0, 0)]),
        ("FACE_LANDMARKS", layout.FACE_NAMES, face_limbs, [(128, 0, 0)]),
        ("LEFT_HAND_LANDMARKS", layout.HAND_NAMES, layout.HAND_LIMBS, hand_colors),
        ("RIGHT_HAND_LANDMARKS", layout.HAND_NAMES, layout.HAND_LIMBS, hand_colors),
    ]
    buffer = io.BytesIO()
    dimensions = PoseHeaderDimensions(CANVAS, CANVAS, 0)
    parts = [
        PoseHeaderComponent(*fields, [colour or usual for usual in colours], "XYZC")
        for *fields, colours in components
    ]
    PoseHeader(0.2, dimensions, parts).write(buffer)
    return buffer.getvalue()
