"""Handshapes, orientations and places, judged from the points that a viewer gets."""

import numpy as np
import pytest

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.hand import palm_axes
from signloom.shared.signs.motion.layout import LEFT_HAND, RIGHT_HAND
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.notation.animation import hand
from signloom.shared.signs.notation.animation.space import IN, LEFT, OUT, RIGHT, UP, unit

UPRIGHT = "extfingeru palmd shoulders lrat"
THUMB, INDEX, MIDDLE, RING, LITTLE = range(4, 21, 4)


def apart(first, second):
    return float(np.linalg.norm(first - second))


@pytest.mark.parametrize(
    ("shape", "extended"),
    [
        ("fist", ""),
        ("flathand", "2345"),
        ("finger2", "2"),
        ("finger2 thumboutmod pinky", "5"),
        ("finger23", "23"),
        ("finger23spread indexfinger pinky", "25"),
        ("finger23spread indexfinger middlefinger ringfinger", "234"),
        ("finger2345 pinky doublehooked", "234"),
        ("finger2345 fingerhookmod pinky", "5"),
        ("pinch12open", "345"),
        ("pinch12open pinky", "234"),
        ("pinchall indexfinger", "2"),
    ],
)
def test_the_named_fingers_are_extended(signed, shape, extended):
    points = signed(f"{shape} {UPRIGHT}")[0, RIGHT_HAND]
    raised = [str(digit) for digit in (2, 3, 4, 5) if points[4 * digit - 3, 1] - points[4 * digit, 1] > 30]
    assert "".join(raised) == extended


@pytest.mark.parametrize("bend", ["", "fingerstraightmod", "fingerbendmod", "fingerhookmod"])
@pytest.mark.parametrize(("base", "digits", "finger"), [("12", "", INDEX), ("12", "ringfinger", RING)])
def test_a_pinch_closes_and_a_cee_does_not(signed, bend, base, digits, finger):
    def gap(shape):
        points = signed(f"{shape} {bend} {digits} {UPRIGHT}")[0, RIGHT_HAND]
        return apart(points[THUMB], points[finger])

    assert gap(f"pinch{base}") < 8 < gap(f"cee{base} thumbacrossmod") < gap(f"cee{base} thumbopenmod")


def test_thumb_positions_differ(signed):
    tips = {
        position: signed(f"flathand {position} {UPRIGHT}")[0, RIGHT_HAND]
        for position in ("", "thumboutmod", "thumbacrossmod", "thumbopenmod")
    }
    tips = {position: points[THUMB] - points[0] for position, points in tips.items()}
    assert tips["thumboutmod"][0] > tips[""][0] + 20 > tips["thumbacrossmod"][0] + 35
    assert tips["thumbopenmod"][2] < tips[""][2] - 25


def test_a_thumb_between_fingers_shows_between_them(signed):
    for first, second, base in (("indexfinger", "middlefinger", 6), ("ringfinger", "pinky", 14)):
        points = signed(f"fist {first} / {second} {UPRIGHT}")[0, RIGHT_HAND]
        assert points[base, 0] > points[THUMB, 0] > points[base + 4, 0]
        assert points[base, 0] - points[base + 4, 0] > 14


def test_crossed_fingers_change_places(signed):
    points = signed(f"finger23 indexfinger fingernail middlefinger {UPRIGHT}")[0, RIGHT_HAND]
    assert points[5, 0] > points[9, 0]
    assert points[INDEX, 0] < points[MIDDLE, 0]


def test_a_shape_between_two_is_between_them(signed):
    def height(shape):
        points = signed(f"{shape} {UPRIGHT}")[0, RIGHT_HAND]
        return points[0, 1] - points[INDEX, 1]

    assert (
        height("finger2")
        > height("finger2 / finger2 fingerhookmod") + 5
        > height("finger2 fingerhookmod") + 10
    )


@pytest.mark.parametrize(
    ("written", "fingers", "palm"),
    [
        ("extfingeru palmd", UP, OUT),
        ("extfingeru palmu", UP, IN),
        ("extfingeru palml", UP, LEFT),
        ("extfingero palmu", OUT, UP),
        ("extfingero palml", OUT, LEFT),
        ("extfingerl palml", LEFT, IN),
        ("extfingerl palmd", LEFT, -UP),
        ("extfingerul palmr", UP + LEFT, OUT),
        ("extfingeruo extfingerol palml", UP + OUT + LEFT, LEFT + IN),
        ("extfingerui palml", UP + IN, LEFT),  # inwards, left is still the signer's left
    ],
)
def test_orientation(signed, written, fingers, palm):
    _, along, facing = palm_axes(
        signed(f"flathand {written} {'chest' if fingers @ UP < 0.5 else 'neck'}")[0, RIGHT_HAND].astype(float)
    )
    assert along @ unit(fingers) > 0.9
    assert facing @ unit(palm) > 0.9


