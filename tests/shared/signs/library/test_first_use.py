import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.library import dsgs, first_use
from signloom.shared.signs.library.installed import library

FIST = "\ue000\ue020\ue03c"


def package_data(folder, *glosses):
    path = folder / "parallel.json"
    records = [{"sign_id": None, "hns_gloss": list(names), "hamnosys": [FIST]} for names in glosses]
    path.write_text(json.dumps([*records, {"sign_id": "1"}]))
    return path


def test_dsgs_is_there_after_a_plain_install():
    lexicon = library().lexicon("sgg")
    words = lexicon.by_keyword("de")
    assert len(lexicon.signs) > 1350
    assert {"kind", "nicht", "gehen", "fuss", "hüten", "noch nicht"} <= set(words)
    assert {(sign.entry.via, sign.pack.name) for sign in lexicon.signs} == {("notation", "dsgs")}
    assert all(sign.entry.hamnosys for sign in lexicon.signs)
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
def test_keywords(tmp_path, glosses, keywords):
    ((entry, _),) = dsgs.dsgs_signs(package_data(tmp_path, glosses))
    assert entry.keywords == {"de": keywords}


def test_the_plain_sign_outranks_its_variants(tmp_path):
    source = package_data(tmp_path, ["ORT(D)"], ["ORT_B"], ["ORT_2"], ["ORT"])
    entries = sorted((entry for entry, _ in dsgs.dsgs_signs(source)), key=lambda entry: entry.priority)
    assert [entry.id for entry in entries] == ["ort-4", "ort-3", "ort-2", "ort-1"]


def test_compiled_once_however_many_ask_and_again_for_new_data(tmp_path, monkeypatch):
    source, compilations = package_data(tmp_path, ["A"]), []
    signs = dsgs.dsgs_signs
    monkeypatch.setattr(dsgs, "dsgs_signs", lambda path: compilations.append(path) or signs(path))
    with ThreadPoolExecutor(4) as pool:
        (path,) = set(pool.map(lambda _: first_use._compiled(source, tmp_path / "cache"), range(4)))
    assert len(compilations) == 1
    newer = first_use._compiled(package_data(tmp_path, ["A"], ["B"]), tmp_path / "cache")
    assert [len(Pack(each).entries) for each in (path, newer)] == [1, 2]


def test_an_unwritable_home_falls_back_to_a_temporary_folder(tmp_path, configure, monkeypatch):
    source, signs = package_data(tmp_path, ["A"]), dsgs.dsgs_signs
    monkeypatch.setattr(dsgs, "dsgs_signs", lambda _: signs(source))
    configure(home=source / "under-a-file")
    (path,) = first_use.first_use_packs(["sgg"])
    assert Pack(path).name == "dsgs"


def test_other_languages_import_nothing():
    script = (
        "import sys; from signloom.shared.signs.library.first_use import first_use_packs;"
        "print(first_use_packs(['fsl']), [name for name in sys.modules if 'notation' in name.split('.')],"
        " {'lark', 'filelock', 'signwriting'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[] [] set()"
