"""Reading fingerspelling."""

import numpy as np
import pytest

from signloom.gloss2pose.spelling.words import spell
from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import ManualAlphabet
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.motion.geometry import rotated
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.shared.signs.motion.tracking import RIGHT
from signloom.sign2text.observation import from_motion
from signloom.sign2text.spotting import alphabet as alphabets
from signloom.sign2text.spotting import letter_networks
from signloom.sign2text.spotting.alphabet import Alphabet
from signloom.sign2text.spotting.letters import read_words
from signloom.sign2text.spotting.transcript import read_signs
from signloom.sign2text.spotting.vocabulary import vocabulary


@pytest.fixture(scope="module")
def alphabet():
    return Alphabet("fsl")


def spelled(word, signed="fsl"):
    return from_motion(spell(word, signed).motion)


def read(alphabet, frames, threshold=0.5):
    return [word.text for word in read_words(alphabet, frames, threshold)]


def sentence(text):
    """Words in small letters are signs."""
    glosses = [
        Gloss(gloss=word, step="fingerspelling", name=True) if word.isupper() else Gloss(gloss=word.upper())
        for word in text.split()
    ]
    return [Sentence(glosses=glosses)]


def test_the_shipped_weights_have_the_format_that_is_read():
    with np.load(letter_networks.SHIPPED) as stored:
        assert stored["format"] == letter_networks.FORMAT


@pytest.mark.parametrize("signed", ["ase", "fsl", "gsg", "sgg", "ise", "gss", "dse", "bfi"])
def test_reads_each_letter_of_our_own(signed):
    alphabet = Alphabet(signed)
    names = np.random.default_rng(1).permutation([name for name in alphabet.names if len(name) == 1])
    for word in map("".join, np.array_split(names, 4)):
        assert read(alphabet, spelled(word, signed)) == [word]


@pytest.mark.parametrize("seed", range(4))
def test_another_pace_place_hand_and_camera_do_not_matter(alphabet, seed):
    random, frames = np.random.default_rng(seed), spelled("CLAUDE")
    frames = frames[np.arange(0, len(frames), random.uniform(0.35, 1.3)).astype(int)]
    hands = frames.hands[:, RIGHT]
    shapes = rotated(hands - hands[:, :1], np.array([0, 1, 0]), random.uniform(-0.3, 0.3))
    hands[:] = hands[:, :1] + shapes * (1.15, 1.15, 0.1) + random.uniform(-50, 10, 3)
    hands += random.normal(0, 0.6, hands.shape)
    assert read(alphabet, frames.mirrored() if seed % 2 else frames) == ["CLAUDE"]


def test_an_alphabet_is_only_data(monkeypatch):
    notation = language_data("fsl", ManualAlphabet)
    letters = {name: notation.letters[name] for name in "abcdeluw"}
    renamed = dict(zip("абвгдежз", letters.values(), strict=True))
    monkeypatch.setattr(
        alphabets, "language_data", lambda *_: notation.model_copy(update={"letters": renamed})
    )
    assert read(Alphabet("fsl"), spelled("CLAUDE")) == ["ВЕАЖГД"]


def test_reads_a_form_of_a_letter_that_we_do_not_sign():
    assert read(Alphabet("gsg"), spelled("SIMONE", "ase")) == ["SIMONE"]


def test_a_hand_that_is_no_letter_is_not_guessed(alphabet):
    assert read(alphabet, spelled("BLSCHAU", "gsg")) == ["BL?AU"]


def test_a_threshold_of_one_reads_no_word(alphabet):
    assert read(alphabet, spelled("CLAUDE"), threshold=1) == []


@pytest.mark.parametrize(
    ("signed", "text"),
    [
        ("fsl", "SI"),
        ("dse", "SI"),
        ("fsl", "BOB"),
        ("fsl", "maison ED"),
        ("fsl", "JEAN PAUL"),
        ("dse", "MARY ANN LEE"),
        ("fsl", "EMMANUELLE"),
        ("bfi", "ANNA SCOTT"),
    ],
)
def test_short_words_words_in_a_row_and_doubled_letters(perform, recognise, signed, text):
    assert recognise(perform(sentences=sentence(text), signed=signed).pose, signed).text == text


def test_pointing_beside_a_word_is_no_letter(perform):
    frames = from_motion(read_motion(perform(sentences=sentence("ix-1 BERG ix-1"), signed="gsg").pose))
    signs = read_signs(frames, vocabulary(Lexicon(["gsg"], [])), 0.5).signs
    # The last has the G's own hand, so it may stay a gap.
    assert [sign.gloss for sign in signs] in (["IX-1", "BERG", "IX-1"], ["IX-1", "BERG", None])


def test_a_sign_made_of_letters_stays_that_sign(perform, recognise):
    answer = recognise(perform("AI").pose)
    assert [(sign.gloss, sign.via) for sign in answer.signs] == [("AI", "lexicon")]
