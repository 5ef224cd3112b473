import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.contracts.video import Caption, Scene, pack_scenes, unpack_scenes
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
