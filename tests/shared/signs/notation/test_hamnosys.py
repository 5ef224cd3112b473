import csv
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.notation.symbols import CHARACTERS, name_of
from signloom.shared.signs.notation.synthesis import from_hamnosys


def refusal(text):
    with pytest.raises(InvalidInputError) as caught:
        from_hamnosys(text)
    return caught.value


def test_characters_and_names_give_the_same_sign():
    by_name = from_hamnosys("hamfist, hamextfingeru,HamPalmD\nhamchest hamspace hammoveo")
    by_character = from_hamnosys("\ue000\ue020\ue03c\ue052\ue089")
    assert by_name.hamnosys == by_character.hamnosys == "\ue000\ue020\ue03c\ue052\ue089"
    assert by_name.motion.dtype == np.float32
    np.testing.assert_array_equal(by_name.motion, by_character.motion)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "position 1: there is no symbol"),
        ("hamfist hamfrog", "position 9: 'hamfrog' is not a HamNoSys 4 symbol"),
        ("\ue000\ue020\ue03c\ue0e3", "position 4: hamparend cannot stand here"),
        ("\ue000\ue0e2\ue0e0\ue080\ue0e1", "position 2: hamparbegin is never closed"),
        ("\ue000\ue0e6", "position 2: hambetween needs more after it"),
        ("\ue000\ue020\ue0aa\ue080", "position 3: hamreplace needs a handshape or an orientation"),
        ("\ue000\ue0d8", "position 2: hamrepeatfromstart needs a movement before it"),
        ("\ue000" + "\ue0e0" * 500, "position 14: brackets may be nested at most 12 deep"),
        ("\ue000" + "\ue080" * 100_000, "position 601: a sign may have at most 600 symbols"),
        ("\ue000\ue080" + "\ue0d1\ue0c8" * 250, "position 11: a movement may have at most 8 modifiers"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_malformed_notation_is_refused_with_its_position(text, message):
    error = refusal(text)
    assert (error.code, error.status) == ("invalid-notation", 422)
    assert message in error.message


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("extfingeru palmd chest moved", "names no handshape"),
        ("fist extfingeru / extfingerd palmd", "no direction lies between"),
        ("fist extfingeru palmd movecross", "cross movements"),
        ("finger2 extfingeru palmd indexfinger fingertip touch", "a hand whose shape it does not name"),
        ("fist extfingeru palmd [ moveu + moved ]", "a hand whose shape it does not name"),
        ("fist extfingeru palmd ( elbow movel )", "only movement is one of the elbow"),
        ("fist " + "( " * 11 + "moveu " + "repeatfromstartseveral moved ) " * 11, "more than 20 seconds"),
        ("fist circleo " + "clockfull " * 500, "more than 20 seconds"),
        ("fist moveu + " * 90 + "fist", "more than 20 seconds"),
    ],
    ids=lambda value: value[:30],
)
def test_what_would_be_a_guess_is_left_out(names, text, reason):
    error = refusal(names(text))
    assert error.code == "unrealisable-notation"
    assert reason in error.message


def test_symbols_that_are_not_shown_are_reported(names):
    sign = from_hamnosys(
        names("fist extfingeru palmu lips doublebent wristtopulse moved ( shoulders moveu )")
    )
    assert sign.unrealised == ("hamwristtopulse", "hamlips hamdoublebent")
    assert not from_hamnosys(names("fist extfingeru palmu lips moved")).unrealised


def test_the_first_alternative_is_signed(signed):
    either = signed("altbegin fist metaalt flathand altend extfingeru palmd")
    np.testing.assert_array_equal(either, signed("fist extfingeru palmd"))


def test_a_second_place_is_not_lost(signed):
    wrists = signed("fist extfingeru palmu chin touch chest touch")[:, 5]
    assert wrists[-1, 1] > wrists[0, 1] + 80


def one_of(*prefixes):
    return st.sampled_from([name for name in CHARACTERS if name.startswith(prefixes)])


def joined(*parts):
    return st.tuples(*(st.just(part) if isinstance(part, str) else part for part in parts)).map(" ".join)


def maybe(part):
    return st.just("") | part


SHAPES = joined(
    one_of("fist", "flat", "finger2", "pinch", "cee"),
    maybe(one_of("thumbout", "thumbacross", "thumbopen")),
    maybe(one_of("fingerstraight", "fingerbend", "fingerhook", "double")),
    maybe(one_of("index", "middle", "ring")),
)
CONFIGURATIONS = joined(SHAPES, one_of("extfinger"), one_of("palmu", "palmd", "palml", "palmr"))
PLACES = joined(
    one_of("head", "ch", "ear", "shoulder", "belowstomach", "thumbside", "elbow", "lowerarm", "fingertip"),
    maybe(one_of("lr")),
    maybe(one_of("touch", "close", "interlock", "cross", "armextended", "behind")),
)
ACTIONS = st.recursive(
    joined(one_of("moveu", "moved", "movei", "moveo", "mover"), maybe(one_of("large", "arc", "wavy", "halt")))
    | joined(one_of("circle"), maybe(one_of("clock", "ellipse")))
    | one_of("nodding", "twisting", "stir", "fingerplay")
    | joined("replace", CONFIGURATIONS),
    lambda inner: (
        joined("[", inner, inner, "]")
        | joined("<", inner, inner, ">")
        | joined("[", inner, "+", inner, "]")
        | joined("(", inner, one_of("repeat", "alternating") | PLACES, ")")
    ),
    max_leaves=4,
)
SIGNS = joined(
    joined(one_of("symm"), maybe(one_of("alternating")), CONFIGURATIONS)
    | joined("[", CONFIGURATIONS, "+", CONFIGURATIONS, "]"),
    maybe(PLACES),
    ACTIONS,
)


@settings(max_examples=150)
@given(text=SIGNS)
def test_any_well_formed_sign_is_humanly_possible(signed, anatomy_faults, text):
    assert anatomy_faults(signed(text)) == []


@settings(max_examples=200)
@given(
    tail=st.lists(st.sampled_from(list(CHARACTERS.values())), max_size=8).map("".join) | st.text(max_size=8)
)
def test_any_text_gives_a_sign_or_a_one_line_refusal(anatomy_faults, tail):
    try:
        problems = anatomy_faults(from_hamnosys(f"\ue0e9\ue000\ue020\ue03c{tail}").motion)
    except InvalidInputError as error:
        problems = error.message.splitlines()[1:]
    assert problems == []


def test_every_symbol_has_one_name_and_one_character():
    assert all(name_of(f"ham{name}") == name_of(character) == name for name, character in CHARACTERS.items())


@pytest.mark.parametrize("language", ["fsl", "gsg", "gss"])
def test_a_sample_of_real_notation(eval_data, anatomy_faults, language):
    with (eval_data / "notation" / f"{language}.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))[::12]
    motions = []
    for row in rows:
        with suppress(InvalidInputError):
            motions.append(from_hamnosys(row["hamnosys"]).motion)
    assert len(motions) >= 0.95 * len(rows)
    assert not any(map(anatomy_faults, motions))
