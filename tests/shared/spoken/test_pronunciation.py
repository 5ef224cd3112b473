import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.shared.languages import codes
from signloom.shared.spoken.pronunciation import CONSONANTS, VOWELS, from_sampa, phonemes, to_sampa


@pytest.mark.parametrize(
    ("spoken", "text", "sounds"),
    [
        ("de", "Bruder", "brudɐ"),
        ("de", "SCHWESTER", "ʃvɛstɐ"),
        ("de", "Straße", "ʃtrasə"),
        ("nl", "KLM", "kelemə"),
        ("de", "21", "ainʊndtsvantsɪç"),
        ("fr", "beaucoup", "boku"),
        ("fr", "oiseaux", "wazo"),
        ("fr", "9:15", "nœfkɛz"),
        ("en", "phone", "fon"),
        ("en", "thumb", "θʌm"),
        ("en", "-2.5", "mɪnʌstupɔintfaiv"),
        ("it", "famiglia", "famiʎa"),
        ("nl", "moeder", "mudər"),
        ("el", "ΜΠΑΜΠΆΣ", "bambas"),
        ("de", "/ˈpʰaː/", "pa"),
        (None, "/ɡɹin/", "grin"),
        ("de", "東京", ""),
        ("xx", "word", ""),
    ],
)
def test_words_and_numbers_get_their_sounds(spoken, text, sounds):
    assert phonemes(text, spoken) == sounds


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=150), st.sampled_from(codes("spoken")))
def test_any_text_gives_known_sounds_which_sampa_keeps(text, spoken):
    sounds = phonemes(text, spoken)
    assert set(sounds) <= set(VOWELS + CONSONANTS)
    assert from_sampa(to_sampa(sounds)) == sounds


def test_sampa_loses_its_marks():
    assert from_sampa('"bE_id@:') == "bɛidə"
