import numpy as np
import pytest

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.hand import palm_axes
from signloom.shared.signs.motion.layout import LEFT_HAND, LEFT_WRIST, RIGHT_HAND, RIGHT_WRIST
from signloom.shared.signs.notation.animation.space import DOWN, IN, LEFT, OUT, RIGHT, UP, unit

HAND = "flathand extfingeruo palml chest lrat"


def travel(motion, wrist=RIGHT_WRIST):
    return (motion[:, wrist] - motion[0, wrist]).astype(float)


def turns(values, least=8):
    """How often a series changes direction."""
    steps = np.diff(values)
    signs = np.sign(steps[np.abs(steps) > np.ptp(values) / 30])
    return int((np.diff(signs) != 0).sum()) if np.ptp(values) > least else 0


@pytest.mark.parametrize(
    ("way", "expected"),
    [("u", UP), ("d", DOWN), ("l", LEFT), ("r", RIGHT), ("o", OUT), ("i", IN), ("dr", DOWN + RIGHT)],
)
def test_straight_paths(signed, way, expected):
    assert unit(travel(signed(f"{HAND} move{way}"))[-1]) @ unit(expected) > 0.95


def test_movement_towards_the_viewer_shows_in_the_picture(signed):
    assert np.linalg.norm(travel(signed(f"{HAND} moveo"))[-1, :2]) > 15


def test_size_and_speed(signed):
    lengths = [travel(signed(f"{HAND} movel {size}"))[-1, 0] for size in ("smallmod", "", "largemod")]
    frames = [len(signed(f"{HAND} movel {manner}")) for manner in ("fast", "", "slow")]
    assert np.diff(lengths).min() > 30
    assert np.diff(frames).min() > 1


def test_a_movement_is_eased_between_two_holds(signed):
    speed = np.linalg.norm(np.diff(signed(f"{HAND} movel")[:, RIGHT_WRIST], axis=0), axis=1)
    assert speed[0] < 0.01
    assert speed[-2:].max() < 0.01
    assert turns(speed) == 1


@pytest.mark.parametrize(
    ("path", "bulge"),
    [("mover arcu", UP), ("moveo arcr", RIGHT), ("moved arcl", LEFT), ("movei arcr", RIGHT)],
)
def test_arcs_bulge_to_their_side(signed, path, bulge):
    route = travel(signed(f"{HAND} {path}"))
    chord = unit(route[-1])
    assert ((route - (route @ chord)[:, None] * chord) @ bulge).max() > 20


@pytest.mark.parametrize(("way", "axis"), [("o", OUT), ("i", IN), ("l", LEFT), ("u", UP)])
def test_circles_run_clockwise_along_their_axis(signed, way, axis):
    route = travel(signed(f"{HAND} circle{way}"))
    area = np.cross(route[:-1], route[1:]).sum(0) / 2
    assert area @ axis > 2000
    assert np.linalg.norm(route[-1]) < 1


def test_part_of_a_circle(signed):
    route = travel(signed(f"{HAND} circleo clocku clockd"))
    assert route[-1] @ DOWN > 50
    assert (route @ RIGHT).max() > 25


@pytest.mark.parametrize("style", ["wavy", "zigzag"])
def test_waves_lie_in_their_plane(signed, style):
    route = travel(signed(f"{HAND} mover {style} ellipsev"))
    assert (turns(route[:, 0]), turns(route[:, 1]), turns(route[:, 2])) == (0, 5, 0)


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        ("repeatfromstart", 2),
        ("repeatfromstartseveral", 4),
        ("repeatfromstart repeatfromstart", 4),
        ("repeatreverse", 1),
        ("repeatcontinue", 0),
    ],
)
def test_repetitions(signed, marks, expected):
    assert turns(travel(signed(f"{HAND} movel smallmod {marks}"))[:, 0]) == expected


def test_sequence_and_simultaneity(signed):
    one_by_one, together, fused = (
        travel(signed(f"{HAND} {actions}"))
        for actions in ("movel moveu", "[ movel moveu ]", "< movel moveu >")
    )
    for route in (together, fused):
        np.testing.assert_allclose(route[-1], one_by_one[-1], atol=1)
    lag = [np.abs(route[:, 0] + route[:, 1]).max() for route in (together, fused, one_by_one)]
    assert lag[0] < 2
    assert 50 < lag[1] < lag[2]


