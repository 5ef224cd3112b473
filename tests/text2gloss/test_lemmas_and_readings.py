import pytest


@pytest.mark.parametrize(
    ("spoken", "text", "line"),
    [
        ("de", "Er ruft sie an.", "ix-3a anrufen ix-3b"),
        ("de", "Der Zug fällt aus.", "zug ausfallen"),
        ("de", "Gleis 7.", "gleis 7"),
        ("de", "Er arbeitet.", "ix-3a arbeiten"),
        ("de", "Weisst du es", "ix-2 wissen"),
        ("de", "Sie handeln mit Quaxeln.", "ix-2 handeln mit quaxeln"),
        ("de", "Ich habe ein Buch gelesen.", "ix-past ix-1 buch lesen"),
        ("de", "Ich habe ein Buch.", "ix-1 haben buch"),
        ("de", "Sein Auto ist schneller.", "poss-3a auto schneller"),
        ("de", "zweihundertdrei Gäste", "203 gäste"),
        ("de", "Er hat eine Million.", "ix-3a haben 1000000"),
        ("fr", "un million de mots", "1000000 MOT"),
        ("de", "Gib acht!", "achtgeben"),
        ("en", "I can swim.", "ix-1 can swim"),
        ("en", "Two hundred and five came.", "ix-past 205 come"),
        ("en", "The AI is here.", "ai ix-here"),
        ("it", "Lo so.", "ix-1 ix-3a sapere"),
        ("it", "Ho sei anni.", "ix-1 avere 6 anni"),
        ("it", "Parlano dei militari.", "parlare militari"),
        ("el", "Θέλεις δύο;", "ix-2 θέλω 2"),
    ],
)
def test_words_are_spelled_by_a_real_lemma_or_as_written(gloss_line, spoken, text, line):
    assert gloss_line(text, spoken) == line
