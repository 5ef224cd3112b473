from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.shared.contracts.glosses import (
    Agreement,
    Emotion,
    Gloss,
    NonManual,
    Place,
    Sentence,
    SentenceType,
)
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.gloss_line.signs import GlossLines
from signloom.shared.signs.gloss_line.syntax import format_line, parse_line
from signloom.shared.signs.library.installed import library


def one_of(literal):
    return st.sampled_from(get_args(literal))


AWKWARD = st.lists(
    st.sampled_from([*'Aé1 ,.?!<>[]{}":=\\\n-', "fs-", "wh?", "{n}", "\ue000"]), max_size=5
).map("".join)
NAMES = AWKWARD.filter(bool)
PLACES = st.none() | one_of(Place)
GLOSSES = st.builds(
    lambda kind, **fields: Gloss(gloss=kind[0], step=kind[1], **fields),
    st.tuples(NAMES, st.sampled_from([None, "fingerspelling"]))
    | st.tuples(st.sampled_from(["7", "-2.5", "9:15", "3/4"]), st.just("number")),
    entry=st.none() | NAMES,
    hamnosys=st.none() | NAMES,
    signwriting=st.none() | NAMES,
    mouthing=st.none() | AWKWARD,
    non_manual=st.lists(one_of(NonManual), unique=True),
    plural=st.booleans(),
    negation=st.booleans(),
    by_digit=st.booleans(),
    name=st.booleans(),
    pointing=st.sampled_from([None, "index", "possessive"]),
    place=PLACES,
    agreement=st.none() | st.builds(Agreement, start=PLACES, end=one_of(Place), backward=st.booleans()),
    speed=st.just(1) | st.floats(0.5, 2),
    pause_ms=st.sampled_from([0, 300, 40, 5000]),
)
SENTENCES = st.builds(
    Sentence,
    glosses=st.lists(GLOSSES, min_size=1, max_size=4),
    type=one_of(SentenceType),
    emotion=st.none() | one_of(Emotion),
    starts_paragraph=st.booleans(),
)


@settings(max_examples=200)
@given(SENTENCES)
def test_a_sentence_comes_back_from_its_line(sentence):
    line = format_line(sentence)
    brows = {"polar-question": "brows-up", "wh-question": "brows-down"}.get(sentence.type)
    if brows and all(set(gloss.non_manual) <= {"headshake"} for gloss in sentence.glosses):
        for gloss in sentence.glosses:  # as it is performed
            gloss.non_manual.insert(0, brows)
    assert "\n" not in line
    assert parse_line(line).sentence == sentence


@settings(max_examples=300)
@given(
    st.lists(AWKWARD | st.sampled_from(["<headshake:", "A[", "speed=", "at=left]"]), max_size=4).map("".join)
)
def test_any_text_is_read_or_refused_with_its_position(line):
    try:
        sentence = parse_line(line).sentence
    except InvalidInputError as error:
        assert error.message.startswith("At character ")  # noqa: PT017
    else:
        assert parse_line(format_line(sentence)).sentence == sentence


def test_a_line_as_people_type_it():
    line = "[Happy] <brows-up: demain>, FS-zoé ix-3a <Headshake: VENIR [from=right, to=signer] 117[digits]>!"
    sentence = GlossLines(library().lexicon("fsl"), "fr").read(line, spell_unknown=True)
    first, spelled, pointing, verb, number = sentence.glosses
    assert (sentence.emotion, sentence.type) == ("happy", "exclamation")
    assert (first.gloss, first.non_manual, first.pause_ms) == ("DEMAIN", ["brows-up"], 300)
    assert (spelled.gloss, spelled.step, spelled.non_manual) == ("ZOÉ", "fingerspelling", [])
    assert (pointing.gloss, pointing.place, bool(pointing.hamnosys)) == ("IX-3a", "right", True)
    assert (verb.agreement, verb.non_manual) == (Agreement(start="right", end="signer"), ["headshake"])
    assert (number.step, number.by_digit) == ("number", True)


def test_an_entry_is_written_only_where_the_name_would_give_another():
    lexicon = library().lexicon("sgg")
    notation = GlossLines(lexicon, "de")
    best, other, *_ = lexicon.by_gloss["spital"]
    sentence = notation.read(f"{best.id} {other.id}")
    assert [gloss.entry for gloss in sentence.glosses] == [best.id, other.id]
    assert notation.write(sentence) == f"SPITAL SPITAL[entry={other.id}]"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("TRAIN MAISSON", r"character 7 .*Nearest: MAISON.*fs-MAISSON"),
        ("TRAIN lsf:maisson", r"character 7 .*no entry.*lsf:maison"),
        ("TRAIN[entry=lsf:maison]", "is the sign MAISON"),
        ("TRAIN <headshake: MAISON", "character 7 .*needs a >"),
        ("<shake: MAISON>", "The marks are"),
        ("<headshake:> MAISON", "goes round its signs"),
        ("MAISON[plural speed=9]", "character 15 "),
        ("MAISON[fast]", "The options are"),
        ("TRAIN 1,5", "no sign 1,5"),
        ("TRAIN {n}", "Only a phrasebook"),
        (" ?", "no sign"),
    ],
)
def test_a_mistake_is_named(line, told):
    with pytest.raises(InvalidInputError, match=told):
        GlossLines(library().lexicon("fsl"), "fr").read(line)
