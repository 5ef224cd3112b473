"""Finding the motion for a gloss: a lexicon entry, else number signs, else fingerspelling."""

from functools import lru_cache

from signloom.gloss2pose.composing.clip import Clip
from signloom.gloss2pose.composing.performance import PerformedSign
from signloom.gloss2pose.spelling.numbers import sign_number
from signloom.gloss2pose.spelling.words import spell
from signloom.shared.contracts.glosses import Gloss
from signloom.shared.contracts.signing import Via
from signloom.shared.signs.lexicon.entry import lookup_key
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.numerals import NUMBER


def look_up(gloss: Gloss, lexicon: Lexicon, spoken: str | None) -> PerformedSign | None:
    """Find how to sign a gloss; None where the language has no way to show it."""
    name, span, marks = gloss.gloss, gloss.span, gloss.non_manual
    if sign := _find(gloss, lexicon, spoken):
        entry = sign.entry
        clip, credits = _clip(sign), [entry.credit]
        return PerformedSign(
            entry.gloss, clip, entry.via, entry.signed, sign.id, credits, span, marks, entry.quality
        )
    is_number = gloss.step == "number" or NUMBER.fullmatch(name)
    spelled = sign_number(name, lexicon) if is_number else spell(name, lexicon.signed)
    if spelled is None:
        return None
    via: Via = "number" if is_number and not spelled.only_letters else "fingerspelling"
    return PerformedSign(name, spelled.clip, via, spelled.language, None, spelled.credits, span, marks)


def _find(gloss: Gloss, lexicon: Lexicon, spoken: str | None) -> LexiconSign | None:
    # A glosser that chose to spell has ruled out the entries of that name, such as a homonym.
    if gloss.step in ("fingerspelling", "number") and not gloss.entry:
        return None
    chosen = lexicon.by_id.get(gloss.entry or "")
    # Where a client edited the gloss and left the id, the gloss wins.
    if chosen and chosen.entry.gloss == gloss.gloss:
        return chosen
    key = lookup_key(gloss.gloss)
    if signs := lexicon.by_gloss.get(key):
        return chosen if chosen in signs else signs[0]
    for language in lexicon.spoken_languages:
        if spoken in (None, language) and (signs := lexicon.by_keyword(language).get(key)):
            return signs[0]
    return None


@lru_cache(maxsize=512)
def _clip(sign: LexiconSign) -> Clip:
    return Clip(sign.channels(), sign.entry.lead_frames, sign.entry.tail_frames)
