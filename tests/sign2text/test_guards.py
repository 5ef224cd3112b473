"""What keeps a sign from being read as a spelled word, or as a sign that only shares its frames."""

import numpy as np
import pytest

from signloom.gloss2pose.spelling.words import spell
from signloom.shared.signs.notation.synthesis import from_hamnosys
from signloom.sign2text.observation import Take, from_motion
from signloom.sign2text.spotting import letters
from signloom.sign2text.spotting.alignment import TemplateBank
from signloom.sign2text.spotting.matching import COURSE_CUES, Frames, Meanings, match
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import embed_takes


@pytest.fixture(scope="module")
def alphabet():
    return letters.Alphabet(SpotterModel.read(SHIPPED).weights, "fsl")


def spelled(word, *, stretch=1, circling=0):
    frames = from_motion(spell(word, "fsl").motion)
    frames = frames[np.arange(len(frames)).repeat(stretch)]
    angles = np.arange(len(frames)) / 4
    frames.hands[:, 1, :, :2] += circling * np.c_[np.cos(angles), np.sin(angles)][:, None]
    return frames


@pytest.mark.parametrize(
    ("word", "options", "is_read"),
    [
        ("LEON", {}, True),
        ("LEON", {"stretch": 3}, True),
        ("LEON", {"stretch": 2, "circling": 10}, False),
        ("BOBO", {}, False),  # a hand that closes and opens
    ],
)
def test_a_doubtful_word_needs_a_steady_hand_and_varied_shapes(alphabet, monkeypatch, word, options, is_read):
    def read(beyond_doubt):
        monkeypatch.setattr(letters, "_BEYOND_DOUBT", beyond_doubt)
        return [one.letters for one in alphabet.read(spelled(word, **options), 0.5)]

    assert read(beyond_doubt=0) == [word]
    assert read(beyond_doubt=2) == ([word] if is_read else [])


@pytest.mark.parametrize(
    ("seen", "read"),
    [
        ("G8 D7 F6", []),  # each is likelier than not, but not all three
        ("G8 D9 F8", ["GDF"]),
        ("B9 C4 K9 R6 O8 X2", ["B?KRO"]),
        ("A9 N9 A9", []),
        ("A9 N9 N9 A9", ["ANNA"]),
    ],
)
def test_the_letters_that_make_a_word_must_be_sure_together(alphabet, monkeypatch, seen, read):
    run = [
        letters.SeenLetters(one[0], 6 * n, 6 * n + 6, int(one[1]) / 10) for n, one in enumerate(seen.split())
    ]
    monkeypatch.setattr(alphabet, "_runs", lambda *_: [run])
    monkeypatch.setattr(letters, "_BEYOND_DOUBT", 0)
    assert [one.letters for one in alphabet.read(spelled("LEON"), 0.5)] == read


def test_variants_and_synonyms_are_one_answer_but_are_not_chained():
    meanings = Meanings(
        ["mother", "father", "mom", "mother", "parent", "dad"],
        [{"mom"}, {"parent"}, {"parent"}, set(), set(), {"father"}],
    )
    assert meanings.grouped([0, 1, 2, 3, 4, 5], 2) == [[0, 2, 3], [1, 4, 5]]
    assert meanings.grouped([0, 2, 4], 2) == [[0, 1], [2]]


def test_the_same_frames_in_another_order_count_against_a_sign():
    weights = SpotterModel.read(SHIPPED).weights
    sign = from_motion(from_hamnosys("hamflathand hamextfingeru hampalml hamchest hammover").motion)
    states, lengths = embed_takes(weights, [Take("SIGN", sign, 0, len(sign))])

    def log_odds(view):
        frames = Frames(view[None], np.full(len(view), 0.25), np.zeros((len(view), 2)))
        found = match(TemplateBank(states, lengths), Meanings(["SIGN"]), frames, 0, len(view), np.arange(1))
        return found.cues[0, COURSE_CUES] @ weights["signs"][COURSE_CUES]

    assert log_odds(states[::-1]) < log_odds(states) - 3
