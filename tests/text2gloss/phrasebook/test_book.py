import errno
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest
from click.testing import CliRunner

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.phrasebook import Row
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.motion.signer import REST
from signloom.text2gloss.commands import phrasebook as commands
from signloom.text2gloss.phrasebook import store
from signloom.text2gloss.phrasebook.book import FaultyRowsError

DELAY = "Le train a {n:number} minutes de retard."


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda command, *arguments: CliRunner().invoke(command, [*arguments, "--signed", "fsl"])


def test_a_spreadsheet_is_added_exported_and_added_again(run, approved):
    rows = "Annonces\r\nText;Glosses;List;Approved by\r\n"
    rows += f"{DELAY};TRAIN {{n}} RETARD;;Zoé\r\n;;;\r\n-2 à {{g:gares}};{{g}};;\r\nLyon;GARE;gares;"
    Path("a.csv").write_bytes(rows.encode("cp1252"))
    assert run(commands.add, "a.csv").stdout == "3 added, 0 replaced, 0 unchanged.\n"
    assert approved("Le train a 7 minutes de retard.") == "TRAIN 7 RETARD"
    assert run(commands.list_rows).stdout.startswith(f"{DELAY}\tTRAIN {{n}} RETARD\t\tZoé\n")
    run(commands.export, "out.csv")
    assert "'-2 à" in Path("out.csv").read_text("utf-8-sig")
    assert run(commands.add, "out.csv").stdout == "0 added, 0 replaced, 3 unchanged.\n"
    assert run(commands.remove, "lyon", "--list", "gares").exit_code == 0
    checked = run(commands.check)
    assert (checked.exit_code, "'gares' is no list" in checked.stdout) == (1, True)


def test_no_edit_overwrites_another_unseen(run, approve, approved):
    approve({"Un.": "CHAT", "Deux.": "CHIEN"})
    exported = run(commands.export).stdout

    def add(name, text, *options):
        Path(name).write_text(text, "utf-8")
        return run(commands.add, name, *options)

    assert "CHAT → GARE" in add("first.csv", exported.replace("CHAT", "GARE")).stdout
    assert add("second.csv", exported.replace("CHIEN", "TRAIN")).exit_code == 0
    assert (approved("Un."), approved("Deux.")) == ("GARE", "TRAIN")
    for text in (exported.replace("CHAT", "MAISON"), "text,glosses\nUn.,MAISON"):
        assert "line 2: The phrasebook has another version" in add("second.csv", text).stderr
    assert approved("Un.") == "GARE"
    assert add("second.csv", "text,glosses\nUn.,MAISON", "--replace").exit_code == 0
    assert add("second.csv", "text,glosses\nUn.,CHIEN").exit_code == 0  # its own row


@pytest.mark.parametrize(
    ("text", "glosses", "told"),
    [
        ("Voie {n}", "{n}", "write a slot as"),
        ("Voie {n:nombre}", "{n}", "is no list"),
        ("Voie {n:number}", "TRAIN", "would not be signed"),
        ("Voie 1", "{n}", "no such slot"),
        ("{n:name}", "{n}", "needs a word"),
        ("Voie", "TRAN", "Nearest: TRAIN"),
        ("Voie", "", "needs text and glosses"),
        ("Voie", "fs-東京", "cannot spell"),
        ("Voie", "X[hamnosys=hamnothing]", "hamnothing"),
        ("merci", "CHAT", "other glosses"),
    ],
)
def test_one_mistake_adds_nothing(approve, approved, text, glosses, told):
    with pytest.raises(FaultyRowsError) as refusal:
        approve({"Merci.": "MERCI", text: glosses})
    assert told in refusal.value.errors[text].message
    assert approved("Merci.") is None


