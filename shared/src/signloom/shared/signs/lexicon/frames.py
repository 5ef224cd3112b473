"""How a pack stores the frames of a sign.

Each is one little-endian record: either the skeleton's channels, or points as version 1 stored them.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.motion.channels import ANGLES, CHANNELS, WEIGHTS, Channels
from signloom.shared.signs.motion.layout import ARMS_AND_HANDS, BODY, FACE, HANDS, POINTS, Motion
from signloom.shared.signs.motion.signer import REST

ENCODING = 2  # 1 had only points

_RADIANS = np.float32(1 / 4096)
_CHANNELS_FRAME = np.dtype([("angles", "<i2", ANGLES.stop), ("weights", "u1", CHANNELS - WEIGHTS.start)])

_STEP = np.float32(1 / 16)  # pixels
_LARGEST_FACE_STEP = 8  # pixels: 127 of them span the canvas twice
# The face is kept as small offsets from the neutral face, whose depth it shares.
_POINTS_FRAME = np.dtype(
    [
        ("limbs", "<i2", (len(ARMS_AND_HANDS), 3)),
        ("face_step", "<f4"),
        ("face", "i1", (FACE.stop - FACE.start, 2)),
    ]
)


def encode_channels(channels: Channels) -> bytes:
    stored = np.empty(len(channels), _CHANNELS_FRAME)
    stored["angles"] = np.rint(channels[:, ANGLES] / _RADIANS).clip(-32767, 32767)
    stored["weights"] = np.rint(channels[:, WEIGHTS].clip(0, 1) * 255)
    return stored.tobytes()


def decode_channels(data: bytes) -> Channels:
    stored: NDArray[Any] = np.frombuffer(data, _CHANNELS_FRAME)
    return np.concatenate([stored["angles"] * _RADIANS, stored["weights"] / np.float32(255)], axis=1)


def encode_points(motion: Motion) -> bytes:
    stored = np.empty(len(motion), _POINTS_FRAME)
    stored["limbs"] = np.rint(motion[:, ARMS_AND_HANDS] / _STEP).clip(-32767, 32767)
    offsets = motion[:, FACE, :2] - REST[FACE, :2]
    stored["face_step"] = np.clip(np.abs(offsets).max(axis=(1, 2)) / 127, 1e-6, _LARGEST_FACE_STEP)
    stored["face"] = np.rint(offsets / stored["face_step"][:, None, None]).clip(-127, 127)
    return stored.tobytes()


def decode_points(data: bytes) -> Motion:
    """Raises ValueError for bytes that no encoder wrote: packs of version 1 have no checksum to tell."""
    stored: NDArray[Any] = np.frombuffer(data, _POINTS_FRAME)
    if not (np.abs(stored["face_step"]) <= _LARGEST_FACE_STEP).all():
        raise ValueError("The face is out of range")
    motion = np.empty((len(stored), POINTS, 3), np.float32)
    limbs = stored["limbs"] * _STEP
    motion[:, BODY] = limbs[:, BODY]
    motion[:, HANDS] = limbs[:, BODY.stop :]
    motion[:, FACE] = REST[FACE]
    motion[:, FACE, :2] += stored["face"] * stored["face_step"][:, None, None]
    return motion
