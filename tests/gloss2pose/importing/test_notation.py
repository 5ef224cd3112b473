import pytest

from signloom.gloss2pose.importing.glosses import read_gloss
from signloom.gloss2pose.importing.notation import is_notation, read_notation
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError
from signloom.text2gloss.sigml.document import SigmlSign, write_sigml

FIST = "\ue000\ue020\ue03c"


def read(path, spoken="en"):
    skipped = []
    signs = read_notation(
        path,
        signed="gsg",
        spoken=spoken,
        credit=Credit("Test", "CC0"),
        on_skip=lambda *why: skipped.append(why),
    )
    return [entry for entry, _ in signs], skipped


@pytest.mark.parametrize(
    ("written", "spoken", "gloss", "keywords"),
    [
        ("PILL1A^", "en", "PILL", ("pill",)),
        ("UP2^", "en", "UP", ("up",)),
        ("MP3", "en", "MP3", ("mp3",)),
        ("80", "el", "80", ("80",)),
        ("TO-EAT-OR-FOOD1^", "en", "EAT", ("eat", "food")),
        ("TO-HOLD-TO-KEEP1^", "en", "HOLD", ("hold", "keep")),
        ("TO-LISTEN-TO1^", "en", "LISTEN-TO", ("listen to", "listen-to")),
        ("TO-KNOW-STH-OR-SB1A^", "en", "KNOW", ("know",)),
        ("HARD-OF-HEARING1^", "en", "HARD-OF-HEARING", ("hard of hearing", "hard-of-hearing")),
        ("AU_DESSOUS", "fr", "AU-DESSOUS", ("au dessous",)),
        ("SOIR_", "fr", "SOIR", ("soir",)),
        ("_NUM-SIX", "fr", "SIX", ("six",)),
        ("donner, rendre", "fr", "DONNER", ("donner", "rendre")),
        ("BANK-AM{GELD}", "nl", "BANK", ("bank",)),
        ("ETEN-AM{NEGATIE}", "nl", "ETEN-NEGATIE", ()),
        ("U-SP", "nl", "U-SP", ()),
        ("$GEST-OFF1^", "en", "$GEST-OFF", ()),
    ],
)
def test_glosses_give_keywords(written, spoken, gloss, keywords):
    name = read_gloss(written, spoken)
    assert (name.gloss, name.keywords) == (gloss, keywords)


@pytest.mark.parametrize(("separator", "encoding"), [(",", "utf-8"), (";", "utf-8-sig"), ("\t", "utf-16")])
def test_a_table(tmp_path, separator, encoding):
    rows = [
        ("Gloss", "HamNoSys", "Keywords"),
        ("PILL1A^", FIST, ""),
        ("PILL2^", f"{FIST}\ue07c", "tablet"),
        ("BROKEN", f"{FIST}\ue0e3", ""),
        ("", FIST, ""),
        ("NAMED", "hamfist hamextfingeru hampalmd", ""),
    ]
    path = tmp_path / "signs.csv"
    path.write_text("My signs\n\n" + "\n".join(separator.join(row) for row in rows), encoding)
    entries, skipped = read(path)
    assert is_notation(path)
    assert [(entry.id, entry.keywords["en"], entry.hamnosys, entry.via) for entry in entries] == [
        ("pill-1", ("pill",), FIST, "notation"),
        ("pill-2", ("tablet",), f"{FIST}\ue07c", "notation"),
        ("named-1", ("named",), FIST, "notation"),
    ]
    assert [(entry.notes, entry.quality < 1) for entry in entries[:2]] == [
        ((), False),
        (("not realised: hamwristtopulse",), True),
    ]
    assert skipped == [
        ("signs.csv line 6 (BROKEN)", "Invalid HamNoSys at position 4: hamparend cannot stand here."),
        ("signs.csv line 7", "It has no gloss."),
    ]


def test_a_folder_of_sigml(tmp_path):
    files = {
        "ETEN-AM{NEGATIE}.sigml": ["ETEN"],
        "BANK-AM{GELD}.SIGML": ["BANK"],
        "0042.sigml": ["HUIS"],
        "more/lesson.sigml": ["BOOM", "KAT"],
    }
    (tmp_path / "more").mkdir()
    for name, glosses in files.items():
        (tmp_path / name).write_text(write_sigml(SigmlSign(gloss, FIST) for gloss in glosses))
    (tmp_path / "cut.sigml").write_text("<sigml><hns_sign>")
    (tmp_path / "mixed.sigml").write_text(write_sigml([SigmlSign("LEEG", None), SigmlSign("VOL", FIST)]))
    entries, skipped = read(tmp_path, "nl")
    assert is_notation(tmp_path)
    assert {entry.gloss: (entry.keywords["nl"], entry.sense) for entry in entries} == {
        "HUIS": (("huis",), None),
        "BANK": (("bank",), "geld"),
        "ETEN-NEGATIE": ((), "negatie"),
        "BOOM": (("boom",), None),
        "KAT": (("kat",), None),
        "VOL": (("vol",), None),
    }
    assert [(where, why[:13]) for where, why in skipped] == [
        ("cut.sigml", "Invalid SiGML"),
        ("mixed.sigml", "Sign 1 (LEEG)"),
    ]


def test_other_sources_are_not_notation(tmp_path):
    (tmp_path / "index.csv").write_text("path,words\na.pose,house\n")
    assert not is_notation(tmp_path / "index.csv")
    assert not is_notation(tmp_path)


def test_a_damaged_table_is_still_notation_and_says_what_is_wrong(tmp_path):
    path = tmp_path / "signs.csv"
    path.write_text("gloss,hamnosys\nA,hamfist,hamextfingeru\n")
    assert is_notation(path)
    with pytest.raises(InvalidInputError, match="line 2 has more cells"):
        read(path)


def test_keywords_keep_their_sense_and_lost_symbols_are_explained(tmp_path):
    path = tmp_path / "signs.csv"
    path.write_text("Glose;HamNoSys;Words\nMONTRE;hamfist;montre (accessoire)\nÉTÉ;????;\n", "cp1252")
    [entry], [(_, reason)] = read(path, "fr")
    assert (entry.keywords, entry.sense) == ({"fr": ("montre",)}, "accessoire")
    assert "CSV UTF-8" in reason


def test_sigml_saved_as_xml(tmp_path):
    (path := tmp_path / "signs.xml").write_text(write_sigml([SigmlSign("HUIS", FIST)]))
    assert is_notation(path)
    assert [entry.gloss for entry in read(path)[0]] == ["HUIS"]
