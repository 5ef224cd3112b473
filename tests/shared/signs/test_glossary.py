import pytest

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.glossary import read_glossary


def test_a_spreadsheets_file_is_read(tmp_path):
    path = tmp_path / "terms.csv"
    path.write_bytes(
        "Notre glossaire\r\nTerm;Gloss;Note\r\n\r\nété indien;ÉTÉ TARD;rare\r\n".encode("cp1252")
    )
    assert read_glossary(path) == {"été indien": "ÉTÉ TARD"}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("words,glosses\nvilla,\n", "line 2 needs both"),
        ("words,glosses\nvilla,MAISON\nVilla,VILLE\n", "line 3 gives 'Villa' other glosses"),
        ("villa,MAISON\n", "header row"),
    ],
)
def test_a_doubtful_file_is_refused_with_its_cause(tmp_path, text, cause):
    path = tmp_path / "terms.csv"
    path.write_text(text, "utf-8")
    with pytest.raises(InvalidInputError, match=cause):
        read_glossary(path)
