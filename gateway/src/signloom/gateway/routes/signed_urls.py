"""Handing out signed URLs."""

import time
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter

from signloom.gateway.access.signed_urls import PATHS, sign_url
from signloom.gateway.composition import flatten
from signloom.gateway.messages import SignedUrl, UrlRequest
from signloom.gateway.routes.bodies import from_json
from signloom.shared.core.current_request import current_request

router = APIRouter(tags=["access"])


@router.post("/v1/signed-urls")
async def signed_url(request: Annotated[UrlRequest, from_json(UrlRequest)]) -> SignedUrl:
    """A URL for one text that a browser can fetch with no key."""
    given = flatten(request).model_dump(exclude_defaults=True, exclude={"output", "seconds"})
    options, path = {name: str(value) for name, value in given.items()}, PATHS[request.output]
    if not (name := current_request().key_name):  # whoever may ask without a key may fetch without one
        return SignedUrl(url=f"{path}?{urlencode(options)}", expires=None)
    expires = int(time.time()) + request.seconds
    return SignedUrl(url=sign_url(path, options, name, expires), expires=expires)
