"""Pose JSON in pieces. Made whole, it would hold a long pose in memory five times over."""

from base64 import b64encode
from collections.abc import Iterator

from pydantic_core import to_json

from signloom.gateway.composition import flatten
from signloom.shared.contracts.signing import Signing

_PIECE_BYTES = 3 * 2**18  # base64 pads no multiple of three


def pose_json(signing: Signing) -> Iterator[bytes]:
    yield to_json(flatten(signing), exclude={"pose"}).removesuffix(b"}") + b',"pose":"'
    pose = memoryview(signing.pose)
    for start in range(0, len(pose), _PIECE_BYTES):
        yield b64encode(pose[start : start + _PIECE_BYTES])
    yield b'"}'
