"""The forms in which words and glosses are compared."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

import regex

from signloom.shared.spoken.accents import without_accents

_FOLDED = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "−": "-"})
_TYPOGRAPHY = str.maketrans({"’": "'", "ʼ": "'", "‘": "'", "‐": "-", "œ": "oe", "æ": "ae"})
_INVISIBLE = regex.compile(r"(?!\s)[\p{Cf}\p{Cc}]")
# A number keeps its sign and separators. Symbols that are read aloud count as words.
_WORD = regex.compile(r"(?:(?<!\w)-)?\d+(?:[.,:/'’]\d+)*|[\p{L}\p{M}]+|[\p{S}\p{N}%‰&§@#]")


def lookup_key(text: str) -> str:
    """The form in which words and glosses are compared. Accents count; case and typography do not."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join((folded if folded.isascii() else folded.translate(_TYPOGRAPHY)).split())


def fold(text: str) -> str:
    """One spelling for a word and its gloss, as for "Süden" and SUEDEN."""
    # Through upper case, which also joins the Turkish dotless i to the plain one.
    lower = _plain(_plain(text).upper().casefold())
    return " ".join(lower.translate(_FOLDED).split())


def loose_key(text: str) -> str:
    """For comparing words with glosses, which often lack their accents."""
    return without_accents(fold(text).replace("œ", "oe"))


def words(text: str) -> list[str]:
    """The folded words of a sentence, without its punctuation."""
    return list(_WORD.findall(fold(text)))


def usual_spellings(forms: Iterable[str]) -> dict[str, str]:
    """For each folded form, commonest first, the way that it is most often written."""
    spellings: dict[str, str] = {}
    for form, _ in Counter(forms).most_common():
        spellings.setdefault(fold(form), form)
    return spellings


def written_words(text: str) -> list[str]:
    return list(_WORD.findall(_plain(text)))


def unfold_text(text: str, spellings: Mapping[str, str]) -> str:
    return str(_WORD.sub(lambda word: spellings.get(word[0], word[0]), text))


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
