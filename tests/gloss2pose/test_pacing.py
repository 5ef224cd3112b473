import numpy as np
import pytest

from signloom.gloss2pose.pacing import FLUENT, STRESSED, paced
from signloom.shared.signs.motion import channels as channel
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.arms import shift_hands
from signloom.shared.signs.motion.corrections import palm_turns
from signloom.shared.signs.motion.geometry import runs
from signloom.shared.signs.motion.layout import RIGHT_WRIST
from signloom.shared.signs.motion.posing import at_rest


def waving(rounds, period=12):
    """The hand goes 60 pixels out and back `rounds` times, between two holds."""
    swing = np.pad(30 - 30 * np.cos(2 * np.pi * np.arange(rounds * period + 1) / period), 6, "edge")
    channels = at_rest(len(swing))
    shift_hands(channels, np.array([[(0, 0, 0), (30 - out, -130, 0)] for out in swing]))
    return channels


@pytest.mark.parametrize("period", [8, 12, 17])
@pytest.mark.parametrize(
    ("rounds", "strokes"), [(0.5, 1), (1, 1), (1.5, 2), (2, 2), (2.5, 2), (3, 2), (5, 2)]
)
def test_a_repeated_movement_stays_repeated_twice_at_its_size(rounds, strokes, period):
    slow = waving(rounds, period)
    brisk = paced(slow, FLUENT)
    across = skeleton.points(brisk)[:, RIGHT_WRIST, 0]
    assert len(runs(across < across[0] - 30)) == strokes
    assert np.ptp(across) > 48
    assert len(brisk) <= len(paced(slow, STRESSED)) < len(slow)
    np.testing.assert_allclose(brisk[[0, -1]], slow[[0, -1]], atol=1e-3)


def test_a_turning_palm_is_not_sped_up_into_a_flip():
    channels = waving(0.5)
    channels[:, channel.RIGHT.start + channel.TWIST] += np.clip(np.arange(len(channels)) - 8, 0, 4) * -0.8
    assert np.degrees(palm_turns(skeleton.Posed(paced(channels, FLUENT)))).max() < 60


@pytest.mark.parametrize("frames", [1, 2, 3, 30])
def test_a_still_sign_lasts_long_enough_to_be_seen(frames):
    assert len(paced(at_rest(frames), FLUENT)) == 4
