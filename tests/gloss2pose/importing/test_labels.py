import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.gloss2pose.importing.labels import Label, parse_label, slug
from signloom.shared.signs.lexicon.entry import gloss_of


@pytest.mark.parametrize(
    ("text", "keywords", "sense"),
    [
        ("donner, rendre", ("donner", "rendre"), None),
        ("montre (accessoire)", ("montre",), "accessoire"),
        ("vol (avion, oiseau)", ("vol",), "avion, oiseau"),
        ("ami·e", ("ami", "amie"), None),
        ("ami·e·s", ("ami", "amie", "amis", "amies"), None),
        ("petit·e-ami·e", ("petit-ami", "petite-amie"), None),
        ("acteur·rice", ("acteur", "actrice"), None),
        ("heureux·se", ("heureux", "heureuse"), None),
        ("paramètre(s)", ("paramètre", "paramètres"), None),
        ("ou\u0300 ?", ("où",), None),
        ("… ou …", ("ou",), None),
        ("chose (?)", ("chose",), None),
        ("aujourd’hui", ("aujourd'hui",), None),
        ("3,5", ("3,5",), None),
        ("Paris", ("Paris",), None),
        ("?", ("?",), None),
    ],
)
def test_labels(text, keywords, sense):
    assert parse_label(text) == Label(keywords, sense)


def test_gloss():
    assert gloss_of("je ne sais pas") == "JE-NE-SAIS-PAS"


@given(st.text("ab é·(),;?…/[]1") | st.text())
def test_any_label_gives_trimmed_distinct_keywords(text):
    keywords = parse_label(text).keywords
    assert bool(keywords) == bool(text.strip())
    assert len(set(keywords)) == len(keywords)
    assert all(word and word == word.strip() for word in keywords)


@given(st.text())
def test_slug_is_a_safe_file_name(text):
    name = slug(text)
    assert name.replace("-", "").isalnum()
    assert len(name.encode()) < 245
