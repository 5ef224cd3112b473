"""The lexicon table: the reference system's `index.csv`, with optional columns of our own."""

import logging
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from signloom.gloss2pose.importing.labels import Label, parse_label, slug
from signloom.gloss2pose.importing.source_clip import UNNUMBERED, SourceClip
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import languages, spoken_around
from signloom.shared.signs.lexicon.entry import Entry, gloss_of
from signloom.shared.signs.motion.recording import unusable
from signloom.shared.signs.notation.signwriting.symbols import split_signs
from signloom.shared.spoken.tables import NoHeaderError, Row, read_table

INDEX_NAME = "index.csv"
COMPILED_VERSION = 1  # in the `compiled` column of an export
NOTE_SEPARATOR = "; "
GLOSS_HEADINGS = "gloss glose gloses glosse glossen glossa"

_OTHER_NAMES = {
    "path": "file filename file_name video clip fichier datei bestand",
    "words": "word label labels keyword keywords text mot mots wort wörter parola parole woord woorden",
    "glosses": GLOSS_HEADINGS,
    "spoken_language": "spoken",
    "signed_language": "signed",
    "part_of_speech": "pos",
    "licence": "license",
    "start": "start_ms",
    "end": "end_ms",
}
_MORE_COLUMNS = (
    "segment_start segment_end priority sense dominant_hand redrawn_hand source url id variant hamnosys skip"
    " signwriting via quality notes compiled"
)
_COLUMNS = {*_OTHER_NAMES, *_MORE_COLUMNS.split()}
_ALIASES = {alias: column for column, aliases in _OTHER_NAMES.items() for alias in aliases.split()}

_LANGUAGE_CODE = re.compile(r"[a-z]{2,3}(-[a-z0-9]{2,8})*")
_PARTS_OF_SPEECH = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN SCONJ SYM VERB X"
_SHORTEST_SPAN = 0.03  # seconds
_GIVE_MILLISECONDS = "Give milliseconds with no separator, such as 1200."
_NO = re.compile(r"0(?:[.,]0+)?|-|n|no|non|nein|nee|όχι|false|faux|falsch|falso|onwaar|ψευδές", re.IGNORECASE)


@dataclass(frozen=True)
class Defaults:
    """What holds for a row that does not say."""

    signed: str | None
    spoken: str | None
    credit: Credit

    @property
    def labels_language(self) -> str | None:
        return self.spoken or spoken_around(self.signed)


def has_heading(path: Path, column: str, aliases: Mapping[str, str] = _ALIASES) -> bool:
    try:
        read_table(path, [column], aliases, "en")  # the headings are Latin in any code page
    except InvalidInputError as error:
        return not isinstance(error, NoHeaderError)  # reading the table will name any other fault
    return True


def read_index(path: Path, spoken: str | None) -> list[Row]:
    rows = read_table(path, ["path"], _ALIASES, spoken)
    return [replace(row, cells={name: _cell(text, row) for name, text in row.cells.items()}) for row in rows]


def check_columns(rows: list[Row], name: str) -> None:
    """Name the columns that are not read, and refuse a table whose labels may be in one of them."""
    columns = dict.fromkeys(column for row in rows for column in row.cells)
    unread = [column for column in columns if column not in _COLUMNS and any(row[column] for row in rows)]
    if not unread:
        return
    listed = ", ".join(map(repr, unread))
    if "words" not in columns and "glosses" not in columns:
        message = (
            f"{name} has no column of labels, but has {listed}. Name the labels' column 'words', or add "
            "an empty one to label the signs by their file names."
        )
        raise InvalidInputError("invalid-table", message)
    logging.getLogger("signloom").warning("Not read from %s: %s.", name, listed)


def reason_to_skip(row: Row) -> str | None:
    return None if _NO.fullmatch(row["skip"]) else row["skip"] or None


def _cell(text: str, row: Row) -> str:
    return text.removeprefix("'") if row["compiled"] else text


def _language_code(text: str) -> str:
    if not _LANGUAGE_CODE.fullmatch(code := text.lower()):
        raise InvalidInputError("unknown-language", f"'{text}' is not a language code, such as fsl or fr.")
    return code


def clip_of(path: Path, name: str, row: Row, defaults: Defaults) -> SourceClip:
    start, end = _span(row, "start", "end")
    sign_start, sign_end = _span(row, "segment_start", "segment_end")
    start = start or 0
    if (sign_start, sign_end) == (start, end):  # the reference system's way to say "not segmented"
        sign_start = sign_end = None
    if row["compiled"] and _number(row, "compiled") != COMPILED_VERSION:
        raise unusable(f"It was exported in format {row['compiled']}. Upgrade Signloom to read it.")
    hand = _choice(row, "dominant_hand", "left right")
    return SourceClip(
        path,
        _entry(path, row, defaults),
        name,
        start,
        end,
        sign_start,
        sign_end,
        left_dominant=None if hand is None else hand == "left",
        redrawn_hand=row["redrawn_hand"] or None,
        compiled=bool(row["compiled"]),
    )


