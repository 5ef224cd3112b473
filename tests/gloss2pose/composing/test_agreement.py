import numpy as np
import pytest

from signloom.gloss2pose.composing.agreement import agreeing
from signloom.gloss2pose.composing.requests import gloss_to_pose
from signloom.shared.contracts.glosses import Agreement, Gloss, Sentence
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.signs.motion import layout, skeleton
from signloom.shared.signs.motion.geometry import length
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.shared.signs.notation.synthesis import from_hamnosys

GIVE = from_hamnosys("hampinchall hamextfingero hampalmu hamchest hamclose hammoveo").channels
TAKE = from_hamnosys("hampinchall hamextfingero hampalmu hamchest hamarmextended hammovei").channels
TELL = from_hamnosys("hamfinger2 hamextfingeru hampalmu hamchin hamtouch hammovedo").channels
BOTH = from_hamnosys("hamsymmlr hamfist hamextfingero hampalml hamtouch hamchest hammoveo").channels


def ends(channels):
    return skeleton.hand_points(channels)[[0, -1], 1].mean(1)


@pytest.mark.parametrize(("verb", "backward"), [(GIVE, False), (TAKE, True), (BOTH, False)])
@pytest.mark.parametrize(
    ("start", "end", "axis", "way"),
    [
        ("signer", "right", 0, -1),
        ("right", "left", 0, 1),
        ("left", "signer", 0, -1),
        ("addressee", "signer", 2, 1),
        ("signer", "addressee", 2, -1),
    ],
)
def test_a_verb_moves_from_its_start_to_its_end(verb, backward, start, end, axis, way):
    first, last = ends(agreeing(verb, start, end, backward))
    assert way * (last - first)[axis] > 50


def test_a_verb_keeps_its_start_on_the_face():
    plain, to_the_left = ends(TELL), ends(agreeing(TELL, "right", "left", False))
    assert np.abs(plain[0] - to_the_left[0]).max() < 3
    assert to_the_left[1, 0] > 330


def test_hands_that_touch_travel_together():
    hands = skeleton.hand_points(agreeing(BOTH, "right", "left", False))
    assert length(hands[:, 0, :, None] - hands[:, 1, None]).min((1, 2)).max() < 25


def sign(name, signed):
    gloss = Gloss(gloss=name, agreement=Agreement(start="right", end="left"))
    return gloss_to_pose(GlossRequest(signed=signed, sentences=[Sentence(glosses=[gloss])]))


@pytest.mark.parametrize(("name", "signed"), [("GIVE", "ase"), ("GEBEN", "sgg")])
def test_shipped_verbs_agree(name, signed):
    signing = sign(name, signed)
    (timed,) = signing.timeline
    first, last = read_motion(signing.pose)[[timed.start_ms // 40, timed.end_ms // 40 - 1], layout.RIGHT_HAND]
    assert (last - first)[:, 0].mean() > 100


def test_a_recording_is_performed_plain_and_says_so():
    assert sign("DONNER", "fsl").notes == ["Sign 1: not realised: agreement"]
