import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from signloom.shared.core.errors import InvalidInputError

DELAY = {"Le train a {n:number} minutes de retard.": "TRAIN {n} RETARD"}


def test_case_spacing_and_the_full_stop_do_not_count_and_all_else_does(approve, approved):
    approve(DELAY)
    for text in ("LE TRAIN A 5 MINUTES DE RETARD", " le  train a 5\u00a0minutes\nde re\u00adtard ."):
        assert approved(text) == "TRAIN 5 RETARD"
    for ending in (" ?", " ?!", ". ❌", " environ.", "s."):
        assert approved(f"Le train a 5 minutes de retard{ending}") is None


def test_an_exclamation_mark_matches_a_full_stop_unless_it_has_a_row_of_its_own(approve, approved):
    approve({"Voie {n:number} !": "TRAIN {n}", "Merci.": "MERCI", "Chat.": "CHAT", "Chat !": "CHAT CHAT"})
    texts = ["Voie 3.", "Voie 3 !", "Merci !", "Chat.", "Chat !", "Voie 3 ?"]
    assert list(map(approved, texts)) == ["TRAIN 3", "TRAIN 3", "MERCI", "CHAT", "CHAT CHAT", None]


@pytest.mark.parametrize(
    ("kind", "spoken", "taken", "refused"),
    [
        (
            "number",
            "fr",
            {"1 200": "1200", "2,5": "2.5", "-3": "-3", "vingt-deux": "22"},
            ["5-10", "5 ou 6", "5 %", "9:15", "5a", "aucun", "~5", "5 6"],
        ),
        ("digits", "fr", {"06 12 34": "06 12 34", "8642": "8642"}, ["86a", "1,5"]),
        ("time", "fr", {"9h05": "9:05", "14 h": "14:00", "08:30": "8:30"}, ["25h", "9h75", "9h-10h"]),
        ("time", "en", {"9:15 pm": "9:15 PM", "9 a.m.": "9:00 AM"}, ["9 or 10"]),
        ("time", "de", {"14.30 Uhr": "14:30", "8 Uhr 05": "8:05"}, ["8 Uhr nicht"]),
        (
            "date",
            "fr",
            {"1er mai": "1 MAI", "03/05/2027": "3 MAI 2027", "3/05": "3 MAI"},
            ["31 juin", "mai", "3 pas mai", "3-5 mai"],
        ),
        ("date", "de", {"3. Mai": "3 MAI", "3.5.2027": "3 MAI 2027"}, ["3. Mai nie"]),
        ("date", "en", {"May 3rd": "MAY 3", "23rd May, 2027": "23 MAY 2027"}, ["May not 3"]),
        (
            "name",
            "fr",
            {
                "lyon": "LYON",
                "Sens": "SENS",
                "Marie Dupont": "MARIE DUPONT",
                "Saint-Étienne": "SAINT-ÉTIENNE",
                "A": "A",
            },
            [
                "demain",
                "Personne",
                "Lyon demain",
                "Lyon Demain",
                "PARIS ANNULÉ",
                "Lyon-pas",
                "Lyon ❌",
                "Tous",
                "東京",
            ],
        ),
        (
            "name",
            "de",
            {"Zürich": "ZÜRICH", "Anna Müller": "ANNA MÜLLER"},
            ["Bern Ausfall", "Niemand", "heute"],
        ),
        ("name", "en", {"John Smith": "JOHN SMITH"}, ["London Only", "Nobody", "London Cancelled"]),
    ],
)
def test_a_slot_takes_its_type_and_nothing_more(approve, approved, kind, spoken, taken, refused):
    signed = {"fr": "fsl", "de": "sgg", "en": "ase"}[spoken]
    approve({f"Info {{x:{kind}}} info.": "{x}"}, spoken, signed)
    found = {value: approved(f"Info {value} info.", spoken, signed) for value in [*taken, *refused]}
    assert found == taken | dict.fromkeys(refused)


