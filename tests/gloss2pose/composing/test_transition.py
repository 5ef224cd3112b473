import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from signloom.gloss2pose.composing.clip import Clip
from signloom.gloss2pose.composing.joining import join
from signloom.gloss2pose.composing.transition import bridge
from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.arms import shift_hands
from signloom.shared.signs.motion.corrections import palm_turns
from signloom.shared.signs.motion.layout import HANDS, LEFT_WRIST, RIGHT_WRIST
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.motion.signer import REST

# Of each angle of an arm's reach, in degrees.
RANGES = [(-20, 110), (-30, 50), (-20, 120), (20, 150), (-120, 180), (-45, 45), (-70, 70)]


def raising(heights, **margins):
    channels = at_rest(len(heights))
    shift_hands(channels, np.multiply.outer(heights, [(0, 0, 0), (0, -1, 0)]))
    return Clip(channels, **margins)


@given(st.integers(0, 2**32 - 1))
def test_no_palm_flips_between_any_two_postures_and_the_points_are_the_skeletons(seed):
    postures = at_rest(2)
    angles = np.random.default_rng(seed).uniform(*np.radians(RANGES).T, (2, 2, 7))
    channel.arms(postures)[..., channel.REACH] = angles
    joined = join([Clip(posture[None].repeat(3, 0)) for posture in postures])
    assert np.degrees(palm_turns(skeleton.Posed(joined.channels))).max() < 60
    motion = np.concatenate(joined.points())
    np.testing.assert_allclose(motion, skeleton.points(joined.channels), atol=0.01)


def test_the_seam_is_the_closest_pair_outside_the_signs():
    joined = join([raising([200, 200, 150, 100, 50], tail=2), raising([0, 105, 170, 200, 200], lead=2)])
    heights = REST[RIGHT_WRIST, 1] - skeleton.points(joined.channels)[:, RIGHT_WRIST, 1]
    assert heights[joined.places[0]].round().tolist() == [200, 200, 150, 100]
    assert heights[joined.places[1]].round().tolist() == [105, 170, 200, 200]


def test_a_longer_way_takes_longer():
    def frames(distance):
        first, second = join([raising([0]), raising([distance])]).places
        return second.start - first.stop

    assert frames(0) < frames(130) < frames(250)


def both_up(frames, right_x):
    channels = at_rest(frames)
    shift_hands(channels, np.array([(-right_x, -130, 0), (right_x, -130, 0)]))
    return Clip(channels)


def test_the_other_hand_rises_during_the_sign_before():
    joined = join([raising([130] * 10), both_up(10, 0)])
    heights = REST[LEFT_WRIST, 1] - np.concatenate(joined.points())[joined.places[0], LEFT_WRIST, 1]
    assert heights[4] < 0.1 < 40 < heights[-1]


def test_hands_that_change_sides_do_not_pass_through_each_other():
    clips = [both_up(3, 0), both_up(3, 90)]
    assert closest(skeleton.hand_points(bridge(clips[0].channels[0], clips[1].channels[0], 4))) < 5.5
    motion = np.concatenate(join(clips, speed=0.5).points())[3:-3]
    assert closest(motion[:, HANDS].reshape(-1, 2, 21, 3)) > 5.5


def closest(hands):
    return np.linalg.norm(hands[:, 0, :, None] - hands[:, 1, None], axis=-1).min()
