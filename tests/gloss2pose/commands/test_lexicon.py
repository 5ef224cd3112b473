import csv
import shutil
import unicodedata
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from signloom.gloss2pose.commands.add import add
from signloom.gloss2pose.commands.browse import check, list_lexicons, show
from signloom.gloss2pose.commands.manage import export, remove
from signloom.gloss2pose.importing.installing import open_pack, pack_path
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.layout import HANDS, RIGHT_HAND
from signloom.shared.signs.motion.signer import resting


def run(command, *arguments):
    if command is add and "--jobs" not in arguments:
        arguments += ("--jobs", 1)
    result = CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def entries(name):
    return {entry.id: entry for entry in open_pack(name).entries}


@pytest.fixture
def folder(tmp_path, studio):
    for name in ("donner, rendre", "montre (accessoire)", "more/montre (accessoire)"):
        studio.save(tmp_path / "signs" / f"{name}.pose")
    return tmp_path / "signs"


def test_a_folder_on_two_cores_with_one_bad_clip(folder):
    (folder / "cassé.pose").write_bytes(b"no")
    (folder / "._donner.pose").write_bytes(b"no")
    output = run(add, folder, "--signed", "fsl", "--licence", "CC0", "--jobs", 2)
    assert "Skipped cassé.pose: This is not a complete .pose file" in output
    assert "signs: 3 compiled, 1 skipped." in output
    found = entries("signs")
    assert found["donner"].keywords == {"fr": ("donner", "rendre")}
    assert found["donner"].credit == Credit("signs", "CC0")
    assert (found["montre-accessoire-2"].sense, found["montre-accessoire-2"].variant) == ("accessoire", 2)
    assert library().lexicon("fsl").by_keyword("fr")["rendre"][0].id == "signs:donner"


def test_labels_correct_some_files_and_speak_for_folders(folder, studio):
    studio.save(folder / unicodedata.normalize("NFD", "théatre.pose"))
    (folder / "labels.csv").write_text(
        "Corrections\nFile;Label;POS;License;Skip\n"
        'théatre.pose;théâtre;noun;;\nmore;;;CC BY 4.0;\n"donner, rendre.pose";;;;Blurred.\n',
        "cp1252",
    )
    assert "line 5): Blurred." in run(add, folder, "--signed", "fsl")
    found = entries("signs")
    assert set(found) == {"théâtre", "montre-accessoire", "montre-accessoire-2"}
    assert found["théâtre"].part_of_speech == "NOUN"
    assert [found[name].credit.licence for name in sorted(found)[:2]] == ["not stated", "CC BY 4.0"]


def test_the_reference_index(tmp_path, studio):
    studio.save(tmp_path / "ref" / "a.pose")
    studio.save(tmp_path / "outside.pose")
    (tmp_path / "ref" / "index.csv").write_text(
        "path,spoken_language,signed_language,start,end,words,glosses,priority\n"
        "a.pose,de,sgg,0,0,Kinder,Kind,0\na.pose,fr,sgg,0,0,enfants,Kind,0\n"
        "a.pose,de,xyz,0,1320,halb,Halb,2\n../outside.pose,de,sgg,0,0,x,X,0\n"
        "gs://bucket/a.pose,de,sgg,0,0,x,X,0\nnone.pose,de,sgg,0,0,x,X,0\n"
        "a.pose,de,sgg,1.2,0,x,X,0\na.pose,de,sgg,900,800,x,X,0\na.pose,de,sgg,9000,0,x,X,0\n"
    )
    output = run(add, tmp_path / "ref")
    for reason in ("inside", "no such file", "Give milliseconds", "not after its start", "no frame between"):
        assert reason in output
    assert "2 compiled, 6 skipped" in output
    pack = open_pack("ref")
    assert pack.entries[0].keywords == {"de": ("Kinder",), "fr": ("enfants",)}
    assert (pack.entries[1].signed, pack.entries[1].priority) == ("xyz", 2)
    moves = [(pack.motion(position) - resting(1))[:, RIGHT_HAND, 0].mean(1) for position in (0, 1)]
    reach = [170 + move.max() for move in moves]
    assert reach == pytest.approx([290, 226], abs=8)


def test_notation(tmp_path):
    (tmp_path / "written.csv").write_text(
        "gloss,hamnosys,keywords\nHAUS,\ue001\ue020\ue038\ue052,Haus\n", "utf-8"
    )
    run(add, tmp_path / "written.csv", "--signed", "gsg")
    assert [(entry.gloss, entry.via) for entry in open_pack("written").entries] == [("HAUS", "notation")]


def test_a_table_of_neither_kind_is_told_both(tmp_path):
    (tmp_path / "signs.csv").write_text("gloss,transcription\nHAUS,hamfist\n")
    with pytest.raises(SignloomError, match="path, with gloss and hamnosys, or with terms"):
        run(add, tmp_path / "signs.csv", "--signed", "gsg")


