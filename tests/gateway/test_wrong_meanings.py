"""Texts that are easily signed with another meaning."""

import pytest

from signloom.gateway import pipelines
from signloom.gateway.messages import TextToGloss, TextToPose
from signloom.gateway.quality import score
from signloom.shared.contracts.quality import QualityRequest
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.detection import language_of


def glosses(text, signed, **options):
    answer = pipelines.text_to_gloss(TextToGloss(text=text, signed=signed, **options))
    return [gloss for sentence in answer.sentences for gloss in sentence.glosses]


def shaken(text, signed="fsl", **options):
    return [gloss.gloss for gloss in glosses(text, signed, **options) if "headshake" in gloss.non_manual]


def timeline(text, signed):
    return pipelines.text_to_pose(TextToPose(text=text, signed=signed)).timeline


@pytest.mark.parametrize(
    ("text", "negative"),
    [
        ("Accident de personne.", False),
        ("Le trafic est interrompu suite à un accident de personne.", False),
        ("Assistance à personne en danger", False),
        ("Personne disparue ou personne âgée", False),
        ("Je n'ai besoin de personne.", True),
        ("J'ai besoin de personne.", True),
        ("Ce n'est la faute de personne.", True),
        ("Personne ne vient.", True),
        ("Personne à la maison.", True),
        ("Il y a personne.", True),
    ],
)
def test_personne_is_a_noun_or_nobody(text, negative):
    assert bool(shaken(text)) == negative


@pytest.mark.parametrize(
    ("text", "signs", "expected"),
    [
        ("Ne prenez pas votre voiture, prenez le train", "VOITURE NON TRAIN OUI", ["VOITURE", "NON"]),
        ("Prenez le train, pas la voiture", "TRAIN OUI VOITURE NON", ["VOITURE", "NON"]),
        ("Je ne veux pas de café", "CAFÉ VOULOIR", ["CAFÉ", "VOULOIR"]),
        ("Le bus ne circule pas", "TRAIN PARTIR", ["TRAIN", "PARTIR"]),
    ],
)
def test_a_glossary_row_is_negated_only_where_its_text_is(text, signs, expected):
    assert shaken(text, glossary={text: signs}) == expected


@pytest.mark.parametrize("symbol", "❌⛔🚱🚳🙅✗❎🔞📵👎🛑")
@pytest.mark.parametrize("pattern", ["{} Boire l'eau", "Boire l'eau {}", "Boire l'eau. {}"])
def test_a_sentence_is_not_signed_without_its_forbidding_symbol(symbol, pattern):
    assert [gloss.gloss for gloss in glosses("Bonjour !\n\n" + pattern.format(symbol), "fsl")] == ["BONJOUR"]


def test_other_symbols_leave_the_sentence():
    assert [gloss.gloss for gloss in glosses("✅ Boire l'eau 💧", "fsl")] == ["BOIRE", "EAU"]


@pytest.mark.parametrize("text", ["Привет мама", "❌ Boire l'eau"])
def test_a_text_with_nothing_to_sign_is_refused(text):
    with pytest.raises(InvalidInputError, match="Nothing in this text"):
        glosses(text, "fsl", spoken="fr")


@pytest.mark.parametrize(
    "text",
    [
        "Fermé du lundi 3 mars au vendredi 14 mars.",
        "Ouvert du lundi matin au vendredi soir.",
        "Travaux de début mars à fin avril.",
    ],
)
def test_a_period_keeps_both_its_ends(text):
    assert {"du", "de"} & (words := {text[slice(*gloss.span)] for gloss in glosses(text, "fsl")})
    assert {"au", "à"} & words


@pytest.mark.parametrize(
    ("text", "signed", "parts", "via"),
    [
        ("8:00 Uhr", "sgg", "8 UHR", "number"),
        ("8:05 Uhr", "sgg", "8 UHR 5", "number"),
        ("10:45", "ase", "10 4 5", "number"),
        ("8:05", "ase", "8 0 5", "number"),
        ("8:00", "ase", "8 O'CLOCK", "number"),
        ("20,000", "ase", "TWENTY THOUSAND", "number"),
        ("0.5", "ase", "0 DECIMAL 5", "number"),
        ("0,5", "fsl", "0 V I R G U L E 5", "fingerspelling"),
        ("144", "sgg", "100 4 40", "number"),
        ("Rufen Sie 144 an.", "sgg", "1 4 4", "number"),
        ("Zimmer 213", "sgg", "2 1 3", "number"),
        ("Der IC 728", "sgg", "7 2 8", "number"),
        ("Der Zug 120 km", "sgg", "100 20", "number"),
    ],
)
def test_numbers_are_signed_as_their_kind_and_spelling_is_reported(text, signed, parts, via):
    [number] = [sign for sign in timeline(text, signed) if sign.gloss[0].isdigit()]
    assert (" ".join(part.letter for part in number.letters), number.via) == (parts, via)
    assert [gloss.step for gloss in glosses(text, signed) if gloss.gloss[0].isdigit()] == [via]


