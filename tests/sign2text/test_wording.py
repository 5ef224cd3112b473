import pytest

from signloom.shared.contracts.recognition import SeenSign
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.transformer.gloss_model import installed
from signloom.shared.transformer.gloss_model.model import Candidate, Notes
from signloom.sign2text.wording.models import Models
from signloom.sign2text.wording.sentences import Refusal
from signloom.sign2text.wording.support import Signed, Support
from signloom.sign2text.wording.words import write_words

SIGNABLE = {
    "morgen",
    "regen",
    "nord",
    "sued",
    "nicht",
    "drei",
    "vier",
    "dreizehn",
    "grad",
    "neg-regen",
    "montag",
    "monat",
}


def seen(*glosses):
    """A gloss in lower case was signed with a headshake."""
    return [
        SeenSign(
            gloss=gloss and gloss.upper(),
            start_ms=1000 * number,
            end_ms=1000 * number + 800,
            confidence=1,
            via="lexicon" if gloss else "unknown",
            headshake=bool(gloss) and gloss.islower(),
        )
        for number, gloss in enumerate(glosses)
    ]


@pytest.mark.parametrize(
    ("glosses", "text"),
    [
        (["HAUS", None, None, "ROT", None], "HAUS […] ROT […]"),
        ([None, None], ""),
        (["ICH", "kommen", "morgen"], "ICH KOMMEN MORGEN [Kopfschütteln]"),
        (["ICH", "kommen", "nicht"], "ICH KOMMEN NICHT"),
    ],
)
def test_words_show_gaps_and_headshakes(glosses, text):
    assert write_words(seen(*glosses), Lexicon(["gsg"], []), "de") == text


@pytest.mark.parametrize(
    ("glosses", "text", "objection"),
    [
        ("MORGEN SUED REGEN", "Morgen regnet es im Süden.", None),
        ("MORGEN NEG-REGEN", "Morgen gibt es keinen Regen.", None),
        ("MORGEN NEG-REGEN", "Morgen gibt es Regen.", "lacks the negation"),
        ("MORGEN REGEN NICHT", "Morgen regnet es.", "lacks the negation"),
        ("MORGEN REGEN", "Morgen regnet es nicht.", "negation that was not signed"),
        ("MORGEN SUED REGEN GRAD", "Morgen regnet es im Süden und Norden, Grad.", "not signed"),
        ("MORGEN SUED DREI GRAD", "Morgen im Süden vier Grad.", "not signed"),
        ("MORGEN SUED DREI GRAD", "Morgen im Süden dreizehn Grad.", "not signed"),
        ("MORGEN SUED 3 GRAD", "Morgen im Süden 30 Grad.", "not signed"),
        ("MORGEN SUED 100 GRAD", "Morgen im Süden 1000 Grad.", "not signed"),
        ("MORGEN SUED 3 GRAD", "Morgen im Süden -3 Grad.", "not signed"),
        ("MORGEN SUED 3 GRAD", "Morgen im Süden 3 Grad.", None),
        ("MORGEN SUED FUENF GRAD", "Morgen im Süden fünf Grad.", None),
        ("MORGEN SUED FUENF GRAD", "Morgen im Süden fünfzig Grad.", "not signed"),
        ("MORGEN FUENF ZWANZIG GRAD", "Morgen fünfundzwanzig Grad.", None),
        ("MORGEN SUED ZWANZIG GRAD", "Morgen im Süden einundzwanzig Grad.", "not signed"),
        ("MONAT SUED REGEN", "Am Montag regnet es im Süden.", "not signed"),
        ("MORGEN REGEN", "Und nun die Wettervorhersage für morgen, liebe Zuschauer.", "not signed"),
        ("MORGEN SUED NORD REGEN", "Es regnet.", "leaves out"),
    ],
)
def test_a_sentence_needs_signs_behind_it(glosses, text, objection):
    found = Support([Signed(gloss) for gloss in glosses.split()], "de", SIGNABLE).objection(text)
    assert found is None if objection is None else objection in found


@pytest.mark.parametrize(
    ("spoken", "glosses", "text", "objection"),
    [
        ("de", "MORGEN SUED WOLKE", "Morgen ist es im Süden wolkenlos.", "opposite"),
        ("de", "MORGEN SUED WOLKENLOS", "Morgen ist es im Süden wolkenlos.", None),
        ("fr", "DEMAIN VENIR POSSIBLE", "Il est impossible de venir demain.", "opposite"),
        ("fr", "DEMAIN VENIR IMPOSSIBLE", "Il est possible de venir demain.", "opposite"),
        ("fr", "DEMAIN VENIR POSSIBLE", "Il est possible de venir demain.", None),
        ("en", "TRAIN LATE SIX MINUTE", "The train is sixty minutes late.", "not signed"),
        ("en", "TRAIN LATE SIX MINUTE", "The train is six minutes late.", None),
    ],
)
def test_a_likeness_of_spelling_is_no_support_for_another_meaning(spoken, glosses, text, objection):
    found = Support([Signed(gloss) for gloss in glosses.split()], spoken).objection(text)
    assert found is None if objection is None else objection in found


@pytest.fixture
def gloss_model(monkeypatch):
    """A stand-in for the trained model, whose likeliest sentence names the wrong place."""

    class Model:
        notes = Notes(
            words={}, glosses={name: name for name in SIGNABLE}, longest_sentence=9, longest_target=9
        )

        def candidates(self, sources, target):
            texts = ["morgen regnet es im norden", "morgen regnet es kräftig im süden"]
            return [[Candidate(text, -1 - 5 * rank, -1, -1) for rank, text in enumerate(texts)]]

    monkeypatch.setattr(installed, "is_installed", lambda *_: True)
    monkeypatch.setattr(installed, "installed_model", lambda *_: Model())
    return lambda *glosses: next(Models(Lexicon(["gsg"], []), "de").from_signing(None, seen(*glosses)))


def test_the_gloss_model_gives_its_best_supported_sentence(gloss_model):
    sentence = gloss_model("MORGEN", "SUED", "REGEN")
    assert (sentence.method, sentence.text) == ("gloss-model", "morgen regnet es kräftig im süden")
    assert [sentence.text[start:end] for start, end in sentence.unsupported] == ["kräftig"]


@pytest.mark.parametrize(
    "glosses",
    [["MORGEN", None, "SUED", "REGEN"], ["MORGEN", "SUED", "regen"], ["MORGEN", "SUED", "REGEN", "KATZE"]],
)
def test_the_gloss_model_may_not_paper_over_a_gap_a_headshake_or_a_new_sign(gloss_model, glosses):
    assert isinstance(gloss_model(*glosses), Refusal)
