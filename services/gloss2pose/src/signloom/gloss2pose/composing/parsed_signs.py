"""Our own signs in HamNoSys, parsed once and kept on disk: building the parser takes a tenth of a second."""

from importlib.metadata import version
from zlib import crc32

import numpy as np

from signloom.shared.core.array_cache import Arrays, cached_arrays
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.stored_signs import decode_sign, encode_sign
from signloom.shared.signs.notation.model import Sign

_RELEASE = version("signloom")


def parsed_sign(hamnosys: str) -> Sign:
    """Not for a user's notation, which must not be kept."""

    def parse() -> Arrays:
        from signloom.shared.signs.notation.hamnosys import read_hamnosys

        return {"sign": np.frombuffer(encode_sign(read_hamnosys(hamnosys)), np.uint8)}

    path = settings().cache / "parsed-signs" / f"{crc32(hamnosys.encode()):08x}.npz"
    return decode_sign(cached_arrays(path, parse, f"{_RELEASE} {hamnosys}")["sign"].tobytes())
