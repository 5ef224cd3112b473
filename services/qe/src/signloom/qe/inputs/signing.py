"""The signed side of a translation, however it was sent."""

import re
from dataclasses import dataclass

import numpy as np

from signloom.shared.contracts.glosses import Span
from signloom.shared.contracts.quality import Case, Smoothness
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.holistic_pose import read_recording
from signloom.shared.signs.motion.layout import FPS, FRAME_MS, LEFT_SHOULDER, RIGHT_SHOULDER
from signloom.shared.signs.motion.smoothness import measure_smoothness
from signloom.shared.signs.motion.timing import sample

_SPELLED = re.compile(r"(?:fs[-:]|#)(.+)|((?:[^\W\d]-){2,}[^\W\d])", re.IGNORECASE)


@dataclass(slots=True)
class ShownSign:
    """One sign, spelled word or number."""

    gloss: str
    via: str | None = None  # as in a timeline, where that is known
    span: Span | None = None
    start_ms: int | None = None
    end_ms: int | None = None
    quality: float | None = None
    language: str | None = None


def shown_signs(case: Case) -> list[ShownSign] | None:
    if case.timeline is not None:
        return [
            ShownSign(
                sign.gloss, sign.via, sign.span, sign.start_ms, sign.end_ms, sign.quality, sign.language
            )
            for sign in case.timeline
        ]
    if case.signs is not None:
        return [
            ShownSign(sign.gloss, None, None, sign.start_ms, sign.end_ms) for sign in case.signs if sign.gloss
        ]
    if case.sentences is not None:
        return [
            ShownSign(gloss.gloss, "fingerspelling" if gloss.step == "fingerspelling" else None, gloss.span)
            for sentence in case.sentences
            for gloss in sentence.glosses
        ]
    if case.glosses is None:
        return None
    names = case.glosses.split() if isinstance(case.glosses, str) else map(str.strip, case.glosses)
    return [_named(name) for name in names if name.strip("?.!,")]


def _named(name: str) -> ShownSign:
    if spelled := _SPELLED.fullmatch(name):
        return ShownSign(spelled[1] or spelled[2].replace("-", ""), "fingerspelling")
    return ShownSign(name)


def smoothness_of(case: Case) -> Smoothness | None:
    if case.pose is None:
        return case.smoothness
    recording = read_recording(case.pose)
    points, seconds = recording.points, recording.times[-1]
    if seconds > (limit := settings().max_pose_seconds):
        raise TooLargeError("pose-too-long", f"The pose lasts over {limit} seconds. Send it in parts.")
    widths = np.hypot(*(points[:, LEFT_SHOULDER, :2] - points[:, RIGHT_SHOULDER, :2]).T)
    widths = widths[widths > np.nanmax(abs(points), initial=0) / 1e6]
    if not len(widths):
        raise InvalidInputError("invalid-pose", "This .pose file never shows both shoulders.")
    if (frames := round(seconds * FPS) + 1) != len(points):
        points = sample(points, np.linspace(0, len(points) - 1, frames))
    return measure_smoothness(points, case.timeline or (), float(np.median(widths)))


def frames_of(case: Case, smoothness: Smoothness | None) -> int | None:
    if smoothness or case.frames:
        return smoothness.frames if smoothness else case.frames
    timed = case.timeline or case.signs
    return max(timed[-1].end_ms // FRAME_MS, 1) if timed else None
