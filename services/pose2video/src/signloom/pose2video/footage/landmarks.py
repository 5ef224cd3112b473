"""Where our 178 points are found among the landmarks of MediaPipe and OpenPose."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.face_fitting import fit_head
from signloom.shared.signs.motion.layout import FACE, POINTS, Floats
from signloom.shared.signs.motion.signer import REST

ABSENT = -1

# The face mesh vertex nearest to each of OpenPose's first 68 face points; "-" for those of the nose.
_OPENPOSE_FACE_ROWS = (
    "127 234 93 132 172 136 149 148 152 377 378 365 397 361 323 454 356",
    "70 63 105 66 107 336 296 334 293 300 - - - - - - - - -",
    "33 160 158 133 153 144 362 385 387 263 373 380",
    "61 40 37 0 267 270 291 321 314 17 84 91 78 82 13 312 308 317 14 87",
)
_OPENPOSE_FACE = " ".join(_OPENPOSE_FACE_ROWS).split()
_OPENPOSE_BODY = [f"{side}{joint}" for joint in ("SHOULDER", "ELBOW", "WRIST", "HIP") for side in "LR"]


@dataclass(frozen=True)
class Landmarks:
    """Indexes into a file's points, or `ABSENT`."""

    points: NDArray[np.intp]  # for each of ours
    eyes: NDArray[np.intp]  # the body model's two, which place a head when the face is not tracked
    sparse_face: bool  # OpenPose has about half of our face points


def find_landmarks(header: Any) -> Landmarks:
    points, eyes, sparse_face = np.full(POINTS, ABSENT), np.full(2, ABSENT), False
    start = 0
    for component in header.components:
        kind = component.name.upper()
        indexes = np.arange(start, start + len(component.points))
        named = dict(zip((name.upper() for name in component.points), indexes, strict=True))
        start += len(indexes)
        face = None
        if "WORLD" in kind:
            continue
        if "HAND" in kind and len(indexes) == len(layout.HAND_NAMES):
            points[layout.LEFT_HAND if "LEFT" in kind else layout.RIGHT_HAND] = indexes
        elif kind == "FACE_LANDMARKS":
            points[FACE] = [named.get(name, ABSENT) for name in layout.FACE_NAMES]
        elif "FACE" in kind and len(indexes) in (68, 70):
            face = indexes
        elif named.keys() & {*layout.BODY_NAMES, *_OPENPOSE_BODY}:
            points[layout.BODY] = _either(named, layout.BODY_NAMES, _OPENPOSE_BODY)
            eyes[:] = _either(named, ["LEFT_EYE", "RIGHT_EYE"], ["LEYE", "REYE"])
            if kind == "BODY_135" and len(indexes) == 135:  # body, hands without their wrists, then face
                points[layout.LEFT_HAND] = [points[layout.LEFT_WRIST], *indexes[25:45]]
                points[layout.RIGHT_HAND] = [points[layout.RIGHT_WRIST], *indexes[45:65]]
                face = indexes[65:]
        if face is not None:
            sparse_face = True
            for vertex, index in zip(_OPENPOSE_FACE, face, strict=False):
                if vertex != "-":
                    points[layout.face_points([vertex])] = index
    if (points == ABSENT).all():
        message = "This .pose file has no body, face or hand of MediaPipe or OpenPose. Send one that has."
        raise InvalidInputError("invalid-pose", message)
    return Landmarks(points, eyes, sparse_face)


def _either(named: dict[str, int], mediapipe: list[str], openpose: list[str]) -> list[int]:
    return [named.get(one, named.get(other, ABSENT)) for one, other in zip(mediapipe, openpose, strict=True)]


def densify_face(faces: Floats) -> Floats:
    """Completes OpenPose's faces, (frames, 128, 3), by bending the canonical face through their points."""
    fitted = fit_head(faces).project(REST[FACE])
    misses = faces[..., :2] - fitted[..., :2]
    lost = np.isnan(misses)
    fitted[..., :2] += _spreading() @ np.where(lost, 0, misses)
    fitted[(_spreading() @ lost[..., :1])[..., 0] > 0] = np.nan
    return fitted


@cache
def _spreading() -> Floats:
    """Row v interpolates vertex v between the two OpenPose points beside it on its outline."""
    known = set(layout.face_points(vertex for vertex in _OPENPOSE_FACE if vertex != "-"))
    weights = np.zeros((POINTS, POINTS), np.float32)
    for outline in layout.FACE_OUTLINES:
        places = [place for place, point in enumerate(outline) if point in known]
        for place, heights in zip(places, np.eye(len(places)), strict=True):
            shares = np.interp(range(len(outline)), places, heights, period=len(outline))
            weights[outline, outline[place]] = shares
    return weights[FACE, FACE]
