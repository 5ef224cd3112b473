"""Negation and number words, as far as word lists tell."""

from collections.abc import Sequence
from functools import lru_cache

from signloom.shared.languages import language_data
from signloom.shared.spoken.folding import words

# How corpora mark a sign that is itself negated, as in neg-HABEN.
_NEGATING_MARKS = {"neg", "negalp"}
_MOST_NUMBER_WORDS = 10


@lru_cache(maxsize=128)
def listed(spoken: str | None, name: str) -> frozenset[str]:
    """A word list of the language, folded."""
    return frozenset(words(language_data(spoken or "en", "wording").get(name, "")))


def is_negative(text: str, spoken: str | None) -> bool:
    return not (listed(spoken, "negations") | _NEGATING_MARKS).isdisjoint(words(text))


def headshake_mark(spoken: str | None) -> str:
    """How a text shows a headshake that none of its words accounts for."""
    return f"[{language_data(spoken or 'en', 'wording').get('headshake', 'headshake')}]"


def number_value(text: str, spoken: str) -> int | None:
    from text_to_num import text2num

    try:
        return int(text2num(text, spoken))
    except (ValueError, OverflowError):  # no number, or a language that text2num does not know
        return None


def leading_number(run: Sequence[str], spoken: str) -> tuple[int, int] | None:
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
