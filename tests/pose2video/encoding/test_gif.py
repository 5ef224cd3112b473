import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

from signloom.pose2video.styles.avatar.painter import AvatarPainter
from signloom.pose2video.styles.painter import Stage
from signloom.shared.signs.motion.signer import resting


def test_a_gif_loops_and_holds_still_frames(studio):
    gif = Image.open(io.BytesIO(studio.video(np.concatenate([resting(300), studio.wave(4)]), format="gif")))
    assert gif.info["loop"] == 0
    assert [frame.info["duration"] for frame in ImageSequence.Iterator(gif)] == [10_000, 2040, 40, 40, 40]


def test_the_last_frame_is_the_painting_with_no_trail_or_dither(studio):
    motion = studio.wave(10)
    last = studio.frames(motion, format="gif")[-1]
    painting = next(AvatarPainter(Stage(128, "yuv444p")).paint(motion[:, None], [9])).rgb()
    assert last == pytest.approx(painting, abs=32)
    assert len(np.unique(last[:, :12].reshape(-1, 3), axis=0)) == 1