@pytest.mark.parametrize(
    ("text", "subjects"),
    [
        ("Mi chiamo Luca.", ["IX-1"]),
        ("Chiamiamo Luca.", ["IX-1-PL"]),
        ("Premo il tasto.", ["IX-1"]),
        ("Ripete tutto.", []),
    ],
)
def test_an_italian_stem_is_not_taken_for_an_ending(text, subjects):
    assert sorted({gloss.gloss for gloss in glosses(text, "ise") if gloss.pointing}) == subjects


def test_text_in_another_language_is_noticed():
    assert language_of("Where is the station? The train is late.", "fr") == "en"
    for text in ("slt tkt jarrive mdr", "Xavier Kowalski et Zbigniew Wiśniewski", "Le check-in du week-end"):
        assert language_of(text, "fr") == "fr"
    with pytest.raises(InvalidInputError, match="not in French; it looks like Spanish"):
        glosses("¿Dónde está la estación de tren?", "fsl")


@pytest.mark.parametrize("code", ["de-CH", "de_CH", "DE"])
def test_a_region_and_capitals_do_not_change_a_language(code):
    assert glosses("Danke", "sgg", spoken=code) == glosses("Danke", "sgg", spoken="de")


@pytest.mark.parametrize(
    ("text", "signs", "swapped"),
    [
        ("Le train partira voie 12 au lieu de la voie 7.", "TRAIN PARTIR VOIE 7 LIEU VOIE 12", True),
        ("Le train partira voie 12 au lieu de la voie 7.", "TRAIN PARTIR VOIE 12 LIEU VOIE 7", False),
        ("Prenez 2 comprimés pendant 5 jours.", "PRENDRE 5 COMPRIMÉ PENDANT 2 JOUR", True),
        ("Prenez 2 comprimés pendant 5 jours.", "PENDANT 5 JOUR 2 COMPRIMÉ PRENDRE", False),
    ],
)
def test_numbers_that_change_places_score_low(text, signs, swapped):
    quality = score(QualityRequest(direction="spoken-to-signed", text=text, signed="fsl", glosses=signs))
    assert ("numbers-swapped" in [reason.code for reason in quality.reasons]) == swapped
    assert (quality.score <= 40) == swapped


def test_a_terminals_colour_codes_are_not_spelled():
    found = glosses("\x1b[1;31mBonjour\x1b[0m maman", "fsl")
    assert [(gloss.gloss, gloss.span) for gloss in found] == [("BONJOUR", (7, 14)), ("MAMAN", (19, 24))]


def test_subtitles_report_their_sounds_and_withheld_sentences(ask):
    document = "1\n00:00:01,000 --> 00:00:05,000\n[musique]\n- Tu viens\n- Pas demain\n- ❌ Boire"
    headers = {"Accept": "application/json"}
    report = ask("POST", "/v1/subtitles-to-pose?signed=fsl", content=document, headers=headers).json()
    assert [sentence["text"] for sentence in report["sentences"]] == ["Tu viens", "Pas demain", "❌ Boire"]
    omitted = [(one["text"], one["reason"]) for one in report["omitted"]]
    assert omitted == [("[musique]", "not-dialogue"), ("❌", "no-sign"), ("Boire", "no-sign")]


@pytest.mark.parametrize(
    ("text", "signed", "word", "negated"),
    [
        ("Do not eat or drink before the test.", "ase", "drink", True),
        ("Do not eat, drink or smoke.", "ase", "drink", True),
        ("Do not eat, drink, or smoke.", "ase", "smoke", True),
        ("No food or water.", "ase", "water", True),
        ("Do not run or you will fall.", "ase", "fall", False),
        ("Do not drive, take the bus.", "ase", "bus", False),
        ("Do not drive, or call us.", "ase", "call", False),
        ("Do not eat or drink, and call us.", "ase", "call", False),
        ("Ne pas boire ou manger.", "fsl", "manger", True),
        ("Nicht rauchen, essen oder trinken.", "sgg", "trinken", True),
    ],
)
def test_a_negation_reaches_over_its_alternatives(text, signed, word, negated):
    [gloss] = [gloss for gloss in glosses(text, signed) if text[slice(*gloss.span)] == word]
    assert ("headshake" in gloss.non_manual) == negated


@pytest.mark.parametrize(
    "text", ["Open 9am-5pm.", "Open 9 am to 5 pm.", "The 10.45 to York.", "Change from bus 4 to bus 9."]
)
def test_the_to_of_a_range_or_a_goal_is_signed(text):
    assert "TO" in [gloss.gloss for gloss in glosses(text, "ase")]
