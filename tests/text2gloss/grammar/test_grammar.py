import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from signloom.shared.languages import codes, spoken_around

I_SEE_HIM = {
    "de": "Ich sehe ihn.",
    "el": "Εγώ τον βλέπω.",
    "en": "I see him.",
    "fr": "Moi, je le vois.",
    "it": "Io lo vedo.",
    "nl": "Ik zie hem.",
}


@pytest.mark.parametrize("signed", codes("signed"))
def test_pronouns_point_in_every_sign_language(glosses, signed):
    spoken = spoken_around(signed)
    found = glosses(I_SEE_HIM[spoken], spoken, signed)
    assert {gloss.place for gloss in found if gloss.pointing} == {"signer", "right"}
    assert sum(not gloss.pointing for gloss in found) == 1


@pytest.mark.parametrize(
    ("spoken", "text", "expected"),
    [
        (
            "en",
            "Tom likes Anna. She likes his car.",
            "TOM +IX-3a LIKE ANNA +IX-3b IX-3b LIKE POSS-3a CAR",
        ),
        ("en", "He sees him.", "IX-3a SEE IX-3b"),
        ("en", "Mr. Li likes Mr. Wu. He is here.", "MISTER LI LIKE MISTER WU IX-3a IX-HERE"),
        ("de", "Ich kaufe die Lampe. Sie ist teuer.", "IX-1 KAUFEN LAMPE +IX-3b IX-3b TEUER"),
        ("de", "Ich habe Kopfschmerzen.", "IX-1 KOPFSCHMERZEN"),
        ("de", "Warten Sie hier.", "WARTEN IX-HERE"),
        ("de", "Warten Sie hier?", "IX-2 WARTEN IX-HERE"),
        ("nl", "Mijn fiets is hier.", "IX-1 FIETS IX-HERE"),
    ],
)
def test_a_pronoun_points_back_to_its_noun_only_where_that_is_plain(line, spoken, text, expected):
    assert line(text, spoken) == expected


@pytest.mark.parametrize(
    ("spoken", "signed", "text", "expected"),
    [
        ("de", "sgg", "Er fragt mich.", "IX-3a FRAGEN(right>signer) IX-1"),
        ("de", "sgg", "Mich fragt er.", "IX-3a IX-1 FRAGEN(right>signer)"),
        ("de", "sgg", "Ich werde von ihm gefragt.", "IX-3a FRAGEN(right>signer) IX-1"),
        ("de", "sgg", "Ich lade dich ein.", "IX-1 EINLADEN(addressee>signer) IX-2"),
        ("de", "sgg", "Den Hund beisst der Mann.", "MANN HUND BEISSEN"),
        ("fr", "fsl", "Me regardes-tu ?", "TOI MOI REGARDER(addressee>signer)"),
        ("fr", "fsl", "Je le donne à Marie.", "MOI IX-3c DONNER(signer>left) MARIE +IX-3b"),
        ("fr", "fsl", "Je suis payé.", "+IX-THERE PAYER(None>signer) MOI"),
        ("fr", "fsl", "Le chat est suivi par le chien.", "CHIEN SUIVRE CHAT"),
        ("fr", "fsl", "Je suis fatigué.", "MOI FATIGUÉ"),
        ("fr", "fsl", "Il te demande de me répondre.", "IX-3a TOI DEMANDER(right>addressee) MOI RÉPONDRE"),
        ("en", "ase", "I think cats are helped.", "IX-1 THINK +SOMEONE HELP(None>far-left) CAT +IX-3d-PL"),
        ("en", "ase", "I am not helped.", "NOT HELP(None>signer) IX-1"),
        ("en", "ase", "Your appointment has been moved.", "POSS-2 APPOINTMENT MOVE"),
        ("en", "ase", "All visitors are asked.", "+SOMEONE ASK ALL VISITORS"),
        ("en", "bfi", "She is given pills by nurses.", "NURSES GIVE IX-3b PILLS"),
        ("en", "bfi", "You have been prescribed a pill.", "+IX-THERE PRESCRIBE IX-2 1 PILL"),
        ("en", "bfi", "Tom and Anna are helped by me.", "IX-1 HELP TOM AND ANNA"),
    ],
)
def test_who_does_what_survives_case_inversion_and_the_passive(line, spoken, signed, text, expected):
    assert line(text, spoken, signed) == expected


def test_a_negation_does_not_reach_back_to_the_verb_before_its_clause(glosses):
    assert [gloss.gloss for gloss in glosses("I hope he is not ill.", "en") if gloss.non_manual] == [
        "NOT",
        "ILL",
    ]


def test_a_passives_negation_stays_with_its_verb(glosses):
    found = glosses("Le chat n'est pas suivi par le chien.", "fr")
    assert [(gloss.gloss, bool(gloss.non_manual)) for gloss in found[:3]] == [
        ("CHIEN", False),
        ("NON", True),
        ("SUIVRE", True),
    ]


