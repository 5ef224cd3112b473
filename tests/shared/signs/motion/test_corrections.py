import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import layout, skeleton
from signloom.shared.signs.motion.arms import over_face, shift_hands, wrist_strain
from signloom.shared.signs.motion.collisions import _BALLS, part_hands, part_posed_hands
from signloom.shared.signs.motion.corrections import correct, drop_flips, palm_turns
from signloom.shared.signs.motion.fitting import fit
from signloom.shared.signs.motion.geometry import length, rotated, unit
from signloom.shared.signs.motion.hand import palm_axes
from signloom.shared.signs.motion.layout import RIGHT_ELBOW, RIGHT_HAND, RIGHT_WRIST
from signloom.shared.signs.motion.signer import resting
from signloom.shared.signs.notation.synthesis import from_hamnosys

TWIST = channel.RIGHT.start + channel.TWIST
WAVE = "finger2345 extfingeru palmd chest lrat mover repeatfromstart"
BOTH = "symmlr flathand extfingero palmd chest"


def signed(names):
    return from_hamnosys(" ".join(f"ham{name}" for name in names.split())).channels


def gaps(channels):
    hands = skeleton.hand_points(channels)
    return length(hands[:, 0, :, None] - hands[:, 1, None]).min((1, 2))


def test_a_sudden_turn_is_spread_over_frames_and_still_arrives():
    channels = signed(WAVE)
    channels[12:, TWIST] -= 2.6
    ends = channels[[0, -1]]
    correct(channels)
    assert np.degrees(palm_turns(skeleton.Posed(channels))).max() < 55
    np.testing.assert_array_equal(channels[[0, -1]], ends)


def test_a_palm_that_flips_over_and_back_is_bridged():
    steady = signed(WAVE)
    flipped = steady.copy()
    flipped[10:13, TWIST] += 2.8
    drop_flips(flipped)
    assert np.abs(flipped - steady).max() < 0.3


def overlapping(offsets):
    channels = signed(BOTH)[:1].repeat(len(offsets), 0)
    centres = skeleton.hand_points(channels).mean(2)
    apart = np.stack([np.zeros_like(offsets), offsets], 1)
    shift_hands(channels, centres.mean(1, keepdims=True) - centres + apart)
    return channels


@settings(max_examples=25)
@given(st.tuples(*[st.floats(-12, 12)] * 3))
def test_hands_within_each_other_are_parted_until_they_touch(offset):
    channels = overlapping([offset] * 3)
    part_hands(channels)
    left, right = (_BALLS @ skeleton.hand_points(channels)).swapaxes(0, 1)
    assert length(left[:, :, None] - right[:, None]).min() > 5.49
    assert gaps(channels).max() < 22


@settings(max_examples=15)
@given(st.integers(0, 2**32 - 1), st.lists(st.integers(1, 9), min_size=2, max_size=4))
def test_stretches_are_parted_together_as_each_is_alone(seed, lengths):
    channels = overlapping(np.random.default_rng(seed).normal(0, 20, (sum(lengths), 3)))
    part_posed_hands(together := skeleton.Posed(channels.copy()), lengths)
    for stretch in np.split(channels, np.cumsum(lengths)[:-1]):
        part_hands(stretch)
    np.testing.assert_allclose(together.points(), skeleton.points(channels), atol=0.01)


def test_hands_that_only_touch_stay_as_they_are():
    channels = signed(BOTH)
    while gaps(channels).min() > 9:
        shift_hands(channels, np.array([(-1, 0, 0), (1, 0, 0)]))
    before = channels.copy()
    part_hands(channels)
    np.testing.assert_array_equal(channels, before)


def test_a_finger_aimed_at_the_viewer_shows_from_the_front():
    hand = skeleton.hand_points(signed("finger2 thumbacrossmod extfingero palmd chest"))[0, 1]
    finger = unit(hand[8] - hand[5])
    assert length(finger[:2]) > 0.45
    assert finger[2] < -0.75


@pytest.mark.parametrize(
    "names",
    [
        "finger2 thumboutmod pinky extfingerul palmdl ear lrat between cheek lrat touch",
        "flathand fingerstraightmod extfingeru palml lrat forehead mover",
    ],
)
def test_a_sign_beside_the_face_leaves_the_nose_and_mouth_in_view(names):
    motion = skeleton.points(signed(names))
    forearm = np.linspace(motion[:, RIGHT_WRIST], motion[:, RIGHT_ELBOW], 12, axis=1)
    limb = np.concatenate([motion[:, RIGHT_HAND], forearm], 1)
    assert length(limb[..., :2] - (256, 142)).min() > 12


def test_a_sign_on_the_nose_stays_there():
    tip = skeleton.hand_points(signed("finger2 extfingeru palmu nose touch"))[0, 1, 8]
    assert over_face(tip) == 1


def test_fitting_the_skeletons_own_points_gives_them_back():
    motion = skeleton.points(signed(WAVE))
    assert np.abs(skeleton.points(fit(motion)) - motion)[..., :2].max() < 2


def test_fitting_noisy_points_keeps_the_view_from_the_front():
    motion = skeleton.points(signed(WAVE))
    noisy = motion + np.random.default_rng(0).normal(0, (0.5, 0.5, 3), motion.shape).astype(np.float32)
    assert length((skeleton.points(fit(noisy)) - motion)[:, layout.HANDS, :2]).mean() < 1


def test_a_wrist_bent_too_far_is_brought_within_its_limit():
    motion = skeleton.points(signed(WAVE))
    wrists, hands = motion[:, [RIGHT_WRIST]], motion[:, RIGHT_HAND]
    hands[:] = wrists + rotated(hands - wrists, palm_axes(hands)[:, :1], np.radians(-90))

    def strain(points):
        forearm = unit(points[:, RIGHT_WRIST] - points[:, RIGHT_ELBOW])
        return wrist_strain((palm_axes(points[:, RIGHT_HAND]) @ forearm[..., None])[..., 0]).max()

    assert strain(motion) > 1.15
    assert strain(skeleton.points(fit(motion))) < 1.01


@settings(max_examples=15)
@given(st.integers(0, 2**32 - 1), st.integers(1, 6), st.sampled_from([0, 30, 2000]))
def test_any_points_can_be_fitted(seed, frames, spread):
    motion = resting(frames)
    motion[:, layout.ARMS_AND_HANDS] = np.random.default_rng(seed).normal(256, spread, (frames, 50, 3))
    assert np.isfinite(fit(motion)).all()


def test_an_elbow_rises_outwards_for_a_hand_across_the_chest():
    elbow = skeleton.points(signed("flathand extfingerl palmd shoulders"))[0, RIGHT_ELBOW]
    assert elbow[0] < 130


def test_an_arm_that_reaches_far_across_stays_out_of_the_chest():
    elbow = skeleton.points(signed("flathand extfingeru palmd lrbeside head"))[0, RIGHT_ELBOW]
    assert elbow[2] < -60
