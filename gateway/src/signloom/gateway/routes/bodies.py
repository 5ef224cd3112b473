"""Reading requests and writing answers, as all routes do."""

from collections.abc import Callable, Iterator, Mapping
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from pydantic_core import to_json
from starlette.datastructures import UploadFile

from signloom.gateway.composition import flat_model, parse
from signloom.gateway.messages import GlossedText, ScoredReport
from signloom.gateway.motion_files import MOTION_TYPES
from signloom.gateway.pipelines import Planned
from signloom.gateway.pose_json import pose_json
from signloom.shared.contracts.operation import Message
from signloom.shared.contracts.video import MEDIA_TYPES
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.memory import MIB, hold
from signloom.shared.serving.base import answers
from signloom.shared.serving.workers import run, stream
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.pose_file import MEDIA_TYPE as POSE

JSON = "application/json"
COVERAGE_HEADER = "Signloom-Coverage"
LATE_HEADER = "Signloom-Late"
QUALITY_HEADER = "Signloom-Quality"
MOTION_KINDS = {media_type: kind for kind, media_type in MOTION_TYPES.items()}
VARY = {"Vary": "Accept"}
VIDEO_ROUTE: dict[str, Any] = {"response_class": Response, "responses": answers(*MEDIA_TYPES.values())}

# Of motion, which takes 5 MiB a minute.
_LONGEST_WHOLE_BYTES, _LONGEST_WHOLE_POSE_BYTES = 5 * MIB, 19 * MIB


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


async def read_upload(request: Request, copies: int = 2) -> bytes:
    """The body, or the `file` of a multipart form. The work on it takes `copies` times its size."""

    async def receive() -> Any:
        message = await request.receive()
        hold(copies * len(message.get("body", b"")))
        return message

    counted = Request(request.scope, receive)
    if not request.headers.get("content-type", "").startswith("multipart/form-data"):
        return await counted.body()
    async with counted.form(max_files=1) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise InvalidInputError("invalid-request", "The form needs a file in a field named 'file'.")
        return await file.read()


def report_headers(report: GlossedText | ScoredReport) -> dict[str, str]:
    headers = {COVERAGE_HEADER: report.coverage()}
    if quality := report.quality:
        fitted = str(quality.calibrated).lower()
        headers[QUALITY_HEADER] = (
            f"score={quality.score:g}, estimator={quality.estimator}, calibrated={fitted}"
        )
    return headers


def json_answer(message: Message, headers: Mapping[str, str]) -> Response:
    return Response(to_json(message), headers=headers, media_type=JSON)


async def signing_answer(
    make_plan: Callable[[], Planned[ScoredReport]], media_type: str, fps: int
) -> Response:
    """A file of motion, or pose JSON: whole if it is short, else made as the client reads it."""
    longest = _LONGEST_WHOLE_POSE_BYTES if media_type == POSE else _LONGEST_WHOLE_BYTES

    def prepare() -> tuple[dict[str, str], bytes | Iterator[bytes]]:
        report, plan = make_plan()
        chunks = plan.file(MOTION_KINDS.get(media_type, "pose"), fps)
        if media_type == JSON:
            chunks = pose_json(report, chunks)
        if plan.motion_bytes * max(fps / FPS, 1) <= longest:
            return report_headers(report) | VARY, b"".join(chunks)
        hold(plan.memory_bytes())
        return report_headers(report) | VARY, chunks

    headers, body = await run(prepare)
    if isinstance(body, bytes):
        return Response(body, 200, headers, media_type)
    return await stream(lambda: body, media_type, headers)
