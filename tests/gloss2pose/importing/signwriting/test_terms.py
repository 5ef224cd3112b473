import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.gloss2pose.importing.signwriting.exclusions import reason_to_exclude
from signloom.gloss2pose.importing.signwriting.records import Record
from signloom.gloss2pose.importing.signwriting.terms import TermReader

SPOKEN = {"ase": "en", "gsg": "de", "sgg": "de", "ssr": "fr"}


def read(signed, *written, others=("lower", "case")):
    terms = TermReader(signed, SPOKEN[signed], [written, *([other] for other in others)]).terms(written)
    return ["/".join(filter(None, [term.word, term.sense, term.part_of_speech])) for term in terms]


@pytest.mark.parametrize(
    ("signed", "written", "words"),
    [
        ("ase", ["BOOK2"], ["book"]),
        ("ase", ["must - 2", "have-to"], ["must", "have to"]),
        ("ase", ["father-in-law"], ["father-in-law"]),
        ("ase", ["match - for fire"], ["match/for fire"]),
        ("ase", ["record (noun)"], ["record/NOUN"]),
        ("ase", ["ask (v) you ask me"], ["ask/v you ask me"]),
        ("ase", ["his (right)"], ["his"]),
        ("ase", ["China"], ["China/PROPN"]),
        ("ase", ["Caldwell, Idaho"], ["Caldwell/Idaho"]),
        ("ase", ["Oregon", "OR", "or"], ["Oregon"]),
        ("ase", ["16", "sixteen"], ["#16"]),
        ("ase", ["twenty-four"], ["#24"]),
        ("ase", ["Sunday", "to rest"], ["Sunday"]),
        ("ase", ["B", "letter B"], ["#b"]),
        ("ase", ["Mark", "Holly Sharer", "B", "he-left", "SIL 2007"], []),
        ("gsg", ["Weg"], ["Weg/NOUN"]),
        ("gsg", ["noch_nicht"], ["noch nicht"]),
        ("gsg", ["Matthias"], []),
        ("sgg", ["S3-05833_ZURCKHALTEN-C"], ["zurückhalten"]),
        ("sgg", ["AUTO-00252-V3"], ["auto"]),
        ("sgg", ["GALOPPIEREN--TIER"], ["galoppieren/TIER"]),
        ("ssr", ["Acteur - actrice 2"], ["Acteur", "actrice"]),
        ("ssr", ["Chauve-souris"], ["Chauve-souris"]),
    ],
)
def test_terms(signed, written, words):
    assert read(signed, *written) == words


def test_a_list_of_words_that_have_their_own_signs_is_not_one_of_synonyms():
    days = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday"]
    assert read("ase", *days, others=["lower", *days[1:4]]) == ["Monday"]
    assert read("ase", "snowman", "frosty", "snow", "snowy", "wintry", others=["snow"]) == [
        "snowman",
        "frosty",
        "snowy",
        "wintry",
    ]


def test_a_capital_marks_no_name_where_every_term_has_one():
    assert read("ssr", "Pierre", others=["Table"]) == ["pierre"]
    assert read("ssr", "Pierre") == []


@given(st.lists(st.text("aÉ1 -_(),;/?.S", max_size=25), max_size=3), st.sampled_from(sorted(SPOKEN)))
def test_any_term_gives_words_or_nothing(written, signed):
    assert all(word and word == word.strip() for word in read(signed, *written))


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"terms": ("testyyyy",)}, "a test"),
        ({"definition": "we are testing the editor"}, "a test"),
        ({"terms": ("name-sign-B",)}, "a name sign"),
        ({"definition": "Namesign used in Boston"}, "a name sign"),
        ({"source": "Ann, from aslpro.com"}, "another dictionary"),
        ({"definition": "Drive in LIBRAS."}, "another sign language"),
        ({"terms": ("what - left hand",)}, "left hand"),
        ({"terms": ("test", "testament"), "definition": "in American Sign Language (ASL)"}, None),
        ({"terms": ("British Sign Language",), "source": "SignWriter DOS dictionary"}, None),
    ],
)
def test_exclusions(fields, reason):
    found = reason_to_exclude(Record(**{"where": "", "terms": ("go",), "signwriting": "M", **fields}), "ase")
    assert reason in found if reason else found is None
