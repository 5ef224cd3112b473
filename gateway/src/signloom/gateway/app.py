"""The gateway as an HTTP application."""

from fastapi.middleware.cors import CORSMiddleware
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware

from signloom.gateway import services
from signloom.gateway.access.guard import Guard
from signloom.gateway.access.keys import keyring
from signloom.gateway.caching.middleware import Caching
from signloom.gateway.openapi import complete_openapi
from signloom.gateway.routes import (
    inventory,
    phrasebook,
    recognition,
    signed_urls,
    signwriting,
    subtitles,
    text,
    translation,
)
from signloom.gateway.routes.responses import COVERAGE_HEADER, LATE_HEADER, QUALITY_HEADER
from signloom.gateway.studies import routes as studies
from signloom.gateway.web import add_web_page
from signloom.shared.core.current_request import ID_HEADER, WARNING_HEADER
from signloom.shared.core.settings import settings
from signloom.shared.serving.base import base_app
from signloom.shared.signs.motion.pose_file import MEDIA_TYPE as POSE

_UPLOAD_LIMITS = {
    **dict.fromkeys(
        ("/v1/pose-to-video", "/v1/video-to-pose", "/v1/sign-to-text"), lambda: settings().max_upload_bytes
    ),
    **dict.fromkeys(("/v1/subtitles-to-pose", "/v1/subtitles-to-video"), lambda: settings().max_json_bytes),
}
_CACHED_PATHS = {
    "/spoken_text_to_signed_pose",
    "/spoken_text_to_signed_video",
    "/v1/text-to-gloss",
    "/v1/text-to-signwriting",
    "/v1/text-to-pose",
    "/v1/text-to-video",
    "/v1/gloss-to-pose",
    "/v1/gloss-to-video",
    "/v1/gloss-to-sigml",
    "/v1/notation-to-pose",
    "/v1/text-to-text",
    "/v1/languages",
    "/v1/lexicons",
    "/v1/signs",
}
# Video is compressed already, and gzip takes far longer over a pose than making it does.
_NOT_GZIPPED = (POSE, "video/*", "image/gif", "image/png", "font/*")
# 3D files gain a fifth from a higher level, at a fraction of the time that making them takes.
_3D, _NOT_3D = "model/*", ("application/*", "text/*", "video/*", "image/*", "font/*")
_EXPOSED_HEADERS = [COVERAGE_HEADER, LATE_HEADER, QUALITY_HEADER, WARNING_HEADER, ID_HEADER]


def _check_ready() -> None:
    """Check the keys and the services in this process. Without a remote one, other routes still work."""
    keyring()
    for transport in map(services.transport, services.NAMES):
        if not transport.is_remote:
            transport.check_ready()


app = base_app(
    "Signloom",
    _UPLOAD_LIMITS,
    _check_ready,
    [
        Middleware(Guard),
        Middleware(GZipMiddleware, compresslevel=1, exclude_content_types=(*_NOT_GZIPPED, _3D)),
        Middleware(GZipMiddleware, compresslevel=6, exclude_content_types=_NOT_3D),
        Middleware(Caching, paths=_CACHED_PATHS),
    ],
)
# Outermost, so that a preflight needs no key and a page can read every refusal.
app.add_middleware(
    CORSMiddleware,
    allow_origins=settings().cors_origins,
    allow_methods=["GET", "POST"],
    allow_headers=["*"],
    expose_headers=[*_EXPOSED_HEADERS, "ETag", "Retry-After", "Content-Range", "Content-Disposition"],
    max_age=7200,
)
for routes in (
    translation,
    signwriting,
    subtitles,
    recognition,
    text,
    phrasebook,
    inventory,
    signed_urls,
    studies,
):
    app.include_router(routes.router)
add_web_page(app)
complete_openapi(app, _CACHED_PATHS)
