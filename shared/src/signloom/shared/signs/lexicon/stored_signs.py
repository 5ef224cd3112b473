"""How a pack stores a sign of the sign model, which is animated when it is first used.

Version 1 is MessagePack: an object is a map of its fields, less those at their default, with its class under
the empty key. So a class or field may be added, but renaming one, or changing a default, needs a new version.
"""

from dataclasses import fields, is_dataclass
from typing import Any

import msgpack
import numpy as np

from signloom.shared.signs.notation import model
from signloom.shared.signs.notation.model import Sign

MODEL_VERSION = 1

_CLASS = ""
_CLASSES = {name: kind for name, kind in vars(model).items() if isinstance(kind, type) and is_dataclass(kind)}


def encode_sign(sign: Sign) -> bytes:
    data: bytes = msgpack.packb(sign, default=_as_map)
    return data


def decode_sign(data: bytes) -> Sign:
    """Raises ValueError where the bytes name a class or field that this release does not have."""
    try:
        sign: Sign = msgpack.unpackb(data, use_list=False, object_hook=_from_map)
    except (KeyError, TypeError) as error:
        raise ValueError(f"Not a sign: {error}") from None
    return sign


def _as_map(value: Any) -> Any:
    if isinstance(value, np.generic):  # a number that a reader worked out
        return value.item()
    given = ((field, getattr(value, field.name)) for field in fields(value))
    changed = {field.name: each for field, each in given if each != field.default}
    return {_CLASS: type(value).__name__, **changed}


def _from_map(stored: dict[str, Any]) -> Any:
    return _CLASSES[stored.pop(_CLASS)](**stored)
