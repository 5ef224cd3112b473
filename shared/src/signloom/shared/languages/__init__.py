"""Language knowledge: one folder of TOML files per language, under `data/`."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from signloom.shared.core.errors import InvalidInputError

_DATA = Path(__file__).parent / "data"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    kind: Literal["spoken", "signed"]
    spoken: str | None = None  # of a sign language: the spoken language around it
    fallback: str | None = None  # of a sign language: the one whose signs it may borrow


@cache
def languages() -> dict[str, Language]:
    return {
        path.parent.name: Language(path.parent.name, **language_data(path.parent.name, "language"))
        for path in sorted(_DATA.glob("*/language.toml"))
    }


@lru_cache(maxsize=512)
def language_data(code: str, topic: str) -> dict[str, Any]:
    """The contents of `data/<code>/<topic>.toml`; empty where the language has no such file."""
    path = _DATA / code / f"{topic}.toml"
    return tomllib.loads(path.read_text("utf-8")) if code.isalnum() and path.is_file() else {}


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


def language_with(signed: str, topic: str, table: str) -> str | None:
    """The language, `signed` or its fallback, whose file on `topic` has `table`."""
    return next((code for code in with_fallback(signed) if table in language_data(code, topic)), None)


def require_spoken(code: str) -> None:
    if code not in codes("spoken"):
        message = f"Unknown spoken language '{code}'. Use one of: {', '.join(codes('spoken'))}."
        raise InvalidInputError("unknown-language", message)
