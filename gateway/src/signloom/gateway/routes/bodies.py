"""Reading requests and writing answers, as all routes do."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json
from starlette.datastructures import UploadFile

from signloom.gateway.composition import flat_model, parse
from signloom.gateway.messages import GlossedText, ScoredSigning, TrackReport
from signloom.gateway.pose_json import pose_json
from signloom.shared.contracts.operation import Message
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.serving.workers import run
from signloom.shared.signs.motion.pose_file import MEDIA_TYPE as POSE

JSON = "application/json"
COVERAGE_HEADER = "Signloom-Coverage"
LATE_HEADER = "Signloom-Late"
QUALITY_HEADER = "Signloom-Quality"
VARY = {"Vary": "Accept"}

_LONGEST_WHOLE_POSE_BYTES = 4 * 2**20  # a minute of signing


def from_json(model: type[Message]) -> Any:
    """The dependency that reads a JSON body as a `Composed` request."""
    return _reader(model, flat_model(model))


def from_query(model: type[Message]) -> Any:
    """The dependency that reads the query as a `Composed` request."""
    return _reader(model, Annotated[flat_model(model), Query()])


def _reader(model: type[Message], annotation: Any) -> Any:
    async def read(body: Any) -> Message:
        return parse(model, **dict(body))

    read.__annotations__["body"] = annotation
    return Depends(read)


async def read_upload(request: Request) -> bytes:
    """The body, or the `file` of a multipart form."""
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        return await request.body()
    async with request.form(max_files=1) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise InvalidInputError("invalid-request", "The form needs a file in a field named 'file'.")
        return await file.read()


def prefers(request: Request, media_type: str) -> bool:
    """Whether the client asks for `media_type` ahead of a route's usual answer."""
    offers = [
        offer.replace(" ", "").lower().split(";") for offer in request.headers.get("accept", "").split(",")
    ]

    def weight(offer: list[str]) -> str:
        # Weights have one digit before the point, so they compare as text.
        return next((field[2:].rstrip("0.") for field in offer[1:] if field.startswith("q=")), "1")

    return max(offers, key=lambda offer: (weight(offer), "*" not in offer[0]))[0] == media_type


def report_headers(report: GlossedText | ScoredSigning | TrackReport) -> dict[str, str]:
    headers = {COVERAGE_HEADER: report.coverage()}
    if quality := report.quality:
        fitted = str(quality.calibrated).lower()
        headers[QUALITY_HEADER] = (
            f"score={quality.score:g}, estimator={quality.estimator}, calibrated={fitted}"
        )
    return headers


def json_answer(message: Message, headers: Mapping[str, str]) -> Response:
    return Response(to_json(message), headers=headers, media_type=JSON)


async def signing_answer(sign: Callable[[], ScoredSigning], as_json: bool = False) -> Response:
    def answer() -> Response:
        signing = sign()
        headers = report_headers(signing) | VARY
        if not as_json:
            return Response(signing.pose, 200, headers, POSE)
        if len(signing.pose) > _LONGEST_WHOLE_POSE_BYTES:
            return StreamingResponse(pose_json(signing), 200, headers, JSON)
        return Response(b"".join(pose_json(signing)), 200, headers, JSON)

    return await run(answer)
