"""The web page and the player: static files that call the public routes."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

_STATIC = Path(__file__).parent / "static"
_POLICY = "default-src 'self'; media-src blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'"
# Each comes after the modules that it imports.
_PLAYER_MODULES = ("dom", "http", "clip", "stream", "transcript", "controls", "style", "view", "element")
_IMPORTS_AND_EXPORTS = re.compile(r"^(import .*\n|export )", re.MULTILINE)
_ALWAYS_ASK = {"Cache-Control": "no-cache"}


class _RevalidatedFiles(StaticFiles):
    """Keeps a browser from mixing the modules of two releases."""

    def file_response(self, *arguments: Any, **options: Any) -> Response:
        response = super().file_response(*arguments, **options)
        response.headers.update(_ALWAYS_ASK)
        return response


def add_web_page(app: FastAPI) -> None:
    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(
            _STATIC / "index.html", headers={"Content-Security-Policy": _POLICY} | _ALWAYS_ASK
        )

    @app.get("/signloom-player.js", include_in_schema=False)
    async def player() -> Response:
        return Response(_player_script(), 200, {"Cache-Control": "max-age=600"}, "text/javascript")

    app.mount("/static", _RevalidatedFiles(directory=_STATIC))


@cache
def _player_script() -> str:
    """The player's modules in one scope, which loads in one request, as a module or as a plain script."""
    modules = ((_STATIC / "player" / f"{name}.js").read_text("utf-8") for name in _PLAYER_MODULES)
    return '(() => {\n"use strict";\n' + _IMPORTS_AND_EXPORTS.sub("", "\n".join(modules)) + "})();\n"
