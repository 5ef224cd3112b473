"""Writes a SiGML document, as HamNoSys symbols for CWASA or in the gestural form."""

import re
from collections.abc import Iterable
from functools import cache, partial
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.spoken.pronunciation import to_sampa
from signloom.text2gloss.sigml.cwasa import cwasa_tags
from signloom.text2gloss.sigml.gestural import write_gestural

# Each mark's code, its element beside HamNoSys, and its tier and element in the gestural form.
_MARKS = {
    "headshake": ("SH", "hnm_head", "head_tier", "head_movement"),
    "brows-up": ("RB", "hnm_eyebrows", "facialexpr_tier", "eye_brows"),
    "brows-down": ("FU", "hnm_eyebrows", "facialexpr_tier", "eye_brows"),
}
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class SigmlSign(NamedTuple):
    gloss: str
    hamnosys: str | None  # None leaves the manual part empty
    non_manual: tuple[str, ...] = ()
    mouthing: str = ""  # in IPA


def write_sigml(signs: Iterable[SigmlSign], gestural: bool = False) -> str:
    """A sign at a time: as one tree, a document takes several times the memory of its text."""
    manual = cache(partial(_manual, gestural))
    non_manual = cache(partial(_non_manual, gestural))
    tag = "hamgestural_sign" if gestural else "hns_sign"

    @cache
    def write(sign: SigmlSign) -> str:
        start = tostring(Element(tag, gloss=_NOT_IN_XML.sub("\ufffd", sign.gloss)), "unicode").removesuffix(
            " />"
        )
        return f"  {start}>\n{non_manual(sign.non_manual, sign.mouthing)}{manual(sign.hamnosys)}  </{tag}>\n"

    return "".join(['<?xml version="1.0" encoding="UTF-8"?>\n<sigml>\n', *map(write, signs), "</sigml>\n"])


def _manual(gestural: bool, hamnosys: str | None) -> str:
    element = Element("sign_manual" if gestural else "hamnosys_manual")
    if hamnosys and gestural:
        element = write_gestural(read_hamnosys(hamnosys))
    elif hamnosys:
        element.extend([Element(tag) for tag in cwasa_tags(hamnosys)])
    return _lines(element)


def _non_manual(gestural: bool, marks: tuple[str, ...], mouthing: str) -> str:
    element = Element("sign_nonmanual" if gestural else "hamnosys_nonmanual")
    # A tier may appear once.
    for tier, (code, tag, _, movement) in {
        row[2]: row for mark, row in _MARKS.items() if mark in marks
    }.items():
        if gestural:
            SubElement(SubElement(element, tier), movement, movement=code)
        else:
            SubElement(element, tag, {"tag": code})
    if mouthing and gestural:
        SubElement(SubElement(element, "mouthing_tier"), "mouth_picture", picture=to_sampa(mouthing))
    elif mouthing:
        SubElement(element, "hnm_mouthpicture", picture=to_sampa(mouthing))
    return _lines(element)


def _lines(element: Element) -> str:
    indent(element, level=2)
    return f"    {tostring(element, 'unicode')}\n"
