"""How a pack stores the frames of one sign.

An encoding has a number, which the pack keeps with each sign. Encoding 1 is one `_POINTS_FRAME` record per
frame, little-endian.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from signloom.shared.signs.motion.layout import ARMS_AND_HANDS, BODY, FACE, HANDS, POINTS, Motion
from signloom.shared.signs.motion.signer import REST

ENCODING = 1  # the newest, which `encode_frames` writes

_STEP = np.float32(1 / 16)  # pixels
_LARGEST_FACE_STEP = 8  # pixels: 127 of them span the canvas twice
# The face is most of a frame and moves little, so it is kept as small offsets from the neutral face,
# whose depth it shares.
_POINTS_FRAME = np.dtype(
    [
        ("limbs", "<i2", (len(ARMS_AND_HANDS), 3)),
        ("face_step", "<f4"),
        ("face", "i1", (FACE.stop - FACE.start, 2)),
    ]
)


def encode_frames(motion: Motion) -> bytes:
    if not np.isfinite(motion).all():
        raise ValueError("The motion is incomplete")
    stored = np.empty(len(motion), _POINTS_FRAME)
    stored["limbs"] = np.rint(motion[:, ARMS_AND_HANDS] / _STEP).clip(-32767, 32767)
    offsets = motion[:, FACE, :2] - REST[FACE, :2]
    stored["face_step"] = np.clip(np.abs(offsets).max(axis=(1, 2)) / 127, 1e-6, _LARGEST_FACE_STEP)
    stored["face"] = np.rint(offsets / stored["face_step"][:, None, None]).clip(-127, 127)
    return stored.tobytes()


def decode_frames(data: bytes, encoding: int) -> Motion:
    """Raises ValueError for bytes that no encoder wrote: packs of version 1 have no checksum to tell."""
    if encoding != 1:
        raise ValueError(f"Unknown encoding {encoding}")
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
