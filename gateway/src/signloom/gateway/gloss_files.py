"""A timeline as a file beside its video: WebVTT for players, or ELAN's EAF for annotators."""

import mimetypes
from collections.abc import Sequence
from html import escape
from pathlib import Path
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from signloom.shared.contracts.signing import TimedSign
from signloom.shared.core.atomic_files import write_whole
from signloom.shared.spoken.text_files import printable

_DATE = "1970-01-01T00:00:00Z"  # EAF needs one, and the same input must give the same bytes


def write_gloss_file(timeline: Sequence[TimedSign], media: Path, kind: str) -> None:
    write_whole(media.with_suffix(f".{kind}"), _webvtt(timeline) if kind == "vtt" else _eaf(timeline, media))


def _label(sign: TimedSign) -> str:
    return printable(f"fs-{sign.gloss}" if sign.via == "fingerspelling" else sign.gloss)


def _webvtt(timeline: Sequence[TimedSign]) -> bytes:
    def time(ms: int) -> str:
        return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}.{ms % 1000:03}"

    cues = (
        f"\n{time(s.start_ms)} --> {time(s.end_ms)}\n{escape(_label(s), quote=False)}\n" for s in timeline
    )
    return "".join(["WEBVTT\n", *cues]).encode()


def _eaf(timeline: Sequence[TimedSign], media: Path) -> bytes:
    schema = {
        "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
        "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
    }
    document = Element(
        "ANNOTATION_DOCUMENT", schema, AUTHOR="Signloom", DATE=_DATE, FORMAT="3.0", VERSION="3.0"
    )
    header = SubElement(document, "HEADER", TIME_UNITS="milliseconds")
    url, media_type = f"./{quote(media.name)}", mimetypes.guess_type(media)[0] or "unknown"
    SubElement(header, "MEDIA_DESCRIPTOR", MEDIA_URL=url, RELATIVE_MEDIA_URL=url, MIME_TYPE=media_type)
    times = SubElement(document, "TIME_ORDER")
    tier = SubElement(document, "TIER", TIER_ID="Gloss", LINGUISTIC_TYPE_REF="gloss")
    for number, sign in enumerate(timeline, 1):
        start, end = f"ts{2 * number - 1}", f"ts{2 * number}"
        SubElement(times, "TIME_SLOT", TIME_SLOT_ID=start, TIME_VALUE=str(sign.start_ms))
        SubElement(times, "TIME_SLOT", TIME_SLOT_ID=end, TIME_VALUE=str(sign.end_ms))
        slots = {"ANNOTATION_ID": f"a{number}", "TIME_SLOT_REF1": start, "TIME_SLOT_REF2": end}
        annotation = SubElement(SubElement(tier, "ANNOTATION"), "ALIGNABLE_ANNOTATION", slots)
        SubElement(annotation, "ANNOTATION_VALUE").text = _label(sign)
    SubElement(document, "LINGUISTIC_TYPE", LINGUISTIC_TYPE_ID="gloss", TIME_ALIGNABLE="true")
    indent(document)
    return bytes(tostring(document, "UTF-8", xml_declaration=True))
