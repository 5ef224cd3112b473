import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from signloom.gloss2pose.composing.clip import Clip
from signloom.gloss2pose.composing.joining import join
from signloom.gloss2pose.composing.transition import bridge
from signloom.shared.signs.motion.layout import RIGHT_HAND, RIGHT_WRIST
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, REST, hand_bones


def posture(axis=(0, 0, 1), angle=0.0, shift=(0, 0, 0)):
    """Rest, with the right hand turned about its wrist and moved."""
    skew = np.cross(np.eye(3), np.array(axis) / np.linalg.norm(axis))
    turn = np.eye(3) + np.sin(angle) * skew + (1 - np.cos(angle)) * skew @ skew
    frame = REST.copy()
    frame[RIGHT_WRIST] += shift
    frame[RIGHT_HAND] = (REST[RIGHT_HAND] - REST[RIGHT_WRIST]) @ turn + frame[RIGHT_WRIST]
    return frame


def spans(hands):
    return np.linalg.norm(hands[..., :, None, :] - hands[..., None, :, :], axis=-1)


axes = st.tuples(*[st.floats(-1, 1)] * 3).filter(lambda axis: np.linalg.norm(axis) > 0.1)


@given(axes, st.sampled_from([0, 1e-3, 0.5, 2, 3.1, np.pi]))
def test_a_turning_hand_keeps_its_shape_and_arrives(axis, angle):
    end = posture(axis, angle, (30, -150, 0))
    frames = bridge(REST, end, 30)
    assert np.allclose(spans(frames[:, RIGHT_HAND]), spans(REST[RIGHT_HAND]), atol=0.2)
    assert np.abs(frames[0] - REST).max() < 2
    assert np.abs(frames[-1] - end).max() < 2
    assert np.allclose(frames[:, RIGHT_HAND.start], frames[:, RIGHT_WRIST])


def test_fingers_keep_their_length_when_they_reverse():
    curled = REST.copy()
    hand = curled[RIGHT_HAND]
    hand[8] = 2 * hand[7] - hand[8]
    frames = bridge(REST, curled, 9)[:, RIGHT_HAND]
    assert np.allclose(np.linalg.norm(hand_bones(frames), axis=-1), HAND_BONE_LENGTHS, atol=0.01)
    assert np.linalg.norm(np.diff(frames[:, 8], axis=0), axis=-1).max() < 10


def raising(heights, **margins):
    return Clip(np.stack([posture(shift=(0, -height, 0)) for height in heights]), **margins)


def test_the_seam_is_the_closest_pair_outside_the_signs():
    first = raising([200, 200, 150, 100, 50], tail=3)
    second = raising([0, 105, 170, 200, 200], lead=2)
    pieces, places = join([first, second])
    motion = np.concatenate(pieces)
    heights = REST[RIGHT_WRIST, 1] - motion[:, RIGHT_WRIST, 1]
    assert heights[places[0]].round().tolist() == [200, 200, 150, 100]
    assert heights[places[1]].round().tolist() == [105, 170, 200, 200]


def test_a_longer_way_takes_longer():
    def frames(distance):
        _, (first, second) = join([raising([0]), raising([distance])])
        return second.start - first.stop

    assert frames(0) < frames(110) == 5 < frames(250)
