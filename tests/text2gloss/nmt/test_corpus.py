import pytest

from signloom.shared.core.errors import InvalidInputError
from signloom.text2gloss.nmt.corpus import GlossedSentence, hold_out, read_corpus


@pytest.mark.parametrize(
    ("content", "columns"),
    [
        ("text,gloss\nIm Süden,SUED\n".encode(), []),
        ("id|orth|translation\n1|SUED|Im  Süden\n".encode(), []),
        ("Wetter\r\n\r\nGlosses;Sentence\r\nSUED;Im Süden\r\n".encode("utf-16"), []),
        ("Auf Deutsch,DGS,text\nIm Süden,SUED,other\n".encode(), ["Auf Deutsch", "DGS"]),
        ("text,translation,gloss\nother,Im Süden,SUED\n".encode(), ["translation"]),
    ],
)
def test_tables_as_people_save_them(tmp_path, content, columns):
    (tmp_path / "pairs.csv").write_bytes(content)
    (pair,) = read_corpus(tmp_path / "pairs.csv", *columns).pairs
    assert (pair.text, pair.glosses) == ("Im Süden", "SUED")


def test_incomplete_rows_are_listed(tmp_path):
    (tmp_path / "pairs.csv").write_text("text,gloss\nRegen,REGEN\nSchnee,\n...,NEBEL\n")
    assert read_corpus(tmp_path / "pairs.csv").incomplete == ["pairs.csv line 3", "pairs.csv line 4"]


def test_no_sentence_is_both_trained_on_and_held_out():
    pairs = [
        GlossedSentence(form.format(number), "X", "")
        for number in range(40)
        for form in ("tag {}", "Tag {}!")
    ]
    training, validation = hold_out(pairs)
    assert (len(training), len(validation)) == (70, 10)
    assert not {pair.text.lower().strip("!") for pair in training} & {pair.text for pair in validation}
    with pytest.raises(InvalidInputError, match="at least 20"):
        hold_out(pairs[:30])
