import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.shared.spoken.analysis.analyser import analyse_text
from signloom.shared.spoken.scanning.scanner import scanner
from signloom.shared.spoken.tagger import tagger


@pytest.mark.parametrize(
    ("spoken", "text", "word", "tag"),
    [
        ("en", "I want to book a room.", "book", "VERB infinitive"),
        ("en", "I want to read a book.", "book", "NOUN"),
        ("en", "They train every day.", "train", "VERB present"),
        ("en", "THE TRAIN IS LATE.", "TRAIN", "NOUN"),
        ("en", "She left early.", "left", "VERB past"),
        ("en", "Raise your left hand.", "left", "ADJ"),
        ("en", "Never give up.", "up", "ADP particle"),
        ("en", "He is frobbing the knobs.", "frobbing", "VERB gerund"),
        ("fr", "Il ferme la porte.", "ferme", "VERB present"),
        ("fr", "La porte est ouverte.", "porte", "NOUN"),
        ("fr", "Il était malade.", "était", "AUX imperfect"),
        ("fr", "Nous partirons demain.", "partirons", "VERB future"),
    ],
)
def test_a_word_is_tagged_by_its_context(spoken, text, word, tag):
    words = scanner(spoken).words(text)
    tags = dict(zip((word.text for word in words), tagger(spoken).tag(words), strict=True))
    assert " ".join(tags[word]).strip() == tag


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.text(max_size=40))
def test_every_word_of_any_text_gets_a_tag(text):
    words = scanner("en").words(text)
    assert [bool(tag.pos) for tag in tagger("en").tag(words)] == [True] * len(words)


def test_english_verbs_find_their_infinitives():
    (sentence,) = analyse_text("She found it, began writing, kept playing and has gone.", "en")
    verbs = [word.lemma for word in sentence.words if word.reading.pos == "VERB"]
    assert verbs == ["find", "begin", "write", "keep", "play", "go"]
