"""A video, a `.pose` file or an array of features, told apart by its first bytes."""

import re
import struct
from typing import BinaryIO, Literal, TypeAlias

import numpy as np

from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.geometry import Array
from signloom.shared.signs.motion.holistic_pose import read_recording
from signloom.shared.signs.motion.layout import FPS, POINTS
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.recording import Recording
from signloom.sign2text.observation import distance_to_nearest, normalised, shows_signer

Kind: TypeAlias = Literal["video", "pose", "features"]

_STARTS: dict[bytes, Kind] = {
    struct.pack("<f", 0.1): "pose",
    struct.pack("<f", 0.2): "pose",
    b"\x93NUM": "features",
}
# Version 0.0 starts with zeros, as some videos do, so its first component's format must follow.
_OLDEST_POSE = re.compile(rb"\0{4}.{8,}?\0XYZ?C", re.DOTALL)
_HEADER_BYTES = 128


def kind_of(file: BinaryIO) -> Kind:
    start = file.read(_HEADER_BYTES)
    file.seek(0)
    if not start:
        raise InvalidInputError("empty-upload", "The file is empty. Send a video or a .pose file.")
    return "pose" if _OLDEST_POSE.match(start) else _STARTS.get(start[:4], "video")


def read_upload(file: BinaryIO) -> Recording:
    """A video or a `.pose` file, within the limits on uploads."""
    if kind_of(file) != "pose":
        # The video libraries take 100 ms to import, and a .pose file needs none.
        from signloom.sign2text.inputs.video import check_video, track_signing

        check_video(file)
        return track_signing(file)
    recording, limit = read_pose_file(file), settings().max_pose_seconds
    if recording.times[-1] > limit:
        message = f"The .pose file lasts over {limit} seconds. Split it, or raise SIGNLOOM_MAX_POSE_SECONDS."
        raise TooLargeError("pose-too-long", message)
    return recording


def read_pose_file(file: BinaryIO) -> Recording:
    try:
        return read_recording(file.read())
    except InvalidInputError as error:
        if error.code != "unusable-clip":
            raise
        raise InvalidInputError("invalid-pose", f"This .pose file cannot be recognised. {error}") from None


def read_features(file: BinaryIO) -> Array:
    invalid = InvalidInputError(
        "invalid-features", "Save the features as one .npy array of frames x numbers."
    )
    try:
        with np.errstate(over="ignore"):
            features: Array = np.load(file).astype(np.float32, casting="same_kind")
    except Exception:  # NumPy fails with whatever its parser raised
        raise invalid from None
    if features.ndim != 2 or not features.size:
        raise invalid
    if not np.isfinite(features).all():
        raise InvalidInputError("invalid-features", "The features hold values that are not finite numbers.")
    return features


def as_pose_file(recording: Recording) -> bytes:
    """On the canonical signer's canvas and frame rate. A point that was not found has confidence 0."""
    grid = np.arange(int(recording.times[-1] * FPS + 0.5) + 1) / FPS
    frames = np.full((len(grid), POINTS, 3), np.nan, np.float32)
    if shows_signer(recording):
        track = normalised(recording)
        places = np.interp(grid, track.times, np.arange(len(track.times)))
        before, after = (
            track.points[rounded.astype(np.intp)] for rounded in (np.floor(places), np.ceil(places))
        )
        share = (places % 1)[:, None, None]
        between = before + (after - before) * share
        frames[:] = np.where(np.isnan(between), np.where(share < 0.5, before, after), between)
        # A held picture is still there, but a tracked one without a signer is not.
        absent = np.setdiff1d(recording.times, track.times)
        if len(absent):
            frames[distance_to_nearest(absent, grid) < distance_to_nearest(track.times, grid)] = np.nan
    confidence: bytes = np.isfinite(frames).all(-1).astype("<f4").tobytes()
    return write_pose(np.nan_to_num(frames))[: -len(confidence)] + confidence
