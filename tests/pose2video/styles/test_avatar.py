from itertools import combinations

import numpy as np
import pytest

from signloom.pose2video.colours import Colours
from signloom.pose2video.styles.avatar.gaps import completed
from signloom.pose2video.styles.avatar.hands import Hand
from signloom.pose2video.styles.avatar.painter import AvatarPainter
from signloom.pose2video.styles.avatar.palette import avatar_colours
from signloom.pose2video.styles.painter import Stage
from signloom.pose2video.styles.skeleton import SkeletonPainter
from signloom.shared.signs.drawing.canvas import Canvas
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_fitting import CENTRE, fit_head
from signloom.shared.signs.motion.face_weights import expression, face_points
from signloom.shared.signs.motion.layout import FACE, LEFT_HAND, RIGHT_HAND
from signloom.shared.signs.motion.mouthing import SHAPES
from signloom.shared.signs.motion.signer import REST, resting

TONES = avatar_colours(Colours())[1]


def paint(frame, **colours):
    painter = AvatarPainter(Stage(512, "yuv444p", Colours(**colours)))
    return next(painter.paint(np.float32(frame)[None, None], [0])).rgb().astype(int)


def showing(picture, colour, within=5):
    return np.abs(picture - colour).max(axis=-1) <= within


def open_hand(x, y, z=-150, side=1):
    """Upright, with the thumb towards larger x if `side` is 1: a right palm that faces the viewer."""
    points = [(0, 0), (13, -12), (26, -25), (37, -35), (46, -43)]
    for spread in (1.5, 0.5, -0.5, -1.5):
        points += [(spread * (12 + rise / 12), -45 - rise) for rise in (0, 22, 35, 46)]
    return np.c_[np.array(points) * (side, 1), np.zeros(21)] + (x, y, z)


def with_hands(right, left=REST[LEFT_HAND]):
    frame = REST.copy()
    frame[RIGHT_HAND], frame[LEFT_HAND] = right, left
    frame[layout.RIGHT_WRIST], frame[layout.LEFT_WRIST] = right[0], left[0]
    return frame


@pytest.mark.parametrize("mirror", [False, True])
def test_a_palm_is_light_and_the_back_has_nails(mirror):
    frames = (with_hands(open_hand(256, 380, side=side)) for side in (1, -1))
    palm, back = (paint(layout.mirrored(frame) if mirror else frame)[270:385] for frame in frames)
    assert showing(palm, TONES.palm).sum() > 1500 > 50 * showing(back, TONES.palm).sum()
    assert showing(back, TONES.nail).sum() > 60 > 5 * showing(palm, TONES.nail).sum()


@pytest.mark.parametrize("depth", [-20, 20], ids=["tracked in front", "tracked behind"])
@pytest.mark.parametrize(("side", "visible"), [(1, True), (-1, False)], ids=["palm", "back"])
def test_a_curled_finger_covers_the_palm_and_never_the_back(depth, side, visible):
    hand = open_hand(256, 380, side=side)
    hand[10:13] = hand[9] + [(0, 0, depth), (0, 13, depth), (0, 24, depth)]
    palm = np.s_[345:362, 244:268]
    assert showing(paint(with_hands(hand))[palm], TONES.hand_line, 40).any() == visible


@pytest.mark.parametrize(("right_depth", "tone"), [(-190, TONES.palm), (-110, TONES.hand_back)])
def test_the_nearer_hand_covers_the_other(right_depth, tone):
    picture = paint(with_hands(open_hand(256, 380, right_depth), open_hand(256, 380)))
    assert showing(picture[345:370, 248:264], tone).mean() > 0.7


@pytest.mark.parametrize(
    "skin", [(255, 235, 220), (228, 172, 134), (150, 100, 60), (90, 55, 35), (20, 14, 12)]
)
@pytest.mark.parametrize("y", [215, 400], ids=["face", "chest"])
def test_a_finger_stands_out_from_anything_of_its_own_colour(skin, y):
    picture = paint(with_hands(open_hand(256, y, side=-1)), skin=skin, clothing=skin, background=skin)
    edge = picture[y - 75, 278:290].mean(axis=-1)  # the outer side of the little finger
    assert np.ptp(edge) > 60


@pytest.mark.parametrize(
    ("y", "left", "shade"),
    [(215, REST[LEFT_HAND], TONES.face_shade), (380, open_hand(275, 390, z=-100), TONES.hand_shadow)],
    ids=["face", "other hand"],
)
def test_a_hand_casts_its_shadow_on_skin(monkeypatch, y, left, shade):
    frame = with_hands(open_hand(256, y), left)
    shaded = showing(paint(frame), shade).sum()
    monkeypatch.setattr(Hand, "cast_shadow", lambda *_: None)
    assert shaded > showing(paint(frame), shade).sum() + 50


def test_brows_move_at_least_as_far_as_their_landmarks():
    def height(lift):
        frame = REST.copy()
        frame[layout.LEFT_BROW + layout.RIGHT_BROW, 1] -= lift
        return np.nonzero(showing(paint(frame)[85:108, 238:247], TONES.brows, 25))[0].mean()

    assert height(0) - height(4) > 5
    assert height(-3) - height(0) > 3


