"""Entries of a community dictionary that are no sign for their term, going by what their authors say."""

import re

from signloom.gloss2pose.importing.signwriting.records import Record
from signloom.shared.languages import languages

_TEST = re.compile(
    r"^test(?:test|[ty]{2,}|\d)|^test[ -](?!tube)|\w test\b ?\d*$|^(?:asdf|xxx)", re.IGNORECASE
)
_TESTING = re.compile(r"\b(?:(?:are|am|just) testing|(?:is|just|only) a test\b|testing sign)", re.IGNORECASE)
_NAME_SIGN = re.compile(
    r"name[ _-]?sign|sign[ _-]?name|namens?geb[äa]?e?rde|gebärdenname|nom[ -]sign|signe[ -]nom|segno[ -]nome"
    r"|naamgebaar",
    re.IGNORECASE,
)
_DICTIONARY = re.compile(
    r"https?:|www\.|\.(?:com|org|edu|net|de|ch|fr)\b|asl ?(?:browser|pro|web|university)|browser|savvy|rocket"
    r"|signing naturally|\bbooks?\b|dictionar|dictionnaire|wörterbuch|lexikon|dizionario|woordenboek"
    r"|diccionario|kestner|\bdblsc\b",
    re.IGNORECASE,
)
_OWN_DICTIONARY = re.compile(r"sign ?(?:bank|puddle|writer)", re.IGNORECASE)
_SIGN_LANGUAGE = re.compile(
    r"\b(?:[A-Z]\w+(?<!Deaf) Sign Language|(?i:libras|auslan)|[ABI]SL|DGS|DSGS|LS[ABCEFMQ]|LIS|NGT)\b"
)
_SIGNED_SPEECH = re.compile(
    r"\b(?:SEE sign|(?i:english sign for|signed (?:exact )?english|spanish signs)|LBG)\b"
)
_OTHER_VIEW = re.compile(r"\bleft[ -]hand\b|(?:hand |[(-] ?)receptive", re.IGNORECASE)


def reason_to_exclude(record: Record, signed: str) -> str | None:
    remarks = " ".join([record.definition, *re.findall(r"\(.*?\)", " ".join(record.terms))])
    if not record.signwriting:
        return "It has no SignWriting of a single sign."
    if any(map(_TEST.search, record.terms)) or _TESTING.search(remarks):
        return "It is a test."
    if any(map(_NAME_SIGN.search, (*record.terms, remarks))):
        return "It is a name sign."
    if _DICTIONARY.search(record.source) and not _OWN_DICTIONARY.search(record.source):
        return "It cites another dictionary as its source."
    if _names_another_language(f"{remarks} {record.source}", signed) or _SIGNED_SPEECH.search(remarks):
        return "It is of another sign language."
    if any(map(_OTHER_VIEW.search, record.terms)):
        return "It is written for the left hand, or from the viewer's side."
    return None


def _names_another_language(text: str, signed: str) -> bool:
    """Of a language that only this dictionary brings we know no name, so nothing is another's."""
    own = languages().get(signed)
    return bool(own and any(name not in own.name for name in _SIGN_LANGUAGE.findall(text)))
