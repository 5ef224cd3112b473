"""Reading users' text files."""

from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

from signloom.shared.core.errors import InvalidInputError

# What Windows saves for our languages when it does not save Unicode.
_CODE_PAGES = ["cp1252", "cp1253"]


def decode_text(data: bytes, name: str) -> str:
    try:
        # Unicode is taken at its word: a detector would see noise in HamNoSys's private-use symbols.
        text = data.decode("utf-16" if data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)) else "utf-8-sig")
    except UnicodeDecodeError:
        from charset_normalizer import from_bytes

        text = str(from_bytes(data, cp_isolation=_CODE_PAGES, threshold=1.0).best() or "\0")
    if "\0" in text:
        raise InvalidInputError("unreadable-file", f"{name} is not text. Save it as UTF-8.")
    return text


def read_text(path: Path) -> str:
    return decode_text(path.read_bytes(), path.name)
