"""Subtitle files to signed tracks."""

from itertools import chain
from typing import Annotated

from fastapi import APIRouter, Request, Response

from signloom.gateway import videos
from signloom.gateway.messages import SubtitlesToMotion, SubtitlesToPose, SubtitlesToVideo, TrackReport
from signloom.gateway.routes import responses
from signloom.gateway.routes.bodies import from_query, read_upload
from signloom.gateway.routes.negotiation import negotiate
from signloom.gateway.routes.responses import MOTION_KINDS
from signloom.gateway.subtitles.track import SubtitleTrack
from signloom.shared.contracts.video import MEDIA_TYPES
from signloom.shared.languages import spoken_around
from signloom.shared.serving.base import answers, takes_bytes
from signloom.shared.serving.workers import run, stream
from signloom.shared.spoken.text_files import decode_text

_UPLOAD_COPIES = 40  # as lines, cues and passages

router = APIRouter(tags=["subtitles"])


@router.post(
    "/v1/subtitles-to-pose",
    response_model=TrackReport,
    responses=answers(*MOTION_KINDS),
    openapi_extra=takes_bytes(multipart=True),
)
async def subtitles_to_pose(
    options: Annotated[SubtitlesToMotion, from_query(SubtitlesToMotion)], request: Request
) -> Response:
    """With `Accept: application/json`, the report alone, which holds for the video too."""
    media_type = negotiate(request, [*MOTION_KINDS, responses.JSON])
    track = await _track(options, request)
    await _plan(track)
    report = track.report
    headers = _headers(report) | responses.VARY
    if media_type == responses.JSON:
        return await run(lambda: responses.json_answer(report, headers))
    return await stream(
        lambda: track.file(report, MOTION_KINDS[media_type], options.fps), media_type, headers
    )


@router.post("/v1/subtitles-to-video", openapi_extra=takes_bytes(multipart=True), **responses.VIDEO_ROUTE)
async def subtitles_to_video(
    options: Annotated[SubtitlesToVideo, from_query(SubtitlesToVideo)], request: Request
) -> Response:
    """A long track starts at once, so without the report's headers, unless `min_quality` must be checked."""
    track = await _track(options, request)
    planned = videos.needs_plan(track.characters, options)
    if planned:
        await _plan(track)
    headers, credits = (_headers(track.report), track.report.credits) if planned else ({}, [])
    scenes = track.scenes(options.video.caption_kind())
    # Making the first scene finds a wrong language or glosser while an error can still be answered.
    first = await run(lambda: next(scenes))
    media_type = MEDIA_TYPES[options.video.picture.format]
    return await stream(
        lambda: videos.scenes_to_video(chain([first], scenes), options.video, credits), media_type, headers
    )


async def _track(options: SubtitlesToPose, request: Request) -> SubtitleTrack:
    data = await read_upload(request, _UPLOAD_COPIES)
    spoken = options.spoken or spoken_around(options.signed)
    return await run(lambda: SubtitleTrack(decode_text(data, "The upload", spoken), options))


async def _plan(track: SubtitleTrack) -> None:
    """Go through the track once, a sentence at a time, while errors and headers can still be sent."""
    sentences = track.sentences()
    while await run(lambda: next(sentences, None)):
        pass


def _headers(report: TrackReport) -> dict[str, str]:
    return responses.report_headers(report) | {responses.LATE_HEADER: str(len(report.late()))}
