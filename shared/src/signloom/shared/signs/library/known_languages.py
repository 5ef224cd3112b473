"""The sign languages of each imported pack, kept apart so that they are still known when it is damaged."""

from contextlib import suppress
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from signloom.shared.core.atomic_files import write_whole
from signloom.shared.core.settings import settings


class _KnownLanguages(BaseModel):
    version: Literal[1]
    packs: dict[str, list[str]]


_remembered: dict[Path, dict[str, list[str]]] = {}  # for when the file goes with the packs


def read_known_languages() -> dict[str, list[str]]:
    try:
        return _KnownLanguages.model_validate_json(_path().read_bytes()).packs
    except OSError:
        return _remembered.get(_path(), {})
    except ValueError:
        return {}


def write_known_languages(packs: dict[str, list[str]]) -> None:
    unchanged = packs == read_known_languages()
    _remembered[_path()] = packs
    if unchanged:
        return
    # On a read-only volume, the import has written it already.
    with suppress(OSError):
        write_whole(_path(), _KnownLanguages(version=1, packs=packs).model_dump_json().encode())


def _path() -> Path:
    return settings().home / "lexicon-languages.json"
