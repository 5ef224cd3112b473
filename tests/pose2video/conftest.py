import io

import av
import numpy as np
import pytest
from pose_format import Pose
from pose_format.numpy import NumPyPoseBody
from pose_format.pose_header import PoseHeader, PoseHeaderComponent, PoseHeaderDimensions

from signloom.pose2video.service import pose_to_video, scenes_to_video
from signloom.shared.contracts.video import VideoOptions, pack_scenes
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.signer import resting


class Studio:
    """Makes poses, and videos of them."""

    @staticmethod
    def wave(frames=10):
        """The right hand rises from rest, then circles."""
        motion = resting(frames)
        time = np.arange(frames)
        path = np.c_[
            20 * np.sin(time / 4), -np.minimum(time * 25, 180) + 20 * np.cos(time / 4) - 20, 0 * time
        ]
        motion[:, np.r_[layout.RIGHT_WRIST, layout.RIGHT_HAND]] += path[:, None]
        return motion

    @staticmethod
    def file(components, points, fps=25, confidence=None, dimensions=(512, 512)):
        """`components` maps names to point names; `points` is shaped (frames, people, points, axes)."""
        axes = "XYZ"[: points.shape[-1]] + "C"
        parts = [
            PoseHeaderComponent(name, names, [], [(0, 0, 0)], axes) for name, names in components.items()
        ]
        confidence = np.ones(points.shape[:-1]) if confidence is None else confidence
        body = NumPyPoseBody(fps, points.astype(np.float32), confidence.astype(np.float32))
        buffer = io.BytesIO()
        Pose(PoseHeader(0.2, PoseHeaderDimensions(*dimensions), parts), body).write(buffer)
        return buffer.getvalue()

    def mediapipe(self, points, **options):
        components = {
            "POSE_LANDMARKS": layout.BODY_NAMES,
            "FACE_LANDMARKS": layout.FACE_NAMES,
            "LEFT_HAND_LANDMARKS": layout.HAND_NAMES,
            "RIGHT_HAND_LANDMARKS": layout.HAND_NAMES,
        }
        return self.file(components, points if points.ndim == 4 else points[:, None], **options)

    @staticmethod
    def video(source, **options):
        """`source` is a motion, a .pose file or a list of scenes."""
        options = VideoOptions(**{"size": 128} | options)
        if isinstance(source, list):
            return b"".join(scenes_to_video(options, pack_scenes(source)))
        return b"".join(pose_to_video(options, [source if isinstance(source, bytes) else write_pose(source)]))

    def frames(self, source, **options):
        with av.open(io.BytesIO(self.video(source, **options))) as container:
            return np.stack([frame.to_ndarray(format="rgb24") for frame in container.decode()]).astype(int)


@pytest.fixture(scope="session")
def studio():
    return Studio()
