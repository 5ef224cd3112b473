import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.shared.signs.drawing.canvas import Canvas, boxes
from signloom.shared.signs.drawing.font import font
from signloom.shared.signs.drawing.skeleton import draw_skeleton
from signloom.shared.signs.motion.signer import REST

SQUARE = np.array([(8.0, 8), (24, 8), (24, 24), (8, 24)])
colours = st.tuples(*[st.integers(0, 255)] * 3)


@given(colours, colours)
def test_a_shape_keeps_its_colour_and_opacity_on_any_background(background, colour):
    canvas = Canvas(32, background, [colour])
    canvas.fill(canvas.path(SQUARE), canvas.inks[colour])
    picture = canvas.picture("yuva420p")
    assert picture.rgb()[0, 0] == pytest.approx(background, abs=2)
    assert picture.rgb()[16, 16] == pytest.approx(colour, abs=3)
    assert (picture.planes[3][0, 0], picture.planes[3][16, 16]) == (0, 255)


def test_recolouring_stays_within_its_ink_and_the_canvas():
    red, blue = (255, 0, 0), (0, 0, 255)
    canvas = Canvas(32, (0, 0, 0), [red, blue])
    canvas.fill(canvas.path(SQUARE), canvas.inks[red])
    for shift in (-10, -100, 100):
        paths = canvas.path(SQUARE[None] + shift)
        canvas.recolour(paths, {canvas.inks[red]: canvas.inks[blue]}, boxes(paths)[0])
    diagonal = canvas.picture("yuv444p").rgb()[[4, 10, 20], [4, 10, 20]]
    assert diagonal == pytest.approx(np.array([(0, 0, 0), blue, red]), abs=2)


def test_a_skeleton_with_no_points_is_blank():
    assert draw_skeleton(REST, 64).min() < 150
    assert draw_skeleton(REST * np.nan, 64).min() == 255


def test_the_font_has_its_own_glyph_for_each_of_our_letters():
    face, letters = font(30), "àâäçéèêëîïôöùûüÿœæßĳαβγδεζηθλμξπςφψωάέήΐώΩ«»’\U0010ffff"
    assert len({bytes(face.getmask(letter)) for letter in letters}) == len(letters)
