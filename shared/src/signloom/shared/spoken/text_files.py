"""Reading users' text files."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

from charset_normalizer import from_bytes

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import languages


def decode_text(data: bytes, name: str, spoken: str | None = None) -> str:
    """From Unicode, or else from the code page of `spoken`. Without `spoken`, that of any language."""
    try:
        # Unicode is taken at its word: a detector would see noise in HamNoSys's private-use symbols.
        texts = [data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")]
    except UnicodeDecodeError:
        named = [languages()[spoken]] if spoken and spoken in languages() else languages().values()
        matches = from_bytes(data, cp_isolation=sorted({one.code_page for one in named}), threshold=1.0)
        texts = [str(match) for match in matches if match.chaos <= matches[0].chaos]
    if not texts or "\0" in texts[0]:
        raise InvalidInputError("unreadable-file", f"{name} is not text. Save it as UTF-8.")
    if len(texts) > 1:
        message = f"{name} may be in a Western or a Greek encoding. Name its language, or save it as UTF-8."
        raise InvalidInputError("unreadable-file", message)
    return texts[0]


def read_text(path: Path, spoken: str | None = None) -> str:
    return decode_text(path.read_bytes(), path.name, spoken)


def printable(text: str) -> str:
    """With a space for each control character, which a terminal or a file format would obey."""
    return "".join(character if character.isprintable() else " " for character in text)
