import csv
import random

import numpy as np
import pytest

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion.hand import palm_axes
from signloom.shared.signs.motion.layout import (
    FACE_OVAL,
    LEFT_ELBOW,
    LEFT_HAND,
    OUTER_LIPS,
    RIGHT_EYE,
    RIGHT_HAND,
)
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.notation.animation.space import DOWN, IN, LEFT, OUT, RIGHT, UP, unit
from signloom.shared.signs.notation.non_manual import look_of
from signloom.shared.signs.notation.signwriting import symbols
from signloom.shared.signs.notation.signwriting.reading import read_signwriting
from signloom.shared.signs.notation.synthesis import from_signwriting

WRIST, THUMB, INDEX, MIDDLE = 0, 4, 8, 12
HEAD = "@-18,-18"


def right(motion, point=WRIST):
    return motion[:, RIGHT_HAND][:, point].astype(float)


def moves(motion, hand):
    return np.abs(motion[:, hand] - REST[hand]).max() > 40


def gaps(motion):
    apart = motion[:, RIGHT_HAND][:, :, None] - motion[:, LEFT_HAND][:, None]
    return np.linalg.norm(apart, axis=-1).min((1, 2))


def strokes(values):
    """How often they rise through their middle."""
    return int((np.diff((values > (values.min() + values.max()) / 2).astype(int)) == 1).sum())


def existing(bases):
    keys = (f"{base:x}{fill}{rotation:x}" for base in bases for fill in range(6) for rotation in range(16))
    return [key for key in keys if symbols._half_size(f"S{key}")]


@pytest.mark.parametrize(
    ("key", "fingers", "palm"),
    [
        ("15d00", UP, IN),
        ("15d10", UP, LEFT),
        ("15d20", UP, OUT),
        ("15d30", OUT, UP),
        ("15d40", OUT, LEFT),
        ("15d50", OUT, DOWN),
        ("15d02", LEFT, IN),
        ("15d12", LEFT, DOWN),
        ("15d51", unit(OUT + LEFT), DOWN),
        ("15e10", OUT, UP),  # seen from its heel
        ("20304", UP, IN),  # a square is the same upside down
    ],
)
def test_fill_and_rotation_turn_the_hand(drawn, key, fingers, palm):
    _, along, facing = palm_axes(drawn(f"{key}@0,0")[0, RIGHT_HAND])
    assert min(along @ fingers, facing @ palm) > 0.85


@pytest.mark.parametrize(
    ("written", "sides"),
    [
        ("10020@0,0", (True, False)),
        ("10028@0,0 22a14@0,35", (False, True)),
        ("10020@20,0 10028@-20,0", (True, True)),
        ("15a20@30,0 15a20@-30,0 22a04@30,35 22a14@-30,35", (True, True)),  # not mirrored, but for the arrows
        ("14c20@0,0 22a04@5,35 20320@4,55", (True, False)),  # one hand at two moments
    ],
)
def test_which_hands_sign(drawn, written, sides):
    motion = drawn(written)
    assert (moves(motion, RIGHT_HAND), moves(motion, LEFT_HAND)) == sides


@pytest.mark.parametrize(
    ("arrow", "way"),
    [
        ("22b00", UP),
        ("22b03", DOWN + LEFT),
        ("26600", OUT),
        ("26604", IN),
        ("26606", RIGHT),
        ("25604", DOWN + OUT),
    ],
)
def test_straight_arrows_are_in_the_signers_own_view(drawn, arrow, way):
    path = right(drawn(f"10020@0,0 {arrow}@30,0"))
    assert unit(path[-1] - path[0]) @ unit(way) > 0.9


