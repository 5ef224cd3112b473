"""What the network is shown: stick figures of a frame and of its two neighbours."""

import numpy as np

from signloom.pose2video.styles.painter import Stage
from signloom.pose2video.styles.skeleton import SkeletonPainter
from signloom.shared.signs.drawing.picture import Pixels
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.opencv import cv2

NEIGHBOURS = np.array([-1, 0, 1])
GUIDE_CHANNELS = 3 * len(NEIGHBOURS)


def draw_guide(frames: Floats, size: int) -> Pixels:
    """`frames` holds one frame for each of `NEIGHBOURS`. Empty space is zero."""
    pictures = SkeletonPainter(Stage(size, "yuv444p")).paint(frames[:, None], range(len(frames)))
    return np.asarray(cv2.merge([~picture.rgb() for picture in pictures]))
