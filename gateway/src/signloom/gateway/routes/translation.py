"""Text, glosses and notation to signing."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import ConfigDict, field_validator

from signloom.gateway import pipelines, services
from signloom.gateway.composition import Inline, flat_model
from signloom.gateway.messages import (
    CaptionedVideo,
    GlossedText,
    GlossingOptions,
    GlossToPose,
    GlossToVideo,
    NotationToPose,
    ScoredSigning,
    TextToGloss,
    TextToPose,
    TextToVideo,
    Translation,
)
from signloom.gateway.routes import bodies
from signloom.gateway.routes.bodies import from_json, from_query
from signloom.gateway.scenes import captioned_scene
from signloom.shared.contracts.signing import SigningOptions
from signloom.shared.contracts.video import MEDIA_TYPES, POSE_TO_VIDEO, VideoOptions
from signloom.shared.serving.base import answers, takes_bytes
from signloom.shared.serving.workers import run, stream
from signloom.shared.signs.motion.pose_file import MEDIA_TYPE as POSE

_SIGML = "application/sigml+xml"
VIDEO_ROUTE: dict[str, Any] = {"response_class": Response, "responses": answers(*MEDIA_TYPES.values())}

router = APIRouter(tags=["translation"])


class SignMtPose(GlossingOptions):
    """The query of the sign.mt client, which adds fields of its own and sends `spoken=null`."""

    model_config = ConfigDict(extra="ignore")
    text: str
    signing: Inline[SigningOptions]

    @field_validator("spoken")
    @classmethod
    def _unset(cls, spoken: str | None) -> str | None:
        return None if spoken in ("null", "undefined") else spoken


class SignMtVideo(SignMtPose):
    video: Inline[CaptionedVideo]


@router.get("/spoken_text_to_signed_pose", response_class=Response, responses=answers(POSE))
async def spoken_text_to_signed_pose(query: Annotated[SignMtPose, from_query(SignMtPose)]) -> Response:
    return await bodies.signing_answer(lambda: pipelines.text_to_pose(TextToPose(**dict(query))))


@router.get("/spoken_text_to_signed_video", **VIDEO_ROUTE)
async def spoken_text_to_signed_video(query: Annotated[SignMtVideo, from_query(SignMtVideo)]) -> Response:
    return await text_to_video(TextToVideo(**dict(query)))


@router.post("/v1/text-to-gloss", response_model=GlossedText, responses=answers(_SIGML))
async def text_to_gloss(body: Annotated[TextToGloss, from_json(TextToGloss)], request: Request) -> Response:
    if bodies.prefers(request, _SIGML):
        document, glossed = await run(lambda: pipelines.text_to_sigml(body))
        return Response(document, 200, bodies.VARY | bodies.report_headers(glossed), _SIGML)
    return await run(lambda: bodies.json_answer(pipelines.text_to_gloss(body), bodies.VARY))


@router.post("/v1/text-to-pose", response_model=flat_model(Translation), responses=answers(POSE))
async def text_to_pose(body: Annotated[TextToPose, from_json(TextToPose)], request: Request) -> Response:
    return await bodies.signing_answer(
        lambda: pipelines.text_to_pose(body), bodies.prefers(request, bodies.JSON)
    )


@router.post("/v1/text-to-video", **VIDEO_ROUTE)
async def text_to_video(body: Annotated[TextToVideo, from_json(TextToVideo)]) -> Response:
    translation = await run(lambda: pipelines.text_to_pose(body))
    media_type, headers = MEDIA_TYPES[body.video.picture.format], bodies.report_headers(translation)
    return await stream(lambda: pipelines.translation_to_video(translation, body.video), media_type, headers)


@router.post("/v1/gloss-to-pose", response_model=ScoredSigning, responses=answers(POSE))
async def gloss_to_pose(body: Annotated[GlossToPose, from_json(GlossToPose)], request: Request) -> Response:
    return await bodies.signing_answer(
        lambda: pipelines.gloss_to_pose(body), bodies.prefers(request, bodies.JSON)
    )


@router.post("/v1/gloss-to-video", **VIDEO_ROUTE)
async def gloss_to_video(body: Annotated[GlossToVideo, from_json(GlossToVideo)]) -> Response:
    signing = await run(lambda: pipelines.gloss_to_pose(body))
    return await stream(
        lambda: pipelines.scenes_to_video([captioned_scene(signing, body.video.caption_kind())], body.video),
        MEDIA_TYPES[body.video.picture.format],
        bodies.report_headers(signing),
    )


@router.post("/v1/notation-to-pose", response_model=ScoredSigning, responses=answers(POSE))
async def notation_to_pose(
    body: Annotated[NotationToPose, from_json(NotationToPose)], request: Request
) -> Response:
    return await bodies.signing_answer(
        lambda: pipelines.notation_to_pose(body), bodies.prefers(request, bodies.JSON)
    )


@router.post("/v1/pose-to-video", openapi_extra=takes_bytes(multipart=True), **VIDEO_ROUTE)
async def pose_to_video(options: Annotated[VideoOptions, Query()], request: Request) -> Response:
    pose = await bodies.read_upload(request)
    return await stream(lambda: services.stream(POSE_TO_VIDEO, options, [pose]), MEDIA_TYPES[options.format])
