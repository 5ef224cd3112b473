"""Writing answers, as all routes do."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from fastapi import Response
from pydantic_core import to_json

from signloom.gateway.messages import GlossedText, ScoredReport
from signloom.gateway.motion_files import MOTION_TYPES
from signloom.gateway.pipelines import Planned
from signloom.gateway.pose_json import pose_json
from signloom.shared.contracts.operation import Message
from signloom.shared.contracts.video import MEDIA_TYPES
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
