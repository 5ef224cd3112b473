from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from signloom.gloss2pose.importing.cleaning.pipeline import clean, survey
from signloom.gloss2pose.importing.cleaning.signers import Traits, is_left_dominant, pool
from signloom.gloss2pose.importing.source_clip import SourceClip
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.library.installed import SHIPPED
from signloom.shared.signs.motion import layout, skeleton
from signloom.shared.signs.motion.layout import FACE, LEFT_HAND, RIGHT_HAND, RIGHT_WRIST
from signloom.shared.signs.motion.recording import Recording
from signloom.shared.signs.motion.signer import HAND_BONE_LENGTHS, REST, hand_bones, resting
from signloom.shared.signs.motion.tracking import WRISTS, both_hands

CLIP = SourceClip(Path("x.pose"), Entry("x", "X", "fsl", {}, Credit("test", "CC0")), "x")
INDEX_TIP = 8


def compiled(recording, **known):
    clip = replace(CLIP, **known)
    entry, channels = clean(clip, recording, survey(clip, recording))
    return entry, skeleton.points(channels)


def proper(recording, **known):
    entry, motion = compiled(recording, **known)
    return motion[entry.lead_frames : len(motion) - entry.tail_frames]


def assert_canonical(motion):
    hands = both_hands(motion)
    assert np.allclose(hands[:, :, 0], motion[:, WRISTS], atol=1e-3)
    assert np.abs(np.linalg.norm(hand_bones(hands), axis=-1) - HAND_BONE_LENGTHS).max() < 1
    assert motion[..., :2].min() >= 0
    assert motion[..., :2].max() <= layout.CANVAS
    assert hands[..., 2].mean(-1).max() < 20  # not behind the body


def path(motion):
    """The wrist as filmed. The fitted one gives way, since the studio's hand hangs too far for it."""
    return REST[RIGHT_WRIST] + (motion - REST)[:, RIGHT_HAND].mean(1)


def assert_sweep(motion):
    wrist = path(motion)
    assert wrist[[0, -1], 0] == pytest.approx([170, 290], abs=14)
    assert np.abs(wrist[:, 1] - 290).max() < 25
    assert 14 <= len(motion) <= 25  # the stroke takes 15 frames, and its hold took 25


@pytest.mark.parametrize("fps", [14, 25, 60])
def test_keeps_the_stroke_without_rests_travel_or_dead_holds(studio, fps):
    entry, motion = compiled(studio.film(fps=fps))
    assert (entry.lead_frames, entry.tail_frames, entry.quality) == (3, 3, 1)
    assert_sweep(motion[3:-3])
    assert_canonical(motion)
    assert np.abs(motion[:, LEFT_HAND] - REST[LEFT_HAND]).max() < 0.1


@pytest.mark.parametrize(
    "leftover",
    [
        [(0, 130, 170), (0.3, 130, 170), (0.5, 160, 530), (0.6, 160, 530)],
        [(0, 130, 170), (0.2, 130, 170), (0.6, 165, 420)],
    ],
    ids=["rest", "dip"],
)
def test_drops_the_end_of_the_previous_sign(studio, leftover):
    assert_sweep(proper(studio.film(leftover + studio.SWEEP[2:])))


def test_drops_a_release_that_the_clip_cuts_short(studio):
    assert_sweep(proper(studio.film([*studio.SWEEP[:6], (2.8, 260, 370)])))


def test_a_falling_stroke_is_not_taken_for_the_release(studio):
    path = [(0, 160, 530), (0.5, 160, 530), (0.8, 200, 260), (1, 200, 260), (1.4, 200, 530), (2, 200, 530)]
    assert np.ptp(proper(studio.film(path))[:, RIGHT_WRIST, 1]) > 150


def test_hands_folded_in_the_lap_are_at_rest(studio):
    lap = [(time, *((215, 420) if y == 530 else (x, y))) for time, x, y in studio.SWEEP]
    motion = proper(studio.film(lap, left=[(0, 297, 420)]))
    assert_sweep(motion)
    assert np.abs(motion[:, LEFT_HAND] - REST[LEFT_HAND]).max() < 0.1


def test_given_bounds_win(studio):
    wrist = path(proper(studio.film(), sign_start=1.3, sign_end=1.8))
    assert wrist[[0, -1], 0] == pytest.approx([230, 290], abs=14)


def test_size_place_and_dominant_hand_do_not_matter(studio):
    recording = studio.film()
    other = Recording(layout.mirrored(recording.points) * 2.7 + (300, -40, 0), recording.times)
    assert np.abs(compiled(other)[1] - compiled(recording)[1]).max() < 0.5
    assert np.ptp(proper(other, left_dominant=False)[:, layout.LEFT_WRIST, 0]) > 100


def test_habit_decides_dominance_unless_one_hand_signs_alone():
    face = np.array(REST[FACE])
    for habit in (-1, 1):
        clips = [
            Traits(face, 0),
            Traits(face, -0.4 * habit),
            Traits(face, -habit),
            *[Traits(face, habit)] * 20,
        ]
        even, uneven, alone, *_ = map(is_left_dominant, pool(clips))
        assert (even, alone) == (habit > 0, habit < 0)
        assert not uneven or habit > 0


def test_fills_a_lost_hand_and_says_so(studio):
    recording = studio.film()
    whole = proper(recording)
    recording.points[28:38, RIGHT_HAND] = np.nan
    entry, motion = compiled(recording)
    assert np.abs(motion[3:-3] - whole).max() < 3
    assert entry.quality < 0.8
    assert any("dominant hand lost" in note for note in entry.notes)


