"""What the routes cannot say of themselves in OpenAPI: keys, conditional answers, and examples that run."""

from collections.abc import Collection
from functools import cache
from typing import Any

from fastapi import FastAPI

from signloom.gateway.access.guard import OPEN_PATHS
from signloom.shared.signs.motion.pose_file import MEDIA_TYPE as POSE

_TEXT = {"text": "Où est la gare ?", "spoken": "fr", "signed": "fsl"}
_GLOSSES = {"glosses": ["GARE", "OÙ"], "signed": "fsl"}
_BODY_EXAMPLES: dict[str, dict[str, Any]] = {
    "/v1/text-to-gloss": _TEXT,
    "/v1/text-to-signwriting": {"text": "Das Kind kommt.", "spoken": "de", "signed": "sgg"},
    "/spoken_text_to_signwriting": {
        "texts": ["Das Kind kommt."],
        "spoken_language": "de",
        "signed_language": "sgg",
    },
    "/v1/text-to-pose": _TEXT,
    "/v1/text-to-video": _TEXT | {"captions": "gloss"},
    "/v1/signed-urls": _TEXT,
    "/v1/gloss-to-pose": _GLOSSES,
    "/v1/gloss-to-video": _GLOSSES,
    "/v1/gloss-to-sigml": _GLOSSES,
    "/v1/gloss-lines": {"lines": ["GARE OÙ wh?"], "signed": "fsl"},
    "/v1/phrasebook/save": _TEXT | {"glosses": "GARE OÙ wh?"},
    "/v1/phrasebook/remove": _TEXT | {"revision": "r0123456789ab"},
    "/v1/notation-to-pose": {"hamnosys": "hamflathand hamextfingeru hampalmd hamchest hammover"},
    "/v1/quality": _TEXT | _GLOSSES | {"direction": "spoken-to-signed"},
    "/v1/text-to-text": {"text": "I am ready.", "source": "en", "target": "fr", "speaker_gender": "feminine"},
}


def complete_openapi(app: FastAPI, cached_paths: Collection[str]) -> None:
    generate = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        document = generate()
        document["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        for path, operations in document["paths"].items():
            for method, operation in operations.items():
                _complete(path, method, operation, path in cached_paths)
        return document

    app.openapi = openapi  # type: ignore[method-assign]


def _complete(path: str, method: str, operation: dict[str, Any], cached: bool) -> None:
    responses = operation["responses"]
    # Generated clients send no Accept, and expect the first type.
    content = responses["200"]["content"]
    responses["200"]["content"] = {
        usual: content[usual] for usual in (POSE, "video/mp4") if usual in content
    } | content
    if path not in OPEN_PATHS:
        operation["security"] = [{"key": []}, {}]  # whether a key is needed depends on the installation
    if cached:
        responses["304"] = {"description": "The answer still has the ETag sent in If-None-Match."}
        if method == "get" and path.startswith("/spoken_"):
            responses["206"] = responses["200"] | {"description": "The bytes asked for in Range."}
    if path in _BODY_EXAMPLES:
        operation["requestBody"]["content"]["application/json"]["example"] = _BODY_EXAMPLES[path]
    for parameter in operation.get("parameters", ()):
        if parameter["name"] in _TEXT:
            parameter["example"] = _TEXT[parameter["name"]]
