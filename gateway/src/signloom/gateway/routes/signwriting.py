"""Text to SignWriting."""

import re
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import ConfigDict, Field

from signloom.gateway import pipelines
from signloom.gateway.messages import TextToGloss, WrittenText
from signloom.gateway.routes import responses
from signloom.gateway.routes.bodies import from_json
from signloom.gateway.routes.negotiation import negotiate
from signloom.shared.contracts.operation import Message
from signloom.shared.core.errors import TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.serving.base import answers
from signloom.shared.serving.workers import run

_SVG = "image/svg+xml"
_MOST_TEXTS = 500

router = APIRouter(tags=["translation"])


class SignMtTexts(Message):
    """What the sign.mt client posts."""

    model_config = ConfigDict(extra="ignore")
    texts: list[str] = Field(max_length=_MOST_TEXTS, examples=[["Das Kind kommt."]])
    spoken_language: str | None = Field(None, max_length=35, examples=["de"])
    signed_language: str = Field(max_length=35, examples=["sgg"])


class SignMtWriting(Message):
    input: list[str]
    output: list[str] = Field(description="The FSW of each text.")


@router.post("/v1/text-to-signwriting", response_model=WrittenText, responses=answers(_SVG))
async def text_to_signwriting(
    body: Annotated[TextToGloss, from_json(TextToGloss)], request: Request
) -> Response:
    as_picture = negotiate(request, [responses.JSON, _SVG]) == _SVG
    written, svg = await run(lambda: pipelines.text_to_signwriting(body, as_picture))
    headers = responses.VARY | responses.report_headers(written)
    if svg:
        return Response(svg, 200, headers, _SVG)
    return await run(lambda: responses.json_answer(written, headers))


@router.post("/spoken_text_to_signwriting")
async def spoken_text_to_signwriting(body: SignMtTexts) -> SignMtWriting:
    if sum(map(len, body.texts)) > (limit := settings().max_text_characters):
        raise TooLargeError("text-too-long", f"The texts have over {limit:,} characters. Send them in parts.")

    def write(text: str) -> str:
        request = TextToGloss(text=text, spoken=body.spoken_language, signed=body.signed_language)
        written, _ = pipelines.text_to_signwriting(request, allow_empty=True)
        return " ".join(map(_in_middle_box, written.signwriting.split()))

    return SignMtWriting(input=body.texts, output=await run(lambda: list(map(write, body.texts))))


def _in_middle_box(sign: str) -> str:
    """sign.mt removes the spaces, and finds each sign again by the M that starts it."""
    if sign.startswith("S"):  # punctuation, which is centred
        x, y = map(int, sign[6:].split("x"))
        return f"M{1000 - x}x{1000 - y}{sign}"
    return re.sub("^.*?[BLMR]", "M", sign)
