"""A checksum inside a JSON file, or in the JSON header of a safetensors file."""

import re
from zlib import crc32

BLANK = "crc32:00000000"  # the value of the "checksum" field, until `with_checksum` fills it in

_FIELD = re.compile(rb'"checksum": ?"crc32:(.{8})"')


def with_checksum(data: bytes) -> bytes:
    field = _FIELD.search(data)
    assert field, "write a checksum field first"
    return b"".join([data[: field.start(1)], _checksum(data, field), data[field.end(1) :]])


def verified(data: bytes) -> bytes:
    """Raises ValueError if `data` is damaged. Files of releases up to 0.2.0 have no checksum, and pass."""
    field = _FIELD.search(data)
    if field and field[1] != _checksum(data, field):
        raise ValueError("its checksum is wrong")
    return data


def _checksum(data: bytes, field: re.Match[bytes]) -> bytes:
    view = memoryview(data)
    return b"%08x" % crc32(view[field.end(1) :], crc32(view[: field.start(1)]))
