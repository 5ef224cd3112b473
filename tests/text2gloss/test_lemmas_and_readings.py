import pytest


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
