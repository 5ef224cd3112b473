import numpy as np
import pytest

from signloom.gloss2pose.composing.face import perform
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.channels import WEIGHTS
from signloom.shared.signs.motion.face_weights import expression
from signloom.shared.signs.motion.layout import LEFT_BROW
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.motion.signer import REST


def performed(motion, mark):
    perform(motion, [(range(4, 36), [mark])])
    return skeleton.points(motion[4:36])


@pytest.mark.parametrize("delay", [0, 3, 5])
def test_a_signs_own_headshake_does_not_cancel_the_mark(delay):
    shaking = at_rest(40)
    perform(shaking, [(range(4 + delay, 36), ["headshake"])])
    assert np.allclose(performed(shaking, "headshake"), performed(at_rest(40), "headshake"), atol=0.01)


def test_a_sign_with_raised_brows_still_lowers_them_in_a_wh_question():
    surprised = at_rest(40)
    surprised[:, WEIGHTS] = expression(browInnerUp=1, browOuterUp=1)
    assert (performed(surprised, "brows-down") - REST)[:, LEFT_BROW, 1].mean() > 0
