"""Rated translations, as JSON Lines or a table."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, TypeAlias

from pydantic import Field, JsonValue, TypeAdapter, ValidationError

from signloom.shared.contracts.failure import describe_invalid
from signloom.shared.contracts.operation import Message
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.tables import read_table
from signloom.shared.spoken.text_files import read_text

_OBJECT = TypeAdapter(dict[str, Any])
FEATURES = ("ppl", "f1_overlap_string", "f1_overlap_cosine", "tokens", "frames", "frames_per_token")
_ALIASES = {"glosses": "emsl", "gloss": "emsl"}

Score: TypeAlias = Annotated[float, Field(ge=0, le=100)]


class Rating(Message):
    id: JsonValue  # of the source segment, which every system translated
    system: str = "unnamed"
    text: str
    emsl: list[str] | str | None = None
    video: str | None = None
    score: Score
    scores: list[Score] = []  # each rater's, of which `score` is the mean
    evidence: Score | None = None  # what the `evidence` estimator gave
    features: dict[str, Annotated[float, Field(ge=0, le=1e300)] | None] | None = None

    @property
    def segment(self) -> str:
        return json.dumps(self.id).replace('"', "").removesuffix(".0")  # 7, "7" and 7.0 are one segment

    @property
    def glosses(self) -> list[str] | None:
        return self.emsl.split() if isinstance(self.emsl, str) else self.emsl


def read_ratings(path: Path, spoken: str | None = None) -> list[Rating]:
    ratings = []
    for where, fields in (
        _rows(path, spoken) if path.suffix.lower() in (".csv", ".tsv") else _lines(path, spoken)
    ):
        try:
            ratings.append(Rating.model_validate(fields))
        except ValidationError as error:
            raise _invalid(where, describe_invalid(error.errors())) from None
    return ratings


def _lines(path: Path, spoken: str | None) -> Iterator[tuple[str, dict[str, Any]]]:
    # Not `splitlines`, which also cuts at separators that JSON allows inside a string.
    for number, line in enumerate(re.split(r"\r\n?|\n", read_text(path, spoken)), 1):
        if line.strip():
            where = f"{path.name} line {number}"
            try:
                yield where, _OBJECT.validate_json(line)
            except ValidationError:
                raise _invalid(where, "It is not one JSON object.") from None


def _rows(path: Path, spoken: str | None) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each feature may have a column of its own."""
    for row in read_table(path, ["id", "text", "score"], _ALIASES, spoken):
        numbers = {}
        for column in ("score", *FEATURES):
            try:
                numbers[column] = row.number(column)
            except ValueError:
                raise _invalid(row.where, f"{column} must be a number, not '{row[column]}'.") from None
        given = {column: row[column] for column in ("id", "system", "emsl", "video") if row[column]}
        yield row.where, given | {"text": row["text"], "score": numbers.pop("score"), "features": numbers}


def _invalid(where: str, cause: str) -> InvalidInputError:
    return InvalidInputError("invalid-ratings", f"{where}: {cause}")
