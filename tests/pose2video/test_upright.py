import numpy as np
import pytest

from signloom.pose2video.footage.foreign import find_people
from signloom.shared.signs.motion.pose_file import read_pose, write_pose
from signloom.shared.signs.motion.signer import resting


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_a_pose_on_its_side_is_framed_as_the_upright_one(turns):
    turning = np.linalg.matrix_power(np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]], "f4"), turns)
    upright, turned = (
        find_people(read_pose(write_pose(motion)))[0].at(np.arange(2.0), 512)
        for motion in (resting(3), resting(3) @ turning)
    )
    assert turned[..., :2] == pytest.approx(upright[..., :2], abs=0.01)
