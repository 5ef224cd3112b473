"""Numbers that are written in words."""

from collections.abc import Sequence
from itertools import takewhile

from text_to_num import text2num

from signloom.shared.spoken.word import Reading, Word

_JOINED = Reading("NUM", frozenset(["joined"]))
_MOST_NUMBER_WORDS = 10


def number_value(text: str, spoken: str) -> int | None:
    try:
        return int(text2num(text, spoken))
    except (ValueError, OverflowError):  # no number, or a language that text2num does not know
        return None


def _leading_number(run: Sequence[str], spoken: str) -> tuple[int, int] | None:
    """How many of the first words of `run` make one number, and its value."""
    numeric = [number_value(word, spoken) is not None for word in run[:_MOST_NUMBER_WORDS]]
    for size in range(len(numeric), 0, -1):
        # "Two hundred and three hundred" is not 203 and 100.
        cuts_another = any(numeric[size : size + 1]) and not all(numeric[:size])
        if numeric[size - 1] and not cuts_another:
            value = number_value(" ".join(run[:size]), spoken)
            if value is not None:
                return size, value
    return None


def join_number_words(words: Sequence[Word], spoken: str) -> None:
    """Names each run of number words by its value: "two hundred and five" is 205."""
    for first, word in enumerate(words):
        if word.reading.pos != "NUM" or word.reading.names or word.has("joined") or word.kind != "word":
            continue
        run = [part.text.lower() for part in takewhile(_may_be_part, words[first:])]
        if found := _leading_number(run, spoken):
            size, value = found
            word.reading = Reading("NUM", names=(str(value),))
            for part in words[first + 1 : first + size]:
                part.reading = _JOINED


def _may_be_part(word: Word) -> bool:
    return word.kind == "word" and word.reading.pos in ("NUM", "CCONJ")
