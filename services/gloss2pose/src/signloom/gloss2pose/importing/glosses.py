"""The glosses of corpora, such as PILL1A^ or BANK-AM{GELD}, as keywords."""

import re
import unicodedata
from dataclasses import dataclass

from signloom.gloss2pose.importing.labels import parse_label
from signloom.shared.signs.lexicon.entry import gloss_of

# PILL1A^, HUIS_2 or SOIR_, but not MP3 or 80.
_VARIANT = re.compile(r"(?<=\D)\d{1,2}[A-Z]?\^\*?$|(?<=[^\W\d_]{3})_?\d{1,2}[A-Z]?\*?$|[_^*]+$")
# The NGT convention: meaning, classifier or direction in braces, then the kind of sign.
_QUALIFIER = re.compile(r"-(?:AM|CL|DI)\{([^{}]*)\}|-(SQ|SP|GR)$")
_NEGATED = {"negatie", "niet"}


@dataclass(frozen=True)
class Name:
    gloss: str
    keywords: tuple[str, ...]
    sense: str | None = None
    part_of_speech: str | None = None


def read_gloss(written: str, spoken: str) -> Name:
    """The words that a gloss stands for, without the marks by which corpora tell signs apart."""
    written = unicodedata.normalize("NFC", written)
    qualifiers = _QUALIFIER.findall(written)
    senses = [sense.replace("_", " ").lower() for sense, _ in qualifiers if sense]
    text = _VARIANT.sub("", re.sub(r"^[$_]NUM-", "", _QUALIFIER.sub("", written))) or written
    if found := re.fullmatch(r"([^a-z]+)_([a-z]{2,})", text):  # LETTRE_alphabet
        text, senses = found[1], [*senses, found[2]]
    # A negated sign, a letter, a gesture or two signs in a row must not be given for the bare word.
    negated = [sense for sense in senses if sense in _NEGATED]
    letter = any(kind == "SP" for _, kind in qualifiers)
    if negated or letter or text.startswith("$") or "_+_" in text:
        gloss = gloss_of(" ".join([text.replace("_", " "), *negated, *["SP"] * letter]))
        return Name(gloss, (), ", ".join(senses) or None)
    label = parse_label(text.replace("_", " "))
    if not label.keywords:
        return Name(gloss_of(written), ())
    words = [word.lower() if text.isupper() else word for word in label.keywords]
    part_of_speech = None
    if spoken == "en" and text.isupper():
        words, part_of_speech = _english(words)
    # In a gloss, a hyphen may stand for a space.
    spaced = [word.replace("-", " ") for word in words] if text.isupper() else []
    keywords = tuple(dict.fromkeys(word for word in [*spaced, *words] if word.strip()))
    sense = ", ".join(filter(None, [*senses, label.sense])) or None
    return Name(gloss_of(keywords[0] if keywords else text), keywords, sense, part_of_speech)


def _english(glosses: list[str]) -> tuple[list[str], str | None]:
    """The words and part of speech of to-eat-or-food, to-own-to-exist or to-use-sth-up."""
    words = []
    for gloss in glosses:
        gloss = re.sub(r"-(?:sth|sb)(?:-or-(?:sth|sb))?\b", "", gloss)
        words += re.split(r"-or-|-(?=to-)" if gloss.startswith("to-") else "-or-", gloss)
    verb = all(word.startswith("to-") for word in words)
    return [word.removeprefix("to-") for word in words], "VERB" if verb else None
