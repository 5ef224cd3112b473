"""Pose JSON in pieces. Made whole, it would hold a long pose in memory five times over."""

from base64 import b64encode
from collections.abc import Iterable, Iterator

from pydantic_core import to_json

from signloom.gateway.composition import flatten
from signloom.shared.contracts.signing import Report

_PIECE_BYTES = 3 * 2**18


def pose_json(report: Report, pose: Iterable[bytes]) -> Iterator[bytes]:
    yield to_json(flatten(report)).removesuffix(b"}") + b',"pose":"'
    rest = b""
    for chunk in pose:
        for start in range(0, len(chunk), _PIECE_BYTES):
            piece = rest + chunk[start : start + _PIECE_BYTES]
            whole = len(piece) - len(piece) % 3  # base64 pads no multiple of three
            rest = piece[whole:]
            yield b64encode(memoryview(piece)[:whole])
    yield b64encode(rest) + b'"}'
