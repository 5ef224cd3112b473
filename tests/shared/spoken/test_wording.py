import pytest

from signloom.shared.spoken.wording import is_negative, is_negative_sign


@pytest.mark.parametrize(
    ("text", "negative"),
    [
        ("Plus de bus après 22h", True),
        ("Je ne fume plus.", True),
        ("Un pas de plus.", False),
        ("Je n'ai que ça.", False),
    ],
)
def test_a_text_negates_where_its_readings_do(text, negative):
    assert is_negative(text, "fr") == negative


@pytest.mark.parametrize(
    ("spoken", "negative", "plain"),
    [
        (
            "fr",
            ["PAS-CONTENT", "NE-PLUS", "NON", "je ne sais pas", "SANS"],
            ["PERSONNE", "PLUS", "SANS-DOUTE"],
        ),
        ("de", ["neg-HABEN", "NICHT3", "KEIN"], ["NICHTE"]),
        (None, ["DON'T-KNOW", "CANNOT"], ["T-SHIRT"]),
    ],
)
def test_the_name_of_a_sign_is_read_as_a_label(spoken, negative, plain):
    assert [name for name in negative + plain if is_negative_sign(name, spoken)] == negative
