"""Checksums: inside a JSON file or the JSON header of a safetensors file, or in a list beside the files."""

import json
import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from zlib import crc32

BLANK = "crc32:00000000"  # the value of the "checksum" field, until `with_checksum` fills it in
LIST_NAME = "checksums.json"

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


def list_checksums(folder: Path, files: Iterable[Path]) -> None:
    """Record the checksums of `files`, which lie in `folder` or below it."""
    listed = {path.relative_to(folder).as_posix(): _file_checksum(path) for path in sorted(files)}
    fields = {"format": 1, "checksum": BLANK, "files": listed}
    (folder / LIST_NAME).write_bytes(with_checksum(json.dumps(fields, indent=1).encode()))


def changed_files(folder: Path, files: Iterable[Path]) -> list[str]:
    """The names of those `files` that differ from the folder's list, or its own if it is damaged.

    Folders of releases up to 0.2.0 have no list, and pass.
    """
    if not (folder / LIST_NAME).exists():
        return []
    try:
        listed = dict(json.loads(verified((folder / LIST_NAME).read_bytes()))["files"])
    except (KeyError, TypeError, ValueError):
        return [LIST_NAME]
    named = {path.relative_to(folder).as_posix(): path for path in files if path.is_file()}
    return [name for name, path in named.items() if name in listed and listed[name] != _file_checksum(path)]


def _file_checksum(path: Path) -> str:
    checksum = 0
    with path.open("rb") as file:
        for chunk in iter(partial(file.read, 2**20), b""):
            checksum = crc32(chunk, checksum)
    return f"{checksum:08x}"


def _checksum(data: bytes, field: re.Match[bytes]) -> bytes:
    view = memoryview(data)
    return b"%08x" % crc32(view[field.end(1) :], crc32(view[: field.start(1)]))
