import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from signloom.shared.core.errors import InvalidInputError, NotInstalledError, UnavailableError
from signloom.text2text.commands.download import download
from signloom.text2text.models import store
from signloom.text2text.models.conversion import convert
from signloom.text2text.models.table import route


def test_settings_add_replace_and_remove_pairs(configure):
    configure(text2text_models=json.dumps({"de-fr": "own/de-fr", "en-it": "own/en-it", "en-nl": ""}))
    assert [leg.model for leg in route("de", "fr")] == ["own/de-fr"]
    assert [leg.model for leg in route("de", "it")] == ["Helsinki-NLP/opus-mt-de-en", "own/en-it"]
    with pytest.raises(NotInstalledError, match="No model translates de to nl"):
        route("de", "nl")


@pytest.mark.parametrize("pair", ["en_fr", "en-en", "en-es", "en-fr-de"])
def test_a_misspelt_pair_is_refused(configure, pair):
    configure(text2text_models=json.dumps({pair: "own/model"}))
    with pytest.raises(InvalidInputError, match=f"'{pair}' is not a pair"):
        route("en", "fr")


def test_download_converts_a_folder_and_forgets_its_older_state(plain_marian, tmp_path, configure, ask):
    folder = shutil.copytree(plain_marian, tmp_path / "mine")
    configure(text2text_models=json.dumps({"en-fr": str(folder)}))
    (older := store.location(str(folder))).mkdir(parents=True)
    os.utime(folder / "model.safetensors", (1, 1))
    assert "ready" in CliRunner().invoke(download, ["en-fr"], catch_exceptions=False).output
    assert [path for path in older.parent.iterdir() if path.is_dir()] == [store.location(str(folder))]
    assert not older.exists()

    weights = store.location(str(folder)) / "model.bin"
    weights.write_bytes((whole := weights.read_bytes())[:-9] + bytes([whole[-9] ^ 1]) + whole[-8:])
    with pytest.raises(UnavailableError, match=r"model\.bin has the wrong checksum"):
        ask("He is ready.")
    store.discard_if_damaged(str(folder))
    assert not weights.parent.exists()
    convert(str(folder), weights.parent)
    assert ask("He is ready.").text == "Il est prêt."


def test_a_trained_model_that_has_changed_is_not_converted(tagged_marian, tmp_path):
    folder = shutil.copytree(tagged_marian, tmp_path / "mine")
    with (folder / "model.safetensors").open("r+b") as file:
        file.seek(-8, os.SEEK_END)
        file.write(b"damaged!")
    with pytest.raises(ValueError, match="has changed since training"):
        convert(str(folder), tmp_path / "converted")


def test_a_failed_conversion_leaves_nothing(plain_marian, monkeypatch):
    def fail_halfway(command, **options):
        Path(command[-1]).mkdir()
        return SimpleNamespace(returncode=1, stdout="the disk is full\n")

    monkeypatch.setattr(subprocess, "run", fail_halfway)
    with pytest.raises(UnavailableError, match="cannot be used: the disk is full"):
        store.converted(str(plain_marian))
    assert not any(path.is_dir() for path in store.location(str(plain_marian)).parent.iterdir())


def test_a_damaged_conversion_names_its_folder(toy_pairs, ask):
    store.location("Helsinki-NLP/opus-mt-en-fr").mkdir(parents=True)
    with pytest.raises(UnavailableError, match=r"opus-mt-en-fr.* is damaged"):
        ask("Hello.")


def test_what_is_no_model_is_named(toy_pairs, tmp_path):
    from signloom.text2text.models.conversion import load_description

    with pytest.raises(NotInstalledError, match="There is no model folder"):
        store.converted(str(tmp_path / "absent"))
    with pytest.raises(NotInstalledError, match="has no config"):
        store.converted(str(tmp_path))
    for family, cause in (("bert", "not Marian, T5 or mT5"), ("t5", "tokenizer")):
        (tmp_path / "config.json").write_text(json.dumps({"model_type": family}))
        with pytest.raises(ValueError, match=cause):
            load_description(str(tmp_path))


def test_a_hub_that_refuses_gives_one_line(toy_pairs, tmp_path):
    class Refusing(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.send_error(403)

    with HTTPServer(("127.0.0.1", 0), Refusing) as hub:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        environment = {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}", "HF_HOME": str(tmp_path)}
        command = [Path(sys.executable).with_name("signloom"), "models", "download", "en-it"]
        done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
        hub.shutdown()
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert "opus-mt-en-it is not downloaded, and the Hugging Face hub answered 403" in line


@pytest.mark.parametrize(
    ("declared", "tags", "expected"),
    [
        (("en", "fr"), [], {"en-fr": ""}),
        (("en", "ROMANCE"), [">>fr<<", ">>it<<", ">>es<<"], {"en-fr": ">>fr<<", "en-it": ">>it<<"}),
        (("eng", "grk"), [">>ell<<", ">>grc<<"], {"en-el": ">>ell<<"}),
    ],
)
def test_marian_gets_the_target_tag_that_it_knows(toy_pairs, declared, tags, expected):
    from signloom.text2text.models.conversion import describe

    config = SimpleNamespace(model_type="marian", max_position_embeddings=512)
    tokenizer = SimpleNamespace(
        source_lang=declared[0], target_lang=declared[1], supported_language_codes=tags
    )
    assert describe("name", config, tokenizer).instructions == expected


@pytest.mark.parametrize("content", ["", "[]", "{}", '{"format": 2}'])
def test_download_names_a_damaged_manifest(content):
    (folder := store.location("Helsinki-NLP/opus-mt-en-fr")).mkdir(parents=True)
    (folder / "signloom.json").write_text(content)
    with pytest.raises(UnavailableError, match=r"signloom\.json is damaged"):
        CliRunner().invoke(download, ["en-fr"], catch_exceptions=False)
