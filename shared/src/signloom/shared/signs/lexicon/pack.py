"""The pack file: a lexicon's entries, and for each its frames, its sign model or neither.

Version 2, little-endian, is the preamble, each sign's bytes, the index as zlib-compressed JSON, and a summary
as JSON. A CRC-32 covers every part, and is checked when that part is read. The file is read rather than
memory-mapped, since a mapped file that shrinks kills the process.

Version 1 is the preamble, the frames of every sign and the index as JSON, with no checksum.
"""

import io
import struct
import weakref
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import pairwise
from pathlib import Path
from threading import Lock
from typing import Any, BinaryIO, Literal, NamedTuple, TypeAlias

import numpy as np
from pydantic import TypeAdapter
from pydantic_core import from_json

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.frames import (
    ENCODING,
    decode_channels,
    decode_points,
    encode_channels,
    encode_points,
)
from signloom.shared.signs.lexicon.pack_tables import PackTables
from signloom.shared.signs.lexicon.stored_signs import MODEL_VERSION, decode_sign, encode_sign
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.layout import Motion
from signloom.shared.signs.notation.model import Sign

SUFFIX = ".pack"
VERSION = 2

# An entry with its frames, its sign model, or None if it is to be performed from its HamNoSys.
CompiledSign: TypeAlias = tuple[Entry, Channels | Motion | Sign | None]

_MAGIC = b"SIGNLOOM"
_PREAMBLE = struct.Struct("<8sIQ")  # magic, version, where the summary starts (version 1: the frame count)
_CHECKSUM = struct.Struct("<I")  # after the summary
_VERSION_1_FRAME = 560  # bytes


class _Span(NamedTuple):
    start: int
    size: int
    checksum: int | None


class _Body(NamedTuple):
    kind: Literal["channels", "frames", "model", "hamnosys"]  # frames are points
    span: _Span


@dataclass(frozen=True)
class _Index:
    entries: list[Entry]
    bodies: list[_Body]


@dataclass(frozen=True)
class _Summary:
    languages: list[str]
    index: _Span
    frames_encoding: int
    model_version: int


@dataclass(frozen=True)
class _Version1Index:
    entries: list[Entry]
    starts: list[int]  # each entry's first frame, then the total


_ENTRY, _SUMMARY = TypeAdapter(Entry), TypeAdapter(_Summary)