@pytest.mark.parametrize(
    ("spoken", "text", "expected"),
    [
        (
            "fr",
            "Il était malade. Il dormait. Il mange.",
            "+AVANT IX-3a MALADE IX-3a DORMIR +MAINTENANT IX-3a MANGER",
        ),
        ("fr", "Hier, il était malade.", "HIER IX-3a MALADE"),
        ("fr", "Demain il dort. Il mangera.", "DEMAIN IX-3a DORMIR IX-3a MANGER"),
        ("fr", "Il tirait. Il tirera.", "+AVANT IX-3a TIRER +IX-FUTURE IX-3a TIRER"),
        ("de", "Er wartet. Er wartete.", "IX-3a WARTEN +IX-PAST IX-3a WARTEN"),
        ("de", "Du hast Fieber. Sie wird Ärztin.", "IX-2 FIEBER IX-3b ÄRZTIN"),
        ("de", "Er wird warten.", "+IX-FUTURE IX-3a WARTEN"),
        ("en", "I think he was ill.", "IX-1 THINK +IX-PAST IX-3a ILL"),
        ("en", "If I had money, I would go.", "IF IX-1 HAVE MONEY IX-1 WOULD GO"),
        (
            "en",
            "He will rest. He must sleep. He will go.",
            "+IX-FUTURE IX-3a REST IX-3a MUST SLEEP +IX-FUTURE IX-3a GO",
        ),
        ("en", "He was ill. He leaves on Monday.", "+IX-PAST IX-3a ILL IX-3a LEAVE MONDAY"),
        ("en", "He has not come yet.", "IX-3a NOT COME YET"),
        ("en", "He has been waiting.", "IX-3a WAIT"),
        ("it", "Mangiavo.", "+IX-PAST IX-1 MANGIARE"),
    ],
)
def test_time_is_set_where_it_changes_and_no_word_says_so(line, spoken, text, expected):
    assert line(text, spoken) == expected


def test_gloss_json_gives_time_scope_and_the_word_behind_an_added_sign(glossing):
    text = "Il mange.\n\nS'il pleut, il ne viendra pas."
    first, second = glossing(text, "fr").sentences
    assert [(one.time, one.starts_paragraph) for one in (first, second)] == [
        ("present", False),
        ("future", True),
    ]
    assert [text[slice(*gloss.span)] for gloss in second.glosses if gloss.shows] == ["viendra"]
    under = {
        scope.kind: [gloss.gloss for gloss in second.glosses[slice(*scope.glosses)]]
        for scope in second.scopes
    }
    assert (under["negation"], under["condition"][0]) == (["VENIR", "NON"], "SI")


@pytest.mark.parametrize(
    ("spoken", "text", "lost"),
    [
        ("fr", "Tu aurais dû venir.", [("aurais", "unreal")]),
        ("fr", "J'aurais aimé venir.", [("aurais", "unreal")]),
        ("fr", "Je viendrais.", [("viendrais", "conditional")]),
        ("fr", "Je voudrais un café.", []),
        ("en", "You should have come.", [("should", "unreal")]),
        ("de", "Du hättest kommen sollen.", [("hättest", "unreal")]),
        ("nl", "Ik was ziek.", [("was", "past")]),
    ],
)
def test_what_no_sign_shows_is_listed_as_lost(glossing, spoken, text, lost):
    assert [(one.text, one.feature) for one in glossing(text, spoken).omitted if one.reason == "lost"] == lost


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Les chats dorment.", "CHAT +IX-THERE-PL DORMIR"),
        ("Les pommes tombent. Elles roulent.", "POMME +POMME +IX-3d-PL TOMBER IX-3d-PL ROULER"),
        ("Les chats dorment. Ils rêvent.", "CHAT +IX-3d-PL DORMIR IX-3d-PL RÊVER"),
        ("Trois chats dorment.", "3 CHAT DORMIR"),
        ("Beaucoup de chats dorment.", "BEAUCOUP CHAT DORMIR"),
        ("Pas les chats.", "NON CHAT +IX-THERE-PL"),
        ("Les bus partent.", "BUS +BUS PARTIR"),
        ("Le vélo de Léa est en France.", "VÉLO LÉA FRANCE"),
        ("Il vient de Lyon sans vélo.", "IX-3a VENIR DE LYON SANS VÉLO"),
        ("20 mg", "20 MG"),
    ],
)
def test_plurals_small_words_and_units(line, text, expected):
    assert line(text, "fr") == expected


def test_a_dictionary_phrase_swallows_no_pronoun_unless_it_is_all_that_is_said(line):
    assert (
        line("I hate you. I hate you now. Tell me why.", "en", "ase")
        == "I-HATE-YOU IX-1 HATE IX-2 NOW TELL(addressee>signer) IX-1 WHY"
    )


def test_a_glossary_outranks_pointing(line):
    assert line("Il dort.", "fr", glossary={"il": "PATRON"}) == "PATRON DORMIR"


def test_sigml_points_where_the_lexicon_has_only_a_recording(sigml_of):
    sigml = sigml_of(text="Toi.", spoken="fr", signed="fsl")
    assert [gloss.gloss for gloss in sigml.sentences[0].glosses] == ["IX-2"]


PIECES = {
    "en": "I he him her it they this was will have not by to and , . ? Tom cats helped invited would 3 mg",
    "fr": "je il elle le les lui ne pas a été est par à de que , . ? Léa chats donné aurais viendra 3 mg",
    "de": "ich er sie Sie mir den der wurde hat wird nicht von und , . ? Anna Kinder gefragt ein 3 mg",
}


@pytest.mark.parametrize("spoken", PIECES)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(data=st.data())
def test_no_word_vanishes_and_no_negation_is_lost(glossing, spoken, data):
    pieces = data.draw(st.lists(st.sampled_from(PIECES[spoken].split()), min_size=1, max_size=12))
    text = " ".join(pieces)
    result = glossing(text, spoken, {"en": "ase", "fr": "fsl", "de": "sgg"}[spoken], allow_empty=True)
    found = [gloss for sentence in result.sentences for gloss in sentence.glosses]
    covered = {n for one in (*found, *result.omitted) for n in range(*one.span)}
    assert all(n in covered for n, character in enumerate(text) if character.isalnum())
    if "nicht" in pieces:
        assert any(gloss.negation and "headshake" in gloss.non_manual for gloss in found)
