import pytest

from signloom.shared.languages import codes, language_data
from signloom.shared.spoken.analysis.patterns import ANY, Notation
from signloom.shared.spoken.morphology import morphology


@pytest.mark.parametrize(
    ("spoken", "text", "line"),
    [
        ("de", "Er ruft sie an.", "er anrufen sie"),
        ("de", "Der Zug fällt aus.", "zug ausfallen"),
        ("de", "Gleis 7.", "gleis 7"),
        ("de", "Er arbeitet.", "er arbeiten"),
        ("de", "Weisst du es", "wissen du"),
        ("de", "Sie handeln mit Quaxeln.", "sie handeln mit quaxeln"),
        ("de", "Ich habe ein Buch gelesen.", "ich buch lesen"),
        ("de", "Ich habe ein Buch.", "ich haben buch"),
        ("de", "Sein Auto ist schneller.", "sein auto schneller"),
        ("de", "zweihundertdrei Gäste", "203 gäste"),
        ("de", "Er hat eine Million.", "er haben 1000000"),
        ("fr", "un million de mots", "1000000 MOT"),
        ("de", "Gib acht!", "achtgeben"),
        ("en", "I can swim.", "i can swim"),
        ("en", "Two hundred and five came.", "205 come"),
        ("en", "The AI is here.", "ai here"),
        ("it", "Lo so.", "lui io sapere"),
        ("it", "Ho sei anni.", "io avere 6 anni"),
        ("it", "Parlano dei militari.", "parlare militari"),
        ("el", "Θέλεις δύο;", "εσύ θέλω 2"),
    ],
)
def test_words_are_spelled_by_a_real_lemma_or_as_written(gloss_line, spoken, text, line):
    assert gloss_line(text, spoken) == line


@pytest.mark.parametrize("spoken", codes("spoken"))
def test_every_spoken_language_knows_its_negations_and_questions(spoken):
    data = language_data(spoken, "readings")
    rules = [Notation(data["classes"]).rule(*rule) for rule in data["readings"].items()]
    assert {"negation", "denial", "ask", "condition"} <= {
        flag for rule in rules for flag in rule.reading.flags
    }


@pytest.mark.parametrize("spoken", ["de", "fr"])
def test_every_idiom_is_well_formed_and_filed_under_a_lemma(spoken):
    data = language_data(spoken, "readings")
    notation = Notation(data["classes"])
    for lemma, patterns in data["idioms"].items():
        forms = map(morphology(spoken).form, (lemma, lemma.capitalize()))
        assert any(lemma in (form.lemma.lower(), form.verb) for form in forms), lemma
        for pattern in patterns.split(";"):
            assert notation.rule(pattern, "").length == 1


@pytest.mark.parametrize(
    ("pattern", "sentence", "fits"),
    [
        ("a [x] b", "a x b", True),
        ("a [x] b", "b x a", False),
        ("@letter c* [x]", "b c c x", True),
        ("a ... [x]", "a b c x", True),
        ("a ... [x]", "a , c x", False),
        ("[x] !a|b", "x b", False),
        ("[x] @letter&!a", "x b", True),
    ],
)
def test_patterns(pattern, sentence, fits):
    features = [frozenset([ANY, word]) for word in sentence.split()]
    rule = Notation({"letter": "a b"}).rule(pattern, "NOUN")
    assert rule.fits(features, sentence.split().index("x")) == fits


def test_a_misspelt_flag_is_refused():
    with pytest.raises(ValueError, match="negaton"):
        Notation({}).rule("[x]", "ADV negaton")
