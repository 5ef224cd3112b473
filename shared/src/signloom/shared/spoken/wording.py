"""Whether a text or the name of a sign negates, and how text shows what signs leave unsaid."""

import re
from functools import lru_cache
from itertools import repeat

from signloom.shared.languages import codes, language_data
from signloom.shared.languages.schemas import Wording
from signloom.shared.spoken.analysis.analyser import analyse_text, analyser
from signloom.shared.spoken.analysis.patterns import GLOSS_TAG
from signloom.shared.spoken.analysis.sentence import negates
from signloom.shared.spoken.scanning.scanner import scanner

# How corpora mark a sign that is itself negated, as in neg-HABEN.
_NEGATING_MARKS = {"neg", "negalp"}
_LONGEST_NAME = 200
_NOT_A_LETTER = re.compile(r"[-_\d]")


def analysed_as(spoken: str | None) -> str:
    """The language whose data serves for `spoken`, which a lexicon may have brought or left out."""
    return spoken if spoken and spoken in codes("spoken") else "en"


def is_negative(text: str, spoken: str | None) -> bool:
    """Whether a word of `text` negates, or is the name of a negative sign."""
    words = [word for sentence in analyse_text(text, analysed_as(spoken)) for word in sentence.words]
    return any(negates(word) or ("-" in word.text and is_negative_sign(word.text, spoken)) for word in words)


def is_negative_sign(name: str, spoken: str | None) -> bool:
    """Whether a gloss or keyword negates: PAS-CONTENT does, and PERSONNE does not."""
    return _is_negative_sign(name[:_LONGEST_NAME], analysed_as(spoken))


@lru_cache(maxsize=4096)
def _is_negative_sign(name: str, spoken: str) -> bool:
    # A gloss joins its words with hyphens, and may carry a variant's number, as NICHT3 does.
    words = scanner(spoken).words(_NOT_A_LETTER.sub(" ", name).lower())
    analyser(spoken).analyse(words, repeat(GLOSS_TAG))
    return any(negates(word) or word.key in _NEGATING_MARKS for word in words)


def is_grammar(word: str, spoken: str) -> bool:
    """Whether a sentence may hold the word with no sign behind it."""
    return word.lower() in language_data(spoken, Wording).grammar


def headshake_mark(spoken: str | None) -> str:
    """How a text shows a headshake that none of its words accounts for."""
    return f"[{language_data(analysed_as(spoken), Wording).headshake}]"
