"""Text, glosses and notation to signing."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import ConfigDict, field_validator

from signloom.gateway import pipelines, services, videos
from signloom.gateway.composition import Inline, flat_model, flatten
from signloom.gateway.messages import (
    CaptionedVideo,
    FrameRate,
    GlossedText,
    GlossingOptions,
    GlossToMotion,
    GlossToPose,
    GlossToVideo,
    NotationToMotion,
    ScoredReport,
    ScoredSigning,
    TextToGloss,
    TextToMotion,
    TextToVideo,
    TimelineOption,
    Translation,
    TranslationReport,
)
from signloom.gateway.routes import responses
from signloom.gateway.routes.bodies import from_json, from_query, read_upload
from signloom.gateway.routes.negotiation import negotiate
from signloom.gateway.routes.responses import MOTION_KINDS
from signloom.shared.contracts.signing import SigningOptions
from signloom.shared.contracts.video import MEDIA_TYPES, POSE_TO_VIDEO, VideoOptions
from signloom.shared.core.memory import hold
from signloom.shared.core.settings import settings
from signloom.shared.serving.base import answers, takes_bytes
from signloom.shared.serving.workers import run, stream

_SIGML, _GESTURAL = "application/sigml+xml", "application/sigml-gestural+xml"
_MOTION = answers(*MOTION_KINDS)
_MOTION_OR_JSON = [*MOTION_KINDS, responses.JSON]
_VIDEO = answers(*MEDIA_TYPES.values())

router = APIRouter(tags=["translation"])


class SignMtText(GlossingOptions):
    """The query of the sign.mt client, which adds fields of its own and sends `spoken=null`."""

    model_config = ConfigDict(extra="ignore")
    text: str
    signing: Inline[SigningOptions]

    @field_validator("spoken")
    @classmethod
    def _unset(cls, spoken: str | None) -> str | None:
        return None if spoken in ("null", "undefined") else spoken


class SignMtPose(FrameRate, SignMtText):
    model_config = SignMtText.model_config


class SignMtVideo(SignMtText):
    video: Inline[CaptionedVideo]
    timeline: TimelineOption = False


@router.get("/spoken_text_to_signed_pose", response_class=Response, responses=_MOTION)
async def spoken_text_to_signed_pose(
    query: Annotated[SignMtPose, from_query(SignMtPose)], request: Request
) -> Response:
    plan = partial(pipelines.plan_text, TextToMotion(**dict(query)), settings().max_pose_seconds)
    return await responses.signing_answer(plan, negotiate(request, list(MOTION_KINDS)), query.fps)


@router.get("/spoken_text_to_signed_video", response_model=flat_model(TranslationReport), responses=_VIDEO)
async def spoken_text_to_signed_video(query: Annotated[SignMtVideo, from_query(SignMtVideo)]) -> Response:
    return await _video_answer(TextToVideo(**dict(query)))


@router.post("/v1/text-to-gloss", response_model=GlossedText, responses=answers(_SIGML, _GESTURAL))
async def text_to_gloss(body: Annotated[TextToGloss, from_json(TextToGloss)], request: Request) -> Response:
    if (media_type := negotiate(request, [responses.JSON, _SIGML, _GESTURAL])) != responses.JSON:
        return await _sigml_answer(partial(pipelines.text_to_sigml, body), media_type)
    return await run(lambda: responses.json_answer(pipelines.text_to_gloss(body), responses.VARY))


@router.post("/v1/gloss-to-sigml", response_class=Response, responses=answers(_SIGML, _GESTURAL))
async def gloss_to_sigml(body: Annotated[GlossToPose, from_json(GlossToPose)], request: Request) -> Response:
    return await _sigml_answer(
        partial(pipelines.gloss_to_sigml, body), negotiate(request, [_SIGML, _GESTURAL])
    )


@router.post("/v1/text-to-pose", response_model=flat_model(Translation), responses=_MOTION)
async def text_to_pose(body: Annotated[TextToMotion, from_json(TextToMotion)], request: Request) -> Response:
    plan = partial(pipelines.plan_text, body, settings().max_pose_seconds)
    return await responses.signing_answer(plan, negotiate(request, _MOTION_OR_JSON), body.fps)


@router.post("/v1/text-to-video", response_model=flat_model(TranslationReport), responses=_VIDEO)
async def text_to_video(body: Annotated[TextToVideo, from_json(TextToVideo)]) -> Response:
    return await _video_answer(body)


@router.post("/v1/gloss-to-pose", response_model=ScoredSigning, responses=_MOTION)
async def gloss_to_pose(
    body: Annotated[GlossToMotion, from_json(GlossToMotion)], request: Request
) -> Response:
    plan = partial(pipelines.plan_glosses, body, settings().max_pose_seconds)
    return await responses.signing_answer(plan, negotiate(request, _MOTION_OR_JSON), body.fps)


@router.post("/v1/gloss-to-video", response_model=ScoredReport, responses=_VIDEO)
async def gloss_to_video(body: Annotated[GlossToVideo, from_json(GlossToVideo)]) -> Response:
    return await _video_answer(body)


@router.post("/v1/notation-to-pose", response_model=ScoredSigning, responses=_MOTION)
async def notation_to_pose(
    body: Annotated[NotationToMotion, from_json(NotationToMotion)], request: Request
) -> Response:
    plan = partial(pipelines.plan_notation, body)
    return await responses.signing_answer(plan, negotiate(request, _MOTION_OR_JSON), body.fps)


@router.post("/v1/pose-to-video", openapi_extra=takes_bytes(multipart=True), **responses.VIDEO_ROUTE)
async def pose_to_video(options: Annotated[VideoOptions, Query()], request: Request) -> Response:
    pose = await read_upload(request)
    return await stream(lambda: services.stream(POSE_TO_VIDEO, options, [pose]), MEDIA_TYPES[options.format])


async def _sigml_answer(write: Callable[[bool], tuple[str, GlossedText]], media_type: str) -> Response:
    document, glossed = await run(lambda: write(media_type == _GESTURAL))
    return Response(document, 200, responses.VARY | responses.report_headers(glossed), media_type)


async def _video_answer(request: TextToVideo | GlossToVideo) -> Response:
    if request.timeline:
        return await run(lambda: responses.json_answer(flatten(videos.plan(request).report), {}))
    planned, chunks = await run(lambda: videos.video(request))
    hold(planned.plan.memory_bytes() if planned else 0)
    headers = responses.report_headers(planned.report) if planned else {}
    return await stream(lambda: chunks, MEDIA_TYPES[request.video.picture.format], headers)
