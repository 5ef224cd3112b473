import json
from unicodedata import normalize

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import GenderForms
from signloom.text2text.commands.train import train_fudge
from signloom.text2text.gender.classifier import classifier_for, own_classifier_path
from signloom.text2text.gender.grammar import rewrite


def in_gender(language, text, gender):
    words = classifier_for(language).about_speaker(text)
    return rewrite(text, {word: word.counterparts[0] for word in words if word.gender != gender})


@pytest.mark.parametrize(
    ("language", "masculine", "feminine"),
    [
        ("fr", "Je suis jaloux de mon grand frère.", "Je suis jalouse de mon grand frère."),
        ("fr", "Je suis allé voir ma nouvelle voisine.", "Je suis allée voir ma nouvelle voisine."),
        ("fr", "J’étais un bon danseur.", "J’étais une bonne danseuse."),
        ("fr", "Il est content, mais je suis déçu.", "Il est content, mais je suis déçue."),
        ("fr", "Désolé, j'ai été retenu.", "Désolée, j'ai été retenue."),
        ("fr", "Je suis leur ancien voisin.", "Je suis leur ancienne voisine."),
        (
            "fr",
            "Il crie « je suis prêt » et je suis surpris.",
            "Il crie « je suis prêt » et je suis surprise.",
        ),
        ("fr", "JE SUIS PRÊT", "JE SUIS PRÊTE"),
        ("it", "Sono tornato con un amico stanco.", "Sono tornata con un amico stanco."),
        ("it", "Lei è calma, ma io mi sento agitato.", "Lei è calma, ma io mi sento agitata."),
    ],
)
def test_only_words_about_the_speaker_change(language, masculine, feminine):
    assert in_gender(language, masculine, "feminine") == feminine
    assert in_gender(language, feminine, "masculine") == masculine


@pytest.mark.parametrize(
    "text",
    [
        "Tu es fatigué et elle est prête.",
        "Je suis une personne patiente.",
        "Je suis un homme.",
        "J'ai acheté un petit chien.",
        "Je pense que le film est fini.",
        "Elle m'a donné sa clé.",
        "Je me suis lavé les pieds.",
        "Je suis malade.",
    ],
)
def test_nothing_is_about_the_speaker(text):
    assert classifier_for("fr").about_speaker(text) == {}


def test_a_prefix_is_judged_by_the_speakers_words_alone():
    fits = classifier_for("fr").log_probability
    assert fits("Je suis heureux", "feminine") < -2 < -0.1 < fits("Je suis heureux", "masculine")
    assert fits("Je suis prêt", "feminine") > -1 > fits("Je suis prêt.", "feminine")
    assert fits("Je vois un chat", "feminine") == pytest.approx(
        fits("Je vois une chatte", "feminine"), abs=0.1
    )


def test_elision_is_respaced():
    words = classifier_for("it").grammar.words
    assert rewrite("Sono un amico", {words("Sono un amico")[1]: "un'"}) == "Sono un'amico"
    assert rewrite("Sono un'amica", {words("Sono un'amica")[1]: "un"}) == "Sono un amica"


@given(
    st.lists(
        st.sampled_from(["je", "suis", "un peu", "prêt", "l'", "İ", " ", "’", "-"]) | st.text(max_size=3)
    )
)
def test_words_point_into_their_text(parts):
    text = " ".join(parts)
    assert all(text[word.start : word.end] == word.text for word in classifier_for("fr").log_odds(text))


@pytest.mark.parametrize("language", ["fr", "it"])
def test_shipped_classifiers_are_credited_and_built_from_todays_grammar(language):
    classifier = classifier_for(language)
    assert classifier.grammar.data == language_data(language, GenderForms).model_dump(exclude_unset=True)
    assert classifier.credit


def train(tmp_path, rows, spoken):
    (table := tmp_path / "rows.csv").write_text(normalize("NFD", "\n".join(["Text;Gender", *rows])), "utf-8")
    return CliRunner().invoke(train_fudge, [str(table), "--spoken", spoken], catch_exceptions=False)


def test_unpaired_sentences_train_a_new_language(tmp_path):
    assert classifier_for("el") is None
    rows = ["Είμαι κουρασμένη.;F", "Είμαι πολύ χαρούμενος.;M", "Ήμουν έτοιμη.;f", "Νιώθω άρρωστος.;masculine"]
    train(tmp_path, [*rows, "Είναι έτοιμος.;", "Είσαι πολύ κουρασμένη.;"], "el")
    assert (
        in_gender("el", "Είναι θυμωμένος και είμαι λυπημένος.", "feminine")
        == "Είναι θυμωμένος και είμαι λυπημένη."
    )


@pytest.mark.parametrize(
    ("rows", "spoken", "cause"),
    [
        (["Je suis prête.;woman"], "fr", "line 2: the gender 'woman'"),
        (["Je suis prête.;f"], "fr", "feminine and masculine"),
        ([";f"], "fr", "line 2 has no text"),
        ([], "fr", "no rows"),
        (["I am.;f"], "en", "No words are known"),
    ],
)
def test_bad_training_data_is_named(tmp_path, rows, spoken, cause):
    with pytest.raises(InvalidInputError, match=cause):
        train(tmp_path, rows, spoken)


@pytest.mark.parametrize("content", ["", "[]", json.dumps({"format": 99})])
def test_a_damaged_classifier_is_never_passed_over(content):
    (path := own_classifier_path("fr")).parent.mkdir(parents=True)
    path.write_text(content)
    with pytest.raises(UnavailableError, match="not a gender classifier"):
        classifier_for("fr")