@pytest.mark.parametrize(("site", "vertex"), [("lips", "13"), ("chin", "152"), ("forehead", "10")])
def test_a_pointing_finger_touches_the_face_where_told(signed, site, vertex):
    tip = signed(f"finger2 extfingeru palmu {site} touch")[0, RIGHT_HAND][INDEX]
    place = REST[layout.face_points([vertex])[0]]
    assert apart(tip[:2], place[:2]) < 10
    assert 0 < place[2] - tip[2] < 40  # the curled fingers rest on the face below


def test_sides_and_distances(signed):
    def centre(place):
        return signed(f"fist extfingeruo palml {place}")[0, RIGHT_HAND].mean(0)

    across = [centre(place) @ RIGHT for place in ("lrat chest", "chest", "chest lrat", "chest lrbeside")]
    out = [centre(f"chest {contact}") @ OUT for contact in ("touch", "close", "", "armextended")]
    down = [centre(site)[1] for site in ("head", "neck", "shoulders", "chest", "stomach")]
    for values in (across, out, down):
        assert np.diff(values).min() > 12


def test_a_hand_can_point_out_at_the_height_of_the_neck(signed):
    assert palm_axes(signed("flathand extfingero palml neck")[0, RIGHT_HAND].astype(float))[1] @ OUT > 0.85


def test_the_named_part_makes_the_contact(signed):
    points = signed("finger2345 thumboutmod extfingeru palml chin ( touch thumb fingertip )")[0, RIGHT_HAND]
    assert apart(points[THUMB], REST[layout.face_points(["152"])[0]]) < 16


@pytest.mark.parametrize(
    "constellation", ["[ ringfinger fingertip + indexfinger fingertip ] touch", "ringfinger fingertip touch"]
)
def test_the_first_site_of_a_constellation_is_on_the_other_hand(signed, constellation):
    frame = signed(f"[ finger2 extfingerol palmd + finger2345 extfingeruo palmr ] {constellation}")[0]
    assert apart(frame[RIGHT_HAND][INDEX], frame[LEFT_HAND][RING]) < 10


def test_mirrored_hands_meet_without_passing_each_other(signed):
    motion = signed("symmlr fist thumboutmod extfingero palml close movel palm touch")
    inner = motion[:, RIGHT_HAND, 0].max(1)
    assert inner[0] < 220
    assert 248 < inner[-1] <= 256
    np.testing.assert_allclose(layout.mirrored(motion)[:, layout.HANDS], motion[:, layout.HANDS], atol=0.1)


def test_an_idle_hand_stays_at_rest(signed):
    for prefix, idle, busy in (("", LEFT_HAND, RIGHT_HAND), ("nondominant", RIGHT_HAND, LEFT_HAND)):
        motion = signed(f"{prefix} fist extfingeru palmd shoulders moved")
        assert np.abs(motion[:, idle] - REST[idle]).max() < 1  # the trunk sways a little
        assert (motion[:, busy] != REST[busy]).any()


def test_the_elbow_stays_out_and_low_for_a_sign_at_the_mouth(signed):
    x, y, z = signed("finger2 extfingeru palml lips touch")[0, layout.RIGHT_ELBOW]
    assert x < 205
    assert y > 300
    assert z < 0


def test_joint_angles_are_recovered_from_points(joint_angles):
    angles = np.random.default_rng(0).uniform(hand.LOWEST, hand.HIGHEST, (50, 5, 4))
    np.testing.assert_allclose(joint_angles(hand.hand_points(angles.reshape(50, 20))), angles, atol=1e-4)


def test_the_anatomy_check_finds_faults(signed, anatomy_faults):
    motion = signed(f"flathand {UPRIGHT}")
    assert anatomy_faults(motion) == []
    tip, joint = RIGHT_HAND.start + INDEX, RIGHT_HAND.start + INDEX - 1
    stretched, snapped, folded = motion.copy(), motion.copy(), motion.copy()
    stretched[:, tip, 1] -= 2
    snapped[:, tip] = motion[:, joint] + IN * apart(motion[0, tip], motion[0, joint])
    wrist = motion[:, None, layout.RIGHT_WRIST]
    folded[:, RIGHT_HAND] = wrist + (motion[:, RIGHT_HAND] - wrist) * (-1, -1, 1)
    assert [anatomy_faults(each) for each in (stretched, snapped, folded)] == [
        ["bone length"],
        ["finger joint"],
        ["wrist"],
    ]