@pytest.mark.parametrize(
    ("symmetry", "flips"),
    [("symmpar", (1, 1)), ("symmlr", (-1, 1)), ("symmlr largemod", (-1, -1))],
)
def test_symmetry(signed, symmetry, flips):
    motion = signed(f"{symmetry} {HAND} moveur smallmod")
    np.testing.assert_allclose(travel(motion, LEFT_WRIST)[-1, :2], travel(motion)[-1, :2] * flips, atol=2)


@pytest.mark.parametrize(
    "actions",
    ["moved repeatfromstart", "( moved moveu ) repeatfromstart", "circlel repeatfromstart", "moved"],
)
@pytest.mark.parametrize("symmetry", ["symmlr", "symmlr largemod"])
def test_alternating_hands_are_opposed(signed, symmetry, actions):
    motion = signed(f"{symmetry} alternatingmotion {HAND} {actions}")
    assert np.corrcoef(motion[:, RIGHT_WRIST, 1], motion[:, LEFT_WRIST, 1])[0, 1] < -0.9


def test_each_hand_takes_its_half_of_a_split(signed):
    motion = signed(f"symmlr {HAND} [ moveu + nomotion ]")
    assert travel(motion)[-1] @ UP > 60
    assert np.abs(travel(motion, LEFT_WRIST)).max() < 1  # the trunk sways a little


def test_a_turn_from_palm_up_to_palm_down_passes_palm_left(signed):
    palms = palm_axes(signed("flathand extfingero palmu replace palmd")[:, RIGHT_HAND].astype(float))[:, 2]
    assert palms[0] @ UP > 0.9
    assert palms[-1] @ DOWN > 0.9
    assert (palms @ LEFT).min() > -0.1


def test_a_change_of_shape_leaves_the_wrist_alone(signed):
    motion = signed(f"{HAND} replace fist")
    assert np.abs(travel(motion)).max() < 0.1
    assert np.linalg.norm(travel(motion, RIGHT_HAND.start + 12)[-1]) > 50


def test_a_touching_hand_turns_about_its_contact(signed):
    motion = signed(
        "flathand thumboutmod extfingeru palmd forehead lrbeside ( touch thumb fingertip ) nodding"
    )
    assert np.abs(travel(motion, RIGHT_HAND.start + 4)[:, :2]).max() < 8
    assert turns(motion[:, RIGHT_HAND.start + 12, 2]) >= 3


def test_fingers_play_out_of_step(signed):
    motion = signed("finger2345 extfingeru palmd shoulders fingerplay")
    index, ring = (motion[:, RIGHT_HAND.start + tip, 2] for tip in (8, 16))
    assert turns(index) >= 3
    assert np.corrcoef(index, ring)[0, 1] < 0


@pytest.mark.parametrize("start", ["palm close", "palm touch", "[ shoulders lrat + chest ]"])
def test_a_tap_comes_down_on_the_other_hand(signed, start):
    hands = "[ finger2 fingerstraightmod extfingerol palmd + flathand extfingeror palmu ]"
    motion = signed(f"{hands} {start} moved palm touch")
    palm = motion[-1, LEFT_HAND][[0, 5, 9, 13, 17]].mean(0)
    assert travel(motion)[-1] @ DOWN > 30
    assert np.linalg.norm(motion[-1, RIGHT_HAND][8] - palm) < 16


def test_a_circle_by_the_body_does_not_enter_it(signed):
    assert signed("fist extfingerl palml chest close circlel")[:, RIGHT_HAND, 2].max() < -45


def test_brushing_touches_on_the_way(signed):
    motion = signed(
        "[ flathand extfingerol palmd + flathand extfingeror palmu ] palm close mover ( brushing palm touch )"
    )
    height = motion[:, LEFT_HAND, 1].mean(1) - motion[:, RIGHT_HAND, 1].mean(1)
    assert height.min() < 20
    assert min(height[0], height[-1]) > height.min() + 10


def test_a_hand_that_follows_its_path_turns_with_it(signed):
    motion = signed("symmlr flathand extfingero orirelative palmd orirelative touch shoulders moved arcr")
    palms = palm_axes(motion[:, RIGHT_HAND].astype(float))[:, 2]
    assert palms[0] @ DOWN > 0.9
    assert palms[-1] @ UP > 0.6


def test_a_compound_runs_on_without_a_jump(signed):
    motion = signed("finger2 extfingeru palml forehead touch + symmlr fist extfingero palml chest moved")
    assert np.linalg.norm(np.diff(motion, axis=0), axis=-1).max() < 60
    assert motion[-1, LEFT_WRIST, 1] != motion[0, LEFT_WRIST, 1]


def test_a_headshake(signed):
    assert turns(signed(f"{HAND} ( head twisting )")[:, layout.face_points(["0"])[0], 0]) >= 2
