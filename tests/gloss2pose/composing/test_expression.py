import numpy as np
import pytest

from signloom.gloss2pose.composing.requests import gloss_to_pose
from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.signs.motion.channels import ANGLES, CHANNELS, HEAD, NOD, TURN, WEIGHTS
from signloom.shared.signs.motion.face_fitting import fit_faces
from signloom.shared.signs.motion.face_marks import BROW_WEIGHTS
from signloom.shared.signs.motion.face_weights import columns
from signloom.shared.signs.motion.layout import FACE, FRAME_MS
from signloom.shared.signs.motion.mouthing import MOUTH, SHAPES
from signloom.shared.signs.motion.pose_file import read_motion

FIST = "hamfist hamextfingeru hampalmd hamchest hammoved hamrepeatfromstart"
EMOTIONS = ["happy", "sad", "angry", "worried", "surprised"]


def notated(**fields):
    return Gloss(gloss="MAMA", hamnosys=FIST, **fields)


def request(*glosses, signed="gsg", kind="statement", **options):
    return GlossRequest(signed=signed, sentences=[Sentence(glosses=list(glosses), type=kind)], **options)


def performed(asked):
    """All frames, and those of each sign."""
    signing = gloss_to_pose(asked)
    channels = np.frombuffer(signing.channels, "<f4").reshape(-1, CHANNELS)
    return channels, [
        channels[sign.start_ms // FRAME_MS : sign.end_ms // FRAME_MS] for sign in signing.timeline
    ]


def mouths(*glosses, **options):
    return [sign[:, WEIGHTS][:, MOUTH] for sign in performed(request(*glosses, **options))[1]]


def says(mouth, sound):
    return np.abs(mouth - SHAPES[sound][MOUTH]).max(axis=1).min() < 0.15


def test_signs_spelled_words_and_numbers_are_mouthed_but_pointing_is_not():
    sign, spelled, number, pointing = mouths(
        notated(),
        Gloss(gloss="FUCHS", step="fingerspelling"),
        Gloss(gloss="5", step="number"),
        Gloss(gloss="IX-2"),
    )
    assert (says(sign, "m"), says(sign, "f")) == (True, False)
    assert all([says(spelled, "f"), says(spelled, "u"), says(number, "f")])
    assert not pointing.any()


def test_asl_mouths_only_names_numbers_and_spelled_words():
    glosses = notated(), notated(name=True), Gloss(gloss="Z", step="fingerspelling")
    assert [mouth.any() for mouth in mouths(*glosses, signed="ase")] == [False, True, True]


def test_a_glosss_own_mouthing_wins_even_over_a_recording():
    word, sounds, none = mouths(notated(mouthing="Vogel"), notated(mouthing="/θa/"), notated(mouthing=""))
    assert (says(word, "f"), says(word, "m"), says(sounds, "θ"), none.any()) == (True, False, True, False)
    recorded, replaced = mouths(Gloss(gloss="MERCI"), Gloss(gloss="MERCI", mouthing="/θa/"), signed="fsl")
    assert (recorded.any(), says(recorded, "θ"), says(replaced, "θ")) == (True, False, True)


@pytest.mark.parametrize(("hand", "eye"), [("right", "eyeLookOutRight"), ("left", "eyeLookOutLeft")])
def test_the_eyes_follow_pointing_and_come_back(hand, eye):
    _, (aside, viewer) = performed(request(Gloss(gloss="IX-3a"), Gloss(gloss="IX-2"), dominant_hand=hand))
    looking = aside[:, WEIGHTS][:, columns(eye)]
    assert looking[0] > 0.5
    assert looking[-1] == 0
    assert not viewer[:, WEIGHTS].any()


def test_eyes_blink_between_signs_at_a_phrases_end_and_in_long_sentences():
    def blinks(*glosses):
        channels, signs = performed(request(*glosses))
        assert not any(sign[:, WEIGHTS][:, columns("eyeBlink")].any() for sign in signs)
        return int((channels[:, WEIGHTS][:, columns("eyeBlinkLeft")] > 0.99).sum())

    assert blinks(*[notated()] * 3) == 1
    assert blinks(notated(non_manual=["brows-up"]), notated(), notated()) == 2
    assert 3 <= blinks(*[notated()] * 15) <= 6


def test_only_an_affirmative_statement_ends_in_a_nod_and_nothing_turns_the_head():
    def nods(gloss, kind="statement"):
        channels, [sign] = performed(request(gloss, kind=kind))
        assert not channels[:, HEAD.start + TURN].any()
        return channels[:, HEAD.start + NOD].max() > sign[:, HEAD.start + NOD].max() + 0.02

    assert [nods(notated()), nods(notated(negation=True)), nods(notated(), "polar-question")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("emotion", EMOTIONS)
@pytest.mark.parametrize("kind", ["polar-question", "wh-question"])
def test_an_emotion_shows_but_leaves_a_questions_brows_and_the_hands_alone(emotion, kind):
    plain, moved = (
        performed(request(notated(), kind=kind, emotion=each))[0] for each in ("neutral", emotion)
    )
    assert np.array_equal(plain[:, ANGLES], moved[:, ANGLES])
    assert np.array_equal(plain[:, WEIGHTS][:, BROW_WEIGHTS], moved[:, WEIGHTS][:, BROW_WEIGHTS])
    assert (plain != moved).any()


@pytest.mark.parametrize("emotion", EMOTIONS)
def test_an_emotion_is_no_question_and_lets_the_lips_close(emotion):
    _, [sign] = performed(request(notated(), emotion=emotion))
    weights = sign[:, WEIGHTS]
    assert not weights[:, columns("browOuterUp")].any()
    assert weights[:, columns("browDown")].max() < 0.2
    assert (weights[:, columns("jawOpen")] - weights[:, columns("mouthClose")]).min() == 0


def test_a_sentences_emotion_wins_and_the_default_face_is_neutral():
    sentences = [
        Sentence(glosses=[notated(mouthing="")], emotion=emotion) for emotion in (None, "neutral", "happy")
    ]
    _, signs = performed(GlossRequest(signed="gsg", sentences=sentences, emotion="sad"))
    shown = [sign[5, WEIGHTS][columns("mouthFrownLeft", "mouthSmileLeft")] > 0 for sign in signs]
    assert np.array(shown).tolist() == [[True, False], [False, False], [False, True]]
    assert not performed(request(notated(mouthing="")))[1][0][:, WEIGHTS].any()


def test_the_pose_holds_the_face_and_is_the_same_each_time():
    asked = request(
        Gloss(gloss="IX-3b"), Gloss(gloss="HAUS"), Gloss(gloss="42"), emotion="worried", speed=1.2
    )
    pose = gloss_to_pose(asked).pose
    assert gloss_to_pose(asked).pose == pose
    _, weights = fit_faces(read_motion(pose)[:, FACE])
    assert np.abs(weights - performed(asked)[0][:, WEIGHTS]).max() < 0.03
