"""Video and poses to text."""

from collections.abc import Iterator
from typing import Annotated

from fastapi import APIRouter, Request, Response

from signloom.gateway import recognition
from signloom.gateway.messages import RecognizedText, SignToText
from signloom.gateway.routes.bodies import from_query, read_upload
from signloom.gateway.routes.negotiation import negotiate
from signloom.gateway.routes.responses import JSON
from signloom.shared.serving.base import answers, takes_bytes
from signloom.shared.serving.workers import stream
from signloom.shared.signs.motion.pose_file import MEDIA_TYPE as POSE

router = APIRouter(tags=["recognition"])


@router.post(
    "/v1/video-to-pose",
    response_class=Response,
    responses=answers(POSE),
    openapi_extra=takes_bytes(multipart=True),
)
async def video_to_pose(request: Request) -> Response:
    """The signer's landmarks at 25 fps, scaled by the shoulders. Lost points have confidence 0."""
    negotiate(request, [POSE])
    upload = await read_upload(request)
    return await stream(lambda: recognition.video_to_pose([upload]), POSE)


@router.post("/v1/sign-to-text", response_model=RecognizedText, openapi_extra=takes_bytes(multipart=True))
async def sign_to_text(options: Annotated[SignToText, from_query(SignToText)], request: Request) -> Response:
    """The signs that were made out in a video or a `.pose` file, and their words."""
    upload = await read_upload(request)

    def answer() -> Iterator[bytes]:
        yield recognition.sign_to_text(options, [upload]).model_dump_json().encode()

    # Tracking takes seconds, so it queues with the videos and not with the short requests.
    return await stream(answer, JSON)
