"""The checks around the model, with its proposals given."""

import pytest

from signloom.shared.core.errors import NotInstalledError
from signloom.text2gloss.glossers import nmt


@pytest.fixture
def proposed(glossing, monkeypatch):
    def run(text, names, signed=None, **options):
        monkeypatch.setattr(nmt, "propose", lambda *_: names)
        return glossing(text, "de", signed, glosser="nmt", **options)

    return run


def test_glosses_get_spans_and_signs_and_the_rest_is_omitted(proposed, signs_for):
    text = "Im Süden regnet es kräftig."
    glossing = proposed(text, ["SUED", "REGEN", "KOMMEN"], signs_for("de", "süd", "regen"))
    (sentence,) = glossing.sentences
    found = [
        (gloss.gloss, gloss.span and text[slice(*gloss.span)], bool(gloss.entry))
        for gloss in sentence.glosses
    ]
    assert found == [("SÜD", "Süden", True), ("REGEN", "regnet", True), ("KOMMEN", None, False)]
    assert (sentence.glosser, sentence.fallback) == ("nmt", None)
    omitted = {omission.text: omission.reason for omission in glossing.omitted}
    assert omitted == {"Im": "no-sign", "es": "grammar", "kräftig": "no-sign"}


@pytest.mark.parametrize(
    ("text", "names", "line"),
    [
        ("minus fünfundzwanzig Grad", "MINUS FUENF ZWANZIG GRAD", "MINUS 25 GRAD"),
        ("-4 Grad", "MINUS VIER GRAD", "-4 GRAD"),
        ("am zwölften Mai", "ZWOELF MAI", "ZWOELF MAI"),
        ("am vierundzwanzigsten Mai", "VIER ZWANZIG MAI", "24 MAI"),
        ("es regnet nicht", "REGEN NICHT", "REGEN NICHT"),
        ("kein Regen", "neg-REGEN", "REGEN NICHT"),
        ("im Erzgebirge", "__ON__ E+R+Z BERG2", "ERZ BERG"),
    ],
)
def test_a_corpus_notation_is_understood(proposed, text, names, line):
    (sentence,) = proposed(text, names.split()).sentences
    assert sentence.glosser == "nmt"
    assert " ".join(gloss.gloss for gloss in sentence.glosses) == line


@pytest.mark.parametrize(
    ("text", "names", "reason"),
    [
        ("Mittwoch keine Sonne", ["MITTWOCH", "SONNE"], "lost a negation"),
        ("Ohne Regen", ["REGEN"], "lost a negation"),
        ("Sonne", ["KEIN", "SONNE"], "added a negation"),
        ("Morgen kein Regen, aber Sonne", ["MORGEN", "REGEN", "ABER", "neg-SONNE"], "moved a negation"),
        ("Im Norden regnet es, im Süden nicht.", ["NORD", "SUED", "REGEN", "NICHT"], "moved a negation"),
        ("Er kommt morgen nicht.", ["MORGEN", "negalp-AUCH"], "moved a negation"),
        ("neun Grad", ["SECHS", "GRAD"], "changed a number"),
        ("minus neun Grad", ["NEUN", "GRAD"], "changed a number"),
        ("von fünf auf zehn", ["ZEHN", "FUENF"], "changed a number"),
        ("Sonne", ["SONNE", "ZEHN"], "added a number"),
        ("Föhn", ["WIND"], "glossary"),
        ("Sonne", [], "no gloss"),
        ("Sonne", "the sentence is unlike the others", "unlike"),
    ],
)
def test_a_proposal_that_changes_the_meaning_falls_back(proposed, glossing, text, names, reason):
    glossary = {"Föhn": "WARM WIND-SUED"} if text == "Föhn" and names else {}
    (sentence,) = proposed(text, names, glossary=glossary).sentences
    assert sentence.glosser == "lemma"
    assert reason in sentence.fallback
    assert sentence.glosses == glossing(text, "de", glossary=glossary).sentences[0].glosses


def test_without_a_model_nothing_is_switched_silently(glossing):
    with pytest.raises(NotInstalledError):
        glossing("Sonne", "de", glosser="nmt")
