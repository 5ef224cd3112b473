"""Any Unicode form of a text as one form, with the way back to the text as sent."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

import regex

_PUNCTUATION = dict.fromkeys("’‘ʼ´`", "'") | dict.fromkeys("‐‑", "-") | {"\u200b": " "}
_TYPOGRAPHIC = re.compile(f"[{''.join(_PUNCTUATION)}]")
# Text in these characters, as most is, needs no change.
_ORDINARY = re.compile(r"[\x00-\x1a\x1c-\x7f\u00a0\u202f£«°»À-ÿŒœΆΈ-ώ–—“”„…€]*")
# NFKC would turn 2½ into 21/2, 10² into 102, and the space that groups digits into one that parts numbers.
_KEPT = regex.compile(r"[\p{No}\p{So}ºª\u00a0\u202f\u2009--℃℉㎀-㏿]", regex.V1)
_CLUSTER = regex.compile(r"\x1b\[[0-?]{0,64}[@-~]|\X")  # the first is a terminal's colour code
_INVISIBLE = regex.compile(r"\p{Cf}")


@dataclass(frozen=True, slots=True)
class NormalForm:
    text: str
    # For each character of `text`, the span of the source that it came from. None where they are the same.
    sources: Sequence[tuple[int, int]] | None = None


def normal_form(source: str) -> NormalForm:
    text = _TYPOGRAPHIC.sub(lambda mark: _PUNCTUATION[mark[0]], source)
    if _ORDINARY.fullmatch(text):
        return NormalForm(text)
    pieces: list[str] = []
    sources: list[tuple[int, int]] = []
    for cluster in _CLUSTER.finditer(text):
        piece = cluster[0] if _ORDINARY.fullmatch(cluster[0]) else _normalised(cluster[0])
        pieces.append(piece)
        sources += [cluster.span()] * len(piece)
    return NormalForm("".join(pieces), sources)


def _normalised(cluster: str) -> str:
    if cluster.startswith("\x1b["):
        return ""
    if _KEPT.match(cluster):
        return cluster
    if cluster[0].isdecimal():
        return str(unicodedata.decimal(cluster[0]))
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", cluster))
