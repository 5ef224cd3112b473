"""Numbers. Each part is a recording, else our own number sign, else other notation, else a spelled word."""

import re
from collections.abc import Sequence

from signloom.shared.languages import sign_language_data, spoken_around
from signloom.shared.languages.schemas import NumberSigns
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.numerals import Numeral, numeral, read_number
from signloom.shared.signs.spelling import PAUSE, Piece, joined, spell_numeral, spell_word
from signloom.shared.spoken.folding import lookup_key

SpelledSign = Piece | LexiconSign  # a letter or number sign: our own, or a lexicon's

_ROUND = re.compile(r"([1-9][0-9]{0,2}?)(000000|000|(?<=^.)00)")


def number_parts(text: str, lexicon: Lexicon, by_digit: bool = False) -> Sequence[SpelledSign] | None:
    """A number written as 117, -2.50, 9:15 or 3/4; other text is spelled. None where a part is lacking."""
    signed = lexicon.signed
    numerals = read_number(text, signed, by_digit)
    if numerals is None:
        return spell_word(text, signed)
    if text.isdigit() and not by_digit:
        if whole := _in_lexicon(numeral(text, signed), lexicon):
            return [whole]
        if multiple := _multiple(text, lexicon):
            return multiple
    choices = {part: _parts(part, lexicon) for part in set(numerals)}
    return joined(choices[part] for part in numerals)


def has_letters(parts: Sequence[SpelledSign]) -> bool:
    """Whether a part has no sign, and is spelled as its word."""
    return any(isinstance(part, Piece) and part.topic == "alphabet" and part is not PAUSE for part in parts)


def _multiple(digits: str, lexicon: Lexicon) -> Sequence[SpelledSign] | None:
    """20000 as 20 THOUSAND, where the lexicon has that word: nobody can count a run of zeros."""
    match = _ROUND.fullmatch(digits)
    if not match or digits in sign_language_data(lexicon.signed, NumberSigns).signs:
        return None
    magnitude = _in_lexicon(numeral("1" + match[2], lexicon.signed), lexicon)
    return joined([number_parts(match[1], lexicon), [magnitude]]) if magnitude else None


def _parts(part: Numeral, lexicon: Lexicon) -> Sequence[SpelledSign] | None:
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
