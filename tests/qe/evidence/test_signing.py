import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.gateway import pipelines
from signloom.gateway.messages import GlossToPose, TextToGloss, TextToPose
from signloom.gateway.quality import score
from signloom.shared.contracts.quality import QualityRequest
from signloom.shared.contracts.recognition import Evidence, SeenSign
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.motion.layout import HANDS
from signloom.shared.signs.motion.pose_file import read_motion, write_pose

TEXT = "Je ne veux pas trois chats."
GLOSSES = ["MOI", "CHAT", "3", "VOULOIR", "NON"]


def judged(text, glosses, direction="spoken-to-signed", signed="fsl", **fields):
    return score(QualityRequest(direction=direction, text=text, glosses=glosses, signed=signed, **fields))


def signed(text, **options):
    return pipelines.text_to_pose(TextToPose(**{"text": text, "signed": "fsl"} | options))


@pytest.mark.parametrize(
    ("glosses", "code", "words", "most"),
    [
        ("MOI CHAT 3 VOULOIR", "negation-lost", "Je ne veux pas", 15),
        ("MOI CHAT 4 VOULOIR NON", "number-lost", "trois", 40),
        ("MOI 3 VOULOIR NON", "missing", "chats", 80),
        ("MOI CHIEN CHAT 3 VOULOIR NON", "invented", None, 70),
        ("CHAT 3 NON", "missing", "Je ne veux pas", 80),
        ("MOI CHAT 3 VOULOIR PAS-CONTENT", "invented", None, 75),
        ("DEMAIN TRAIN PARTIR", "negation-lost", "Je ne veux pas", 1),
    ],
)
def test_damage_is_named_at_its_words(glosses, code, words, most):
    assert (judged(TEXT, GLOSSES).score, judged(TEXT, GLOSSES).reasons) == (100, [])
    quality = judged(TEXT, glosses)
    reason = quality.reasons[0]
    assert (reason.code, reason.span and TEXT[slice(*reason.span)]) == (code, words)
    assert (quality.score <= most, quality.calibrated) == (True, False)


@pytest.mark.parametrize(
    ("text", "glosses", "signed"),
    [
        (TEXT, "JE VOULOIR NE PAS TROIS CHAT", "fsl"),
        ("Je ne sais pas.", "MOI SAVOIR PAS", "fsl"),
        ("Morgen vierundzwanzig Grad.", "MORGEN IX VIER ZWANZIG GRAD", "gsg"),
        ("Fünf Regenwolken.", "FUENF REGEN WOLKE", "gsg"),
    ],
)
def test_another_system_may_gloss_differently(text, glosses, signed):
    assert judged(text, glosses, signed=signed).score == 100


def test_qe_reads_the_text_itself_where_text2gloss_has_not(scored):
    fields = {"text": "Personne ne mange 12 pommes.", "spoken": "fr"}
    whole, lost = (
        scored("spoken-to-signed", glosses=glosses, **fields)
        for glosses in ("NON MANGER 12 POMME", "MANGER 12 POMME")
    )
    assert (whole.score, lost.reasons[0].code) == (100, "negation-lost")


def test_an_added_negation_is_as_grave_as_a_lost_one():
    assert judged("Je veux un chat.", "MOI VOULOIR CHAT NON").reasons[0].code == "negation-added"
    assert judged("Je ne veux pas de chat.", "MOI VOULOIR CHAT", "signed-to-spoken").score <= 15


def test_fluent_text_unrelated_to_the_signs_scores_low():
    assert judged(TEXT, GLOSSES, "signed-to-spoken").score == 100
    assert judged("Le train part demain matin.", GLOSSES, "signed-to-spoken").score == 0


def test_all_fingerspelling_scores_low_but_a_spelled_name_does_not():
    spelled = signed("Anticonstitutionnellement, Xavier.").quality
    assert (spelled.score <= 25, spelled.reasons[0].code) == (True, "all-spelled")
    assert signed("Merci Xavier.").quality.score > 80


def test_a_name_that_the_glosser_marked_needs_no_second_analysis(monkeypatch):
    monkeypatch.delattr("signloom.qe.inputs.text.analyse_text")
    name, word = (signed(text).quality.score for text in ("Merci Rocher.", "Rocher, merci."))
    assert name > 80 > word


def test_what_the_signs_do_not_show_lowers_the_score():
    unreal, real = (signed(f"Tu {verb} dû venir.").quality for verb in ("aurais", "as"))
    assert (unreal.reasons[0].code, unreal.score < 45 < real.score) == ("lost", True)


