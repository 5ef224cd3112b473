import numpy as np
import pytest

from signloom.gloss2pose.spelling.numbers import sign_number
from signloom.shared.contracts.credit import Credit
from signloom.shared.languages import codes, with_fallback
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.lexicon.pack import Pack, write_pack
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.signer import resting

THEIRS = Credit("A dictionary", "CC0")


@pytest.fixture
def lexicon_of(tmp_path):
    def make(signed, *glosses, **fields):
        entries = [Entry(gloss, gloss, signed, {}, THEIRS, lead_frames=2, **fields) for gloss in glosses]
        write_pack(tmp_path / "own.pack", [(entry, resting(12)) for entry in entries])
        return Lexicon([signed], [Pack(tmp_path / "own.pack")])

    return make


@pytest.mark.parametrize("signed", codes("signed"))
def test_numbers_that_differ_look_different(signed):
    lexicon = Lexicon(with_fallback(signed), [])
    pairs = "4 -4, 4 +4, 2.50 250, 9:15 9:50, 8:05 8:50, 117 118, 3.20 320, 3/4 34, 7 007, 100 1000"
    for pair in pairs.split(", "):
        first, second = (sign_number(text, lexicon).motion[:, layout.HANDS, :2] for text in pair.split())
        if abs(len(first) - len(second)) < 7:
            frames = min(len(first), len(second))
            differing = np.abs(first[:frames] - second[:frames]).max(axis=(1, 2)) > 20
            assert differing.sum() >= 4, pair


def test_a_digit_that_only_adds_the_other_hand_is_set_apart():
    motion = sign_number("27", Lexicon(["fsl"], [])).motion
    assert motion[-1, layout.RIGHT_WRIST, 0] < motion[0, layout.RIGHT_WRIST, 0] - 12
    assert np.ptp(motion[:, layout.RIGHT_WRIST, 1]) > 15


def test_the_other_hand_leaves_so_that_1_is_not_read_as_6():
    motion = sign_number("61", Lexicon(["fsl"], [])).motion
    np.testing.assert_allclose(motion[-1, layout.LEFT_HAND], resting(1)[0, layout.LEFT_HAND], atol=1)


@pytest.mark.parametrize(("gloss", "text"), [("TROIS", "3"), ("3", "3"), ("117", "117"), ("MILLE", "1000")])
def test_a_recording_outranks_our_notation(lexicon_of, gloss, text):
    signed = sign_number(text, lexicon_of("fsl", gloss))
    assert signed.credits == (THEIRS,)
    assert len(signed.motion) == 10


def test_recordings_serve_as_parts(lexicon_of):
    assert sign_number("2.5", lexicon_of("fsl", "DEUX", "VIRGULE", "CINQ")).credits == (THEIRS,)


def test_a_lexicons_notation_only_replaces_spelling(lexicon_of):
    lexicon = lexicon_of("sgg", "EINS", "NULL", via="notation")
    assert THEIRS not in sign_number("1", lexicon).credits
    assert sign_number("0", lexicon).credits == (THEIRS,)


@pytest.mark.parametrize(
    ("signed", "gloss", "text", "fields", "used"),
    [
        ("fsl", "NEUF", "9", {}, False),
        ("fsl", "NEUF", "9", {"part_of_speech": "NUM"}, True),
        ("fsl", "CENT", "100", {"sense": "monnaie"}, False),
        ("ise", "SEI", "6", {}, False),
        ("bfi", "POINT", "1.5", {}, False),
    ],
)
def test_a_homonym_is_not_taken_for_a_number(lexicon_of, signed, gloss, text, fields, used):
    assert (THEIRS in sign_number(text, lexicon_of(signed, gloss, **fields)).credits) == used


def test_a_language_that_a_lexicon_brings_has_only_that_lexicons_digits(lexicon_of):
    lexicon = lexicon_of("xyz", "1", "2")
    assert sign_number("221", lexicon).language == "xyz"
    assert sign_number("123", lexicon) is None
    assert sign_number("-1", lexicon) is None


def test_a_number_that_is_spelled_as_words_says_so():
    assert sign_number("117", Lexicon(["gss"], [])).has_letters
    assert sign_number("-4", Lexicon(["fsl"], [])).has_letters
    assert not sign_number("4", Lexicon(["fsl"], [])).has_letters