def test_export_and_add_change_nothing_and_run_no_formula(tmp_path):
    shipped = open_pack("lsf")
    odd = Entry("../=x", "=1+1", "xyz", {"fr": ("@a, b (c)", "'n"), "de": ("-",)}, Credit("+me", "CC0", "u"))
    odd = replace(odd, priority=-1, variant=3, hamnosys="\ue001", via="notation", quality=0, notes=("a", "b"))
    signs = [(odd, shipped.motion(0)), (Entry("q", "Q", "xyz", {}, Credit("a", "b")), shipped.motion(1))]
    signs += [(shipped.entries[at], shipped.motion(at)) for at in range(0, len(shipped.entries), 40)]
    write_pack(pack_path("mine"), signs)
    run(export, "mine", tmp_path / "out")
    run(add, tmp_path / "out")

    again = open_pack("out")
    assert entries("out") == entries("mine")
    motions = {entry.id: motion for entry, motion in signs}
    for position, entry in enumerate(again.entries):
        assert np.abs(again.motion(position) - motions[entry.id])[..., :2].max() < 0.2
    with (tmp_path / "out" / "index.csv").open(encoding="utf-8") as file:
        assert {cell for row in csv.reader(file) for cell in row if cell.startswith(tuple("=+-@"))} == {"-1"}
    with pytest.raises(SignloomError, match="not an empty folder"):
        run(export, "mine", tmp_path / "out")


def test_an_export_in_format_1_imports_whole(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("export-1.zip"), tmp_path / "old")
    run(add, tmp_path / "old")
    keywords = {"fr": ("été", "-chaud"), "de": ("Sommer",)}
    summer = Entry("été-saison", "ÉTÉ", "fsl", keywords, Credit("=Us, Inc.", "CC0", "https://example.org/1"))
    summer = replace(summer, sense="saison", part_of_speech="NOUN", variant=2, priority=-1, quality=0.75)
    pack = open_pack("old")
    assert pack.entries == [
        replace(summer, notes=("one", "two"), lead_frames=1, tail_frames=2),
        Entry("x", "X", "lsf", {}, Credit("Us", "CC0"), "notation", hamnosys="\ue000\ue020"),
    ]
    rising = resting(5)
    rising[:, HANDS, 1] -= 20 * np.arange(5)[:, None]
    assert pack.motion(0) == pytest.approx(rising, abs=0.5)
    assert pack.motion(1) == pytest.approx(rising[:2], abs=0.5)


def test_the_pack_that_comes_from_a_package_is_not_hidden_by_accident(tmp_path, studio):
    pytest.importorskip("signwriting")
    with pytest.raises(SignloomError, match="'dsgs' exists"):
        run(add, studio.save(tmp_path / "DSGS" / "haus.pose").parent, "--signed", "sgg")


def test_a_failed_or_unrelated_import_keeps_the_pack(folder, tmp_path, studio):
    run(add, folder, "--signed", "fsl")
    run(add, folder, "--signed", "fsl")
    before = pack_path("signs").read_bytes()
    other = studio.save(tmp_path / "other" / "chat.pose").parent
    with pytest.raises(SignloomError, match="would lose 3 of its 3"):
        run(add, other, "--signed", "fsl", "--name", "signs")
    with pytest.raises(SignloomError, match="'lsf' exists"):
        run(add, other, "--signed", "fsl", "--name", "lsf")
    (tmp_path / "signs.pose").write_bytes(b"")
    with pytest.raises(SignloomError, match="nothing was changed"):
        run(add, tmp_path / "signs.pose", "--signed", "fsl")
    assert [path.read_bytes() for path in pack_path("signs").parent.iterdir()] == [before]
    run(add, other, "--signed", "fsl", "--name", "signs", "--replace")
    assert list(entries("signs")) == ["chat"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "with --signed"),
        (["--signed", "fr"], "is a spoken language"),
        (["--signed", "LSF", "--spoken", "fr"], "write fsl"),
        (["--signed", "dsgs"], "write sgg"),
        (["--signed", "xyz"], "with --spoken"),
        (["--signed", "../x"], "not a language code"),
        (["--signed", "fsl", "--name", "../x"], "cannot name a lexicon"),
        (["--signed", "fsl", "-o", "labels.csv"], "must end in .pack"),
    ],
)
def test_bad_options(folder, options, message):
    with pytest.raises(SignloomError, match=message):
        run(add, folder, *options)


def test_list_show_and_check(tmp_path):
    assert "donner, rendre" in run(list_lexicons, "lsf")
    assert "CC BY-SA 4.0" in run(list_lexicons)
    qualities = [float(line.split()[0]) for line in run(check, "lsf").splitlines()[1:-1]]
    assert qualities == sorted(entry.quality for entry in open_pack("lsf").entries)[:20]
    assert "2 of 2 entries" in run(show, "lsf", "Gare", "lsf:maman", "-o", tmp_path / "sheet.png")
    assert np.array(Image.open(tmp_path / "sheet.png")).std() > 10
    with pytest.raises(SignloomError, match="no entry for 'zzz'"):
        run(show, "lsf", "zzz")


def test_remove():
    pack_path("broken").parent.mkdir()
    pack_path("broken").write_bytes(b"damaged")
    run(remove, "broken")
    assert not pack_path("broken").exists()
    for name, message in (("lsf", "comes with Signloom"), ("broken", "No lexicon is named")):
        with pytest.raises(SignloomError, match=message):
            run(remove, name)
