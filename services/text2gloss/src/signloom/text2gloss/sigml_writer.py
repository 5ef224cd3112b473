"""Writes SiGML, the XML form of HamNoSys that signing avatars such as JASigning perform."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from signloom.shared.signs.notation.symbols import read_symbols

_NON_MANUAL = {
    "headshake": ("hnm_head", "SH"),
    "brows-up": ("hnm_eyebrows", "RB"),
    "brows-down": ("hnm_eyebrows", "FU"),
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class SigmlSign:
    gloss: str
    hamnosys: str | None  # None leaves the manual part empty
    non_manual: Sequence[str] = ()


def write_sigml(signs: Iterable[SigmlSign]) -> str:
    """A sign at a time: as one tree, a document takes several times the memory of its text."""
    written = cache(_write_sign)
    elements = (written(sign.gloss, sign.hamnosys, tuple(sign.non_manual)) for sign in signs)
    return "".join(['<?xml version="1.0" encoding="UTF-8"?>\n<sigml>\n', *elements, "</sigml>\n"])


def _write_sign(gloss: str, hamnosys: str | None, marks: Sequence[str]) -> str:
    element = Element("hns_sign", gloss=_NOT_IN_XML.sub("\ufffd", gloss))
    non_manual = SubElement(element, "hamnosys_nonmanual")
    for mark, (tier, tag) in _NON_MANUAL.items():
        if mark in marks:
            SubElement(non_manual, tier, {"tag": tag})
    manual = SubElement(element, "hamnosys_manual")
    for symbol in read_symbols(hamnosys or ""):
        SubElement(manual, f"ham{symbol.name}")
    indent(element, level=1)
    return f"  {tostring(element, 'unicode')}\n"
