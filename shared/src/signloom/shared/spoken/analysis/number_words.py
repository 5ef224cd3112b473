"""Numbers that are written in words."""

from collections.abc import Sequence
from itertools import takewhile

from signloom.shared.spoken.word import Reading, Word
from signloom.shared.spoken.wording import leading_number

_JOINED = Reading("NUM", frozenset(["joined"]))


def join_number_words(words: Sequence[Word], spoken: str) -> None:
    """Names each run of number words by its value: "two hundred and five" is 205."""
    for first, word in enumerate(words):
        if word.reading.pos != "NUM" or word.reading.names or word.has("joined") or word.kind != "word":
            continue
        run = [part.text.lower() for part in takewhile(_may_be_part, words[first:])]
        if found := leading_number(run, spoken):
            size, value = found
            word.reading = Reading("NUM", names=(str(value),))
            for part in words[first + 1 : first + size]:
                part.reading = _JOINED


def _may_be_part(word: Word) -> bool:
    return word.kind == "word" and word.reading.pos in ("NUM", "CCONJ")
