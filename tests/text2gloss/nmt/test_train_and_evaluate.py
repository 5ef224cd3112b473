import json

import pytest
from click.testing import CliRunner

from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.shared.transformer.gloss_model.installed import installed_model
from signloom.text2gloss.commands.evaluate import evaluate

LANGUAGES = ("--spoken", "de", "--signed", "gsg")


def run(*arguments):
    return CliRunner().invoke(evaluate, list(map(str, arguments)), catch_exceptions=False)


def systems(*arguments):
    return {row["system"]: row for row in json.loads(run(*arguments, "--json").stdout)["systems"]}


def test_a_model_is_replaced_only_on_request_and_is_then_served(run_training, installed_forecast_model):
    before = installed_model("de", "gsg")
    with pytest.raises(InvalidInputError, match="--replace"):
        run_training("--epochs", 1)
    assert installed_model("de", "gsg") is before
    assert "epoch 1/1" in run_training("--epochs", 1, "--replace").output
    assert installed_model("de", "gsg") is not before


def test_impossible_options_are_refused(run_training):
    with pytest.raises(InvalidInputError, match="multiple of the heads"):
        run_training("--heads", 5)


def test_one_model_translates_unseen_sentences_both_ways(forecasts, forecast_model):
    for direction in "text-to-gloss", "gloss-to-text":
        found = systems(forecasts / "test.csv", "--model", forecast_model, "--direction", direction)
        assert found["nmt model alone"]["chrf"] > 95


def test_glossers_share_one_table(forecasts, installed_forecast_model):
    found = systems(forecasts / "test.csv", *LANGUAGES, "--glosser", "nmt", "--glosser", "lemma")
    assert list(found) == ["lemma", "nmt", "nmt model alone"]
    assert found["lemma"]["bleu"] < found["nmt"]["bleu"]
    assert found["nmt"]["fallback"] < 0.5


def test_a_glosser_that_was_asked_for_is_never_skipped(forecasts):
    with pytest.raises(NotInstalledError, match="signloom train gloss"):
        run(forecasts / "test.csv", *LANGUAGES, "--glosser", "nmt")


def test_files_are_scored_line_by_line(tmp_path):
    outputs, references = tmp_path / "outputs.txt", tmp_path / "references.txt"
    files = ("--hypotheses", outputs, "--references", references)
    references.write_text("MORGEN SUED E+R+Z REGEN\nWIND STARK WEHEN KOENNEN\n\n")
    outputs.write_bytes("morgen SÜD E+R+Z REGEN\r\n\r\n".encode())
    table = run(*files).stdout
    # Every n-gram is right but half the length is missing, which leaves the brevity penalty, 1/e.
    assert " 36.79 " in table
    assert "nrefs:1|case:lc|eff:no|tok:none|smooth:exp|version:" in table
    assert "case:mixed|eff:no|tok:13a" in run(*files, "--direction", "gloss-to-text").stdout
    outputs.write_text("MORGEN\n")
    with pytest.raises(InvalidInputError, match=r"outputs\.txt has 1 lines, but references\.txt has 2"):
        run(*files)


def test_a_corpus_needs_its_languages(forecasts):
    assert "--spoken and --signed" in run(forecasts / "test.csv").output
