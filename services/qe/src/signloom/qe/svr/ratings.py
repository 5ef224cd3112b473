"""Rated translations, as JSON Lines or a table."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, JsonValue, TypeAdapter, ValidationError

from signloom.qe.svr.features import NAMES
from signloom.shared.contracts.failure import describe_invalid
from signloom.shared.contracts.operation import Message
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.pose_file import read_pose
from signloom.shared.spoken.tables import read_table
from signloom.shared.spoken.text_files import read_text

_OBJECT = TypeAdapter(dict[str, Any])
_ALIASES = {"glosses": "emsl", "gloss": "emsl"}


class Rating(Message):
    id: JsonValue  # of the source segment, which every system translated
    system: str = "unnamed"
    text: str
    emsl: list[str] | str | None = None
    video: str | None = None
    score: float = Field(ge=0, le=100)
    features: dict[str, Annotated[float, Field(ge=0, le=1e300)] | None] | None = None

    @property
    def segment(self) -> str:
        return json.dumps(self.id).replace('"', "").removesuffix(".0")  # 7, "7" and 7.0 are one segment

    @property
    def glosses(self) -> list[str] | None:
        return self.emsl.split() if isinstance(self.emsl, str) else self.emsl

    def known_features(self, folder: Path) -> dict[str, float]:
        """Those given, and the frames of `video` where it is a file. An address is never fetched."""
        known = {name: value for name, value in (self.features or {}).items() if value is not None}
        if "frames" not in known and self.video and os.path.isfile(path := folder / self.video):  # noqa: PTH113 - it takes any name
            known["frames"] = round(_seconds(path) * FPS)
        return known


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
        for column in ("score", *NAMES["signed-to-spoken"]):
            try:
                numbers[column] = row.number(column)
            except ValueError:
                raise _invalid(row.where, f"{column} must be a number, not '{row[column]}'.") from None
        given = {column: row[column] for column in ("id", "system", "emsl", "video") if row[column]}
        yield row.where, given | {"text": row["text"], "score": numbers.pop("score"), "features": numbers}


def _invalid(where: str, cause: str) -> InvalidInputError:
    return InvalidInputError("invalid-ratings", f"{where}: {cause}")


def _seconds(path: Path) -> float:
    if path.suffix.lower() == ".pose":
        body = read_pose(path.read_bytes()).body
        return float(len(body.data) / body.fps)
    from signloom.shared.signs.video_file import open_video

    with path.open("rb") as file, suppress(InvalidInputError), open_video(file) as (video, _):
        if video.duration:
            return video.duration / 1e6
    raise InvalidInputError(
        "invalid-ratings", f"{path.name} is not a video of known length, or a .pose file."
    )
