from dataclasses import replace

import numpy as np
import pytest

from signloom.shared.signs.motion import layout, skeleton
from signloom.shared.signs.motion.channels import HEAD, TURN, WEIGHTS
from signloom.shared.signs.motion.face_weights import columns
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.notation.animation.frames import animate
from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.signs.notation.non_manual import LOOKS

AT_THE_CHEEK = "hamfinger2 hamextfingeru hampalml hamcheek hamlrat hamtouch hamnomotion"
SWEEP = "hamflathand hamextfingeru hampalmd hamchest hammover hamlargemod hamrepeatreverse"
INDEX_TIP, CHIN = layout.RIGHT_HAND.start + 8, layout.face_points(["152"])[0]


def signed(hamnosys, *marks):
    return animate(replace(read_hamnosys(hamnosys), non_manual=marks))


def test_every_mark_but_those_of_rest_shows():
    plain = skeleton.points(signed(SWEEP))
    shown = {mark for mark in LOOKS if np.abs(skeleton.points(signed(SWEEP, mark)) - plain).max() > 0.2}
    assert set(LOOKS) - shown == {"gaze-viewer", "trunk-upright"}


@pytest.mark.parametrize("mark", ["head-r", "head-d", "head-turn-l", "nod", "shrug", "trunk-o"])
def test_a_finger_keeps_its_place_on_the_face(mark):
    def on_the_head(channels):
        head = skeleton.joint_frames(channels)[skeleton.HEAD]
        return np.einsum(
            "fi,fji->fj", skeleton.points(channels)[:, INDEX_TIP] - head[:, 3, :3], head[:, :3, :3]
        )

    plain = on_the_head(signed(AT_THE_CHEEK)).mean(axis=0)
    assert np.abs(on_the_head(signed(AT_THE_CHEEK, mark)) - plain).max() < 3


def test_a_shrug_raises_the_shoulders_and_not_the_hands():
    plain, shrugged = (skeleton.points(signed(SWEEP, *marks)) for marks in ((), ("shrug",)))
    assert (plain - shrugged)[:, layout.LEFT_SHOULDER, 1].max() > 10
    assert np.abs(plain - shrugged)[:, [layout.LEFT_WRIST, layout.RIGHT_WRIST]].max() < 1


def test_marks_of_one_group_follow_each_other_and_others_play_along():
    weights = signed(SWEEP, "gaze-l", "mouthing:pa", "gaze-r", "brows-up")[:, WEIGHTS]
    left, right, jaw, brows = weights[:, columns("eyeLookOut", "jawOpen", "browInnerUp")].T
    assert left[0] > 0.7 > left[-1]
    assert right[-1] > 0.7 > right[0]
    assert jaw[0] < 0.1 < 0.5 < jaw[-3]
    assert brows.min() > 0.7


def test_head_and_shoulders_go_with_the_arms_but_never_shake_or_ask():
    channels = signed(SWEEP)
    moved = np.ptp(skeleton.points(channels) - REST, axis=0)
    assert 1 < moved[CHIN].max() < 10
    assert 0.5 < moved[layout.RIGHT_SHOULDER].max() < 10
    assert not channels[:, HEAD.start + TURN].any()
    assert not channels[:, WEIGHTS].any()
