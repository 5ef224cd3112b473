"""Holistic's body and hand models without the work that recognition has no use for.

There is no face mesh: the body model's eyes and mouth place the head. A hand that hangs is not looked for.
"""

from functools import cached_property
from typing import Any

import numpy as np

from signloom.shared.core.extras import require_extra
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.holistic import BODY_POINTS, find_lost_hands, hand_detector
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.signs.video_file import Picture
from signloom.sign2text.observation import HEAD_POINTS, shoulder_width

_BODY_GRAPH = """
input_stream: "image" output_stream: "body"
node {
  calculator: "PoseLandmarkCpu" input_stream: "IMAGE:image" output_stream: "LANDMARKS:body"
  input_side_packet: "SMOOTH_LANDMARKS:smooth"
}"""
_HANDS_GRAPH = """
input_stream: "image" input_stream: "body" output_stream: "left" output_stream: "right"
node {
  calculator: "HandLandmarksLeftAndRightCpu" input_stream: "IMAGE:image" input_stream: "POSE_LANDMARKS:body"
  output_stream: "LEFT_HAND_LANDMARKS:left" output_stream: "RIGHT_HAND_LANDMARKS:right"
}"""
_HEAD = [6, 3, 10, 9]  # the body model's points for HEAD_POINTS
_WRISTS = [15, 16]
_CROP = 1.6  # shoulder widths
_WAIST = 1.25  # shoulder widths below the shoulders


def hands_up(frame: Floats) -> list[bool]:
    waist = frame[[layout.LEFT_SHOULDER, layout.RIGHT_SHOULDER], 1].mean() + _WAIST * shoulder_width(frame)
    return [bool(frame[wrist, 1] < waist) for wrist in (layout.LEFT_WRIST, layout.RIGHT_WRIST)]


class LeanTracker:
    def __init__(self) -> None:
        require_extra("sign2text", "mediapipe")
        self._body = _graph(_BODY_GRAPH, side_inputs={"smooth": False})
        self._hands = _graph(_HANDS_GRAPH)
        self._last_body: Any = None
        self._lost_for = 0  # frames in a row with a raised hand not found

    @cached_property
    def _detector(self) -> Any:
        return hand_detector()

    def landmarks(self, picture: Picture) -> Floats:
        """Track the next picture: its points in pixels, NaN where not found."""
        frame = np.full((layout.POINTS, 3), np.nan, np.float32)
        if not (body := self._body.process({"image": picture}).body):
            return frame
        size = np.array([picture.shape[1], picture.shape[0], picture.shape[1]], np.float32)
        points = _points(body) * size
        frame[layout.BODY], frame[HEAD_POINTS] = points[BODY_POINTS], points[_HEAD]
        found = self._find_hands(picture, body, up := hands_up(frame))
        for part, hand in ((layout.LEFT_HAND, found.left), (layout.RIGHT_HAND, found.right)):
            if hand:
                frame[part] = _points(hand) * size
        is_lost = (up[0] and not found.left) or (up[1] and not found.right)
        self._lost_for = self._lost_for + 1 if is_lost else 0
        # A second search costs as much as a whole frame, and a short gap is bridged well enough without.
        if is_lost and self._lost_for % 2 == 0:
            find_lost_hands(self._detector, picture, frame, crops=[_CROP])
        return frame

    def forget(self) -> None:
        """Lose the signer, so that the next video owes nothing to this one."""
        blank = np.zeros((16, 16, 3), np.uint8)
        self._body.process({"image": blank})
        if self._last_body:
            self._find_hands(blank, self._last_body, [True, True])
        self._last_body, self._lost_for = None, 0

    def _find_hands(self, picture: Picture, body: Any, wanted: list[bool]) -> Any:
        for wrist, is_wanted in zip(_WRISTS, wanted, strict=True):
            body.landmark[wrist].visibility = float(is_wanted)
        self._last_body = body
        return self._hands.process({"image": picture, "body": body})


def _graph(text: str, **options: Any) -> Any:
    # These need the extra.
    from google.protobuf.text_format import Parse  # type: ignore[import-untyped]
    from mediapipe.framework.calculator_pb2 import CalculatorGraphConfig
    from mediapipe.python.solution_base import SolutionBase

    return SolutionBase(graph_config=Parse(text, CalculatorGraphConfig()), **options)


def _points(landmarks: Any) -> Floats:
    return np.array([(point.x, point.y, point.z) for point in landmarks.landmark], np.float32)
