"""Pictures to landmarks, with MediaPipe Holistic."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from signloom.shared.core.extras import require_extra
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.opencv import cv2
from signloom.shared.signs.video_file import Picture

_CROP = 256
_CROP_SIZES = (2.0, 1.2)  # in shoulder widths
BODY_POINTS = [11, 12, 13, 14, 15, 16, 23, 24]  # of the body model's 33
_PARTS = (
    ("pose_landmarks", layout.BODY, BODY_POINTS),
    ("face_landmarks", layout.FACE, [int(name) for name in layout.FACE_NAMES]),
    ("left_hand_landmarks", layout.LEFT_HAND, list(range(21))),
    ("right_hand_landmarks", layout.RIGHT_HAND, list(range(21))),
)


@contextmanager
def tracker() -> Iterator[Callable[[Picture], Floats]]:
    """A function from the pictures of one video, in order, to their points in pixels (NaN if not found)."""
    require_extra("sign2text", "mediapipe")
    from mediapipe.python.solutions.holistic import Holistic

    def landmarks(picture: Picture) -> Floats:
        result = holistic.process(picture)
        frame = np.full((layout.POINTS, 3), np.nan, np.float32)
        for name, part, indexes in _PARTS:
            if found := getattr(result, name):
                points = map(found.landmark.__getitem__, indexes)
                frame[part] = [(point.x, point.y, point.z) for point in points]
        height, width = picture.shape[:2]
        frame *= np.array([width, height, width], np.float32)
        find_lost_hands(hands, picture, frame)
        return frame

    with (
        Holistic(model_complexity=1, smooth_landmarks=False) as holistic,
        hand_detector() as hands,
    ):
        yield landmarks


def hand_detector() -> Any:
    """MediaPipe's detector of hands in still pictures, for `find_lost_hands`."""
    from mediapipe.python.solutions.hands import Hands  # needs the extra

    return Hands(static_image_mode=True, min_detection_confidence=0.4)


def find_lost_hands(
    detector: Any, picture: Picture, frame: Floats, crops: Sequence[float] = _CROP_SIZES
) -> None:
    """Fill in raised hands that Holistic missed, by running the palm detector around their wrists.

    Holistic looks only where its body model puts the fingers, which is often wrong for a fist, a hand seen
    edge-on or a fast one.
    """
    shoulders = frame[[layout.LEFT_SHOULDER, layout.RIGHT_SHOULDER], :2]
    width = float(np.linalg.norm(shoulders[0] - shoulders[1]))
    lowest = min(shoulders[:, 1].mean() + 1.3 * width, len(picture) - 0.1 * width)
    for hand, other, joints in (
        (layout.RIGHT_HAND, layout.LEFT_HAND, [layout.RIGHT_ELBOW, layout.RIGHT_WRIST]),
        (layout.LEFT_HAND, layout.RIGHT_HAND, [layout.LEFT_ELBOW, layout.LEFT_WRIST]),
    ):
        elbow, wrist = frame[joints, :2]
        if np.isfinite(frame[hand]).all() or not (width > 1 and wrist[1] < lowest):
            continue
        for points in _hands_around(detector, picture, wrist + 0.2 * (wrist - elbow), width, crops):
            is_other = np.linalg.norm((points - frame[other])[:, :2], axis=1).mean() < 0.15 * width
            if np.linalg.norm(points[0, :2] - wrist) < 0.25 * width and not is_other:
                frame[hand] = points
                break


def _hands_around(
    detector: Any, picture: Picture, centre: Floats, shoulder_width: float, crops: Sequence[float]
) -> Iterator[Floats]:
    for size in crops:
        side = size * shoulder_width
        corner = centre - side / 2
        crop = cv2.warpAffine(picture, np.c_[np.eye(2), -corner] * (_CROP / side), (_CROP, _CROP))
        for hand in detector.process(crop).multi_hand_landmarks or ():
            points = np.array([(point.x, point.y, point.z) for point in hand.landmark], np.float32)
            points *= side
            points[:, :2] += corner
            yield points
