import struct

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pose_format import Pose

from signloom.gloss2pose.smoothing import smooth
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.pose_file import read_motion, read_pose, stream_pose, write_pose
from signloom.shared.signs.motion.signer import REST, hand_bones, hand_from_bones, resting
from signloom.shared.signs.motion.timing import sample

MOTION = resting(7) + np.random.default_rng(0).normal(size=(7, 178, 3)).astype(np.float32)
DATA = write_pose(MOTION)


def test_pose_format_reads_what_we_write():
    pose = Pose.read(DATA)
    assert [(c.name, len(c.points)) for c in pose.header.components] == [
        ("POSE_LANDMARKS", 8),
        ("FACE_LANDMARKS", 128),
        ("LEFT_HAND_LANDMARKS", 21),
        ("RIGHT_HAND_LANDMARKS", 21),
    ]
    assert (pose.header.dimensions.width, pose.body.fps) == (512, 25)
    assert np.array_equal(pose.body.data[:, 0], MOTION)
    assert (pose.body.confidence == 1).all()


def test_a_streamed_file_equals_a_whole_one():
    assert b"".join(stream_pose([MOTION[:2], MOTION[2:]], 7)) == DATA
    assert np.array_equal(read_motion(DATA), MOTION)


def test_a_file_with_a_missing_point_is_not_our_motion():
    assert read_motion(DATA[:-4] + struct.pack("<f", 0)) is None


@given(st.integers(0, len(DATA) - 1))
def test_a_cut_file_is_refused(length):
    assert read_motion(DATA[:length]) is None
    with pytest.raises(InvalidInputError):
        read_pose(DATA[:length])


def test_a_header_that_claims_a_billion_frames_is_refused():
    lying = DATA.replace(struct.pack("<fIH", 25, 7, 1), struct.pack("<fIH", 25, 10**9, 1))
    with pytest.raises(InvalidInputError):
        read_pose(lying)


def test_mirroring_swaps_hands_and_leaves_rest_alone():
    assert np.allclose(layout.mirrored(REST), REST, atol=0.02)
    flipped = layout.mirrored(MOTION)
    assert np.array_equal(flipped[:, layout.LEFT_HAND, 1], MOTION[:, layout.RIGHT_HAND, 1])
    assert np.allclose(layout.mirrored(flipped), MOTION, atol=1e-4)


def test_a_hand_is_rebuilt_from_its_bones():
    hand = MOTION[:, layout.RIGHT_HAND]
    assert np.allclose(hand_from_bones(hand_bones(hand)) + hand[:, :1], hand, atol=1e-3)


def test_smoothing_keeps_a_parabola_and_sampling_interpolates():
    parabola = np.arange(9, dtype=np.float32) ** 2
    assert np.allclose(smooth(parabola)[2:-2], parabola[2:-2], atol=1e-4)
    assert sample(parabola, [-1, 1.5, 20]).tolist() == [0, 2.5, 64]


def test_the_header_has_holistic_colours_and_a_file_in_other_colours_is_still_ours():
    data = write_pose(resting(2))
    body, face, hand, _ = (np.array(part.colors).tolist() for part in read_pose(data).header.components)
    assert (body, face, hand[1], hand[20]) == ([[255, 0, 0]], [[128, 0, 0]], [192, 0, 0], [255, 128, 0])
    recoloured = data.replace(np.uint16([192, 0, 0]).tobytes(), np.uint16([215, 45, 45]).tobytes(), 1)
    assert recoloured != data
    assert np.array_equal(read_motion(recoloured), resting(2))
    assert read_motion(data.replace(b"LEFT_HIP", b"LEFT_TOE")) is None