def test_eyes_close_and_the_mouth_opens():
    frame = REST.copy()
    for eye in layout.LEFT_EYE, layout.RIGHT_EYE:
        frame[eye[1:8], 1] = REST[eye[:8:-1], 1]
    frame[layout.INNER_LIPS[6:15] + layout.OUTER_LIPS[6:15], 1] += 7
    calm, changed = paint(REST), paint(frame)
    assert showing(calm[100:125], TONES.white, 20).sum() > 40
    assert not showing(changed[100:125], TONES.white, 20).any()
    assert (
        showing(changed[145:175, 240:272], TONES.mouth).sum()
        > 40 + showing(calm[145:175, 240:272], TONES.mouth).sum()
    )


@pytest.mark.parametrize("angle", [-0.3, 0.3])
def test_a_turned_head_is_found_without_depths_and_drawn_turned(angle):
    turn = np.array([[np.cos(angle), 0, np.sin(angle)], [0, 1, 0], [-np.sin(angle), 0, np.cos(angle)]])
    frame = REST.copy()
    frame[FACE] = (REST[FACE] - CENTRE) @ turn + CENTRE
    assert fit_head(frame[None, FACE, :2]).rotation[0] == pytest.approx(turn, abs=1e-3)
    lips = np.nonzero(showing(paint(frame)[145:170], TONES.lips))[1].mean()
    assert (lips - 256) * np.sign(angle) > 7


def test_a_short_loss_keeps_the_handshape_and_a_long_one_invents_none():
    motion = resting(60)
    motion[:] = with_hands(open_hand(256, 380))
    motion[:, np.r_[layout.RIGHT_WRIST, RIGHT_HAND], 0] += np.arange(60)[:, None] ** 2 / 40
    lossy = motion.copy()
    lossy[5:12, RIGHT_HAND] = lossy[20:, RIGHT_HAND] = np.nan
    mended, shown = completed(lossy)
    assert mended[:20] == pytest.approx(motion[:20], abs=1e-3)
    assert shown[:20].all()
    assert shown[40].tolist() == [True, False]
    assert not showing(paint(lossy[40])[270:400], TONES.hand_back, 12).any()


def test_a_lost_hand_that_hangs_down_is_drawn_relaxed():
    frame = REST.copy()
    frame[LEFT_HAND] = np.nan
    assert showing(paint(frame)[430:, 256:], TONES.hand_back).sum() > 1500


@pytest.mark.parametrize("painter", [AvatarPainter, SkeletonPainter])
@pytest.mark.parametrize("size", [66, 800])
def test_painting_only_around_the_figure_cuts_nothing_off(studio, monkeypatch, painter, size):
    motion = studio.wave(3) - np.float32((0, 30, 0))
    motion[1, FACE] = (motion[1, FACE] - CENTRE) * 1.5 + CENTRE + (110, 30, 0)
    motion[2, layout.LEFT_ELBOW, 0] += 90

    def pictures():
        return [picture.rgb() for picture in painter(Stage(size, "yuv420p")).paint(motion[:, None], range(3))]

    boxed, clear = pictures(), Canvas.clear
    monkeypatch.setattr(Canvas, "clear", lambda canvas, *_, **__: clear(canvas))
    assert np.array_equal(boxed, pictures())


def with_face(weights):
    frame = REST.copy()
    frame[FACE] = face_points(weights)
    return paint(frame)


def test_the_main_mouth_shapes_differ_in_teeth_tongue_opening_and_width():
    mouths = {sound: with_face(SHAPES[sound])[145:180, 230:282] for sound in "aeioupfθlʃs"}
    for first, second in combinations(mouths, 2):
        assert (np.abs(mouths[first] - mouths[second]).max(axis=-1) > 60).sum() > 40, (first, second)
    teeth, tongue, dark = (
        {sound: showing(mouth, tone, 25).sum() for sound, mouth in mouths.items()}
        for tone in (TONES.white, TONES.tongue, TONES.mouth)
    )
    assert teeth["p"] == teeth["u"] == 0 < 20 < min(teeth["f"], teeth["s"], teeth["ʃ"])
    assert max(tongue["f"], tongue["s"]) < 10 < min(tongue["θ"], tongue["l"])
    assert dark["a"] > 2 * dark["u"] > 0


@pytest.mark.parametrize("eye", [np.s_[225:256], np.s_[256:287]], ids=["right", "left"])
def test_the_gaze_shows(eye):
    def white(**look):
        return np.nonzero(showing(with_face(expression(**look))[108:120, eye], TONES.white, 20))[1].mean()

    leftwards, rightwards = (
        white(eyeLookOutLeft=1, eyeLookInRight=1),
        white(eyeLookInLeft=1, eyeLookOutRight=1),
    )
    assert leftwards + 2 < white() < rightwards - 2


def test_a_finger_that_points_at_the_viewer_stands_out_of_the_fist():
    def top(index):
        """Of a level right hand, seen from the front."""
        hand = np.zeros((21, 3))
        hand[1:5] = [(12, 5, -12), (20, 12, -26), (16, 22, -38), (6, 26, -42)]
        for finger, across in enumerate((18, 6, -6, -18)):
            joints = index if finger == 0 else [(0, -45), (22, -48), (24, -35), (16, -28)]
            hand[5 + 4 * finger : 9 + 4 * finger] = [(across, down, depth) for down, depth in joints]
        picture = paint(with_hands(hand + np.array((250, 340, -100))))[290:400, 220:290]
        return np.flatnonzero(picture[..., 0].max(axis=1) > 200)[0]

    fist = top([(0, -45), (22, -48), (24, -35), (16, -28)])
    assert top([(0, -45), (0, -67), (0, -80), (0, -91)]) < fist - 8
