import numpy as np
import pytest

from signloom.shared.signs.notation.animation.hand import hand_points
from signloom.shared.signs.notation.animation.handshapes import joint_angles
from signloom.shared.signs.notation.signwriting.handshapes import flicked, form_of, hinged, squeezed
from signloom.shared.signs.notation.signwriting.symbols import HANDS, base_name

FINGERS = ("index", "middle", "ring", "little")


def flexions(form):
    return joint_angles((form,)).reshape(5, 4)[1:, 1:].sum(1)


def test_a_fist_raises_exactly_the_fingers_in_its_name():
    checked = 0
    for base in HANDS:
        family, *words = base_name(base).split()
        if family == "hand-fist" and set(words) <= {*FINGERS, "thumb", "up", "conjoined"}:
            raised = [
                finger for finger, bend in zip(FINGERS, flexions(form_of(base)), strict=True) if bend < 20
            ]
            assert raised == [finger for finger in FINGERS if finger in words], base_name(base)
            checked += 1
    assert checked > 20


def test_the_thumb_meets_a_finger_in_every_circle_and_angle():
    for base in HANDS:
        name = base_name(base)
        if (
            name.startswith(("hand-circle", "hand-angle"))
            and not name.endswith((" out", " in"))
            and base != 0x11F
        ):
            points = hand_points(joint_angles((form_of(base),)))
            assert np.linalg.norm(points[8::4] - points[4], axis=1).min() < 13, name


def test_nearly_all_handshapes_differ():
    assert len({joint_angles((form_of(base),)).round().tobytes() for base in HANDS}) >= 245


@pytest.mark.parametrize("ends", [lambda form: squeezed(form, False), flicked, hinged])
@pytest.mark.parametrize("base", [0x100, 0x106, 0x10E, 0x14C, 0x15A, 0x16D, 0x185, 0x1CE, 0x1DC])
def test_a_finger_movement_has_an_open_and_a_closed_end(ends, base):
    opened, closed = ends(form_of(base))
    assert flexions(opened).sum() < flexions(closed).sum() - 20
