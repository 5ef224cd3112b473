import numpy as np
import pytest

from signloom.shared.signs.motion.face_weights import columns
from signloom.shared.signs.motion.mouthing import MOUTH, SHAPES, mouthed
from signloom.shared.spoken.pronunciation import CONSONANTS, VOWELS


def closures(weights):
    return int((weights == SHAPES["p"]).all(axis=1).sum())


def test_every_sound_has_a_shape_of_the_mouth_alone():
    assert set(SHAPES) == set(VOWELS + CONSONANTS)
    assert not np.array(list(SHAPES.values()))[:, ~MOUTH].any()


@pytest.mark.parametrize("frames", range(6, 16))
def test_the_lips_close_for_each_m_at_any_pace(frames):
    weights = mouthed("mama", frames)
    assert len(weights) == frames
    assert closures(weights) >= 2
    assert weights[:, columns("jawOpen")].max() > 0.45


def test_a_long_word_loses_its_last_syllables_and_a_short_one_is_not_dragged_out():
    assert np.array_equal(mouthed("mamutəpapa", 7), mouthed("mamut", 7))
    assert not mouthed("ja", 40)[12:].any()
    assert mouthed("ja", 40, drawn_out=True)[-2].any()
