"""The rows of a batch, as requests."""

import logging
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Any

from signloom.gateway.composition import flat_model, parse
from signloom.gateway.messages import TextToVideo
from signloom.gateway.output_files import KINDS, video_options
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.tables import Row, read_texts

_SAFE_ID = re.compile(r"\w(?:[\w .-]{0,58}[\w-])?")
_NUMBERS = ("speed", "min_quality")


@dataclass(frozen=True)
class BatchRow:
    where: str
    id: str
    text: str
    file: str = ""
    request: TextToVideo | None = None
    fault: str = ""  # why there is no request


def read_rows(path: Path, spoken: str | None, defaults: Mapping[str, Any]) -> Iterator[BatchRow]:
    """`defaults` are the command's options, which a row's own cells override."""
    rows = read_texts(path, spoken)
    if not rows:
        raise InvalidInputError("empty-input", f"{path.name} has no text.")
    options = flat_model(TextToVideo).model_fields.keys() - {"text", "glossary", "stream"}
    if unread := {name for row in rows for name in row.cells if row[name]} - {
        *options,
        "id",
        "text",
        "document",
    }:
        logging.getLogger("signloom").warning("Not read from %s: %s.", path.name, ", ".join(sorted(unread)))
    uses = Counter(lookup_key(row["id"]) for row in rows)  # some disks ignore case and accents' form
    for row in rows:
        try:
            _check_id(row["id"], uses[lookup_key(row["id"])])
            chosen = {**defaults, **{name: _option(row, name) for name in options if row[name]}}
            if (kind := chosen["format"]) not in KINDS:
                raise _invalid(f"format must be one of {', '.join(KINDS)}.")
            request = parse(TextToVideo, text=row["text"], **chosen | video_options(kind))
            yield BatchRow(row.where, row["id"], row["text"], f"{row['id']}.{kind}", request)
        except InvalidInputError as error:
            yield BatchRow(row.where, row["id"], row["text"], fault=error.message)


def _check_id(name: str, uses: int) -> None:
    if not _SAFE_ID.fullmatch(name) or PureWindowsPath(name).is_reserved():
        raise _invalid("An id names a file: use up to 60 letters, digits, spaces, dots, - and _.")
    if uses > 1:
        raise _invalid("Another row has the same id.")


def _option(row: Row, name: str) -> object:
    try:
        return row.number(name) if name in _NUMBERS else row[name].lower()
    except ValueError:
        raise _invalid(f"{name} must be a number, not '{row[name]}'.") from None


def _invalid(message: str) -> InvalidInputError:
    return InvalidInputError("invalid-request", message)
