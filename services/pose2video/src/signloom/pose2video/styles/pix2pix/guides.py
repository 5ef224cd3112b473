"""What the network is shown: stick figures of a frame and of its two neighbours."""

import numpy as np

from signloom.shared.signs.drawing.picture import Pixels
from signloom.shared.signs.drawing.skeleton import draw_skeleton
from signloom.shared.signs.motion.layout import Floats

NEIGHBOURS = np.array([-1, 0, 1])
GUIDE_CHANNELS = 3 * len(NEIGHBOURS)


def draw_guide(frames: Floats, size: int) -> Pixels:
    """`frames` holds one frame for each of `NEIGHBOURS`. Empty space is zero."""
    return ~np.dstack([draw_skeleton(frame, size) for frame in frames])
