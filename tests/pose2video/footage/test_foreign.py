import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pose_format.utils import openpose, openpose_135

from signloom.pose2video.footage.landmarks import _OPENPOSE_FACE
from signloom.pose2video.footage.request_bodies import pose_footage
from signloom.shared.core.errors import SignloomError
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import BODY, FACE, HANDS, LEFT_HAND, RIGHT_HAND
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import REST, resting


def on_picture(pose):
    """Every frame of every person, in pixels of a 512-pixel picture."""
    footage = pose_footage(pose)
    points = np.concatenate([shot.points[shot.shown] for shot in footage.shots])
    assert len(points) == footage.frames
    return np.stack(
        [place.apply(points[:, who], 512) for who, place in enumerate(footage.placements)], axis=1
    )


def test_our_own_files_keep_their_framing(studio):
    motion = studio.wave() + np.float32(25)
    assert on_picture(write_pose(motion))[:, 0] == pytest.approx(motion, abs=1e-3)


@pytest.mark.parametrize(("scale", "offset"), [(1 / 176, -1), (3, 0), (1, 300)])
def test_our_files_are_framed_again_once_scaled_or_moved(studio, scale, offset):
    shown = on_picture(write_pose(studio.wave() * scale + offset))
    assert shown[:, 0, :, :2] == pytest.approx(studio.wave()[..., :2], abs=0.1)


@given(st.floats(-4, 4), st.floats(-3000, 3000), st.floats(-3000, 3000), st.sampled_from([2, 3]))
def test_scale_and_offset_make_no_difference(studio, exponent, x, y, axes):
    motion = studio.wave(4)
    moved = (motion + np.array((x, y, 0))) * 10**exponent
    shown = on_picture(studio.mediapipe(moved[..., :axes], dimensions=(640, 480)))
    assert np.abs(shown[:, 0, :, :2] - motion[..., :2]).max() < 0.1


@pytest.mark.parametrize("fps", [1, 14, 29.97, 50, 240])
def test_any_frame_rate_keeps_its_timing(studio, fps):
    motion = resting(round(3 * fps))
    motion[:, RIGHT_HAND, 1] -= (np.arange(len(motion)) / fps * 50)[:, None]
    shown = on_picture(studio.mediapipe(motion, fps=fps))
    assert len(shown) == 75
    assert REST[RIGHT_HAND.start, 1] - shown[:50, 0, RIGHT_HAND.start, 1] == pytest.approx(
        np.arange(50) * 2, abs=0.1
    )


@pytest.mark.parametrize("unit", [1, 1 / 640])
def test_hand_depths_come_back_in_pixels(studio, unit):
    pose = studio.mediapipe(resting(2) * (1, 1, unit) + (0, 0, 3), dimensions=(640, 480))
    depths = on_picture(pose)[0, 0, RIGHT_HAND, 2]
    assert depths - depths[0] == pytest.approx(REST[RIGHT_HAND, 2] - REST[RIGHT_HAND.start, 2], abs=0.1)


@pytest.mark.parametrize("hand", [LEFT_HAND, RIGHT_HAND])
@pytest.mark.parametrize("palm_towards_viewer", [True, False])
def test_a_flat_pose_curls_fingers_to_the_side_of_the_palm(studio, hand, palm_towards_viewer):
    motion = resting(1)[..., :2]  # at rest, the backs of the hands face the viewer
    points = motion[0, hand]
    points[6:9] = points[5] + (points[6:9] - points[5]) * 0.2
    if palm_towards_viewer:
        points[:, 0] = 2 * points[0, 0] - points[:, 0]
    depths = on_picture(studio.mediapipe(motion))[0, 0, hand, 2]
    assert (depths[8] < depths[5] - 20) if palm_towards_viewer else (depths[8] > depths[5] + 20)


@pytest.mark.parametrize("loss", ["confidence", "nan", "infinity", "origin"])
def test_a_missing_hand_leaves_no_stray_mark(studio, loss):
    points, confidence = resting(3)[:, None], np.ones((3, 1, layout.POINTS))
    points[:, :, LEFT_HAND] = {"confidence": 30, "nan": np.nan, "infinity": np.inf, "origin": 0}[loss]
    confidence[:, :, LEFT_HAND] = loss != "confidence"
    pose = studio.mediapipe(points, confidence=confidence, dimensions=(500, 500))
    frame, whole = (studio.frames(source, style="skeleton", size=256)[0] for source in (pose, resting(3)))
    assert (255 - frame)[whole.min(axis=-1) > 245].max() < 70  # no ink where the whole figure has none
    assert (frame - whole)[210:, 130:].max() > 120


