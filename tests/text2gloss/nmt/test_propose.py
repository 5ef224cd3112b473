import subprocess
import sys

import pytest

from signloom.shared.core import extras
from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.text2gloss.nmt.proposing import propose


@pytest.mark.parametrize(
    "sentence",
    [
        "Morgen gibt es im Süden keinen Regen.",
        "morgen gibt es im süden keinen regen",
        "MORGEN, GIBT ES – IM SUEDEN: „KEINEN“ REGEN!!",
    ],
)
def test_case_and_punctuation_do_not_matter(installed_forecast_model, sentence):
    assert propose(sentence, "de", "gsg") == ["MORGEN", "SUED", "neg-REGEN"]


def test_digits_are_read_as_the_corpus_spells_them(installed_forecast_model):
    assert propose("Heute gibt es im Osten 2 Gewitter.", "de", "gsg") == ["HEUTE", "OST", "ZWEI", "GEWITTER"]


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Morgen gibt es im Süden Kuchen.", "'kuchen'"),
        ("Morgen gibt es im Süden 7 Gewitter.", "'7'"),
        ("Morgen gibt es im Süden -2 Gewitter.", "'-2'"),
        ("Frost Nebel im keinen Montag", "unlike"),
        ("Morgen gibt es im Süden Regen, " * 2000, "longer than any"),
        ("?!", "no words"),
    ],
    ids=lambda value: value[:20],
)
def test_a_sentence_far_from_the_corpus_gets_a_reason(installed_forecast_model, sentence, reason):
    assert reason in propose(sentence, "de", "gsg")


def test_a_missing_model_or_extra_names_the_command(installed_forecast_model, monkeypatch):
    with pytest.raises(NotInstalledError, match=r"signloom train gloss .* --spoken de --signed sgg"):
        propose("Regen", "de", "sgg")
    monkeypatch.setattr(extras, "has_modules", lambda *_: False)
    with pytest.raises(NotInstalledError, match=r"\[nmt\]"):
        propose("Regen", "de", "gsg")


def test_a_language_code_is_no_path():
    with pytest.raises(InvalidInputError, match="not the code"):
        propose("Regen", "de", "gsg/../x")


def test_serving_needs_no_torch(installed_forecast_model):
    script = (
        "import sys; sys.modules['torch'] = None\n"
        "from signloom.text2gloss.nmt.proposing import propose\n"
        "print(*propose('Heute gibt es im Erzgebirge Schnee', 'de', 'gsg'))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "HEUTE E+R+Z SCHNEE\n"
