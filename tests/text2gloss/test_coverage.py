import json

import pytest
from click.testing import CliRunner

from signloom.shared.core.errors import InvalidInputError
from signloom.text2gloss.commands.coverage import coverage
from signloom.text2gloss.parsing.spacy_parser import installed_spacy_model

TEXT = "Le chat mange 2 souris.\nUne souris voit Zoé.\n"
SUBTITLES = (
    "1\n00:00:01,000 --> 00:00:02,000\n<i>Le chat mange 2 souris.</i>\n\n"
    "2\n00:00:03,000 --> 00:00:04,000\nUne souris voit Zoé.\n"
)


@pytest.fixture
def report(tmp_path, signs_for):
    signed = signs_for("fr", "chat", "manger", "voiture")

    def run(text, *options, name="texts.txt", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        arguments = [str(tmp_path / name), "--signed", signed, *options]
        return CliRunner().invoke(coverage, arguments, catch_exceptions=False).output

    return run


@pytest.mark.parametrize(
    ("text", "name", "encoding"),
    [
        (TEXT, "a.txt", "utf-8"),
        (TEXT, "a.txt", "utf-16"),
        (SUBTITLES.replace("\n", "\r\n"), "a.SRT", "cp1252"),
    ],
)
def test_shares_and_the_signs_to_record(report, text, name, encoding):
    found = json.loads(report(text, "--json", "--no-suggest", name=name, encoding=encoding))
    assert [found[key] for key in ("words", "signed", "numbers", "names", "spelled")] == [7, 2, 1, 1, 3]
    assert [(sign["word"], sign["count"]) for sign in found["record_next"]] == [("SOURIS", 2), ("VOIR", 1)]


def test_a_file_may_be_longer_than_a_request(report, configure):
    configure(max_text_characters=30)
    assert "700 words" in report(TEXT * 100, "--no-suggest")


def test_a_file_without_words_is_refused(report):
    with pytest.raises(InvalidInputError, match=r"texts\.txt"):
        report("\n")


def test_similar_entries_are_suggested_and_not_signed(report):
    if not installed_spacy_model("fr", ("lg", "md")):
        pytest.skip("no French spaCy model with vectors: see scripts/install-spacy-models")
    found = json.loads(report("La camionnette.", "--json"))
    assert found["signed"] == 0
    assert found["record_next"][0]["similar"] == ["VOITURE"]


def test_unknown_glosses_and_lists_of_synonyms_are_pointed_out(report, tmp_path):
    (path := tmp_path / "terms.csv").write_text('words,glosses\n"auto, car",VOITUR\nSens,CHAT fs-SENS\n')
    printed = report(TEXT, "--no-suggest", "--glossary", str(path))
    assert "of the glossary: VOITUR\n" in printed
    assert "'auto, car' is one phrase" in printed
