import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.spoken.folding import fold, unfold_text, usual_spellings, words, written_words

SENTENCES = st.text("abzABZäÄöüßéÉœΩςΣıİ 12-,.'’%°\u0308\u00ad\u00a0")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Im Süden: „Regen“!", ["im", "sueden", "regen"]),
        ("SU\u0308DEN Ge\u00adwit\u00adter mäßig", ["sueden", "gewitter", "maessig"]),
        ("−3,5 °C, 10-12 %", ["-3,5", "°", "c", "10", "12", "%"]),
        ("Je n’ai pas", ["je", "n", "ai", "pas"]),
        ("?! …\0", []),
        ("kein\tRegen\nheute", ["kein", "regen", "heute"]),
    ],
)
def test_words(text, expected):
    assert words(text) == expected


@given(SENTENCES)
def test_case_and_surrounding_punctuation_never_matter(text):
    assert words(text.upper()) == words(text.lower()) == words(f"« {text} » !") == words(text)


@given(SENTENCES)
def test_every_word_of_a_training_sentence_is_known_afterwards(text):
    assert set(words(text)) <= set(usual_spellings(written_words(text)))


def test_output_gets_the_usual_spelling_back():
    spellings = usual_spellings(written_words("Im Süden, im SÜDEN, im Süden mäßig"))
    assert unfold_text(fold("Im Süden mäßig, neu."), spellings) == "im Süden mäßig, neu."