NEGATED = {
    "fr": (
        "fsl",
        "Le train {n:digits} pour {x:name} part à {t:time}",
        "Le train 86 pour Marie Dupont part à 9h15",
        "pas non jamais rien aucun personne sans ne ni",
    ),
    "de": (
        "sgg",
        "{x:name} kommt am {t:date} mit {n:number} Kindern",
        "Anna kommt am 3. Mai mit 2 Kindern",
        "nicht kein keine nie niemand nichts ohne nein",
    ),
    "en": (
        "ase",
        "Room {n:number} at {t:time} for {x:name}",
        "Room 4 at 9 pm for John",
        "not no never nobody none without can't neither",
    ),
}


@pytest.mark.parametrize("spoken", NEGATED)
def test_a_template_never_matches_with_an_added_negation(approve, approved, spoken):
    signed, template, text, negations = NEGATED[spoken]
    approve({template: "{x} {n} {t}"}, spoken, signed)
    assert approved(text, spoken, signed)
    words = text.split()

    @settings(max_examples=150, suppress_health_check=list(HealthCheck))
    @given(
        st.sampled_from([*negations.split(), "❌", "🚫", "≠"]),
        st.integers(0, len(words)),
        st.sampled_from([str.lower, str.title, str.upper]),
        st.sampled_from([" ", "-", ", ", "\n"]),
        st.sampled_from([str, str.lower, str.upper, str.title]),
    )
    def check(negation, place, written, joiner, case):
        before, after = " ".join(words[:place]), " ".join(words[place:])
        assert approved(case(f"{before}{joiner}{written(negation)} {after}"), spoken, signed) is None

    check()


def test_a_list_gives_each_choice_its_signs_and_beats_a_name(approve, approved):
    approve({"Paris Est": "GARE fs-EST", "Lyon": "MAISON"}, list_name="Gares")
    book = approve({"Train pour {x:gares}": "TRAIN {x}", "Train pour {x:name}": "{x} TRAIN"})
    found = [approved(f"Train pour {name}.") for name in ("paris est", "Lyon", "Brest", "Paris Ouest")]
    assert found == ["TRAIN GARE EST", "TRAIN MAISON", "BREST TRAIN", None]
    assert len(list(book.warnings(book.rows))) == 1


def test_rows_that_can_match_the_same_text_are_reported(approve):
    rows = [
        "Train {a:digits} voie 3",
        "Train 5 voie {a:number}",
        "Train x voie {a:number}",
        "Bus {a:time}",
        "Bus {a:date}",
        "Bus 9h15",
    ]
    book = approve({text: "TRAIN {a}" if "{" in text else "TRAIN" for text in rows})
    assert [warning.split("'")[1:4:2] for warning in book.warnings(book.rows)] == [
        ["Bus 9h15", "Bus {a:time}"],
        ["Train 5 voie {a:number}", "Train {a:digits} voie 3"],
    ]


def test_an_approved_sentence_is_as_written_among_the_machine_s(approve, glossing):
    approve({"Marie a pris {n:number} trains.": "[sad] <headshake: {n}[speed=0.8]>, TRAIN fs-MARIE"})
    text = "Bonjour. Marie a pris 2 trains. Elle mange."
    first, middle, last = glossing(text, "fr").sentences
    assert [one.source for one in (first, middle, last)] == ["machine", "phrasebook", "machine"]
    assert [(one.gloss, one.place) for one in middle.glosses] == [
        ("2", None),
        ("TRAIN", None),
        ("MARIE", None),
    ]
    value = middle.glosses[0]
    assert (text[slice(*value.span)], value.non_manual, value.speed, value.pause_ms) == (
        "2",
        ["headshake"],
        0.8,
        300,
    )
    with pytest.raises(InvalidInputError, match=r"'Bonjour\.' is not approved") as refusal:
        glossing(text, "fr", phrasebook="only")
    assert refusal.value.code == "not-approved"


def test_a_row_may_hold_several_sentences_and_a_question_keeps_its_face(approve, glossing):
    approve({"Attention ! Où est la voie {n:number} ?": "TRAIN\n{n} OÙ"})
    sentences = glossing("Attention ! Où est la voie 3 ? Merci.", "fr").sentences
    assert [(one.source, one.type, one.span) for one in sentences[:2]] == [
        ("phrasebook", "statement", (0, 11)),
        ("phrasebook", "wh-question", (12, 30)),
    ]
    assert len(sentences) == 3
