"""Dictionary labels, such as "donner, rendre", "montre (accessoire)" or "ami·e", as keywords."""

import re
import unicodedata
from dataclasses import dataclass

_SUFFIX_IN_BRACKETS = re.compile(r"(?<=\w)\((\w{1,4})\)")  # "paramètre(s)"
_SENSE = re.compile(r"\(([^()]*)\)|\[([^\[\]]*)\]")
_SYNONYM_BREAK = re.compile(r"[;|]|(?<!\d),|,(?!\d)| / ")
_ENDING = re.compile(r"[·⋅•]([^\W\d_]+)")
_MAX_ENDINGS = 4
_MAX_SLUG = 60
_DECORATION = re.compile(r"[?!¿¡…]|\.{3}")
# Endings that take the place of the masculine one: "acteur·rice", "heureux·se". \0 stands before an ending.
_REPLACING = {"teur\0t?rice": "trice", "eu[rx]\0(?:eu)?se": "euse", "er\0(?:ère|e)": "ère", "if\0i?ve": "ive"}


@dataclass(frozen=True)
class Label:
    keywords: tuple[str, ...]
    sense: str | None = None


def parse_label(text: str) -> Label:
    text = " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split())
    bare = _SUFFIX_IN_BRACKETS.sub(r"·\1", text)
    senses = [_plain(round_ or square) for round_, square in _SENSE.findall(bare)]
    synonyms = map(_plain, _SYNONYM_BREAK.split(_SENSE.sub(" ", bare)))
    keywords = tuple(dict.fromkeys(form for synonym in synonyms if synonym for form in _forms(synonym)))
    if not keywords:  # the sign for "?" itself
        return Label((text,) if text else ())
    return Label(keywords, ", ".join(filter(None, senses)) or None)


def _plain(text: str) -> str:
    return " ".join(_DECORATION.sub(" ", text).split())


def _forms(phrase: str) -> list[str]:
    """Expand an inclusive form. Words agree: "petit·e-ami·e" is petit-ami or petite-amie."""
    forms = [phrase]
    for ending in list(dict.fromkeys(_ENDING.findall(phrase)))[:_MAX_ENDINGS]:
        marked = re.compile(rf"[·⋅•]{ending}(?![^\W\d_])")
        forms = [marked.sub(choice, form) for choice in ("", f"\0{ending}") for form in forms]
    return [_joined(form) for form in forms]


def _joined(form: str) -> str:
    for pattern, joined in _REPLACING.items():
        form = re.sub(pattern, joined, form)
    return form.replace("\0", "")


def slug(text: str) -> str:
    """`text` as an id or a file name: lower-case letters and digits of any script, joined by hyphens."""
    return "-".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFC", text).lower()))[:_MAX_SLUG] or "sign"