def test_another_system_may_point_and_set_the_time_in_its_own_way():
    assert judged("Il mangeait les pommes.", "LUI MANGER POMME").score == 100
    assert judged("Il mangeait les pommes.", "AVANT IX-3 MANGER POMME").score == 100


def test_notation_and_borrowing_are_told():
    assert "notation" in [reason.code for reason in signed("Das Kind.", signed="sgg").quality.reasons]
    borrowed = signed("Merci.", signed="ssr").quality
    assert (borrowed.reasons[0].code, borrowed.score < signed("Merci.").quality.score) == ("borrowed", True)


def test_jitter_leaps_stillness_and_haste_lower_the_score():
    made = signed(TEXT)
    motion = read_motion(made.pose)
    shaky, leaping = motion.copy(), motion.copy()
    shaky[:, HANDS] += np.random.default_rng(0).normal(0, 6, shaky[:, HANDS].shape)
    leaping[30:, HANDS] += 200
    assert judged(TEXT, GLOSSES, pose=made.pose).score > 95
    for code, damaged in {"jitter": shaky, "leap": leaping, "no-motion": motion[[0] * 99]}.items():
        quality = judged(TEXT, GLOSSES, pose=write_pose(damaged))
        assert (quality.reasons[0].code, quality.score < 75) == (code, True)
    assert judged(TEXT, GLOSSES, frames=12).reasons[0].code == "pace"


def test_gloss_json_that_lost_its_negation_is_checked_against_its_text():
    glossed = pipelines.text_to_gloss(TextToGloss(text=TEXT, signed="fsl"))
    sentence = glossed.sentences[0]
    sentence.glosses = [gloss for gloss in sentence.glosses if not gloss.negation]
    quality = pipelines.gloss_to_pose(GlossToPose(**glossed.model_dump())).quality
    assert (quality.reasons[0].code, quality.score <= 15) == ("negation-lost", True)


def test_recognition_is_scored_by_what_the_spotter_knows(scored):
    def seen(confidence=0.95, text="chat", headshake=False, **evidence):
        sign = SeenSign(
            gloss="CHAT", start_ms=0, end_ms=900, confidence=confidence, via="lexicon", headshake=headshake
        )
        evidence = Evidence(**{"explained": 1} | evidence)
        return scored("signed-to-spoken", text=text, spoken="fr", signs=[sign], evidence=evidence)

    assert seen().score == seen(text="chat [non de la tête]", headshake=True).score == 95
    for code, quality in {
        "uncertain": seen(0.3),
        "unexplained": seen(explained=0.5),
        "hands-lost": seen(hands_lost=0.6),
        "unsupported": seen(text="chat noir", unsupported=[(5, 9)]),
        "negation-lost": seen(headshake=True),
        "empty": seen(text=""),
    }.items():
        assert (quality.reasons[0].code, quality.score < 85) == (code, True)


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"glosses": "A"}, "send: text"),
        ({"text": "a", "glosses": "A"}, "send: spoken"),
        ({"text": "a", "spoken": "fr"}, "send glosses"),
        ({"text": "a", "spoken": "xx", "glosses": "A"}, "Use one of"),
        ({"text": "a", "spoken": "fr", "glosses": "A", "pose": b"nonsense"}, ".pose"),
        ({"text": "a", "spoken": "fr", "glosses": [""] * 300_000}, "Send parts"),
    ],
)
def test_an_incomplete_request_is_told_what_it_lacks(scored, fields, advice):
    with pytest.raises(SignloomError, match=advice):
        scored("spoken-to-signed", **fields)


@pytest.mark.parametrize("gloss", ["²", "3²", "٣", "①", "½", "9" * 5000, "-", "1,2,3"])
def test_any_kind_of_digit_is_read_or_passed_over(gloss):
    assert judged("trois", [gloss, "4"]).reasons[0].code.startswith("number")


PIECES = st.sampled_from([*TEXT.split(), *GLOSSES, "9:15", "−3", "1 000", "n'", "²", "٣", "[…]", "fs-", "-"])
WORDS = st.lists(PIECES | st.text(max_size=4), max_size=8)


@given(WORDS, WORDS, st.sampled_from(["spoken-to-signed", "signed-to-spoken", "text-to-text"]))
def test_any_input_gets_a_score_whose_spans_lie_in_a_text(words, glosses, direction):
    text, other = " ".join(words), " ".join(glosses)
    quality = judged(text, glosses, direction, translation=other, source="fr", target="en")
    for reason in filter(lambda reason: reason.span, quality.reasons):
        inside = other if (direction, reason.span_refers_to) == ("text-to-text", "output") else text
        assert 0 <= reason.span[0] < reason.span[1] <= len(inside)
