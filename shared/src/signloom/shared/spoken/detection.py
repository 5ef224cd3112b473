"""Noticing that a text is not in the language that was assumed for it."""

from functools import cache
from typing import Any

import regex
from babel import Locale

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import codes
from signloom.shared.spoken.morphology import morphology

_SAMPLE = 600  # characters
# A capital marks a name, which may be from anywhere, unless it starts a sentence or fills the word.
_WORD = regex.compile(r"\b(?:\p{Ll}+|\p{Lu}{2,}|(?<=^|[.!?\n]\s*)\p{Lu}\p{Ll}+)\b")
_LEAST_UNKNOWN, _LEAST_UNKNOWN_SHARE = 2, 0.4
_LEAST_MARGIN = 15  # natural logarithm of the odds against the assumed language


def language_of(text: str, assumed: str) -> str:
    """`assumed`, unless a dictionary and a detector agree that it is wrong. Refuses one that we lack."""
    words = [word.lower() for word in _WORD.findall(text[:_SAMPLE])]
    if _fits(words, assumed):
        return assumed
    scores: dict[str, float] = dict(_detector().rank(" ".join(words)))
    best = max(scores, key=scores.__getitem__)
    if scores[best] - scores[assumed] < _LEAST_MARGIN:
        return assumed
    ours = max(codes("spoken"), key=scores.__getitem__)
    if scores[best] - scores[ours] < _LEAST_MARGIN and _fits(words, ours):
        return ours
    names = Locale("en").languages
    message = (
        f"The text is not in {names[assumed]}; it looks like {names[best]}. "
        f"If it is in one of {', '.join(codes('spoken'))}, name that as `spoken`."
    )
    raise InvalidInputError("unsupported-language", message)


def _fits(words: list[str], spoken: str) -> bool:
    forms = morphology(spoken)
    unknown = sum(not (forms.form(word).known or forms.form(word.capitalize()).known) for word in words)
    return unknown < max(_LEAST_UNKNOWN, _LEAST_UNKNOWN_SHARE * len(words))


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # most texts never need it

    return LanguageIdentifier.from_pickled_model(MODEL_FILE)
