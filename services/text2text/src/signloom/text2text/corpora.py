"""The tables that the trainers read."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from signloom.shared.contracts.text import Gender
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import codes
from signloom.shared.spoken.tables import Row, read_table

_GENDERS: dict[str, Gender | None] = {
    **dict.fromkeys(("feminine", "fem", "f", "female"), "feminine"),
    **dict.fromkeys(("masculine", "masc", "m", "male"), "masculine"),
    **dict.fromkeys(("", "none"), None),
}
_ALIASES = {"speaker_gender": "gender", "sentence": "text"}


@dataclass(frozen=True)
class SentencePair:
    source: str
    target: str
    languages: tuple[str, str]
    gender: Gender | None = None
    where: str = "A pair"


def read_pairs(paths: Sequence[Path], source: str | None, target: str | None) -> list[SentencePair]:
    """Read the columns `source`, `target`, and any `gender`, `source_language` and `target_language`."""
    return [
        SentencePair(
            _text(row, "source"),
            _text(row, "target"),
            (_language(row, "source", source), _language(row, "target", target)),
            _gender(row),
            row.where,
        )
        for row in _rows(paths, ["source", "target"])
    ]


def read_labelled(paths: Sequence[Path]) -> list[tuple[str, Gender | None]]:
    """Read sentences with their speaker's gender, from the columns `text` and `gender`."""
    return [(_text(row, "text"), _gender(row)) for row in _rows(paths, ["text", "gender"])]


def _rows(paths: Sequence[Path], columns: list[str]) -> list[Row]:
    if rows := [row for path in paths for row in read_table(path, columns, _ALIASES)]:
        return rows
    raise InvalidInputError("invalid-table", f"{paths[0].name} has no rows below its header.")


def _text(row: Row, column: str) -> str:
    if not row[column]:
        raise InvalidInputError("invalid-table", f"{row.where} has no {column}.")
    return " ".join(unicodedata.normalize("NFC", row[column]).split())


def _gender(row: Row) -> Gender | None:
    if (label := row["gender"].lower()) not in _GENDERS:
        message = f"{row.where}: the gender '{row['gender']}' is not feminine, masculine or empty."
        raise InvalidInputError("invalid-table", message)
    return _GENDERS[label]


def _language(row: Row, side: str, default: str | None) -> str:
    if (code := row[f"{side}_language"].lower() or default) not in (known := codes("spoken")) or code is None:
        advice = f"give --{side} or a {side}_language column"
        message = f"{row.where} needs a {side} language ({', '.join(known)}): {advice}."
        raise InvalidInputError("unknown-language", message)
    return code
