"""Written words that hold several: elisions, contractions and clitics."""

from collections.abc import Sequence

from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import morphology
from signloom.shared.spoken.scanning.conventions import Conventions
from signloom.shared.spoken.word import Word

_MOST_ELISIONS = 3  # "j'l'ai"
_MOST_CLITICS = 3  # "donne-le-moi"


def split_word(text: str, start: int, conventions: Conventions) -> list[Word]:
    if text.isalpha():
        return _contraction(text, start, start + len(text), conventions)
    words: list[Word] = []
    for _ in range(_MOST_ELISIONS):
        size = text.find("'") + 1
        meant = conventions.elisions.get(text[:size].lower())
        if not meant or size == len(text) or lookup_key(text) in conventions.contractions:
            break
        words += written_out(meant, text, start, start + size)
        text, start = text[size:], start + size
    end = start + len(text)
    clitics: list[Word] = []
    for _ in range(_MOST_CLITICS):
        head, _, tail = text.rpartition("-")
        if not head or tail.lower() not in conventions.hyphen_clitics:
            break
        if text.lower() in conventions.hyphenated_words:
            break
        if head.lower().endswith("-t"):  # the euphonic t of "a-t-il"
            head = head[:-2]
        meant = conventions.contractions.get(tail.lower(), (tail,))
        clitics[:0] = [Word(part, start + len(head), end, hyphenated=True) for part in meant]
        text, end = head, start + len(head)
    return words + _contraction(text, start, end, conventions) + clitics


def written_out(meant: Sequence[str], source: str, start: int, end: int) -> list[Word]:
    """The words that `source` stands for, with its capital."""
    words = [Word(part, start, end) for part in meant]
    if source[0].isupper():
        words[0].text = meant[0][0].upper() + meant[0][1:]
    return words


def _contraction(text: str, start: int, end: int, conventions: Conventions) -> list[Word]:
    key = text.casefold()
    if meant := conventions.contractions.get(key):
        return written_out(meant, text, start, end)
    if "'" in text:
        endings: tuple[str, ...] = ()
        for _ in range(_MOST_CLITICS):  # "wouldn't've"
            ending = next((ending for ending in conventions.endings if text.lower().endswith(ending)), None)
            if ending is None or len(ending) == len(text) or text.casefold() in conventions.contractions:
                break
            text, endings = text[: -len(ending)], conventions.endings[ending] + endings
        stem = conventions.contractions.get(text.casefold()) if endings else None
        return written_out([*(stem or [text]), *endings], text, start, end)
    for clitic in conventions.enclitics:
        if key.endswith(clitic) and (
            verb := morphology(conventions.spoken).host_of_clitic(key[: -len(clitic)], key)
        ):
            return [*written_out([verb], text, start, end), Word(clitic, start, end, hyphenated=True)]
    return [Word(text, start, end)]
