"""What a service's answers depend on besides the request, and whether it can be read."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from stat import S_ISDIR

import signloom
from signloom.shared.core.errors import SignloomError, UnavailableError
from signloom.shared.core.settings import Settings, settings

HEADER = "Signloom-Revision"


def revision(service: str) -> str:
    """Changes with the code, the settings, and the lexicons, models and glossary that `service` reads."""
    fixed, paths = _basis(service)
    return _digest(fixed, *_states(paths))


def check_data(service: str) -> None:
    """Raise unless the shipped lexicon, the folder of imported ones and the glossary can be read."""
    paths = _data(service, settings())
    try:
        if settings().lexicons in paths:
            from signloom.shared.signs.library.installed import library

            library().shipped(["fsl"])
        if (glossary := settings().glossary) and glossary in paths:
            from signloom.shared.signs.glossary import read_glossary

            read_glossary(glossary)
    except (OSError, SignloomError) as error:
        raise UnavailableError("not-ready", f"{service} cannot read its data: {error}") from None


def _data(service: str, chosen: Settings) -> list[Path]:
    models = chosen.models
    paths: dict[str, list[Path | None]] = {
        "text2gloss": [chosen.lexicons, chosen.glossary, models / "gloss"],
        "gloss2pose": [chosen.lexicons],
        "pose2video": [chosen.pix2pix_model or models / "pix2pix"],
        "sign2text": [chosen.lexicons, models / "sign2text", models / "recognizer", models / "gloss"],
        "text2text": [models / "text2text", models / "fudge", *_folders(*chosen.text2text_models.values())],
        "qe": [
            chosen.qe_svr_model or models / "qe",
            *_folders(chosen.qe_language_model, chosen.qe_vector_model),
        ],
    }
    return [path for path in paths.get(service, []) if path]


def _folders(*models: str | None) -> list[Path]:
    """A hub name is a folder that does not exist."""
    return [Path(model).expanduser() for model in models if model]


_bases: dict[str, tuple[Settings, str, list[str]]] = {}


def _basis(service: str) -> tuple[str, list[str]]:
    """The part that is worked out once: this runs on every request."""
    chosen = settings()
    if service not in _bases or _bases[service][0] is not chosen:
        _bases[service] = (
            chosen,
            _digest(_code(), repr(chosen)),
            [str(path) for path in _data(service, chosen)],
        )
    return _bases[service][1:]


@cache
def _code() -> str:
    """Tells two builds of one version apart."""
    roots = sorted(signloom.__path__)
    files = (path for root in roots for path in Path(root).rglob("*.*") if path.suffix != ".pyc")
    return _digest(version("signloom"), *_states(sorted(map(str, files))))


def _states(paths: Iterable[str]) -> Iterator[tuple[str, int, int]]:
    for path in paths:
        try:
            status = os.stat(path)  # noqa: PTH116 - pathlib would triple the time
            yield path, status.st_size, status.st_mtime_ns
            if S_ISDIR(status.st_mode):
                yield from _states(sorted(entry.path for entry in os.scandir(path)))
        except OSError:
            continue


@lru_cache(maxsize=32)
def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
