import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from signloom.pose2video.captions import Captioner, Page, captions_by_frame
from signloom.shared.contracts.video import Caption, Scene
from signloom.shared.signs.drawing.picture import Picture
from signloom.shared.signs.motion.layout import RIGHT_HAND
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import resting


def test_a_caption_shows_during_its_own_frames_of_its_own_scene(studio):
    pose = write_pose(resting(6))
    captioned = Scene(pose=pose, captions=[Caption(text="ΚΑΛΗΜΈΡΑ", start_ms=80, end_ms=160)])
    frames = studio.frames([Scene(pose=pose), captioned], size=256)
    assert np.flatnonzero(frames[:, :14].min(axis=(1, 2, 3)) < 80).tolist() == [8, 9]
    assert np.abs(frames[8, 32:] - frames[7, 32:]).mean() < 1


def test_a_caption_moves_down_for_a_sign_above_the_head(studio):
    motion = resting(4)
    motion[3, RIGHT_HAND, 1] -= 420
    captions = [Caption(text="UN", start_ms=0, end_ms=80), Caption(text="OURS", start_ms=80, end_ms=160)]
    frames = studio.frames([Scene(pose=write_pose(motion), captions=captions)], style="skeleton", size=256)
    assert (frames[:, 3:6, 120:136].mean(axis=(1, 2, 3)) < 128).tolist() == [True, True, False, False]
    assert (frames[:, 251:254, 120:136].mean(axis=(1, 2, 3)) < 128).tolist() == [False, False, True, True]


def test_a_long_sentence_turns_pages_and_loses_no_word():
    words = [f"mot{number}" for number in range(60)]
    texts = captions_by_frame([Caption(text=" ".join(words), start_ms=0, end_ms=8000)], resting(200))
    pages = [page.text for page in dict.fromkeys(texts)]
    assert " ".join(pages).split() == words
    assert all(page.count("\n") <= 1 for page in pages)


def test_accents_are_composed_and_controls_dropped():
    text = unicodedata.normalize("NFD", "Où\0 est\r\nété")
    assert captions_by_frame([Caption(text=text, start_ms=0, end_ms=40)], resting(1)) == [Page("Où est été")]


@pytest.mark.parametrize("pixel_format", ["yuv420p", "yuva420p", "yuv444p"])
@given(
    st.text() | st.just("W" * 90), st.integers(-99, 400), st.integers(), st.sampled_from([64, 66, 130, 250])
)
def test_any_caption_fits_any_picture(pixel_format, text, start, end, size):
    texts = captions_by_frame([Caption(text=text, start_ms=start, end_ms=end)], resting(5))
    assert len(texts) == 5
    picture = Picture.from_rgb(np.full((size, size, 3), 255, np.uint8), pixel_format)
    captioned = Captioner(size).captioned(picture, max(texts)).rgb()
    assert (captioned < 200).any() == bool(max(texts).text)
    assert (captioned[size // 5 :] == 255).all()


def test_emoji_are_left_out_and_other_symbols_stay():
    text = "Hallo👋🏽Welt ❤️ 🇨🇭 👨‍👩‍👧 © 1️⃣"
    [page] = captions_by_frame([Caption(text=text, start_ms=0, end_ms=40)], resting(1))
    assert page.text.split() == ["Hallo", "Welt", "©", "1"]
