"""A team's glossary: words and phrases, each with the glosses to sign for it."""

from pathlib import Path

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.tables import read_table, unescape_cell

_ALIASES = {
    **dict.fromkeys(["word", "phrase", "term", "text"], "words"),
    **dict.fromkeys(["gloss", "sign", "signs"], "glosses"),
}


def read_glossary(path: Path, spoken: str | None = None) -> dict[str, str]:
    """The rows of a CSV file with the columns `words` and `glosses`."""
    try:
        rows = read_table(path, ["words", "glosses"], _ALIASES, spoken)
    except OSError as error:
        message = f"The glossary {path.name} cannot be read: {error.strerror}."
        raise InvalidInputError("unreadable-file", message) from None
    glossary: dict[str, str] = {}
    seen: dict[str, str] = {}
    for row in rows:
        words, glosses = row["words"], unescape_cell(row["glosses"])
        if not words or not glosses:
            raise InvalidInputError(
                "invalid-glossary", f"{row.where} needs both words and glosses (- drops)."
            )
        if seen.setdefault(lookup_key(words), lookup_key(glosses)) != lookup_key(glosses):
            message = f"{row.where} gives '{words}' other glosses than an earlier line. Keep one."
            raise InvalidInputError("invalid-glossary", message)
        glossary[words] = glosses
    return glossary
