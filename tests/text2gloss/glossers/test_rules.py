from collections import Counter

import pytest

from signloom.shared.core.errors import InvalidInputError, NotInstalledError
from signloom.text2gloss.parsing import spacy_parser


@pytest.mark.parametrize(
    ("spoken", "text", "line"),
    [
        ("de", "Der Hund sieht den Mann.", "hund mann sehen"),
        ("de", "Ich kaufe morgen in Bern einen Apfel.", "morgen bern ix-1 apfel kaufen"),
        ("de", "Er ruft seine Mutter nicht an.", "ix-3a poss-3a mutter anrufen nicht"),
        ("de", "Wir haben keine Zeit.", "ix-1-pl zeit haben kein"),
        ("de", "Ich bleibe, wenn es regnet.", "wenn regnen ix-1 bleiben"),
        ("de", "Wo wohnt deine Schwester?", "poss-2 schwester wohnen wo"),
        (
            "de",
            "Ich will nicht kommen, aber er muss arbeiten.",
            "ix-1 wollen kommen nicht aber ix-3a müssen arbeiten",
        ),
        ("de", "Nicht alle kommen.", "nicht alle kommen"),
        ("fr", "Je pars si tu ne viens pas demain.", "si demain toi venir non moi partir"),
        ("fr", "Quel train prends-tu ?", "toi prendre quel train"),
        ("en", "Where did you buy the book yesterday?", "yesterday ix-2 buy book where"),
        ("it", "Non mangio la carne.", "io carne mangiare non"),
    ],
)
def test_signs_come_in_the_sign_languages_order(gloss_line, spoken, text, line):
    assert gloss_line(text, spoken, glosser="rules").lower() == line


def test_a_fronted_topic_is_outside_the_headshake(glosses):
    found = glosses("Morgen geht das Kind nicht nach Hause.", "de", glosser="rules")
    assert [gloss.gloss for gloss in found if "headshake" in gloss.non_manual] == ["GEHEN", "NICHT"]


@pytest.mark.parametrize("spoken", ["de", "fr", "it", "en"])
def test_rules_lose_no_negation_or_number_of_the_news(eval_data, glosses, spoken):
    for line in (eval_data / "text" / f"ntrex.{spoken}.txt").read_text("utf-8").splitlines()[::10]:
        lemma, rules = (
            Counter(
                gloss.span
                for gloss in glosses(line, spoken, glosser=glosser)
                if gloss.negation or gloss.step == "number"
            )
            for glosser in ("lemma", "rules")
        )
        assert rules == lemma, line


def test_a_language_without_rules_is_pointed_to_lemma(glossing):
    with pytest.raises(InvalidInputError, match="use the lemma glosser"):
        glossing("Hallo", "nl", glosser="rules")


def test_a_missing_model_names_its_command_and_terms(monkeypatch):
    pytest.importorskip("spacy")
    monkeypatch.setattr(spacy_parser, "installed_spacy_model", lambda spoken: None)
    with pytest.raises(NotInstalledError, match=r"non-commercial.*python -m spacy download it_core_news_md"):
        spacy_parser._parser.__wrapped__("it")


def test_the_parser_survives_emptying_its_vocabulary(gloss_line, monkeypatch):
    before = gloss_line("Der Hund sieht den Mann.", "de", glosser="rules")
    monkeypatch.setattr(spacy_parser._parser("de"), "_words_left", 0)
    assert gloss_line("Der Hund sieht den Mann.", "de", glosser="rules") == before