def test_people_keep_their_places_and_empty_slots_are_ignored(studio):
    points = np.stack([resting(2), resting(2) * 0, resting(2) + np.array((512, 0, 0))], axis=1)
    shown = on_picture(studio.mediapipe(points))
    assert shown.shape[1] == 2
    assert shown[0, :, layout.LEFT_SHOULDER, :2] == pytest.approx(np.array([(172, 376), (428, 376)]), abs=0.1)
    frame = studio.frames(studio.mediapipe(points), clothing="red")[0]
    assert frame[105, [32, 96]] == pytest.approx(np.array([(255, 0, 0)] * 2), abs=40)


def test_a_hand_far_above_the_head_stays_in_the_picture(studio):
    motion = resting(5)
    motion[3, RIGHT_HAND, 1] -= 560
    hands = on_picture(studio.mediapipe(motion, dimensions=(1, 1)))[:, 0, HANDS, :2]
    assert hands.min() > 0
    assert hands.max() < 512


@pytest.mark.parametrize("model", [openpose, openpose_135])
def test_openpose_gives_the_same_figure(studio, model):
    frame = studio.wave()[-1, :, :2]
    face = [frame[layout.face_points([name])[0]] if name != "-" else (256, 135) for name in _OPENPOSE_FACE]
    face = np.array([*face, (0, 0), (0, 0)])
    body = np.zeros((25, 2))
    for name, point in zip(layout.BODY_NAMES, frame[BODY], strict=True):
        body[model.OpenPose_Components[0].points.index(name[0] + name.split("_")[1].title())] = point
    if model is openpose:
        points = np.concatenate([body, face, frame[HANDS]])
    else:
        points = np.concatenate([body, frame[LEFT_HAND][1:], frame[RIGHT_HAND][1:], face])
    pose = studio.file({part.name: part.points for part in model.OpenPose_Components}, points[None, None])
    assert np.abs(on_picture(pose)[0, 0, :, :2] - frame).max() < 0.1


def test_world_landmarks_and_legs_are_not_drawn(studio):
    body = np.concatenate([REST[BODY], [(250, 2000, 0)]])
    names = [*layout.BODY_NAMES, "LEFT_ANKLE"]
    pose = studio.file(
        {"POSE_LANDMARKS": names, "POSE_WORLD_LANDMARKS": names}, np.r_[body, -body][None, None]
    )
    assert on_picture(pose)[0, 0, BODY, :2] == pytest.approx(REST[BODY, :2], abs=0.1)


@pytest.mark.parametrize("part", [BODY, FACE, LEFT_HAND, RIGHT_HAND])
def test_one_part_alone_is_shown_at_its_usual_size(studio, part):
    points = np.zeros((2, layout.POINTS, 3))
    points[:, part] = REST[part] * 7
    shown = on_picture(studio.mediapipe(points))[0, 0, part, :2]
    assert np.ptp(shown, axis=0) == pytest.approx(np.ptp(REST[part, :2], axis=0), rel=0.01)


def test_files_without_a_signer_or_with_a_crowd_are_refused(studio):
    for pose, reason in [
        (studio.file({"DOG": ["nose", "tail"]}, np.ones((1, 1, 2, 2))), "MediaPipe or OpenPose"),
        (studio.mediapipe(resting(2) * np.nan), "No frame"),
        (studio.mediapipe(np.ones((2, layout.POINTS, 3))), "No frame"),
        (studio.mediapipe(resting(9)[None]), "more than 8 people"),
    ]:
        with pytest.raises(SignloomError, match=reason):
            pose_footage(pose)


@pytest.mark.filterwarnings("error::RuntimeWarning")
@settings(max_examples=30)
@given(
    st.integers(0, 999),
    st.sampled_from([np.nan, np.inf, 0, 1e30, -3000, 256]),
    st.sampled_from([0.01, 0.3, 0.9]),
    st.sampled_from(["avatar", "skeleton"]),
    st.booleans(),
)
def test_damaged_points_never_break_a_video(studio, seed, value, share, style, own):
    motion = studio.wave(4)
    motion[1:][np.random.default_rng(seed).random((3, layout.POINTS)) < share] = value
    source = motion if own else studio.mediapipe(motion, dimensions=(9, 9))
    assert len(studio.frames(source, style=style, size=64)) == 4
