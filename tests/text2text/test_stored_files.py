"""Files that the first release wrote still open, and give what they gave then."""

from pathlib import Path

import pytest

from signloom.text2text.gender.classifier import Classifier
from signloom.text2text.models.manifest import Manifest

STORED = Path(__file__).with_name("stored")


def test_a_manifest_of_format_1():
    assert Manifest.read(STORED / "manifest-1") == Manifest(
        family="marian", max_positions=128, instructions={"en-fr": ">>fra<<", "de-en": ""}, gender_tags=True
    )


def test_a_classifier_of_format_1():
    odds = Classifier.read(STORED / "classifier-1.json").log_odds("Il est content et je suis très fatiguée.")
    assert {word.text: odds[word] for word in odds} == pytest.approx({"content": -2.94, "fatiguée": 3.09})
