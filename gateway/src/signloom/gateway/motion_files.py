"""The files that signing is given as, made from its pieces as they are read."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from signloom.shared.contracts.signing import Report, Signing
from signloom.shared.core.current_request import checkpoint
from signloom.shared.signs.motion import pose_file, skeleton
from signloom.shared.signs.motion.channels import CHANNELS, Channels
from signloom.shared.signs.motion.layout import FPS, FRAME_MS
from signloom.shared.signs.motion.timing import sample

MOTION_TYPES = {
    "pose": pose_file.MEDIA_TYPE,
    "glb": "model/gltf-binary",
    "vrma": "model/vrma",
    "bvh": "model/bvh",
}

_BLOCK_FRAMES = 500


def motion_file(
    kind: str, report: Report, pieces: Iterable[Signing], fps: int = FPS, avatar: Path | None = None
) -> Iterator[bytes]:
    """`kind` is a key of `MOTION_TYPES`, and `report` that of all the pieces. `avatar` is for a `.vrma`."""
    own_frames = report.duration_ms // FRAME_MS
    frames, blocks = _frames_within(own_frames, fps), _resampled(pieces, fps)
    if kind == "pose":
        own = (motion for piece in pieces if (motion := pose_file.read_motion(piece.pose)) is not None)
        return pose_file.stream_pose(own if fps == FPS else map(skeleton.points, blocks), frames, fps)
    from signloom.gateway.animation import bvh, glb, vrma  # a seventh of the gateway's start-up

    if kind == "bvh":
        return bvh.write_bvh(blocks, fps, frames)
    if kind == "glb":
        return glb.write_glb(blocks, fps, report)
    return vrma.write_vrma(blocks, fps, report, avatar)


def _frames_within(own_frames: int, fps: int) -> int:
    """How many frames at `fps` start before `own_frames` are over."""
    return -(-own_frames * fps // FPS)


def _resampled(pieces: Iterable[Signing], fps: int) -> Iterator[Channels]:
    """Frames on one clock, in blocks of about one length however long the pieces are."""
    waiting: list[Channels] = []
    start = 0
    for piece in pieces:  # they meet at rest, so none needs a frame of the next
        channels = np.frombuffer(piece.channels, "<f4").reshape(-1, CHANNELS)
        first, stop = _frames_within(start, fps), _frames_within(start + len(channels), fps)
        for frame in range(first, stop, _BLOCK_FRAMES):
            waiting.append(
                sample(channels, np.arange(frame, min(frame + _BLOCK_FRAMES, stop)) * FPS / fps - start)
            )
            if sum(map(len, waiting)) >= _BLOCK_FRAMES:
                checkpoint()
                yield np.concatenate(waiting)
                waiting = []
        start += len(channels)
    if waiting:
        yield np.concatenate(waiting)
