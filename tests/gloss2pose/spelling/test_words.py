import subprocess
import sys
from itertools import combinations, groupby

import numpy as np
import pytest

from signloom.gloss2pose.spelling.words import spell
from signloom.shared.core.errors import TooLargeError
from signloom.shared.languages import language_data, sign_language_data
from signloom.shared.languages.schemas import ManualAlphabet, NumberSigns
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.signer import FOREARM, HAND_BONE_LENGTHS, REST, UPPER_ARM, hand_bones
from signloom.shared.signs.motion.timing import sample
from signloom.shared.signs.notation.synthesis import from_hamnosys

ALPHABETS = ["fsl", "sgg", "gsg", "ise", "bfi", "gss", "dse", "ase"]


def holds(motion):
    """The postures that last at least four frames."""
    runs = [list(run) for _, run in groupby(motion, key=lambda frame: frame.round(2).tobytes())]
    return [run[0] for run in runs if len(run) >= 4]


@pytest.mark.parametrize("signed", ALPHABETS)
def test_every_sign_is_realised_whole_and_looks_like_no_other(signed):
    alphabet = language_data(signed, ManualAlphabet)
    for signs in (
        alphabet.letters | alphabet.symbols,
        sign_language_data(signed, NumberSigns).signs,
    ):
        seen = {}
        for name, hamnosys in signs.items():
            synthesis = from_hamnosys(hamnosys)
            assert not synthesis.unrealised, name
            hands = synthesis.motion[:, layout.HANDS, :2]
            seen[name] = sample(hands, np.linspace(0, len(hands) - 1, 12))
        for first, second in combinations(seen, 2):
            # From the front, some joint differs by the width of a finger.
            assert np.linalg.norm(seen[first] - seen[second], axis=-1).max() > 8, (first, second)


@pytest.mark.parametrize("signed", ALPHABETS)
def test_three_to_four_letters_a_second_with_the_hand_up_and_whole(signed):
    word = "καλημερασασ" if signed == "gss" else "international"
    motion = spell(word, signed).motion
    assert 3 <= len(word) / len(motion) * layout.FPS <= 4
    for wrist in [layout.RIGHT_WRIST, layout.LEFT_WRIST][: 1 + (signed == "bfi")]:
        assert motion[:, wrist, 1].max() < REST[wrist, 1] - 60
    lengths = np.linalg.norm(hand_bones(motion[:, layout.RIGHT_HAND]), axis=-1)
    assert np.abs(lengths / HAND_BONE_LENGTHS - 1).max() < 0.1


def test_each_letter_is_held_in_order():
    for letter, held in zip("paris", holds(spell("Paris", "fsl").motion), strict=True):
        np.testing.assert_array_equal(held, spell(letter, "fsl").motion[0])


def test_repeated_letters_step_aside_on_an_unbroken_arm():
    postures = np.array(holds(spell("www", "ase").motion))
    shoulder, elbow, wrist = (postures[:, joint] for joint in range(layout.RIGHT_SHOULDER, 6, 2))
    assert len(postures) == 3
    assert (np.diff(wrist[:, 0]) < -12).all()
    np.testing.assert_allclose(np.linalg.norm(elbow - shoulder, axis=1), UPPER_ARM, rtol=0.01)
    np.testing.assert_allclose(np.linalg.norm(wrist - elbow, axis=1), FOREARM, rtol=0.01)
    np.testing.assert_allclose(postures[:, layout.RIGHT_HAND.start], wrist, atol=0.01)


def test_a_doubled_two_handed_letter_is_touched_twice():
    motion = spell("ll", "bfi").motion
    first, second = holds(motion)
    np.testing.assert_array_equal(first, second)
    assert np.ptp(motion[:, layout.RIGHT_WRIST, 1]) > 15
    assert np.ptp(motion[:, layout.LEFT_HAND], axis=0).max() < 0.01


def test_the_passive_hand_stays_up_through_one_handed_c():
    assert spell("ace", "bfi").motion[:, layout.LEFT_WRIST, 1].max() < REST[layout.LEFT_WRIST, 1] - 40


def test_a_lone_letter_lasts_a_third_of_a_second():
    assert len(spell("à", "fsl").motion) >= layout.FPS / 3


def test_a_space_is_a_longer_hold():
    assert len(spell("la a", "fsl").motion) == len(spell("laa", "fsl").motion) + 5


def test_the_result_names_whose_alphabet_it_is():
    spelled = spell("A3", "ssr")
    assert spelled.language == "fsl"
    assert ["LSF manual alphabet" in c.source for c in spelled.credits] == [True, False]
    assert spell("Москва", "fsl") is None
    assert spell("abc", "xyz") is None


def test_changing_a_result_does_not_change_the_next():
    before = spell("a", "fsl").motion.copy()
    spell("a", "fsl").motion[:] = 0
    np.testing.assert_array_equal(spell("a", "fsl").motion, before)


@pytest.mark.parametrize("text", ["a" * 5_000_000, "_" * 20], ids=["long", "long once named"])
def test_a_word_past_the_limit_is_refused(text, configure):
    configure(max_pose_seconds=10)
    with pytest.raises(TooLargeError, match="over 10 seconds"):
        spell(text, "fsl")


@pytest.mark.parametrize(("letter", "tip"), [("x", 8), ("f", 8), ("s", 20)])
def test_two_handed_fingers_cross_where_they_should(letter, tip):
    frame = spell(letter, "bfi").motion[0]
    assert frame[layout.RIGHT_HAND][tip, 0] > frame[layout.LEFT_HAND][tip, 0] + 15


def test_signing_with_nothing_to_spell_loads_no_animator():
    script = (
        "import sys\n"
        "from signloom.gloss2pose.composing.requests import GlossRequest, gloss_to_pose\n"
        "gloss_to_pose(GlossRequest(signed='fsl', glosses=['MOI', 'MANGER']))\n"
        "print([name for name in sys.modules if 'animation' in name.split('.') or name == 'lark'])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"
