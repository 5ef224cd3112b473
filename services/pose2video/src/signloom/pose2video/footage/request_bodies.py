"""Request bodies to footage."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from signloom.pose2video.captions import captions_by_frame
from signloom.pose2video.footage.foreign import foreign_footage
from signloom.pose2video.footage.shots import Footage, Shot, cut, without_nonsense
from signloom.shared.contracts.video import Caption, Scene
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.layout import FPS, LEFT_SHOULDER, RIGHT_SHOULDER, Motion
from signloom.shared.signs.motion.pose_file import read_motion, read_pose
from signloom.shared.signs.motion.signer import REST

_SWAY = 40  # how far the canonical signer's shoulders may stray, in pixels


def pose_footage(data: bytes) -> Footage:
    motion = read_motion(data)
    if motion is not None and _is_in_place(motion):
        _refuse_past(len(motion) / FPS, "max_pose_seconds")
        return Footage(_shots(motion), len(motion))
    pose = read_pose(data)
    _refuse_past(len(pose.body.data) / pose.body.fps, "max_pose_seconds")
    return foreign_footage(pose)


def scene_footage(scenes: Iterable[Scene], lookahead_frames: int) -> Footage:
    """Reads just past `lookahead_frames`, to learn whether the video is short, and the rest lazily."""
    scenes = iter(scenes)
    if (first := next(scenes, None)) is None:
        raise InvalidInputError("invalid-request", "There is no scene to show. Send at least one.")
    remaining = _checked(chain([first], scenes))
    ahead: list[Iterator[Shot]] = []
    frames = 0
    for length, shots in remaining:
        ahead.append(shots)
        frames += length
        # A lone scene, however long, is worth the wait to learn the video's length.
        if frames > lookahead_frames and len(ahead) > 1:
            return Footage(
                chain(*ahead, chain.from_iterable(shots for _, shots in remaining)),
                None,
                credits=first.credits,
            )
    return Footage(chain(*ahead), frames, credits=first.credits)


def _is_in_place(motion: Motion) -> bool:
    """False for a file of ours that another program has scaled or moved, and that needs framing again."""
    shoulders = [LEFT_SHOULDER, RIGHT_SHOULDER]
    return bool(
        (np.abs(motion[:, shoulders, :2] - REST[shoulders, :2]) < _SWAY).all(axis=(1, 2)).mean() > 0.5
    )


def _checked(scenes: Iterable[Scene]) -> Iterator[tuple[int, Iterator[Shot]]]:
    frames = 0
    for number, scene in enumerate(scenes, 1):
        motion = read_motion(scene.pose)
        if motion is None:
            message = f"Scene {number} holds no motion made by Signloom. Send other poses to pose-to-video."
            raise InvalidInputError("invalid-pose", message)
        frames += len(motion)
        _refuse_past(frames / FPS, "max_track_seconds")
        yield len(motion), _shots(motion, scene.captions)


def _shots(motion: Motion, captions: Sequence[Caption] = ()) -> Iterator[Shot]:
    pages = captions_by_frame(captions, motion) if captions else None
    yield from cut(len(motion), lambda start, stop: without_nonsense(motion[start:stop, None]), pages)


def _refuse_past(seconds: float, setting: str) -> None:
    limit = getattr(settings(), setting)
    if seconds > limit:
        message = f"The video would last over {limit} seconds. Split it, or raise SIGNLOOM_{setting.upper()}."
        raise TooLargeError("video-too-long", message)
