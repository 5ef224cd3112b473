"""Subtitle files to signed tracks."""

from itertools import chain
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from signloom.gateway import pipelines
from signloom.gateway.messages import SubtitlesToPose, SubtitlesToVideo, TrackReport
from signloom.gateway.routes.exchange import (
    JSON,
    LATE_HEADER,
    VARY,
    json_answer,
    prefers,
    read_upload,
    report_headers,
)
from signloom.gateway.routes.translation import VIDEO_ROUTE
from signloom.gateway.subtitles.track import SubtitleTrack
from signloom.shared.contracts.video import MEDIA_TYPES
from signloom.shared.serving.base import answers, takes_bytes
from signloom.shared.serving.workers import run, stream
from signloom.shared.signs.motion.pose_file import MEDIA_TYPE as POSE
from signloom.shared.spoken.text_files import decode_text

# About a minute of speech, which is planned in a tenth of a second.
_MOST_CHARACTERS_PLANNED = 1000

router = APIRouter(tags=["subtitles"])


@router.post(
    "/v1/subtitles-to-pose",
    response_model=TrackReport,
    responses=answers(POSE),
    openapi_extra=takes_bytes(multipart=True),
)
async def subtitles_to_pose(options: Annotated[SubtitlesToPose, Query()], request: Request) -> Response:
    """With `Accept: application/json`, the report alone, which holds for the video too."""
    track = await _track(options, request)
    if not await _plan(track, request):
        return Response()
    report = track.report
    headers = _headers(report) | VARY
    if prefers(request, JSON):
        return await run(lambda: json_answer(report, headers))
    return await stream(lambda: track.pose(report), POSE, headers)


@router.post("/v1/subtitles-to-video", openapi_extra=takes_bytes(multipart=True), **VIDEO_ROUTE)
async def subtitles_to_video(options: Annotated[SubtitlesToVideo, Query()], request: Request) -> Response:
    """A long track starts at once, so without the report's headers, unless `min_quality` must be checked."""
    track = await _track(options, request)
    planned = options.min_quality is not None or track.characters <= _MOST_CHARACTERS_PLANNED
    if planned and not await _plan(track, request):
        return Response()
    headers = _headers(track.report) if planned else {}
    scenes = track.scenes(options.caption_kind())
    # Making the first scene finds a wrong language or glosser while an error can still be answered.
    first = await run(lambda: next(scenes))
    return await stream(
        lambda: pipelines.scenes_to_video(chain([first], scenes), options),
        MEDIA_TYPES[options.format],
        headers,
    )


async def _track(options: SubtitlesToPose, request: Request) -> SubtitleTrack:
    data = await read_upload(request)
    return await run(lambda: SubtitleTrack(decode_text(data, "The upload"), options))


async def _plan(track: SubtitleTrack, request: Request) -> bool:
    """Go through the track once, while errors and headers can still be sent. False if the client left."""
    scenes = track.scenes()
    while await run(lambda: next(scenes, None)):
        if await request.is_disconnected():
            return False
    return True


def _headers(report: TrackReport) -> dict[str, str]:
    return report_headers(report) | {LATE_HEADER: str(len(report.late()))}
