"""What keeps a sign from being read as a sign that only shares its frames."""

import numpy as np

from signloom.shared.signs.notation.synthesis import from_hamnosys
from signloom.sign2text.observation import Take, from_motion
from signloom.sign2text.spotting.alignment import TemplateBank
from signloom.sign2text.spotting.matching import COURSE_CUES, Frames, candidates
from signloom.sign2text.spotting.meanings import Meanings, rarity
from signloom.sign2text.spotting.model import SHIPPED, SpotterModel
from signloom.sign2text.spotting.templates import embed_takes


def test_variants_and_synonyms_are_one_answer_but_are_not_chained():
    meanings = Meanings(
        ["mother", "father", "mom", "mother", "parent", "dad"],
        [{"mom"}, {"parent"}, {"parent"}, set(), set(), {"father"}],
    )
    assert meanings.grouped([0, 1, 2, 3, 4, 5], 2) == [[0, 2, 3], [1, 4, 5]]
    assert meanings.grouped([0, 2, 4], 2) == [[0, 1], [2]]


def test_a_sign_is_as_familiar_as_its_commonest_word():
    ranked = [{"residence", "house"}, {"lizard"}, {"papua"}, {"papua new guinea"}]
    rarities = [rarity(words, "en") for words in ranked]
    assert (rarities[0], rarities) == (0, sorted(set(rarities)))
    assert rarity({"haus"}, "de") == rarity({"papua"}, "de")  # no German words were counted


def test_the_same_frames_in_another_order_count_against_a_sign():
    weights = SpotterModel.read(SHIPPED).weights
    sign = from_motion(from_hamnosys("hamflathand hamextfingeru hampalml hamchest hammover").motion)
    template = embed_takes(weights, [Take("SIGN", sign, 0, len(sign))])
    states = template.states.astype("f4")

    def log_odds(view):
        frames = Frames(view[None], np.full(len(view), 0.25), np.zeros((len(view), 2)))
        bank = TemplateBank(states, template.lengths)
        _, cues = candidates(bank, Meanings(["SIGN"]), frames, np.arange(1), np.zeros((1, 1)), 1)
        return cues[0, COURSE_CUES] @ weights["signs"][COURSE_CUES]

    assert log_odds(states[::-1]) < log_odds(states) - 2
