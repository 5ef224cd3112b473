import numpy as np
import pytest

from signloom.gloss2pose.composing.requests import gloss_to_pose
from signloom.gloss2pose.spelling.words import spell
from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.core.errors import SignloomError
from signloom.shared.languages import codes
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import write_pack
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.arms import shift_hands
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.pointing import pointing_signs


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


def test_the_hands_stay_up_between_sentences_and_rest_between_paragraphs():
    def between(second):
        signing, motion = sign(sentence("FISH", "EAT"), second)
        _, last, first = signing.timeline
        lowest = motion[last.end_ms // 40 : first.start_ms // 40, layout.RIGHT_WRIST, 1].max()
        return last.end_ms - last.start_ms, REST[layout.RIGHT_WRIST, 1] - lowest

    held, height = between(sentence("FISH"))
    assert height > 130
    brief, height = between(Sentence(glosses=[Gloss(gloss="FISH")], starts_paragraph=True))
    assert (held - brief, height) == (160, pytest.approx(0, abs=1))


def test_signs_are_brisk_in_a_sentence_but_not_at_its_end_as_a_name_or_alone():
    def lengths(one):
        return [timed.end_ms - timed.start_ms for timed in sign(one)[0].timeline]

    fluent, last = lengths(sentence("EAT", "EAT"))
    assert fluent < last == lengths(sentence("EAT", "EAT", name=True))[0] < lengths(sentence("EAT"))[0] == 800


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
        sign(sentence(*["EAT"] * 20))


def performed(*glosses, signed="fsl", **options):
    signing = gloss_to_pose(
        GlossRequest(signed=signed, sentences=[Sentence(glosses=list(glosses))], **options)
    )
    return signing, read_motion(signing.pose)


@pytest.mark.parametrize("speed", [0.5, 1, 2])
def test_the_timeline_gives_the_time_at_which_each_letter_is_shown(speed):
    signing, motion = performed(Gloss(gloss="la vie", step="fingerspelling"), speed=speed)
    (word,) = signing.timeline
    assert "".join(timed.letter for timed in word.letters) == "LAVIE"
    assert (word.letters[0].start_ms, word.letters[-1].end_ms) == (word.start_ms, word.end_ms)
    for timed in word.letters:
        shown = motion[(timed.start_ms + timed.end_ms - 1) // 80, layout.RIGHT_HAND]
        assert np.abs(shown - spell(timed.letter, "fsl").motion[0, layout.RIGHT_HAND]).max() < 4 * speed
    assert word.delayed(80).letters[1].start_ms == word.letters[1].start_ms + 80


def test_letters_run_at_five_a_second_in_a_sentence_and_slower_in_a_name():
    def period(speed=1, **fields):
        word = Gloss(gloss="abc", step="fingerspelling", **fields)
        first, second, _ = performed(word, word, speed=speed)[0].timeline[0].letters
        return second.start_ms - first.start_ms

    assert (period(), period(speed=1.4), period(name=True)) == (200, 200, 280)


FIST = "hamfist hamextfingeru hampalmd hamchin"


@pytest.mark.parametrize(
    "notation",
    [{"hamnosys": FIST}, {"signwriting": "M518x518S2ff00482x483S20320495x510"}],
    ids=["hamnosys", "signwriting"],
)
def test_a_glosss_own_notation_is_performed_whatever_its_entry(notation):
    signing, motion = performed(Gloss(gloss="EAT", entry="mine:eat", **notation), signed="xyz")
    (timed,) = signing.timeline
    assert (timed.via, timed.entry, signing.credits) == ("notation", None, [])
    hand = motion[timed.start_ms // 40, layout.RIGHT_HAND]
    assert np.linalg.norm(hand[12] - hand[0]) < 45
    assert hand[0, 1] < 300


def test_bad_notation_is_refused_with_its_gloss():
    with pytest.raises(SignloomError, match="In the gloss EAT: "):
        performed(Gloss(gloss="EAT", hamnosys="hamnonsense"))


def test_an_edited_gloss_wins_over_the_notation_left_beside_it():
    stale = pointing_signs("fsl")["IX-1"]
    assert performed(Gloss(gloss="CHAT", hamnosys=stale))[0].timeline[0].via == "recording"


@pytest.mark.parametrize("signed", codes("signed"))
def test_every_language_points_and_the_finger_shows_from_the_front(signed):
    places = ["signer", "addressee", "right", "left", "far-right", "far-left", "here", "there"]
    glosses = [Gloss(gloss="he", pointing="index", place=place) for place in places]
    signing, motion = performed(*glosses, Gloss(gloss="ix-3a-pl"), signed=signed)
    assert [timed.via for timed in signing.timeline] == ["notation"] * 9
    hands = motion[[timed.end_ms // 40 - 1 for timed in signing.timeline], layout.RIGHT_HAND, :2]
    assert np.linalg.norm(hands[:, 8] - hands[:, 5], axis=-1).min() > 18
    tips = hands[:, 8]
    assert np.sort(np.linalg.norm(tips[:, None] - tips, axis=-1))[:, 1].min() > 18
    assert tips[2, 0] < 150 < 330 < tips[3, 0]
