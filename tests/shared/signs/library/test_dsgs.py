import json
import subprocess
import sys

import pytest

from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.library import dsgs

FIST = "\ue000\ue020\ue03c"


def entries_for(*glosses):
    records = [{"sign_id": None, "hns_gloss": list(names), "hamnosys": [FIST]} for names in glosses]
    return list(dsgs.dsgs_entries([*records, {"sign_id": "1"}]))


def test_dsgs_is_there_after_a_plain_install():
    lexicon = Lexicon(["sgg"], [dsgs.dsgs_pack()])
    words = lexicon.by_keyword("de")
    assert len(lexicon.signs) > 1350
    assert {"kind", "nicht", "gehen", "fuss", "hüten", "noch nicht"} <= set(words)
    assert {(sign.entry.via, sign.pack.name) for sign in lexicon.signs} == {("notation", "dsgs")}
    assert all(sign.entry.hamnosys for sign in lexicon.signs)
    assert len(words["kind"][0].motion()) > 5
    # The only signs under these words mean morning, riding a motorcycle and a bow tie.
    assert not {"morgen", "fahren", "fliege", "räbe"} & set(words)
    assert not [word for word in words if set(word) & set("_()?!")]


@pytest.mark.parametrize(
    ("glosses", "keywords"),
    [
        (("BILD_B", "BILD"), ("bild",)),
        (("KÄSE(DIALEKT)", " KÄSE"), ("käse",)),
        (("PERU_INT",), ("peru",)),
        (("WOHIN?_1",), ("wohin",)),
        (("WASHINGTON_DC",), ("washington dc",)),
        (("ANTWORT", "ANTWORTEN"), ("antwort", "antworten")),
        (("SEHEN", "SEHEN_SCHLECHT"), ("sehen schlecht",)),
        (("LEGEN_B", "TISCHDECKEN"), ("tischdecken",)),
    ],
)
def test_keywords(glosses, keywords):
    (entry,) = entries_for(glosses)
    assert entry.keywords == {"de": keywords}


def test_the_plain_sign_outranks_its_variants():
    entries = entries_for(["ORT(D)"], ["ORT_B"], ["ORT_2"], ["ORT"])
    entries.sort(key=lambda entry: entry.priority)
    assert [entry.id for entry in entries] == ["ort-4", "ort-3", "ort-2", "ort-1"]


def test_the_known_flaws_are_those_that_the_notation_has_today():
    found = dsgs.find_flaws(dsgs.package_records()[::25])
    assert len(found) > 40
    assert found.items() <= json.loads(dsgs.FLAWS.read_bytes()).items(), "run scripts/build-notated-lexicons"


def test_a_sign_that_a_newer_package_brings_is_checked():
    unknown = [
        {"sign_id": "1", "hns_gloss": [name], "hamnosys": [text]} for name, text in [("A", FIST), ("B", "?")]
    ]
    assert [entry.gloss for entry in dsgs.dsgs_entries(unknown)] == ["A"]


def test_the_pack_can_be_stored_for_a_container(tmp_path):
    subprocess.run([sys.executable, "-m", dsgs.__name__, tmp_path / "new"], check=True)
    stored = Pack(tmp_path / "new")
    assert (stored.entries, len(stored.motion(0)) > 5) == (dsgs.dsgs_pack().entries, True)


def test_opening_a_lexicon_loads_no_parser_and_writes_nothing(home):
    script = (
        "import sys; from signloom.shared.signs.library.installed import library;"
        "print(len(library().lexicon('sgg').signs) > 1350, {'lark', 'signwriting'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "True set()"
    assert [path.name for path in home.iterdir()] == ["cache"]
