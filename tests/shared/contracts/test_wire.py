import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.contracts.signing import Signing
from signloom.shared.contracts.video import Caption, Scene, pack_scenes, unpack_scenes
from signloom.shared.contracts.wire import pack_in_parts
from signloom.shared.core.errors import InvalidInputError

SCENES = [Scene(pose=b"\x00\xff" * 40, captions=[Caption(text="é", start_ms=0, end_ms=1)]), Scene(pose=b"a")]
BODY = b"".join(pack_scenes(SCENES))


@given(st.integers(1, len(BODY)))
def test_scenes_survive_any_chunking(size):
    assert list(unpack_scenes(BODY[at : at + size] for at in range(0, len(BODY), size))) == SCENES


@pytest.mark.parametrize("body", [BODY[:-1], b"\xc1", b"not scenes"])
def test_a_cut_or_foreign_body_is_refused(body):
    with pytest.raises(InvalidInputError):
        list(unpack_scenes([body]))


@given(st.binary(max_size=300), st.binary(max_size=3))
def test_the_parts_are_plain_messagepack_and_hold_the_motion_uncopied(pose, channels):
    signing = Signing(pose=b"pose" + pose, channels=channels, duration_ms=40, timeline=[], notes=["é"])
    parts = pack_in_parts(signing)
    assert msgpack.unpackb(b"".join(parts)) == signing.model_dump()
    assert any(part is signing.pose for part in parts)
