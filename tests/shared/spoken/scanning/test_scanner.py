import pytest

from signloom.shared.spoken.scanning.scanner import LONGEST_SENTENCE, scanner


def sentences(text, spoken):
    return scanner(spoken, spoken).sentences(text)


@pytest.mark.parametrize(
    ("spoken", "parts"),
    [
        ("de", ["Wählen Sie 112.", "Dann kommt Dr. Roth z.B. am 3. Mai."]),
        ("de", ["ich komme.", "kommst du?"]),
        ("fr", ["Tu viens ? »", "M. Roux attend... encore."]),
        ("en", ["Bring pens, paper, etc.", "J. K. Smith pays $3.50."]),
        ("el", ["Έρχεσαι;", "Ναι."]),
    ],
)
def test_sentences_end_where_a_reader_ends_them(spoken, parts):
    text = " ".join(parts)
    assert [text[words[0].start : words[-1].end] for words in sentences(text, spoken)] == parts


def test_a_blank_line_ends_a_sentence_and_a_line_break_does_not():
    assert [len(words) for words in sentences("Titel\n\nEr hat keine\nZeit", "de")] == [1, 4]


def test_a_run_on_text_is_cut():
    assert max(map(len, sentences("la " * 1000, "fr"))) == LONGEST_SENTENCE


@pytest.mark.parametrize(
    ("spoken", "text", "words"),
    [
        ("fr", "qu’a-t-il", "que a il"),
        ("fr", "donne-le-moi aujourd'hui", "donne le moi aujourd'hui"),
        ("fr", "au rendez-vous", "à le rendez-vous"),
        ("fr", "s'il s'en va", "si il se en va"),
        ("fr", "ami·e·s", "amis"),
        ("en", "won't shouldn't've dont", "will not should not have do not"),
        ("it", "dall'isola per dirlo", "da lo isola per dire lo"),
        ("de", "geht's im", "geht es in dem"),
        ("el", "στην", "σε την"),
    ],
)
def test_contractions_are_written_out(spoken, text, words):
    assert " ".join(word.text for word in sentences(text, spoken)[0]) == words
