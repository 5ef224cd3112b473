import pytest

from signloom.shared.core.errors import InvalidInputError, UnavailableError


def test_the_request_outranks_the_file_which_outranks_the_lexicon(signs_for, gloss_line, configure, tmp_path):
    signed = signs_for("fr", "chat", "chien", "maison", "grand", "chat noir")
    path = tmp_path / "terms.csv"
    path.write_text("words,glosses\nchat,CHIEN\nvilla,MAISON\n", "utf-8")
    configure(glossary=path)
    assert gloss_line("chat noir, villas", "fr", signed) == "CHIEN noir MAISON"
    assert (
        gloss_line("chat, Villa", "fr", signed, glossary={"VILLA": "maison GRAND 2 xl"})
        == "CHIEN MAISON GRAND 2 xl"
    )


def test_a_term_may_hold_marks_and_grammar(signs_for, gloss_line):
    signed = signs_for("en", "band")
    assert gloss_line("I saw The Who in C++.", "en", signed, glossary={"the who": "BAND", "C++": "CPP"}) == (
        "ix-1 see BAND cpp"
    )


def test_a_term_that_holds_a_negation_still_negates(glosses):
    (gloss,) = glosses("kein Zutritt", "de", glossary={"kein Zutritt": "VERBOTEN"})
    assert gloss.negation


@pytest.mark.parametrize("glossary", [{"": "A"}, {"Haus": " "}, {"a " * 30: "A"}, {"a": "A" * 2001}])
def test_an_unusable_term_is_refused(glosses, glossary):
    with pytest.raises(InvalidInputError, match="glossary term"):
        glosses("Haus", "de", glossary=glossary)


def test_a_missing_glossary_file_names_its_setting(glosses, configure, tmp_path):
    configure(glossary=tmp_path / "absent.csv")
    with pytest.raises(UnavailableError, match=r"SIGNLOOM_GLOSSARY.*absent\.csv"):
        glosses("Haus", "de")


def test_a_term_with_a_comma_only_matches_whole(signs_for, gloss_line):
    signed, glossary = signs_for("fr", "refuser"), {"non, merci": "REFUSER"}
    assert gloss_line("Merci. Non, merci.", "fr", signed, glossary=glossary) == "merci REFUSER"


def test_a_prefix_asks_for_spelling(signs_for, gloss_line):
    signed = signs_for("fr", "sens", "gare")
    assert gloss_line("Sens", "fr", signed, glossary={"Sens": "GARE fs-SENS"}) == "GARE sens"


def test_a_row_is_a_gloss_line(signs_for, glosses):
    signed = signs_for("fr", "maison", "maison", "grand")
    home, big = glosses("villa", "fr", signed, glossary={"villa": "test:1, GRAND[mouth=villa]"})
    assert (home.entry, home.pause_ms, big.mouthing, big.step) == ("test:1", 300, "villa", "glossary")
    with pytest.raises(InvalidInputError, match="no entry test:7"):
        glosses("villa", "fr", signed, glossary={"villa": "test:7"})


def test_written_marks_win_and_the_others_stay(signs_for, glosses):
    signed = signs_for("fr", "entrer", "pouvoir")
    found = glosses("Pas d'accès ?", "fr", signed, glossary={"pas d'accès": "ENTRER <headshake: POUVOIR>"})
    assert [gloss.non_manual for gloss in found] == [["brows-up"], ["brows-up", "headshake"]]


def test_a_row_drops_a_word_but_never_a_negation(signs_for, glossing):
    signed = signs_for("fr", "chat", "non")
    result = glossing("Voilà ! Non, voilà chat.", "fr", signed, glossary={"voilà": "-", "non": "-"})
    assert [[gloss.gloss for gloss in one.glosses] for one in result.sentences] == [["NON", "CHAT"]]
    assert [(word.text, word.reason) for word in result.omitted] == [
        ("Voilà", "glossary"),
        ("voilà", "glossary"),
    ]


def test_a_term_with_a_slot_is_sent_to_the_phrasebook(glosses):
    with pytest.raises(InvalidInputError, match="phrasebook"):
        glosses("retard", "fr", glossary={"retard de {n} minutes": "RETARD"})
