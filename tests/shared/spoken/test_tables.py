import csv

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.tables import read_table
from signloom.shared.spoken.text_files import decode_text

CLEAN = 'words,glosses\nété,ÉTÉ\n"oui, merci",OUI\n'
EXPECTED = [("été", "ÉTÉ"), ("oui, merci", "OUI")]


def read(tmp_path, data):
    path = tmp_path / "table.csv"
    path.write_bytes(data)
    rows = read_table(path, ["words", "glosses"], {"word": "words"})
    return [(row["words"], row["glosses"]) for row in rows]


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("\n", "\r\n").encode("cp1252"),
        CLEAN.replace("\n", "\r").encode(),
        "sep=;\nOur glossary;;\n\n Word ;GLOSSES;\nété;ÉTÉ;\n;;\noui, merci;OUI;\n".encode(),
        '"glosses"\t"words"\n"ÉTÉ"\t"été"\n"OUI"\t"oui, merci"'.encode(),
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, data):
    assert read(tmp_path, data) == EXPECTED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "needs a header row with: words, glosses"),
        ("words,glosses\na,A\noui, merci,OUI\n", "line 3 has more cells"),
        ('words,glosses\n"a,A\nb,B\n', "line 2 is not valid CSV"),
        ("words,glosses,words\n", "two columns named 'words'"),
    ],
)
def test_an_ambiguous_table_names_the_cause(tmp_path, text, cause):
    with pytest.raises(InvalidInputError, match=cause):
        read(tmp_path, text.encode())


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("a;end\nx;1,200", 1.2),
        ('a,end\nx,"1,25"', 1.25),
        ("a\tend\nx\t0,125", 0.125),
        ('a,end\nx,"1,200"', None),
        ("a\tend\nx\t12,000", None),
    ],
)
def test_a_comma_that_may_part_thousands_is_never_read_as_decimal(tmp_path, text, number):
    (path := tmp_path / "table.csv").write_text(text)
    [row] = read_table(path, ["a", "end"])
    if number is None:
        with pytest.raises(ValueError, match=row["end"]):
            row.number("end")
    else:
        assert row.number("end") == number


cells = st.text('abéßω ,;|"\n\t', min_size=1).map(str.strip).filter(bool)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(cells, cells), max_size=5), st.sampled_from(",;\t|"))
def test_whatever_the_csv_module_writes_reads_back(tmp_path, rows, separator):
    path = tmp_path / "written.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=separator).writerows([("words", "glosses"), *rows])
    assert read(tmp_path, path.read_bytes()) == rows


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Où est l’école ? À côté.", "cp1252"),
        ("Die Tür ist grün.", "cp1252"),
        ("Un caffè, per favore.", "cp1252"),
        ("Καλημέρα, τι κάνεις σήμερα;", "cp1253"),
        ("Καλημέρα", "utf-8"),
        ("é", "utf-8"),
        ("HAUS,\ue001\ue020\ue038\ue052", "utf-8"),
        ("", "utf-8"),
    ],
)
def test_text_survives_its_encoding(text, encoding):
    assert decode_text(text.encode(encoding), "file") == text


@pytest.mark.parametrize(("word", "spoken", "encoding"), [("νερό", "el", "cp1253"), ("thé", "fr", "cp1252")])
def test_a_word_that_two_code_pages_can_write_needs_its_language(word, spoken, encoding):
    assert decode_text(word.encode(encoding), "file", spoken) == word
    with pytest.raises(InvalidInputError, match="Name its language"):
        decode_text(word.encode(encoding), "file")


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    path = tmp_path / "out" / "file"
    path.parent.mkdir()
    path.write_bytes(b"old")

    def fail():
        with replacing(path) as file:
            file.write(b"new")
            raise RuntimeError

    with pytest.raises(RuntimeError):
        fail()
    assert [(p.name, p.read_bytes()) for p in path.parent.iterdir()] == [("file", b"old")]
