"""Messages as MessagePack, in which motion stays bytes."""

import struct
from collections.abc import Iterable, Iterator

import msgpack

from signloom.shared.contracts.operation import Message, ResponseT
from signloom.shared.core.errors import InvalidInputError

MEDIA_TYPE = "application/msgpack"

_BINARY_HEADER = struct.Struct(">BI")  # MessagePack's "bin 32": its marker, then the length


def pack(message: Message) -> bytes:
    return b"".join(pack_in_parts(message))


def pack_in_parts(message: Message) -> list[bytes]:
    """The same bytes as `pack`. A binary field is a part of its own, so that megabytes are not copied."""
    fields, packer = message.model_dump(), msgpack.Packer()
    parts = [packer.pack_map_header(len(fields))]
    for name, value in fields.items():
        if isinstance(value, bytes):
            parts[-1] += packer.pack(name) + _BINARY_HEADER.pack(0xC6, len(value))
            parts += value, b""
        else:
            parts[-1] += packer.pack(name) + packer.pack(value)
    return list(filter(None, parts))


def unpack(model: type[ResponseT], data: bytes) -> ResponseT:
    return model.model_validate(msgpack.unpackb(data))


def unpack_stream(model: type[ResponseT], chunks: Iterable[bytes]) -> Iterator[ResponseT]:
    """Messages packed back to back, however the bytes are cut into chunks."""
    unpacker = msgpack.Unpacker(max_buffer_size=256 * 2**20)
    received = parsed = 0
    invalid = InvalidInputError("invalid-request", f"The body is not a series of {model.__name__} messages.")
    for chunk in chunks:
        received += len(chunk)
        try:
            unpacker.feed(chunk)
            for fields in unpacker:
                parsed = unpacker.tell()
                yield model.model_validate(fields)
        except (ValueError, msgpack.UnpackException):
            raise invalid from None
    if parsed != received:
        raise invalid
