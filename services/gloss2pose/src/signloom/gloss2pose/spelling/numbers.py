"""Numbers. Each part is a recording, else our own number sign, else other notation, else a spelled word."""

from collections.abc import Sequence

from signloom.gloss2pose.spelling.sequence import SpelledMotion, Step, perform, refuse_beyond_limit
from signloom.gloss2pose.spelling.words import spell
from signloom.shared.languages import spoken_around
from signloom.shared.signs.lexicon.entry import lookup_key
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.numerals import Numeral, numeral, read_number
from signloom.shared.signs.spelling import joined, spell_numeral


def sign_number(text: str, lexicon: Lexicon) -> SpelledMotion | None:
    """A number written as 117, -2.50, 9:15 or 3/4; other text is spelled. None where a part is lacking."""
    refuse_beyond_limit(frames=len(text))
    signed = lexicon.signed
    numerals = read_number(text, signed)
    if numerals is None:
        return spell(text, signed)
    if text.isdigit() and (whole := _in_lexicon(numeral(text, signed), lexicon)):
        return perform([whole], signed)
    choices = {part: _steps(part, lexicon) for part in set(numerals)}
    steps = joined(choices[part] for part in numerals)
    return perform(steps, signed) if steps else None


def _steps(part: Numeral, lexicon: Lexicon) -> Sequence[Step] | None:
    sign = _in_lexicon(part, lexicon)
    return [sign] if sign else spell_numeral(part, lexicon.signed)


def _in_lexicon(part: Numeral, lexicon: Lexicon) -> LexiconSign | None:
    """The lexicon's sign, where it surely means `part` and outranks our own."""
    indexes = [lexicon.by_gloss]
    if spoken := spoken_around(lexicon.signed):
        indexes.append(lexicon.by_keyword(spoken))
    signs = [sign for index in indexes for sign in index.get(part.name, ())] if part.name.isdigit() else []
    for index in indexes:
        named = index.get(lookup_key(part.word or ""), ())
        signs += [sign for sign in named if _is_numeral(sign, part.ambiguous)]
    recording = next((sign for sign in signs if sign.entry.via == "recording"), None)
    return recording or (signs[0] if signs and not part.hamnosys else None)


def _is_numeral(sign: LexiconSign, ambiguous: bool) -> bool:
    return sign.entry.part_of_speech == "NUM" or not (ambiguous or sign.entry.sense)
