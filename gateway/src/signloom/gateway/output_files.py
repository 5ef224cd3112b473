"""A text's translation as a file, of the kind that its suffix names."""

from collections.abc import Callable
from pathlib import Path

from signloom.gateway import pipelines, videos
from signloom.gateway.gloss_files import write_gloss_file
from signloom.gateway.messages import GlossedText, TextToVideo, TranslationReport
from signloom.gateway.motion_files import MOTION_TYPES
from signloom.gateway.pose_json import pose_json
from signloom.shared.contracts.video import MEDIA_TYPES
from signloom.shared.core.atomic_files import write_whole
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.layout import FPS

KINDS = [*MEDIA_TYPES, *MOTION_TYPES, "json", "sigml"]


def kind_of(path: Path) -> str:
    return path.suffix.lower().removeprefix(".")


def video_options(kind: str | None) -> dict[str, object]:
    """Those that follow from the kind of a file. A file is never streamed."""
    return {"format": kind if kind in MEDIA_TYPES else None, "stream": False}


def write_translation(
    request: TextToVideo,
    path: Path,
    gloss_file: str | None = None,
    fps: int = FPS,
    gestural: bool = False,
    glossed: GlossedText | None = None,
    avatar: Path | None = None,
    on_progress: Callable[[float], object] = lambda share: None,
) -> TranslationReport | GlossedText:
    """Returns the report of the signing; for SiGML, which has no timeline, the gloss JSON.

    `glossed` is the request's text, where it has been glossed already.
    """
    kind = kind_of(path)
    if kind == "sigml":
        document, written = pipelines.text_to_sigml(request, gestural, glossed)
        write_whole(path, document.encode())
        return written
    if kind in MEDIA_TYPES:
        planned = pipelines.plan_text(request, settings().max_track_seconds, glossed, on_progress)
        write_whole(path, videos.planned_video(planned, request.video))
    else:
        planned = pipelines.plan_text(request, settings().max_pose_seconds, glossed, on_progress)
        motion = planned.plan.file("pose" if kind == "json" else kind, fps, avatar)
        write_whole(path, pose_json(planned.report, motion) if kind == "json" else motion)
    if gloss_file:
        write_gloss_file(planned.report.timeline, path, gloss_file)
    return planned.report
