"""The readable signs of a dictionary, each with the terms of every entry that writes it alike."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

from signloom.gloss2pose.importing.signwriting.exclusions import reason_to_exclude
from signloom.gloss2pose.importing.signwriting.records import Record
from signloom.gloss2pose.importing.signwriting.terms import Term, TermReader
from signloom.gloss2pose.importing.source_clip import OnSkip
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.progress import progress
from signloom.shared.signs.notation.animation.performing import perform
from signloom.shared.signs.notation.signwriting.reading import SignReading, read_signwriting

_FEWEST_LETTERS = 3  # of a spelled word, which Signloom spells more legibly itself
_PLACED_SYMBOL = re.compile(r"(S\w{5})(\d{3})x(\d{3})")


@dataclass(eq=False)
class Variant:
    key: str  # names the picture, in every export and wherever in its box it lies
    reading: SignReading
    terms: list[Term]  # a word that several entries give is here several times

    @property
    def symbols(self) -> list[str]:
        return [symbol for symbol, _, _ in _PLACED_SYMBOL.findall(self.reading.fsw)]


def read_variants(records: Sequence[Record], signed: str, spoken: str, on_skip: OnSkip) -> list[Variant]:
    reader = TermReader(signed, spoken, [record.terms for record in records])
    variants: dict[str, Variant] = {}
    for record in progress(records, "Reading", unit="sign"):
        try:
            variant = _variant(record, signed, reader)
        except InvalidInputError as error:
            on_skip(f"{record.where} ({', '.join(record.terms)[:40]})", error.message)
            continue
        if (first := variants.setdefault(variant.key, variant)) is not variant:
            first.terms += variant.terms
    return list(variants.values())


def _variant(record: Record, signed: str, reader: TermReader) -> Variant:
    if reason := reason_to_exclude(record, signed):
        raise _left_out(reason)
    if not (terms := reader.terms(record.terms)):
        raise _left_out("None of its terms is a plain word. Given names and descriptions are left out.")
    reading = read_signwriting(record.signwriting)
    if reading.letters >= _FEWEST_LETTERS:
        raise _left_out("It is a spelled word.")
    for part in reading.sign.parts:
        perform(part)  # the step of animation that may refuse a sign, and a sixth of its time
    return Variant(_key(reading.fsw), reading, terms)


def _key(fsw: str) -> str:
    placed = sorted((symbol, int(x), int(y)) for symbol, x, y in _PLACED_SYMBOL.findall(fsw))
    _, left, top = placed[0]
    picture = " ".join(f"{symbol} {x - left} {y - top}" for symbol, x, y in placed)
    return f"{crc32(picture.encode()):08x}"


def _left_out(reason: str) -> InvalidInputError:
    return InvalidInputError("unusable-entry", reason)
