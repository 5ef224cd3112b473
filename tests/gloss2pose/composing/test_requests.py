import numpy as np
import pytest

from signloom.gloss2pose.composing.requests import gloss_to_pose
from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.arms import shift_hands
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.motion.signer import REST


@pytest.fixture(autouse=True)
def _lexicon_without_an_alphabet(home):
    def sign(name, height):
        motion = at_rest(20)
        shift_hands(motion, np.array([(0, 0, 0), (0, -height, 0)]))
        return Entry(name.lower(), name, "xyz", {"en": (f"to {name}",)}, Credit("Us", "CC0")), motion

    write_pack(home / "lexicons" / "mine.pack", [sign("EAT", 250), sign("FISH", 140)])


def sign(*sentences, **options):
    signing = gloss_to_pose(GlossRequest(signed="xyz", sentences=list(sentences), **options))
    return signing, read_motion(signing.pose)


def sentence(*names, kind="statement", **fields):
    return Sentence(type=kind, glosses=[Gloss(gloss=name, **fields) for name in names])


def test_signing_runs_from_rest_to_rest_and_the_timeline_is_true():
    signing, motion = sign(sentence("EAT", "to fish", non_manual=["headshake"]))
    assert np.array_equal(motion[0], REST)
    assert np.array_equal(motion[-1], REST)
    assert signing.duration_ms == 40 * len(motion)
    for timed, height in zip(signing.timeline, (250, 140), strict=True):
        wrist = motion[timed.start_ms // 40 : timed.end_ms // 40, layout.RIGHT_WRIST, 1]
        assert np.allclose(REST[layout.RIGHT_WRIST, 1] - wrist, height, atol=0.1)
    assert [timed.entry for timed in signing.timeline] == ["mine:eat", "mine:fish"]
    assert signing.credits == [Credit("Us", "CC0")]


def test_sentences_are_half_a_second_further_apart_than_signs():
    def gap(*sentences):
        first, second = sign(*sentences)[0].timeline
        return second.start_ms - first.end_ms

    assert 400 <= gap(sentence("EAT"), sentence("FISH")) - gap(sentence("EAT", "FISH")) <= 600


def test_speed_and_dominant_hand():
    _, usual = sign(sentence("EAT", "FISH"))
    assert len(sign(sentence("EAT", "FISH"), speed=2)[1]) == pytest.approx(len(usual) / 2, abs=2)
    assert np.array_equal(sign(sentence("EAT", "FISH"), dominant_hand="left")[1], layout.mirrored(usual))


@pytest.mark.parametrize(("kind", "direction"), [("polar-question", -1), ("wh-question", 1)])
def test_a_question_moves_the_brows_and_holds_its_last_sign(kind, direction):
    statement, _ = sign(sentence("EAT", "FISH"))
    question, motion = sign(sentence("EAT", "FISH", kind=kind))
    asked = motion[question.timeline[0].start_ms // 40 : question.timeline[1].end_ms // 40]
    assert (direction * (asked - REST)[:, layout.LEFT_BROW, 1].mean(axis=1) > 2).all()
    assert question.timeline[1].end_ms - statement.timeline[1].end_ms == 400


def test_the_head_shakes_over_the_negated_sign_only():
    glosses = [Gloss(gloss="FISH"), Gloss(gloss="EAT", non_manual=["headshake"])]
    signing, motion = sign(Sentence(glosses=glosses))
    turn = (motion - REST)[:, layout.OUTER_LIPS[0], 0]
    assert np.abs(turn[: signing.timeline[0].end_ms // 40]).max() < 0.1
    assert turn.min() < -10 < 10 < turn.max()


def test_what_cannot_be_shown_is_listed():
    signing, _ = sign(sentence("EAT", "SUSHI"))
    assert [(omission.text, omission.reason) for omission in signing.omitted] == [("SUSHI", "no-sign")]
    assert signing.coverage() == "signed=1, spelled=0, missing=1"


def test_a_sentence_is_never_signed_without_its_negation():
    negated = Sentence(glosses=[Gloss(gloss="EAT"), Gloss(gloss="NOT", negation=True)])
    signing, _ = sign(negated, sentence("FISH"))
    assert [timed.gloss for timed in signing.timeline] == ["FISH"]
    assert [omission.text for omission in signing.omitted] == ["EAT", "NOT"]


def test_an_edited_gloss_wins_over_the_id_left_beside_it():
    assert sign(sentence("FISH", entry="mine:eat"))[0].timeline[0].entry == "mine:fish"


def test_a_word_marked_for_spelling_never_gets_a_homonyms_sign():
    assert sign(sentence("FISH", step="fingerspelling"))[0].timeline == []


def test_output_past_the_limit_is_refused(configure):
    configure(max_pose_seconds=5)
    with pytest.raises(SignloomError, match="over 5 seconds"):
        sign(sentence(*["EAT"] * 10))