def _entry(path: Path, row: Row, defaults: Defaults) -> Entry:
    signed, spoken = row["signed_language"] or defaults.signed, row["spoken_language"] or defaults.spoken
    if row["compiled"] and signed and spoken:  # as it was stored
        signed, spoken = _language_code(signed), _language_code(spoken)
    else:
        signed, spoken = languages_of(signed, spoken)
    if row["compiled"]:
        label = Label((row["words"],) if row["words"] else ())
    else:
        label = parse_label(row["words"] or row["glosses"] or path.stem.replace("_", " "))
    if not (gloss := row["glosses"] or next(iter(label.keywords), "")):
        raise unusable("It has no label.")
    gloss = gloss if row["compiled"] else gloss_of(unicodedata.normalize("NFC", gloss))
    sense = row["sense"] or label.sense
    entry = Entry(
        id=row["id"] or slug(f"{gloss} {sense or ''}"),
        gloss=gloss,
        signed=signed,
        keywords={spoken: label.keywords} if label.keywords else {},
        credit=Credit(
            row["source"] or defaults.credit.source,
            row["licence"] or defaults.credit.licence,
            row["url"] or defaults.credit.url,
        ),
        sense=sense,
        part_of_speech=_choice(row, "part_of_speech", _PARTS_OF_SPEECH),
        variant=round(_number(row, "variant") or UNNUMBERED),
        priority=round(_number(row, "priority") or 0),
        hamnosys=row["hamnosys"] or None,
        signwriting=" ".join(split_signs(row["signwriting"])) or None,
    )
    if not row["compiled"]:
        return entry
    quality = _number(row, "quality")
    return replace(
        entry,
        via="notation" if row["via"] == "notation" else "recording",
        quality=1 if quality is None else min(max(quality, 0), 1),
        notes=tuple(filter(None, row["notes"].split(NOTE_SEPARATOR))),
    )


def languages_of(signed: str | None, spoken: str | None) -> tuple[str, str]:
    """Both codes, checked. The labels are in the language around the sign language unless told otherwise."""
    if not signed:
        raise InvalidInputError("missing-language", "Name the sign language with --signed, such as fsl.")
    for code, language in languages().items():
        if f"({signed.upper()})" in language.name and signed.lower() not in languages():
            message = f"'{signed}' is not a language code. For {language.name}, write {code}."
            raise InvalidInputError("unknown-language", message)
    known = languages().get(signed := _language_code(signed))
    if known and known.kind != "signed":
        raise InvalidInputError("unknown-language", f"'{signed}' is a spoken language, not a sign language.")
    if not (spoken := spoken or spoken_around(signed)):
        raise InvalidInputError("missing-language", "Name the labels' language with --spoken, such as fr.")
    spoken = _language_code(spoken.replace("_", "-"))
    general = spoken.partition("-")[0]  # text is glossed as fr, never as fr-CH
    return signed, general if general in languages() else spoken


def _choice(row: Row, column: str, choices: str) -> str | None:
    known = {choice.lower(): choice for choice in choices.split()}
    if row[column] and row[column].lower() not in known:
        raise unusable(f"Its {column} is '{row[column]}'. Use one of: {', '.join(known.values())}.")
    return known.get(row[column].lower())


def _number(row: Row, column: str) -> float | None:
    try:
        return row.number(column)
    except ValueError:
        raise unusable(f"Its {column} is '{row[column]}', which is not a plain number.") from None


def _span(row: Row, first: str, last: str) -> tuple[float | None, float | None]:
    start, end = _seconds(row, first), _seconds(row, last) or None
    if end and end <= (start or 0):
        raise unusable("Its end is not after its start.")
    if end and end - (start or 0) < _SHORTEST_SPAN:
        raise unusable(f"Its {first} and {last} are under a frame apart. {_GIVE_MILLISECONDS}")
    return start, end


def _seconds(row: Row, column: str) -> float | None:
    # "1.200" and "1,200" could be seconds, or milliseconds with a thousands separator.
    milliseconds = _number(row, column)
    if milliseconds and (
        milliseconds < 0 or (milliseconds < 60 and re.search(r"[.,]\d*[1-9]|[.,]000", row[column]))
    ):
        raise unusable(f"Its {column} is '{row[column]}'. {_GIVE_MILLISECONDS}")
    return None if milliseconds is None else milliseconds / 1000
