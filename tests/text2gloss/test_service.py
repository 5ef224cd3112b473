import unicodedata
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from signloom.shared.core.errors import InvalidInputError, TooLargeError

LANGUAGES = ["de", "fr", "it", "en", "nl", "el"]
PIECES = [
    *"aéN1059 .,-'’:/%€?!;\n°\"(–+·@ßİﬁ½²٣中ς😀",
    *[
        "\u0301",
        "\u00ad",
        "\u00a0",
        "ne",
        "pas",
        "l'",
        "n't",
        "z.B.",
        "km",
        "Uhr",
        "der",
        "δεν",
        "-t-il",
        "au",
    ],
]
fixtures_are_stateless = settings(
    suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=300
)


def unaccounted(text, glossing):
    spans = [gloss.span for sentence in glossing.sentences for gloss in sentence.glosses]
    spans += [omission.span for omission in glossing.omitted]
    assert all(0 <= start < end <= len(text) for start, end in spans)
    covered = {position for span in spans for position in range(*span)}
    return [char for position, char in enumerate(text) if char.isalnum() and position not in covered]


@fixtures_are_stateless
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(), st.sampled_from(LANGUAGES))
def test_every_word_of_any_text_is_glossed_or_omitted(glossing, text, spoken):
    text = "Ok " + text
    assert not unaccounted(text, glossing(text, spoken, allow_empty=True))


@pytest.mark.parametrize("spoken", LANGUAGES)
def test_every_word_of_the_news_is_glossed_or_omitted(eval_data, glossing, spoken):
    for line in (eval_data / "text" / f"ntrex.{spoken}.txt").read_text("utf-8").splitlines():
        assert not unaccounted(line, glossing(line, spoken)), line


@pytest.mark.parametrize("form", ["NFC", "NFD", "NFKC", "NFKD"])
def test_spans_count_the_text_as_sent(glosses, form):
    text = unicodedata.normalize(form, "😀 L’élève est à l'é\u00adcole, ｔôt.")
    found = [
        (gloss.gloss, unicodedata.normalize("NFKC", text[slice(*gloss.span)]))
        for gloss in glosses(text, "fr")
    ]
    assert found == [("ÉLÈVE", "élève"), ("ÉCOLE", "é\u00adcole"), ("TÔT", "tôt")]


def test_articles_are_grammar_and_emoji_are_missing_signs(glossing):
    omitted = glossing("Die Ampel 🚦", "de").omitted
    assert [(omission.text, omission.reason) for omission in omitted] == [
        ("Die", "grammar"),
        ("🚦", "no-sign"),
    ]


def test_a_sentence_of_grammar_alone_is_spelled(gloss_line):
    assert gloss_line("The.", "en") == "the"


@pytest.mark.parametrize(
    ("text", "spoken", "signed", "code"),
    [
        ("", "fr", "fsl", "empty-text"),
        (" ?! 😀", "fr", "fsl", "empty-text"),
        ("Hola", "es", "fsl", "unknown-language"),
        ("Salut", "fr", "lsf", "unknown-language"),
        ("Hello", "en", "fsl", "unsupported-pair"),
    ],
)
def test_a_request_that_cannot_be_served_is_refused(glossing, text, spoken, signed, code):
    with pytest.raises(InvalidInputError) as raised:
        glossing(text, spoken, signed)
    assert raised.value.code == code


def test_text_over_the_limit_is_refused(glossing, configure):
    configure(max_text_characters=5)
    with pytest.raises(TooLargeError, match="limit is 5"):
        glossing("Bonjour", "fr")


def test_sigml_has_notation_letters_and_facial_grammar(signs_for, sigml_of):
    hamnosys = "\ue002\ue020\ue03c\ue052"
    signed = signs_for("de", ("kommen", {"hamnosys": hamnosys}))
    signs = ElementTree.fromstring(sigml_of(text="Kommen?", spoken="de", signed=signed).document)
    assert signs[0].get("gloss") == "KOMMEN"
    assert len(signs[0].find("hamnosys_manual")) == len(hamnosys)
    assert signs[0].find("hamnosys_nonmanual/hnm_eyebrows").get("tag") == "RB"

    letters = ElementTree.fromstring(sigml_of(text="Ulm", spoken="de", signed="gsg").document)
    assert [sign.get("gloss") for sign in letters] == ["U", "L", "M"]
    assert all(len(sign.find("hamnosys_manual")) for sign in letters)
