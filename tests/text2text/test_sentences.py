import pytest
from hypothesis import given
from hypothesis import strategies as st

pytest.importorskip("sentencex")
from signloom.text2text.sentences import halves, in_sentence_case, sentence_spans

TEXT = st.lists(
    st.sampled_from([*"aB1 .?!\"'«»()\n\r\t;é😀\u00a0\u2029", "No. ", "Dr. "]) | st.characters(codec="utf-8")
).map("".join)


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Dr. Smith came at 5 p.m. today.", "No.", "See www.a.ch/x.", "42 left."]),
        ("en", ['He said "Go home.', 'Now!" and left.']),
        ("fr", ["M. Dupont est là !", "Il part."]),
        ("de", ["Am 3. Mai kam z.B. Herr Meier.", "Gut."]),
        ("el", ["Τι κάνεις;", "Ο κ. Νίκος ήρθε."]),
    ],
)
def test_sentences(language, sentences):
    text = " ".join(sentences)
    assert [text[start:end] for start, end in sentence_spans(text, language)] == sentences


def test_titles_and_items_stand_alone_but_wrapped_lines_do_not():
    lines = ["Opening hours", "1. We open early on\nmost days", "2. We close late"]
    text = "\n".join(lines)
    assert [text[start:end] for start, end in sentence_spans(text, "en")] == lines


@given(TEXT, st.sampled_from(["en", "de", "fr", "it", "nl", "el"]))
def test_only_white_space_is_left_out(text, language):
    kept = "".join(text[start:end] for start, end in sentence_spans(text, language))
    assert "".join(kept.split()) == "".join(text.split())


@given(TEXT.map(str.strip))
def test_halves_keep_every_word(text):
    parts = halves(text)
    assert all(parts)
    assert " ".join(parts or [text]).split() == text.split()


def test_a_clause_is_a_better_seam_than_the_middle():
    assert halves("If it rains, we stay at home all day") == ["If it rains,", "we stay at home all day"]


def test_a_line_of_spaces_parts_items_as_an_empty_one_does():
    for gap in ("\n\n", "\n \n", "\r\n\t\r\n"):
        text = gap.join(["fresh bread", "cold milk"])
        assert [text[slice(*span)] for span in sentence_spans(text, "en")] == ["fresh bread", "cold milk"]


def test_capitals_are_read_in_sentence_case():
    assert in_sentence_case("THE SHOP IS CLOSED ON SUNDAY") == "The shop is closed on sunday"
    assert in_sentence_case("MAY I TAKE THE A320?") == "May I take the A320?"
    assert [in_sentence_case(text) for text in ("BBC", "The NATO summit")] == ["BBC", "The NATO summit"]
