"""Writes SiGML, the XML form of HamNoSys that signing avatars such as JASigning perform."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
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
    document = Element("sigml")
    for sign in signs:
        element = SubElement(document, "hns_sign", gloss=_NOT_IN_XML.sub("\ufffd", sign.gloss))
        non_manual = SubElement(element, "hamnosys_nonmanual")
        for mark, (tier, tag) in _NON_MANUAL.items():
            if mark in sign.non_manual:
                SubElement(non_manual, tier, {"tag": tag})
        manual = SubElement(element, "hamnosys_manual")
        for symbol in read_symbols(sign.hamnosys or ""):
            SubElement(manual, f"ham{symbol.name}")
    indent(document)
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(document, "unicode")}\n'
