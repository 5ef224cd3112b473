"""A text as the tokens in which it is compared, and a row's text as tokens and slots."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

import regex

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.folding import lookup_key

SLOT_TYPES = ("number", "digits", "time", "date", "name")  # any other is the name of a list
MOST_SLOTS = 8

# Every visible character is in a token, except quotation marks, which the scanner also passes over.
_TOKEN = regex.compile(r"\p{L}[\p{L}\p{M}\p{Cf}]*|\d+(?:[.,:/'’]\d+)*|[^\s\p{Cf}\"«»“”„‹›]")
_INVISIBLE = regex.compile(r"\p{Cf}")
_SLOT = regex.compile(r"\{\s*(\w+)\s*:\s*([\w-]+)\s*\}")
_DASHES = str.maketrans("–—−‑", "----")


class Token(NamedTuple):
    key: str
    start: int
    end: int


class RowSlot(NamedTuple):
    name: str
    type: str


WordOrSlot: TypeAlias = str | RowSlot


def tokens(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    return [Token(_key(found[0]), *found.span()) for found in _TOKEN.finditer(text, start, end)]


@lru_cache(maxsize=2**16)  # so that a changed phrasebook opens again quickly
def template(text: str) -> tuple[WordOrSlot, ...]:
    """Without its last full stop."""
    pieces = _SLOT.split(text)
    parts: list[WordOrSlot] = [_key(word) for word in _TOKEN.findall(pieces[0])]
    for name, kind, following in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        parts += [RowSlot(name, lookup_key(kind)), *map(_key, _TOKEN.findall(following))]
    return tuple(parts[:-1] if parts[-1:] == ["."] else parts)


def slots(text: str) -> list[RowSlot]:
    return [part for part in template(text) if isinstance(part, RowSlot)]


def list_key(name: str) -> str:
    """A list's name as a slot writes it."""
    return lookup_key(name).replace(" ", "-")


def with_example_values(text: str) -> str:
    return str(_SLOT.sub("X", text))


def check_template(text: str) -> None:
    parts, names = template(text), [slot.name for slot in slots(text)]
    if "{" in parts or "}" in parts:
        kinds = ", ".join(SLOT_TYPES)
        raise invalid_row(f"In the text, write a slot as {{n:number}}. Its type is {kinds} or a list's name.")
    if not any(isinstance(part, str) and part[0].isalnum() for part in parts):
        raise invalid_row("The text needs a word outside its slots.")
    if len(set(names)) < len(names) or len(names) > MOST_SLOTS:
        raise invalid_row(f"A text may have up to {MOST_SLOTS} slots, each with a name of its own.")


def invalid_row(message: str) -> InvalidInputError:
    return InvalidInputError("invalid-row", message)


def _key(written: str) -> str:
    return (
        written.lower() if written.isascii() else lookup_key(_INVISIBLE.sub("", written).translate(_DASHES))
    )
