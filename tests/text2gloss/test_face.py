import pytest


@pytest.mark.parametrize(
    ("spoken", "text", "kind"),
    [
        ("fr", "Pourquoi pars-tu ?", "wh-question"),
        ("fr", "Tu pars quand ?", "wh-question"),
        ("fr", "Qu'est-ce que tu veux ?", "wh-question"),
        ("fr", "Sais-tu où il est ?", "polar-question"),
        ("fr", "Quand il pleut, tu restes ?", "polar-question"),
        ("fr", "est-ce que tu viens", "polar-question"),
        ("fr", "Je sais où il est.", "statement"),
        ("fr", "Quelle chance !", "exclamation"),
        ("de", "Entschuldigung, wo ist der Lift?", "wh-question"),
        ("de", "Wissen Sie, wer kommt?", "polar-question"),
        ("de", "wo wohnst du", "wh-question"),
        ("de", "Kommen Sie", "statement"),
        ("en", "To whom did you write?!", "wh-question"),
        ("en", "Do you know where he lives?", "polar-question"),
        ("en", "The man who called is here?", "polar-question"),
        ("it", "Perché ridi?", "wh-question"),
        ("it", "Sai dove abita?", "polar-question"),
        ("nl", "Waar woon je?", "wh-question"),
        ("el", "Πού μένεις;", "wh-question"),
    ],
)
def test_the_type_of_a_sentence(glossing, spoken, text, kind):
    (sentence,) = glossing(text, spoken).sentences
    assert sentence.type == kind
    brows = {"wh-question": ["brows-down"], "polar-question": ["brows-up"]}.get(kind, [])
    assert all(gloss.non_manual == brows for gloss in sentence.glosses)


@pytest.mark.parametrize(
    ("spoken", "text", "shaken"),
    [
        ("de", "Lea trinkt keinen Tee, aber Urs trinkt Tee.", "TRINKEN KEIN TEE"),
        ("de", "Nicht alle schlafen.", "NICHT ALLE"),
        ("de", "Tee ohne Milch.", "OHNE"),
        ("de", "DAS GEHT NICHT", "GEHEN NICHT"),
        ("en", "I eat fish but I don't eat meat.", "NOT EAT MEAT"),
        ("en", "Do Not Enter", "NOT ENTER"),
        ("fr", "Tu préfères ne pas dormir.", "NON DORMIR"),
        ("it", "Anna non dorme.", "NON DORMIRE"),
    ],
)
def test_the_head_shakes_over_what_is_negated(glosses, spoken, text, shaken):
    found = glosses(text, spoken)
    assert " ".join(gloss.gloss for gloss in found if "headshake" in gloss.non_manual) == shaken
    assert sum(gloss.negation for gloss in found) == 1


@pytest.mark.parametrize(
    ("spoken", "text"),
    [
        ("fr", "Il fait un grand pas."),
        ("fr", "Cette personne mange plus."),
        ("fr", "Il ne reste plus que deux places."),
        ("fr", "Pars avant qu'il ne pleuve."),
        ("fr", "Si jamais tu viens, prends n'importe quoi."),
        ("fr", "Tu viens, n'est-ce pas ?"),
        ("en", "You are coming, aren't you?"),
        ("en", "Take bus No. 5."),
    ],
)
def test_what_only_looks_like_a_negation_is_none(glosses, spoken, text):
    assert not any(gloss.negation or "headshake" in gloss.non_manual for gloss in glosses(text, spoken))


def test_a_condition_raises_the_brows(glosses):
    found = glosses("Wenn es schneit, bleibe ich.", "de")
    assert [gloss.gloss for gloss in found if gloss.non_manual == ["brows-up"]] == ["WENN", "SCHNEIEN"]
