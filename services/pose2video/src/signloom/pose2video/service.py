"""The operations of pose2video."""

from collections.abc import Iterable, Iterator

from signloom.pose2video.encoding.video import SHORT_VIDEO_FRAMES
from signloom.pose2video.footage.request_bodies import pose_footage, scene_footage
from signloom.pose2video.rendering import memory_for, render
from signloom.shared.contracts.operation import Service
from signloom.shared.contracts.video import POSE_TO_VIDEO, SCENES_TO_VIDEO, VideoOptions, unpack_scenes
from signloom.shared.core.memory import held, reserved

_POSE_COPIES = 4


def pose_to_video(options: VideoOptions, body: Iterable[bytes]) -> Iterator[bytes]:
    with reserved(memory_for(options)):
        yield from render(options, pose_footage(b"".join(held(body, _POSE_COPIES))))


def scenes_to_video(options: VideoOptions, body: Iterable[bytes]) -> Iterator[bytes]:
    with reserved(memory_for(options)):
        yield from render(options, scene_footage(unpack_scenes(body), SHORT_VIDEO_FRAMES))


SERVICE = Service(
    "pose2video",
    POSE_TO_VIDEO.bind(pose_to_video),
    SCENES_TO_VIDEO.bind(scenes_to_video),
    data=lambda chosen: [chosen.pix2pix_model or chosen.models / "pix2pix"],
)