class Pack:
    """An open pack. It stays valid when its file is replaced or removed.

    Its tables are read when first asked for, so a language does not pay for the packs of others. An `Entry`
    is made when its sign is used, so a sentence does not pay for the whole dictionary.
    """

    languages: list[str]  # the sign languages of its entries
    fingerprint: int  # changes with the contents

    def __init__(self, path: Path, data: bytes | None = None) -> None:
        """With `data`, the pack lives in memory and `path` only names it."""
        self.path, self.name = path, path.stem
        self._lock = Lock()
        with self._reading():
            self._file: BinaryIO = path.open("rb", buffering=0) if data is None else io.BytesIO(data)
            weakref.finalize(self, self._file.close)
            size = self._file.seek(0, io.SEEK_END)
            magic, version, place = _PREAMBLE.unpack(self._read(_Span(0, _PREAMBLE.size, None)))
            if magic != _MAGIC or version == 0:
                raise ValueError("Not a pack")
            if version > VERSION:
                raise self._too_new()
            start = place if version > 1 else _PREAMBLE.size + place * _VERSION_1_FRAME
            if start > size:
                raise ValueError("Cut short")
            ending = self._read(_Span(start, size - start, None))
            self.fingerprint = zlib.crc32(ending[: -_CHECKSUM.size])
            (self._open if version > 1 else self._open_version_1)(ending)

    @cached_property
    def tables(self) -> PackTables:
        with self._reading():
            return PackTables(self.name, self.fingerprint, self._index)

    @cached_property
    def entries(self) -> list[Entry]:
        return [self.entry(position) for position in range(len(self.tables))]

    def entry(self, position: int) -> Entry:
        with self._reading():
            return _ENTRY.validate_python(self.tables.record(position)[0])

    def motion(self, position: int) -> Motion:
        """Points that were stored come back as they were."""
        body = self._body(position)
        if body.kind != "frames":
            return skeleton.points(self.channels(position))
        with self._reading():
            return decode_points(self._read(body.span))

    def channels(self, position: int) -> Channels:
        body = self._body(position)
        if body.kind == "channels":
            with self._reading():
                return decode_channels(self._read(body.span))
        if body.kind == "frames":
            from signloom.shared.signs.motion.fitting import fit  # slow to load, and seldom needed

            with self._reading():
                return fit(self.motion(position))
        from signloom.shared.signs.notation.animation.frames import animate  # recordings need no animator

        sign = self.model(position)
        assert sign
        return animate(sign)

    def model(self, position: int) -> Sign | None:
        """The entry's sign in the sign model, unless it is kept as frames."""
        body = self._body(position)
        if body.kind == "hamnosys":
            from signloom.shared.signs.notation.hamnosys import read_hamnosys  # slow to load

            return read_hamnosys(self.entry(position).hamnosys or "")
        with self._reading():
            return decode_sign(self._read(body.span)) if body.kind == "model" else None

    def digest(self, position: int) -> str:
        """Changes with the sign itself, and not with other signs, its labels or the animator."""
        body = self._body(position)
        if body.kind in ("channels", "frames"):
            stored = self.channels(position) if body.kind == "channels" else self.motion(position)
            content = stored.astype("<f4").tobytes()
        else:
            with self._reading():
                content = self._read(body.span) or (self.entry(position).hamnosys or "").encode()
        return sha256(content).hexdigest()[:16]

    def _open(self, ending: bytes) -> None:
        if _CHECKSUM.pack(self.fingerprint) != ending[-_CHECKSUM.size :]:
            raise ValueError("Wrong checksum")
        summary = _SUMMARY.validate_json(ending[: -_CHECKSUM.size])
        if summary.frames_encoding > ENCODING or summary.model_version > MODEL_VERSION:
            raise self._too_new()
        self.languages = summary.languages
        compressed = self._read(summary.index)
        self._index: Callable[[], dict[str, Any]] = lambda: from_json(zlib.decompress(compressed))

    def _open_version_1(self, ending: bytes) -> None:
        index = TypeAdapter(_Version1Index).validate_json(ending)
        offsets = [_PREAMBLE.size + frame * _VERSION_1_FRAME for frame in index.starts]
        spans = [_Span(start, end - start, None) for start, end in pairwise(offsets)]
        if len(spans) != len(index.entries) or any(span.size <= 0 for span in spans):
            raise ValueError("The index is inconsistent")
        self.languages = sorted({entry.signed for entry in index.entries})
        current = _Index(index.entries, [_Body("frames", span) for span in spans])
        self._index = lambda: TypeAdapter(_Index).dump_python(current, mode="json")

    def _body(self, position: int) -> _Body:
        kind, span = self.tables.record(position)[1]
        return _Body(kind, _Span(*span))

    def _read(self, span: _Span) -> bytes:
        with self._lock:
            self._file.seek(span.start)
            data = self._file.read(span.size)
        if len(data) < span.size or span.checksum not in (None, zlib.crc32(data)):
            raise ValueError("Cut short, or a wrong checksum")
        return data

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, zlib.error):
            message = f"The lexicon '{self.name}' cannot be read. Add it again, or remove it."
            raise UnavailableError("damaged-lexicon", message) from None

    def _too_new(self) -> UnavailableError:
        message = f"The lexicon '{self.name}' has a newer format. Upgrade Signloom to read it."
        return UnavailableError("damaged-lexicon", message)


def write_pack(path: Path, signs: Iterable[CompiledSign]) -> int:
    """Replace `path` atomically, holding one sign at a time. Returns the number of entries."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with replacing(path) as file:
        return _write(file, signs)


def pack_in_memory(name: str, signs: Iterable[CompiledSign]) -> Pack:
    _write(file := io.BytesIO(), signs)
    return Pack(Path(f"{name}{SUFFIX}"), file.getvalue())


def _write(file: BinaryIO, signs: Iterable[CompiledSign]) -> int:
    def append(data: bytes) -> _Span:
        return _Span(file.tell(), file.write(data), zlib.crc32(data))

    index = _Index([], [])
    file.seek(_PREAMBLE.size)
    for entry, sign in signs:
        if sign is None:
            body = _Body("hamnosys", append(b""))
        elif isinstance(sign, Sign):
            body = _Body("model", append(encode_sign(sign)))
        elif len(sign) <= entry.lead_frames + entry.tail_frames or not np.isfinite(sign).all():
            raise ValueError(f"The motion of {entry.id} is empty or incomplete")
        elif sign.ndim == 2:
            body = _Body("channels", append(encode_channels(sign)))
        else:
            body = _Body("frames", append(encode_points(sign)))
        index.entries.append(entry)
        index.bodies.append(body)
    if not index.entries:
        raise InvalidInputError("empty-lexicon", "No sign could be compiled, so nothing was changed.")
    if len({entry.id for entry in index.entries}) < len(index.entries):
        raise ValueError("Entry ids repeat")
    languages = sorted({entry.signed for entry in index.entries})
    index_span = append(zlib.compress(TypeAdapter(_Index).dump_json(index)))
    summary = append(_SUMMARY.dump_json(_Summary(languages, index_span, ENCODING, MODEL_VERSION)))
    file.write(_CHECKSUM.pack(summary.checksum))
    file.seek(0)
    file.write(_PREAMBLE.pack(_MAGIC, VERSION, summary.start))
    return len(index.entries)
