"""The entries of a SignPuddle export (SPML), or of a CSV of terms and SignWriting."""

import gzip
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from signloom.gloss2pose.importing.index import GLOSS_HEADINGS, has_heading
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.tables import read_table

MAX_SPML_BYTES = 512 * 2**20  # exports hold pictures

_ALIASES = {
    **dict.fromkeys(
        ["term", "word", "words", "label", "keywords", "glosses", *GLOSS_HEADINGS.split()], "terms"
    ),
    **dict.fromkeys(["signwriting", "sign_writing", "swu"], "fsw"),
    "signed_language": "signed",
    "spoken_language": "spoken",
}
# A symbol with its place, in FSW or SWU.
_SIGNWRITING = re.compile(r"S[123][\da-f]{4}\d{3}x\d{3}|[\U00040001-\U0004f428]")


@dataclass(frozen=True)
class Record:
    """One entry as its author left it. Who that was is never read: it may be a network address."""

    where: str  # for messages
    terms: tuple[str, ...]
    signwriting: str
    definition: str = ""
    source: str = ""
    signed: str = ""
    spoken: str = ""


def is_signwriting_file(path: Path) -> bool:
    return path.is_file() and (is_spml(path) or has_heading(path, "fsw", _ALIASES))


def read_records(path: Path, spoken: str | None = None) -> list[Record]:
    if is_spml(path):
        return read_spml(path)
    return [
        Record(row.where, (row["terms"],), row["fsw"], signed=row["signed"], spoken=row["spoken"])
        for row in read_table(path, ["terms", "fsw"], _ALIASES, spoken)
    ]


def read_spml(path: Path) -> list[Record]:
    try:
        return list(_spml_records(path))
    except (
        ParseError,
        DefusedXmlException,
        ValueError,
        LookupError,
        EOFError,
        zlib.error,
        gzip.BadGzipFile,
    ) as error:
        raise InvalidInputError("invalid-spml", f"{path.name} is not valid SPML: {error}.") from None


def is_spml(path: Path) -> bool:
    return path.is_file() and path.name.lower().endswith((".spml", ".spml.gz"))


def _spml_records(path: Path) -> Iterator[Record]:
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        for _, element in iterparse(file):
            if file.tell() > MAX_SPML_BYTES:
                raise ValueError(f"it is larger than {MAX_SPML_BYTES // 2**20} MiB")
            if element.tag == "entry":
                yield _record(element)
                element.clear()
        if element.tag != "spml":
            raise ValueError(f"it holds <{element.tag}>")


def _record(entry: Element) -> Record:
    def texts(tag: str, signed: bool = False) -> list[str]:
        found = ((child.text or "").strip() for child in entry.findall(tag))
        return [text for text in found if text and bool(_SIGNWRITING.search(text)) == signed]

    return Record(
        f"entry {entry.get('id', '')}",
        tuple(texts("term")),
        next(iter(texts("term", signed=True)), ""),
        definition=" ".join(texts("text")),
        source=" ".join(texts("src")),
    )
