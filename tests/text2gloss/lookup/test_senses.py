import random

import pytest

from signloom.shared.signs.library.installed import library


@pytest.mark.parametrize(
    ("word", "signs", "texts"),
    [
        (
            "right",
            {"CORRECT": {}, "RIGHT-SIDE": {"sense": "direction"}},
            {
                "Her answer was right.": "CORRECT",
                "Lift your right knee.": "RIGHT-SIDE",
                "They fought for their rights.": None,
            },
        ),
        ("book", {"BOOK": {}}, {"She opened the book.": "BOOK", "Did you book the hotel?": None}),
        ("train", {"TRAIN": {}}, {"Our train was full.": "TRAIN", "We train on Mondays.": None}),
        ("like", {"LIKE": {}}, {"My cats really like milk.": "LIKE", "He swims like a fish.": None}),
        ("left", {"LEFT": {}}, {"The exit is on your left.": "LEFT", "She left at noon.": None}),
        (
            "bank",
            {"SHORE": {"sense": "09213565-n"}},
            {"We fished from the bank of the lake.": "SHORE", "The bank lent me money.": None},
        ),
    ],
)
def test_a_word_takes_only_a_sign_with_its_meaning(signs_for, glosses, word, signs, texts):
    signed = signs_for("en", *((word, {"gloss": gloss, **fields}) for gloss, fields in signs.items()))
    for text, expected in texts.items():
        assert next((gloss.gloss for gloss in glosses(text, "en", signed) if gloss.entry), None) == expected


def test_a_traffic_jam_is_no_cork(signs_for, gloss_line):
    signed = signs_for("fr", "bouchon")
    assert "BOUCHON" in gloss_line("Le bouchon de ce vin est cassé.", "fr", signed)
    assert "BOUCHON" not in gloss_line("Gros bouchon sur l'autoroute.", "fr", signed)


@pytest.mark.parametrize(
    ("text", "word", "sign"),
    [
        ("They purchased a house.", "buy", "BUY"),
        ("It gets dark early.", "become", "BECOME"),
        ("She gave it up.", "quit", "QUIT"),
    ],
)
def test_a_true_synonym_lends_its_sign_and_the_gloss_says_so(signs_for, glosses, text, word, sign):
    found = glosses(text, "en", signs_for("en", word, "give", "up", "get"))
    assert [(gloss.gloss, gloss.step) for gloss in found if gloss.entry] == [(sign, "synonym")]


def test_a_synonym_of_another_sense_lends_nothing(signs_for, glosses):
    assert not any(gloss.entry for gloss in glosses("I read a book.", "en", signs_for("en", "reserve")))


def test_an_idiom_with_no_sign_is_spelled_whole(signs_for, gloss_line):
    signed = signs_for("en", "hot", "dog")
    assert gloss_line("A hot dog. A dog is hot.", "en", signed) == "hot-dog DOG HOT"


@pytest.mark.parametrize(
    ("spoken", "word", "literal", "figurative"),
    [
        ("en", "in", "The milk is in the fridge.", "We leave in ten minutes."),
        ("en", "put", "Put the cup on the tray.", "He put on weight."),
        ("en", "take", "Take this coat.", "She took sides."),
        ("fr", "prendre", "Prends mon manteau.", "Le voyage prend deux heures."),
        ("fr", "sur", "Le verre est sur la table.", "Elle enquête sur ce crime."),
    ],
)
def test_a_light_word_is_signed_only_where_it_is_literal(
    signs_for, glosses, spoken, word, literal, figurative
):
    signed = signs_for(spoken, word)
    assert any(gloss.entry for gloss in glosses(literal, spoken, signed))
    assert not any(gloss.entry for gloss in glosses(figurative, spoken, signed))


def test_a_comparative_is_signed_with_its_degree_or_spelled(signs_for, gloss_line):
    signed = signs_for("en", "smart", "more", "dog")
    assert gloss_line("A smarter dog. The smartest dog.", "en", signed) == "MORE SMART DOG smartest DOG"


def test_an_idiom_s_words_may_be_only_grammar(signs_for, gloss_line):
    signed = signs_for("en", "go", ("let go", {"gloss": "RELEASE"}))
    assert "RELEASE" in gloss_line("She let me go.", "en", signed)
    assert gloss_line("Let's go!", "en", signed).endswith("GO")


def test_a_glossary_term_is_not_swallowed_by_an_idiom(signs_for, gloss_line):
    signed = signs_for("en", "hot", "sausage")
    assert gloss_line("A hot dog.", "en", signed, glossary={"dog": "SAUSAGE"}) == "HOT SAUSAGE"


@pytest.mark.parametrize(
    ("word", "second", "line"),
    [("schloss", {}, "schloss"), ("schloss", {"priority": 1}, "SCHLOSS"), ("tisch", {}, "TISCH")],
)
def test_unlabelled_duplicates_of_a_homonym_are_ambiguous(signs_for, gloss_line, word, second, line):
    assert gloss_line(f"Ein {word.title()}.", "de", signs_for("de", word, (word, second))).endswith(line)


@pytest.mark.parametrize(
    ("text", "word", "key"),
    [
        ("It is cold today.", "cold", "ed160851|79f16b8e"),
        ("I caught a bad cold.", "cold", "ec63b173|9753a179|6f370e34"),
    ],
)
def test_the_shipped_signs_are_told_apart_by_the_table(glosses, text, word, key):
    (entry,) = (gloss.entry for gloss in glosses(text, "en", "ase") if text[slice(*gloss.span)] == word)
    assert entry[-8:] in key


def test_the_language_s_own_lemma_beats_a_borrowed_form(glosses):
    assert glosses("Des mots.", "fr", "fsl")[0].entry.startswith("lsf:")


@pytest.mark.parametrize(("spoken", "signed"), [("en", "ase"), ("fr", "fsl"), ("de", "sgg")])
def test_a_word_looked_up_alone_is_never_spelled(glosses, spoken, signed):
    keywords = sorted(
        key for key in library().lexicon(signed).by_keyword(spoken) if key.isalpha() and key[3:]
    )
    words = random.Random(0).sample(keywords, 400)
    assert [word for word in words if glosses(word, spoken, signed)[0].step == "fingerspelling"] == []
