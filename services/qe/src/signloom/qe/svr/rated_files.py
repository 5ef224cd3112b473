"""The features that a rating gives, or that its video or pose file does."""

import os
from contextlib import suppress
from pathlib import Path

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.pose_file import read_pose
from signloom.shared.signs.video_file import open_video
from signloom.shared.training.ratings import Rating


def known_features(rating: Rating, folder: Path) -> dict[str, float]:
    """Those given, and the frames of `video` where it is a file. An address is never fetched."""
    known = {name: value for name, value in (rating.features or {}).items() if value is not None}
    if "frames" not in known and rating.video and os.path.isfile(path := folder / rating.video):  # noqa: PTH113 - it takes any name
        known["frames"] = round(_seconds(path) * FPS)
    return known


def _seconds(path: Path) -> float:
    if path.suffix.lower() == ".pose":
        body = read_pose(path.read_bytes()).body
        return float(len(body.data) / body.fps)
    with path.open("rb") as file, suppress(InvalidInputError), open_video(file) as (video, _):
        if video.duration:
            return video.duration / 1e6
    raise InvalidInputError(
        "invalid-ratings", f"{path.name} is not a video of known length, or a .pose file."
    )
