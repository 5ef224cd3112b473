import string

import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.languages import codes, language_data
from signloom.shared.languages.schemas import SymbolNames
from signloom.shared.signs.spelling import PAUSE, spell_number, spell_word

SIGNED = codes("signed")
NUMBERS = st.from_regex(r"[+-]?[0-9]{1,5}([.:/][0-9]{1,3})?", fullmatch=True)


def names(pieces):
    return pieces and "|".join(piece.name for piece in pieces).replace("| |", " ")


@pytest.mark.parametrize(
    ("text", "signed", "expected"),
    [
        ("Zürich", "sgg", "z|ü|r|i|ch"),
        ("ZU\u0308RICH", "gsg", "z|ü|r|i|c|h"),
        ("Zürich", "fsl", "z|u|r|i|c|h"),
        ("Schoß", "gsg", "sch|o|ß"),
        ("Schoß", "sgg", "sch|o|s|s"),
        ("l’Œuf", "ssr", "l|o|e|u|f"),
        ("Łódź", "bfi", "l|o|d|z"),
        ("İzmir", "ase", "i|z|m|i|r"),
        ("Ĳs", "dse", "i|j|s"),
        ("Ab\u00adend", "gsg", "a|b|e|n|d"),
        (" Jean -  Luc. ", "fsl", "j|e|a|n l|u|c"),
        ("U.S.A.", "ase", "u s a"),
        ("A3", "bfi", "a|3"),
        ("m²", "fsl", "m|2"),
        ("COVID-19", "gsg", "c|o|v|i|d 19"),
        ("-4°C", "sgg", "minus|4 g|r|a|d c"),
        ("v2.5", "bfi", "v|2 d|o|t 5"),
        ("R&D", "fsl", "r e|t d"),
        ("a-b@c.fr", "fsl", "a|-|b|@|c p|o|i|n|t f|r"),
        ("a@b.de", "gsg", "a a|t b|.|d|e"),
        ("Οδός", "gss", "ο|δ|ο|σ"),
        ("ΐ", "gss", "ι"),
        ("Αθήνα", "bfi", "a|t|h|i|n|a"),
        ("Λουκάς", "fsl", "l|o|u|k|a|s"),
        ("Bach", "gss", "μ|π|α|χ"),
        ("Α3", "gss", "α τ|ρ|ι|α"),
    ],
)
def test_a_word_is_cut_into_the_letters_of_its_alphabet(text, signed, expected):
    assert names(spell_word(text, signed)) == expected


@pytest.mark.parametrize("text", ["Москва", "aбc", "東京", "ok🙂", "a≠b", "x<y", "٣", "", " ", "...", "'"])
def test_what_cannot_be_written_whole_is_not_written(text):
    assert spell_word(text, "fsl") is None


def test_a_language_without_an_alphabet_borrows_none():
    assert spell_word("abc", "xyz") is None
    assert spell_number("12", "xyz") is None


@pytest.mark.parametrize("signed", SIGNED)
def test_every_letter_digit_and_named_symbol_can_be_spelled(signed):
    symbols = language_data("en", SymbolNames).symbols
    for character in [*string.ascii_lowercase, *string.digits, *"αβγδεζηθικλμνξοπρςστυφχψω", *symbols]:
        assert len(spell_word(f"x@{character}", signed)) > len(spell_word("x@", signed)), character


@pytest.mark.parametrize(
    ("text", "signed", "expected"),
    [
        ("117", "fsl", "1|1|7"),
        ("17", "fsl", "17"),
        ("007", "gsg", "0|0|7"),
        ("2153", "gsg", "2000|100|3|50"),
        ("310", "gsg", "300|10"),
        ("405", "gsg", "400|5"),
        ("122", "gsg", "100|2|2"),
        ("88", "sgg", "8|80"),
        ("88", "dse", "88"),
        ("312", "sgg", "3|1|2"),
        ("12345", "gsg", "1|2|3|4|5"),
        ("3.20", "gsg", "3|decimal|2|0"),
        ("-4", "ise", "m|e|n|o 4"),
        ("8:05", "fsl", "8 h 5"),
        ("2:1", "gsg", "2 z|u 1"),
        ("3/4", "fsl", "3 s|u|r 4"),
        ("40", "dse", "40"),
        ("1.0", "dse", "1 k|o|m|m|a n|u|l"),
        ("100", "gss", "ε|κ|α|τ|ο"),
        ("1,5", "gsg", "1 k|o|m|m|a 5"),
    ],
)
def test_a_number_is_read_as_its_language_reads_it(text, signed, expected):
    assert names(spell_number(text, signed)) == expected


@pytest.mark.parametrize("signed", SIGNED)
def test_no_two_numbers_are_signed_alike(signed):
    texts = [*map(str, range(2200)), *(f"0{n}" for n in range(100))]
    texts += [f"{sign}{n}" for sign in "+-" for n in range(30)]
    texts += [f"{a}{mark}{b}" for a in (2, 8, 21) for mark in ".:/" for b in ("5", "05", "50", "15", "51")]
    seen = {}
    for text in texts:
        signs = tuple(piece.hamnosys for piece in spell_number(text, signed))
        assert seen.setdefault(signs, text) == text


@given(NUMBERS, st.sampled_from(SIGNED))
def test_every_number_can_be_signed(text, signed):
    assert spell_number(text, signed)


@given(st.text("abcdefghijklmnopqrstuvwxyz", min_size=1), st.sampled_from(["fsl", "sgg", "gsg", "bfi"]))
def test_no_letter_is_lost_or_added(text, signed):
    assert "".join(piece.name for piece in spell_word(text, signed)) == text


@given(st.text() | st.text("aß1 -.@'?é"), st.sampled_from(SIGNED))
def test_pauses_lie_singly_between_signs(text, signed):
    shape = "".join(" " if piece is PAUSE else "x" for piece in spell_word(text, signed) or [])
    assert shape == " ".join(shape.split())
