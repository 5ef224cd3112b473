"""Translation between spoken languages, gloss lines, and scoring any system's translation."""

from typing import Annotated

from fastapi import APIRouter

from signloom.gateway import pipelines
from signloom.gateway.messages import ScoredText, TextToText
from signloom.gateway.quality import score
from signloom.gateway.routes.bodies import from_json
from signloom.gateway.services import call
from signloom.shared.contracts.gloss_lines import CONVERT_LINES, Lines, LinesRequest
from signloom.shared.contracts.inventory import Nothing
from signloom.shared.contracts.quality import Quality, QualityRequest
from signloom.shared.contracts.text import LIST_TEXT_PAIRS, TextPairs
from signloom.shared.serving.workers import run

router = APIRouter()


@router.post("/v1/text-to-text", tags=["spoken languages"])
async def text_to_text(request: Annotated[TextToText, from_json(TextToText)]) -> ScoredText:
    return await run(lambda: pipelines.text_to_text(request))


@router.get("/v1/text-pairs", tags=["spoken languages"])
async def text_pairs() -> TextPairs:
    return await run(lambda: call(LIST_TEXT_PAIRS, Nothing()))


@router.post("/v1/gloss-lines", tags=["translation"])
async def gloss_lines(request: Annotated[LinesRequest, from_json(LinesRequest)]) -> Lines:
    """Gloss lines to the sentences of gloss JSON, or those to lines."""
    return await run(lambda: call(CONVERT_LINES, request))


@router.post("/v1/quality", tags=["quality"])
async def quality(request: QualityRequest) -> Quality:
    """A score from 0 to 100 and its reasons, from the source and the translation alone."""
    return await run(lambda: score(request))