@pytest.mark.parametrize(
    ("arrow", "way", "bulge"),
    [
        ("28902", LEFT, UP),
        ("2890a", RIGHT, UP),
        ("2b700", OUT, UP),
        ("2c600", OUT, DOWN),
        ("2d600", LEFT, OUT),
    ],
)
def test_curves_bulge_as_drawn(drawn, arrow, way, bulge):
    path = right(drawn(f"10020@0,0 {arrow}@30,0"))
    assert unit(path[-1] - path[0]) @ way > 0.9
    assert (path[len(path) // 2] - (path[0] + path[-1]) / 2) @ bulge > 8


@pytest.mark.parametrize(
    ("arrow", "start", "heading"),
    [("2e300", UP, LEFT), ("2e308", UP, RIGHT), ("2e700", IN, UP), ("2e732", OUT, LEFT)],
)
def test_circles_go_round_as_drawn(drawn, arrow, start, heading):
    path = right(drawn(f"20320@0,0 {arrow}@30,0"))
    path -= path.mean(0)
    assert unit(np.cross(path[:-1], path[1:]).sum(0)) @ np.cross(start, heading) > 0.9


@pytest.mark.parametrize(
    ("arrows", "count"),
    [("22a04@0,35", 1), ("22f04@0,35", 2), ("23404@0,35", 3), ("22a04@0,35 22a04@15,35", 2)],
)
def test_arrows_count_the_strokes(drawn, arrows, count):
    assert strokes(right(drawn(f"10020@0,0 {arrows}"))[:, 1]) == count


@pytest.mark.parametrize(
    ("marks", "sign"), [("22f04@20,35 22f14@-35,35 2fb04@-5,55", 1), ("23600@20,35 23614@-45,35", -1)]
)
def test_hands_move_together_or_in_turn(drawn, marks, sign):
    motion = drawn(f"10020@25,0 10028@-30,0 {marks}")
    assert sign * np.corrcoef(right(motion)[:, 1], motion[:, LEFT_HAND.start, 1])[0, 1] > 0.8


def test_a_rotation_turns_the_palm_over_and_a_flex_bends_the_wrist(drawn):
    palms = palm_axes(drawn("15d50@0,0 2a208@0,35")[:, RIGHT_HAND])[:, 2]
    assert palms[0] @ DOWN > 0.8 < palms[-1] @ UP
    fingers = palm_axes(drawn("20320@0,0 22e04@0,25")[:, RIGHT_HAND])[:, 1]
    assert fingers[0] @ UP > 0.8 < fingers[-1] @ OUT


@pytest.mark.parametrize(
    ("written", "sequence", "opens"),
    [
        ("14c20@0,0 22a04@5,35 20320@4,55", "", False),
        ("14c20@0,0 22a00@5,35 20320@4,55", "", True),
        ("14c20@0,0 20320@30,10", "", False),
        ("14c20@0,0 20320@30,10", "20320 14c20", True),
        ("20320@0,0 21600@3,-12", "", False),  # a squeeze ends in the drawn fist
        ("14c20@0,0 21b00@8,-12", "", True),
    ],
)
def test_which_handshape_comes_first(drawn, written, sequence, opens):
    motion = drawn(written, sequence)
    reach = np.linalg.norm(right(motion, MIDDLE) - right(motion), axis=1)
    assert (reach[-1] - reach[0]) * (1 if opens else -1) > 30


@pytest.mark.parametrize(
    ("written", "point", "site"),
    [
        (f"30004{HEAD} 10000@-8,20 20500@15,25", INDEX, FACE_OVAL[18]),
        (
            f"30005{HEAD} 14c20@18,0 20600@0,25",
            THUMB,
            FACE_OVAL[18],
        ),  # beside the jaw, its thumb is on the chin
        (f"2ff00{HEAD} 14c20@14,8 20600@-12,24", THUMB, FACE_OVAL[18]),
        (f"33b00{HEAD} 18500@2,12 20500@30,15", INDEX, OUTER_LIPS[0]),
        (f"31400{HEAD} 10000@8,-2 20500@28,5", INDEX, RIGHT_EYE[4]),
        (f"30007{HEAD} 10011@14,-16 20500@12,-30", INDEX, FACE_OVAL[3]),
    ],
)
def test_the_touching_part_comes_to_the_drawn_part_of_the_face(drawn, written, point, site):
    motion = drawn(written)
    assert np.linalg.norm(right(motion, point)[-1, :2] - motion[-1, site, :2]) < 17


def test_an_expression_is_no_place_and_a_lone_touch_is_on_the_chest(drawn):
    assert np.allclose(right(drawn(f"30a00{HEAD} 10020@0,50")), right(drawn("10020@0,50")), atol=3)
    palm = drawn("15a02@0,0 20500@8,16")[-1, RIGHT_HAND].mean(0)
    assert 250 < palm[1] < 330
    assert palm[2] > -60


@pytest.mark.parametrize(("arrow", "touching"), [("22a04@8,-22", -1), ("22a00@8,-22", 0)])
def test_a_stroke_ends_at_a_contact_that_it_moves_towards(drawn, arrow, touching):
    motion = drawn(f"15a37@-4,10 20342@6,0 20500@26,10 {arrow}")
    assert gaps(motion)[touching] < 16
    assert gaps(motion)[-1 - touching] > 40
    assert motion[touching, RIGHT_HAND, 1].mean() < motion[touching, LEFT_HAND, 1].mean()  # on top


def test_mirrored_hands_tap_each_other_as_often_as_marked(drawn):
    motion = drawn("18510@3,0 18518@-28,0 20600@-11,-14")
    assert strokes(-gaps(motion)) == 2
    assert np.linalg.norm(motion[-1, RIGHT_HAND][MIDDLE] - motion[-1, LEFT_HAND][MIDDLE]) < 20


def test_a_compound_has_a_part_for_each_sign_and_letters_are_counted(fsw):
    compound = read_signwriting(
        fsw(f"30004{HEAD} 10000@-8,20 20600@15,25 15a50@20,120 15a58@-30,120 22a04@20,150 22a14@-30,150")
    )
    assert [part.symmetry is not None for part in compound.sign.parts] == [False, True]
    assert (compound.letters, read_signwriting(fsw("1f720@0,0 14720@25,0 16d20@45,0")).letters) == (0, 3)


def test_the_face_is_performed_and_what_is_not_is_reported(fsw):
    sign = read_signwriting(fsw(f"30c00{HEAD} 33b00{HEAD} 30122@-18,-32 10020@0,50 21400@30,50")).sign
    assert (set(sign.non_manual), sign.unrealised) == ({"brows-down", "headshake"}, ("surface symbols",))
    for key in existing([*symbols.HEAD, *symbols.TRUNK]):
        assert all(
            look_of(mark).group for mark in read_signwriting(fsw(f"{key}{HEAD} 10020@0,90")).sign.non_manual
        )


def test_a_doubtful_picture_has_less_confidence(fsw):
    plain = read_signwriting(fsw(f"30004{HEAD} 10000@-8,20 20600@15,25"))
    doubtful = read_signwriting(fsw("15a26@0,0 20302@3,3 1060d@-9,8 20500@60,60"))
    assert 0 < doubtful.confidence < plain.confidence - 0.1 <= 0.9


def test_every_arrow_and_finger_movement_moves_the_hand(drawn):
    chance = random.Random(0)
    for base in (*symbols.FINGER_MOVEMENTS, *symbols.ARROWS):
        key = chance.choice([key for key in existing([base]) if key[3] == "0"])
        assert np.ptp(drawn(f"14c20@0,0 {key}@30,0")[:, RIGHT_HAND], axis=0).max() > 5, key


def test_random_pictures_are_refused_or_within_joint_limits(fsw, anatomy_faults):
    chance = random.Random(0)
    kinds = [symbols.HANDS, symbols.ARROWS, symbols.CONTACTS, symbols.FINGER_MOVEMENTS, symbols.DYNAMICS]
    pools = [existing(kind) for kind in (*kinds, range(0x2FF, 0x301), range(0x36D, 0x37E))]
    sound = 0
    for _ in range(250):
        keys = [
            chance.choice(pool)
            for pool in [pools[0], *chance.choices(pools, (3, 3, 2, 1, 1, 1, 1), k=chance.randrange(7))]
        ]
        text = fsw(" ".join(f"{key}@{chance.randint(-40, 40)},{chance.randint(-40, 40)}" for key in keys))
        try:
            motion = from_signwriting(text).motion
        except InvalidInputError:
            continue
        assert set(anatomy_faults(motion)) <= {"off the canvas"}, text
        sound += 1
    assert sound > 220


def test_community_signs_are_realised_within_joint_limits(eval_data, anatomy_faults):
    with (eval_data / "signwriting/puddle-samples.csv").open(encoding="utf-8") as file:
        texts = [row["fsw"] for row in csv.DictReader(file)][::25]
    sound = 0
    for text in texts:
        try:
            sound += not anatomy_faults(from_signwriting(text).motion)
        except InvalidInputError:
            continue
    assert sound > 0.95 * len(texts)


def test_a_letter_that_is_written_twice_is_made_again_to_the_side(drawn):
    once, twice = (
        right(drawn(f"1f720@0,0 {letters}")) for letters in ("1dc20@25,0", "1dc20@25,0 1dc20@52,0")
    )
    assert (once[-1] - once[0]) @ RIGHT < 5 < 20 < (twice[-1] - twice[0]) @ RIGHT


@pytest.mark.parametrize("marks", ["", "20500@-50,0 20500@40,0"])
def test_stacked_forearms_lie_on_each_other_before_the_trunk(drawn, marks):
    motion = drawn(f"15a32@-36,-8 37906@-30,4 15a36@10,4 37906@-8,-8 {marks}")
    own, other = (motion[-1, hand].mean(0) for hand in (RIGHT_HAND, LEFT_HAND))
    assert (own - other) @ LEFT > 100
    assert 0 < (own - other) @ UP < 40
    assert abs((own + other)[0] / 2 - REST[FACE_OVAL, 0].mean()) < 25
    assert strokes(right(motion) @ DOWN) <= 1


@pytest.mark.parametrize("arm", ["37602@-20,-28", "37800@-21,-21 3770b@-20,-11"])
def test_a_hand_at_the_point_of_a_bent_arm_touches_the_elbow_of_a_raised_forearm(drawn, arm):
    last = drawn(f"{arm} 10002@-8,12 20500@-22,11")[-1]
    assert np.linalg.norm(last[RIGHT_HAND] - last[LEFT_ELBOW], axis=1).min() < 40
    assert (last[LEFT_HAND][WRIST] - last[LEFT_ELBOW]) @ UP > 60


def test_a_wrist_that_bends_outwards_takes_the_fingertip_from_the_face(drawn):
    tip = right(drawn(f"2ff00{HEAD} 10010@-11,10 26900@8,25"), INDEX)
    assert (tip[-1] - tip[0]) @ OUT > 50
