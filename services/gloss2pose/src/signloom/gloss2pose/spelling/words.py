"""Fingerspelling."""

from signloom.gloss2pose.spelling.sequence import SpelledMotion, perform, refuse_beyond_limit
from signloom.shared.signs.spelling import spell_word


def spell(text: str, signed: str, brisk: bool = False) -> SpelledMotion | None:
    """None where the language has no alphabet, or its alphabet cannot write all of `text`."""
    refuse_beyond_limit(frames=len(text))
    pieces = spell_word(text, signed)
    return perform(pieces, signed, brisk) if pieces else None
