"""Which spoken word goes with a gloss, and whether its sign language mouths it."""

import re

from signloom.shared.contracts.glosses import Gloss
from signloom.shared.languages import sign_language_data, spoken_around
from signloom.shared.languages.schemas import MouthingHabits
from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.spoken.folding import lookup_key

# What tells signs apart, and is no part of their word: FLIEGE(QUERBINDER), HAUS1A.
_SIGN_MARKS = re.compile(r"\(.*|(?<=\D)\d\w?$")


def mouthed_word(gloss: Gloss, entry: Entry | None, signed: str) -> str | None:
    """What to mouth over a gloss that is no pointing sign; `entry` is its sign, if it has one.

    The gloss's own `mouthing` wins. A recording has its signer's.
    """
    if gloss.mouthing is not None:
        return gloss.mouthing
    is_sign = entry is not None or gloss.hamnosys or gloss.signwriting
    if not is_sign:
        return gloss.gloss
    if not (gloss.name or sign_language_data(signed, MouthingHabits).over_signs):
        return None
    if entry is None:
        return _SIGN_MARKS.sub("", gloss.gloss)
    words = entry.keywords.get(spoken_around(signed) or next(iter(entry.keywords), ""))
    if entry.via == "recording" or words is None:
        return None
    asked = lookup_key(gloss.gloss)
    return next(
        (word for word in words if lookup_key(word) == asked),
        words[0] if words else _SIGN_MARKS.sub("", asked),
    )