def test_a_row_keeps_its_signs_and_notices_when_one_changes(home, approve, glossing):
    def install(*signs):
        entries = [
            (Entry(name, "CHAT", "xts", {"fr": ("chat",)}, Credit("tests", "MIT")), np.stack([REST] * frames))
            for name, frames in signs
        ]
        write_pack(home / "lexicons" / "test.pack", entries)

    def sentence(**options):
        return glossing("Le chat.", "fr", "xts", **options).sentences[0]

    install(("a", 2))
    approve({"Le chat.": "CHAT"}, signed="xts", origin="file")
    install(("better", 4), ("a", 2))
    assert (sentence().source, sentence().glosses[0].entry) == ("phrasebook", "test:a")
    install(("a", 3))
    book = approve({"Le chat.": "CHAT"}, signed="xts", origin="file")  # adding it again approves nothing
    book.add({"": Row(text="Le chat.", glosses="CHAT", approved_on="02/01/2027")}, origin="file")
    assert (sentence().source, "has changed" in sentence().fallback) == ("machine", True)
    assert "has changed" in book.problem(book.rows[0])
    approve({"Le chat.": "CHAT"}, signed="xts", origin="file", replace=True)
    assert sentence().source == "phrasebook"
    install(("b", 5))
    with pytest.raises(InvalidInputError, match="test:a has been removed"):
        sentence(phrasebook="only")


def test_check_drafts_what_is_not_approved(run, approve):
    approve({DELAY: "TRAIN {n} RETARD", "Ne pas manger.": "MANGER"})
    Path("texts.txt").write_text(
        "Le train a 5 minutes de retard.\nLe train a 5 heures de retard.\nMerci.\nMERCI"
    )
    checked = run(commands.check, "texts.txt", "-o", "draft.csv")
    assert f"line 2 is not approved: Le train a 5 heures de retard.\n  Nearest row: {DELAY}" in checked.stdout
    assert "'Ne pas manger.' negates" in checked.stdout
    assert checked.exit_code == 1


def test_a_drafts_row_is_approved_only_by_glosses_or_a_name(run, approved):
    Path("texts.txt").write_text("Merci.\nBonjour.\nMaman.")
    run(commands.check, "texts.txt", "-o", "draft.csv")
    untouched = run(commands.add, "draft.csv")
    assert (untouched.stdout[:7], untouched.stderr[:10]) == ("0 added", "3 left out")
    draft = Path("draft.csv").read_text().replace("MERCI,,", "MERCI,,Zoé").replace("BONJOUR,", "BONJOUR,CHAT")
    Path("draft.csv").write_text(draft)
    run(commands.add, "draft.csv")
    assert list(map(approved, ["Merci.", "Bonjour.", "Maman."])) == ["MERCI", "CHAT", None]
    Path("texts.txt").write_text("Merci.\nBonjour.")
    assert run(commands.check, "texts.txt").exit_code == 0


def test_a_choice_is_removed_by_the_list_name_that_it_was_added_with(approve):
    book = approve({"Lyon": "fs-LYON"}, list_name="Grandes gares")
    assert book.remove("Lyon", "Grandes gares").list_name == "grandes-gares"


def test_every_unknown_sign_of_a_row_is_named(run):
    Path("rows.csv").write_text("text,glosses\nMerci.,ZORG MERCI BLUB ZORG QUUX")
    assert "Also unknown: BLUB, QUUX." in run(commands.add, "rows.csv").stderr


def test_a_killed_write_loses_nothing_and_frees_the_lock(approve, approved):
    approve({"Un.": "CHAT"})
    script = """import os, signal
from signloom.text2gloss.phrasebook.store import editing, phrasebook_path
os.fsync = lambda _: os.kill(os.getpid(), signal.SIGKILL)
with editing(phrasebook_path("fr", "fsl")) as rows:
    rows.clear()"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == -signal.SIGKILL
    approve({"Deux.": "CHIEN"})
    assert (approved("Un."), approved("Deux.")) == ("CHAT", "CHIEN")


def test_a_read_only_volume_is_read_and_refuses_to_save(approve, approved, monkeypatch):
    approve({"Un.": "CHAT"})
    monkeypatch.setattr(store, "FileLock", Mock(side_effect=OSError(errno.EROFS, "Read-only file system")))
    with pytest.raises(InvalidInputError, match="read-only here"):
        approve({"Deux.": "CHIEN"})
    assert approved("Un.") == "CHAT"


def test_format_1_opens_and_a_newer_one_is_left_alone(home, approve, approved):
    (home / "phrasebooks").mkdir()
    path = Path(
        shutil.copy(Path(__file__).with_name("phrasebook-1.json"), home / "phrasebooks" / "fr-fsl.json")
    )
    assert approved("Voie 3 pour Lyon.") == "IX-THERE LY 3"
    path.write_text(newer := '{"version": 20, "rows": []}')
    with pytest.raises(UnavailableError, match="newer format"):
        approve({"Un.": "CHAT"})
    assert path.read_text() == newer
