"""Language knowledge: one folder of TOML files per language, under `data/`."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.languages.schemas import Language, Schema

_DATA = Path(__file__).parent / "data"
_Schema = TypeVar("_Schema", bound=Schema)


@cache
def languages() -> dict[str, Language]:
    return {
        path.name: language_data(path.name, Language) for path in sorted(_DATA.iterdir()) if path.is_dir()
    }


def language_data(code: str, schema: type[_Schema]) -> _Schema:
    """The language's file for `schema`, which it must have."""
    return cast(_Schema, _read(code, schema))


@cache
def _read(code: str, schema: Any) -> object:
    try:
        return schema.model_validate(tomllib.loads((_DATA / code / schema.file).read_text("utf-8")))
    except (OSError, ValueError, TypeError) as error:
        problem = error.strerror if isinstance(error, OSError) else error
        raise UnavailableError("invalid-language-data", f"{code}/{schema.file}: {problem}") from None


def codes(kind: Literal["spoken", "signed"]) -> list[str]:
    return [code for code, language in languages().items() if language.kind == kind]


def spoken_around(signed: str | None) -> str | None:
    """The spoken language around a sign language; None for one that only a lexicon brought."""
    language = languages().get(signed or "")
    return language.spoken if language else None


def with_fallback(signed: str) -> list[str]:
    """The sign languages whose signs may answer for `signed`, best first."""
    language = languages().get(signed)
    return [signed, language.fallback] if language and language.fallback else [signed]


@lru_cache(maxsize=512)
def language_with(signed: str, schema: type[Schema]) -> str | None:
    """The language, `signed` or its fallback, that has the file for `schema`."""
    known = filter(languages().__contains__, with_fallback(signed))
    return next((code for code in known if (_DATA / code / schema.file).is_file()), None)


def sign_language_data(signed: str, schema: type[_Schema]) -> _Schema:
    """A file that a sign language may lack: its own, else its fallback's, else the defaults."""
    code = language_with(signed, schema)
    return language_data(code, schema) if code else schema()


def require_spoken(code: str) -> None:
    if code not in codes("spoken"):
        message = f"Unknown spoken language '{code}'. Use one of: {', '.join(codes('spoken'))}."
        raise InvalidInputError("unknown-language", message)
