"""The pack file: a lexicon's entries and motion, memory-mapped.

Version 1, little-endian: the preamble, then one `_FRAME` record per frame of every sign, then the
index as JSON.
"""

import mmap
import struct
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import TypeAdapter, ValidationError

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.motion.layout import ARMS_AND_HANDS, BODY, FACE, HANDS, POINTS, Motion
from signloom.shared.signs.motion.signer import REST

SUFFIX = ".pack"
VERSION = 1

_MAGIC = b"SIGNLOOM"
_PREAMBLE = struct.Struct("<8sIQ")  # magic, version, frames
_STEP = np.float32(1 / 16)  # pixels
# The face is most of a frame and moves little, so it is kept as small offsets from the neutral face,
# whose depth it shares.
_FRAME = np.dtype(
    [
        ("limbs", "<i2", (len(ARMS_AND_HANDS), 3)),
        ("face_step", "<f4"),
        ("face", "i1", (FACE.stop - FACE.start, 2)),
    ]
)


@dataclass(frozen=True)
class _Index:
    entries: list[Entry]
    starts: list[int]  # each entry's first frame, then the total


_INDEX = TypeAdapter(_Index)


class Pack:
    """An open pack. It stays valid when its file is replaced or removed."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.stem
        try:
            with path.open("rb") as file:
                data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
            magic, version, frames = _PREAMBLE.unpack_from(data)
            if magic == _MAGIC and version > VERSION:
                message = f"The lexicon '{self.name}' has format {version}. Upgrade Signloom to read it."
                raise UnavailableError("damaged-lexicon", message)
            self._frames = np.frombuffer(data, _FRAME, frames, _PREAMBLE.size)
            index = _INDEX.validate_json(data[_PREAMBLE.size + self._frames.nbytes :])
        except (OSError, ValueError, OverflowError, ValidationError, struct.error):
            message = f"The lexicon '{self.name}' cannot be read. Add it again, or remove it."
            raise UnavailableError("damaged-lexicon", message) from None
        self.entries = index.entries
        self._starts = index.starts

    def frame_count(self, position: int) -> int:
        return self._starts[position + 1] - self._starts[position]

    def motion(self, position: int) -> Motion:
        stored = self._frames[self._starts[position] : self._starts[position + 1]]
        motion = np.empty((len(stored), POINTS, 3), np.float32)
        limbs = stored["limbs"] * _STEP
        motion[:, BODY] = limbs[:, BODY]
        motion[:, HANDS] = limbs[:, BODY.stop :]
        motion[:, FACE] = REST[FACE]
        motion[:, FACE, :2] += stored["face"] * stored["face_step"][:, None, None]
        return motion


def write_pack(path: Path, signs: Iterable[tuple[Entry, Motion]]) -> int:
    """Replace `path` atomically, holding one sign at a time. Returns the number of entries."""
    index = _Index([], [0])
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        file.seek(_PREAMBLE.size)
        for entry, motion in signs:
            if not np.isfinite(motion).all() or len(motion) <= entry.lead_frames + entry.tail_frames:
                raise ValueError(f"The motion of {entry.id} is empty or incomplete")
            file.write(_encode(motion))
            index.entries.append(entry)
            index.starts.append(index.starts[-1] + len(motion))
        if not index.entries:
            raise InvalidInputError("empty-lexicon", "No sign could be compiled, so nothing was changed.")
        if len({entry.id for entry in index.entries}) < len(index.entries):
            raise ValueError("Entry ids repeat")
        file.write(_INDEX.dump_json(index))
        file.seek(0)
        file.write(_PREAMBLE.pack(_MAGIC, VERSION, index.starts[-1]))
    return len(index.entries)


def _encode(motion: Motion) -> bytes:
    stored = np.empty(len(motion), _FRAME)
    stored["limbs"] = np.rint(motion[:, ARMS_AND_HANDS] / _STEP).clip(-32767, 32767)
    offsets = motion[:, FACE, :2] - REST[FACE, :2]
    stored["face_step"] = np.maximum(np.abs(offsets).max(axis=(1, 2)) / 127, 1e-6)
    stored["face"] = np.rint(offsets / stored["face_step"][:, None, None])
    return stored.tobytes()
