import pickle
import random

import pytest
from sutton_signwriting_core.convert import fsw_to_swu

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.notation.signwriting.reading import read_signwriting
from signloom.shared.signs.notation.signwriting.symbols import UnreadableError, read_symbols, split_signs
from signloom.shared.signs.notation.synthesis import MAX_SIGNS, from_signwriting_text

SIGN = "AS10020S22a04M515x530S10020490x470S22a04490x505"
FULL_STOP = "S38800464x496"


def test_a_symbol_has_its_box_and_its_place_in_the_sequence():
    hand, arrow = read_symbols("AS22a04M515x530S10020490x470S22a04490x505")
    assert (hand.base, hand.fill, hand.rotation, hand.order, arrow.order) == (0x100, 2, 0, None, 0)
    assert (hand.centre, hand.half) == (497.5 - 485j, 7.5 + 15j)
    assert hand.gap(arrow) == 5


@pytest.mark.parametrize(
    "text",
    [
        SIGN,
        fsw_to_swu(SIGN),
        f"\ufeff {SIGN}\r\n",
        f"{SIGN}-CZ2",
        f"{SIGN} {FULL_STOP}",
        fsw_to_swu(f"{SIGN} {FULL_STOP}"),
    ],
)
def test_encoding_spacing_style_and_punctuation_do_not_change_a_sign(text):
    assert split_signs(text) == [SIGN]


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("hello", 1, "expected a sign"),
        ("AM515x530", 2, "expected a symbol"),
        ("AS10020", 8, "found the end"),
        ("M515x530S1002", 9, "with its coordinates"),
        ("M515x530S10020490x470S10060490x470", 22, "with its coordinates"),
        ("M515x530S30010490x470", 9, "no symbol S30010"),
        ("M515x530S3ff00490x470", 9, "no symbol S3ff00"),
        (f"{SIGN} S10020490x470", 49, "expected a sign"),
        (fsw_to_swu("M515x530S10020490x470")[:-1], 4, "with its coordinates"),
        (" " * 100_001, 100_001, "at most"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_is_named_with_its_position(text, position, words):
    with pytest.raises(InvalidInputError, match=f"position {position}: .*{words}") as caught:
        split_signs(text)
    assert caught.value.code == "invalid-notation"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "no hands"),
        ("M518x518S30a00482x482", "no hands"),
        (f"{SIGN} {SIGN}", "several signs"),
        ("M515x530" + "S10020490x470" * 13, "too many hands"),
        ("M515x530" + "S20500490x470" * 81, "too many symbols"),
        ("M515x530S10020490x470S22a04490x505S22a14440x505", "missing hand"),
        (
            "M600x600" + "".join(f"S1002{0}{400 + 60 * (n % 3)}x{400 + 70 * (n // 3)}" for n in range(9)),
            "unclear order",
        ),
    ],
    ids=lambda value: value[:20],
)
def test_what_cannot_be_read_is_refused_with_its_reason(text, reason):
    with pytest.raises(UnreadableError) as caught:
        read_signwriting(text)
    again = pickle.loads(pickle.dumps(caught.value))
    assert (again.code, again.reason, again.message) == (
        "unrealisable-notation",
        reason,
        caught.value.message,
    )


def test_a_text_is_animated_sign_by_sign_and_a_refusal_says_which():
    assert len(from_signwriting_text(f"{SIGN} {SIGN} {FULL_STOP}")) == 2
    with pytest.raises(InvalidInputError, match=r"Sign 2: .*no hand symbol"):
        from_signwriting_text(f"{SIGN} M518x518S30a00482x482")
    with pytest.raises(InvalidInputError, match=f"at most {MAX_SIGNS} signs"):
        from_signwriting_text(f"{SIGN} " * (MAX_SIGNS + 1))


def test_damaged_text_is_read_or_refused():
    chance = random.Random(0)
    outcomes = set()
    for _ in range(1500):
        letters = list(chance.choice((SIGN, fsw_to_swu(SIGN))))
        for _ in range(chance.randint(1, 3)):
            letters[chance.randrange(len(letters))] = chance.choice(
                ["", *"0123fSAMx -\0é", *letters, "\U0004f480"]
            )
        try:
            outcomes.add(bool(read_signwriting("".join(letters)).sign.parts))
        except InvalidInputError as error:
            outcomes.add(error.code)
    assert outcomes == {True, "invalid-notation", "unrealisable-notation"}
