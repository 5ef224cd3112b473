"""Numbers as motion."""

from signloom.gloss2pose.spelling.sequence import SpelledMotion, perform, refuse_beyond_limit
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.lexicon.numbers import number_parts


def sign_number(text: str, lexicon: Lexicon, by_digit: bool = False) -> SpelledMotion | None:
    """A number written as 117, -2.50, 9:15 or 3/4; other text is spelled. None where a part is lacking."""
    refuse_beyond_limit(frames=len(text))
    parts = number_parts(text, lexicon, by_digit)
    return perform(parts, lexicon.signed) if parts else None
