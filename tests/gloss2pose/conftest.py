import numpy as np
import pytest

from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.recording import Recording
from signloom.shared.signs.motion.signer import REST, resting


class Studio:
    """Films the canonical signer. A path lists (seconds, x, y) of a wrist; y = 530 is a hanging arm."""

    # Rest, rise to the chest, sweep across it, hold, and fall.
    SWEEP = [
        (0, 160, 530),
        (0.6, 160, 530),
        (0.9, 170, 290),
        (1.0, 170, 290),
        (1.6, 290, 290),
        (2.6, 290, 290),
        (2.9, 160, 530),
        (3.3, 160, 530),
    ]

    def film(self, right=SWEEP, left=((0, 352, 530),), fps=25):
        times = np.arange(0, right[-1][0], 1 / fps)
        points = resting(len(times))
        for path, hand, wrist in (
            (right, layout.RIGHT_HAND, layout.RIGHT_WRIST),
            (left, layout.LEFT_HAND, layout.LEFT_WRIST),
        ):
            known, *axes = zip(*path, strict=True)
            places = np.stack([np.interp(times, known, axis) for axis in axes], axis=1)
            points[:, wrist, :2] = places
            points[:, hand, :2] += (places - REST[wrist, :2])[:, None]
        return Recording(points, times)

    def save(self, path, recording=None):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(write_pose((recording or self.film()).points))
        return path


@pytest.fixture
def studio():
    return Studio()