@pytest.mark.parametrize("swapped", [False, True], ids=["duplicated", "swapped"])
def test_hands_go_back_to_their_arms(studio, swapped):
    recording = studio.film(left=[(0, 390, 330)])
    whole = proper(recording, sign_start=1, sign_end=1.7)
    hands = both_hands(recording.points)
    hands[30:34] = hands[30:34, [1, 0 if swapped else 1]]
    assert np.abs(proper(recording, sign_start=1, sign_end=1.7) - whole)[..., :2].max() < 3


def test_removes_jitter(studio):
    recording = studio.film()
    recording.points[:, RIGHT_HAND] += np.random.default_rng(0).normal(0, 1.5, (len(recording.times), 21, 3))
    motion = proper(recording)
    shapes = motion[:, RIGHT_HAND, :2] - motion[:, [RIGHT_WRIST], :2]
    assert np.diff(shapes, axis=0).std() < 1.2  # 3 before cleaning


def test_a_touch_on_the_chin_survives_another_build(studio):
    chin, tip = layout.face_points(["152"])[0], RIGHT_HAND.start + 12
    recording = studio.film()
    points = recording.points
    points[:, FACE] = (points[:, FACE] - REST[chin]) * 0.8 + REST[chin] + (0, -25, 0)
    hand = REST[RIGHT_HAND] - REST[RIGHT_WRIST]
    upwards = -hand[12] / np.linalg.norm(hand[12])
    sideways = np.cross(upwards, np.cross(hand[5] - hand[17], upwards))
    sideways /= np.linalg.norm(sideways)
    upright = hand @ np.array([sideways, upwards, np.cross(sideways, upwards)]).T
    points[:, RIGHT_HAND] = points[:, [RIGHT_WRIST]] + 1.3 * upright
    up = np.interp(recording.times, [0.6, 0.9, 2.6, 2.9], [0, 1, 1, 0])[:, None, None]
    points[:, [RIGHT_WRIST, *range(157, 178)], :2] += (up * (points[:, [chin]] - points[:, [tip]]))[..., :2]
    frame = proper(recording)[-4]
    assert np.linalg.norm((frame[tip] - frame[chin])[:2]) < 5
    assert np.abs(frame[FACE] - REST[FACE]).max() < 0.5
    assert frame[tip, 2] < REST[FACE, 2].min()


def test_a_touch_between_large_hands_survives(studio):
    path = [(0, 160, 530), (0.5, 160, 530), (0.8, 171, 320), (2, 171, 320)]
    recording = studio.film(path, left=[(time, 512 - x, y) for time, x, y in path])
    hands = both_hands(recording.points)
    hands[:] = hands[:, :, :1] + (hands - hands[:, :, :1]) * 1.3
    left, right = both_hands(proper(recording)[-1])[:, INDEX_TIP]
    assert np.linalg.norm((left - right)[:2]) < 5


def test_expression_is_kept_and_looks_are_not(studio):
    recording = studio.film()
    recording.points[:, layout.OUTER_LIPS + layout.INNER_LIPS, 1] += 5  # this signer's low mouth
    recording.points[20:70, layout.LEFT_BROW + layout.RIGHT_BROW, 1] -= 4
    moved = proper(recording)[8] - REST
    assert moved[layout.LEFT_BROW, 1] == pytest.approx(-4, abs=0.5)
    assert np.abs(moved[layout.OUTER_LIPS]).max() < 0.5


@pytest.mark.parametrize(
    ("lost", "reason"), [(layout.BODY, "No signer"), (layout.HANDS, "hand was not tracked")]
)
def test_refuses_what_was_not_tracked(studio, lost, reason):
    recording = studio.film()
    recording.points[:, lost] = np.nan
    with pytest.raises(InvalidInputError, match=reason):
        compiled(recording)


@settings(max_examples=40)
@given(st.integers(0, 2**32 - 1), st.integers(1, 60), st.sampled_from([0, 3, 40]), st.floats(0, 0.9))
def test_any_landmarks_are_refused_or_give_a_canonical_sign(seed, frames, noise, loss):
    random = np.random.default_rng(seed)
    points = resting(frames) + random.normal(0, noise, (frames, layout.POINTS, 3))
    for wrist, hand in ((layout.LEFT_WRIST, LEFT_HAND), (RIGHT_WRIST, RIGHT_HAND)):
        points[:, np.r_[wrist, hand], :2] += random.normal(0, 25, (frames, 1, 2)).cumsum(0) - 60
    for part in (slice(2, 6), FACE, LEFT_HAND, RIGHT_HAND):
        points[random.random(frames) < loss, part] = np.nan
    try:
        entry, motion = compiled(Recording(points, np.arange(frames) / random.choice([10, 25, 50])))
    except InvalidInputError:
        return
    assert_canonical(motion)
    assert 0 <= entry.quality <= 1
    assert len(motion) > entry.lead_frames + entry.tail_frames


def test_the_shipped_pack():
    pack = Pack(SHIPPED / "lsf.pack")
    assert pack.path.stat().st_size < 15e6
    assert {entry.credit.licence for entry in pack.entries} == {"CC BY 3.0", "CC BY-SA 4.0"}
    keywords = {word for entry in pack.entries for word in entry.keywords["fr"]}
    assert {"beaucoup", "automne", "je ne sais pas", "amie", "où", "Marseille"} <= keywords
    assert not {"de", "autonome", "beacoup"} & keywords
    for position in range(len(pack.entries)):
        assert_canonical(pack.motion(position))
