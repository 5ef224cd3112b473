"""Messages as MessagePack, in which motion stays bytes."""

from collections.abc import Iterable, Iterator

import msgpack

from signloom.shared.contracts.operation import Message, ResponseT
from signloom.shared.core.errors import InvalidInputError

MEDIA_TYPE = "application/msgpack"


def pack(message: Message) -> bytes:
    packed: bytes = msgpack.packb(message.model_dump())
    return packed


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
