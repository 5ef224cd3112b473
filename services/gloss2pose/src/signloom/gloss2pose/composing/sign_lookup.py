"""Finding the motion for a gloss: its own notation, an entry, pointing, number signs, or fingerspelling."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import get_args

import numpy as np

from signloom.gloss2pose.composing.agreement import agreeing
from signloom.gloss2pose.composing.clip import Clip
from signloom.gloss2pose.composing.expression import FaceCue
from signloom.gloss2pose.composing.performance import PerformedSign
from signloom.gloss2pose.pacing import STRESSED, Pace, paced
from signloom.gloss2pose.spelling.numbers import sign_number
from signloom.gloss2pose.spelling.words import spell
from signloom.shared.contracts.glosses import Gloss, Place
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import sign_language_data, spoken_around
from signloom.shared.languages.schemas import MouthingHabits
from signloom.shared.signs import pointing
from signloom.shared.signs.lexicon.entry import lookup_key
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.mouthed_words import mouthed_word
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.spoken.pronunciation import phonemes

_PLACES: dict[str, Place] = {
    pointing.pointing_gloss(place, possessive=possessive, plural=plural).upper(): place
    for place, possessive, plural in product(get_args(Place), (False, True), (False, True))
}


def look_up(gloss: Gloss, lexicon: Lexicon, spoken: str | None, pace: Pace | None) -> PerformedSign | None:
    """Find how to sign a gloss; None where the language has no way to show it.

    Without a `pace` it keeps its dictionary form.
    """
    if sign := _hands(gloss, lexicon, spoken, pace):
        sign.face = _face(sign, lexicon, spoken)
    return sign


def _face(sign: PerformedSign, lexicon: Lexicon, spoken: str | None) -> FaceCue:
    gloss, signed = sign.asked, lexicon.signed
    if pointing.CREDIT in sign.credits:
        word, looks_at = gloss.mouthing, _PLACES.get(gloss.gloss.upper(), gloss.place)
    else:
        found = lexicon.by_id.get(sign.entry or "")
        word, looks_at = mouthed_word(gloss, found.entry if found else None, signed), None
    in_parts = sign.via in ("fingerspelling", "number")
    return FaceCue(
        sounds=None if word is None else phonemes(word, spoken_around(signed) or spoken),
        overrides=in_parts or gloss.mouthing is not None,
        strength=sign_language_data(signed, MouthingHabits).strength,
        drawn_out=in_parts,
        looks_at=looks_at,
    )


def _hands(gloss: Gloss, lexicon: Lexicon, spoken: str | None, pace: Pace | None) -> PerformedSign | None:
    if pace and gloss.name:
        pace = STRESSED
    if (gloss.hamnosys or gloss.signwriting) and (written := _own_notation(gloss, lexicon, pace)):
        return written
    sign = _find(gloss, lexicon, spoken)
    if not (sign and sign.id == gloss.entry) and (hamnosys := _pointing(gloss, lexicon.signed)):
        clip = _pointing_clip(hamnosys, pace)
        return PerformedSign(gloss, gloss.gloss, clip, "notation", lexicon.signed, [pointing.CREDIT])
    if sign:
        return _from_entry(gloss, sign, pace)
    is_number = gloss.step == "number" or NUMBER.fullmatch(gloss.gloss)
    brisk = pace is not None and not gloss.name and not is_number
    spelled = (
        sign_number(gloss.gloss, lexicon, gloss.by_digit)
        if is_number
        else spell(gloss.gloss, lexicon.signed, brisk)
    )
    if spelled is None:
        return None
    return PerformedSign(
        gloss,
        gloss.gloss,
        spelled.clip,
        "number" if is_number and not spelled.has_letters else "fingerspelling",
        spelled.language,
        spelled.credits,
        letters=spelled.letters,
        haste=spelled.haste,
    )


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
        return next((sign for sign in signs if sign.id == gloss.entry), signs[0])
    for language in lexicon.spoken_languages:
        if spoken in (None, language) and (signs := lexicon.by_keyword(language).get(key)):
            return signs[0]
    return None


def _from_entry(gloss: Gloss, sign: LexiconSign, pace: Pace | None) -> PerformedSign:
    entry, agreement = sign.entry, gloss.agreement
    if agreement and entry.via == "notation":
        clip = _clip(sign, pace, (agreement.start, agreement.end, agreement.backward))
    else:
        clip = _clip(sign, pace, None)
    found = PerformedSign(
        gloss, entry.gloss, clip, entry.via, entry.signed, [entry.credit], sign.id, entry.quality
    )
    # A recording's depth is a guess, so its path cannot be turned.
    return replace(found, unrealised=("agreement",)) if agreement and entry.via != "notation" else found


@lru_cache(maxsize=1024)
def _clip(
    sign: LexiconSign, pace: Pace | None, agreement: tuple[Place | None, Place | None, bool] | None
) -> Clip:
    channels = agreeing(sign.channels(), *agreement) if agreement else sign.channels()
    return _at_pace(channels, pace, sign.entry.lead_frames, sign.entry.tail_frames)


def _at_pace(channels: Channels, pace: Pace | None, lead: int = 0, tail: int = 0) -> Clip:
    if pace:
        stop = len(channels) - tail
        channels = np.concatenate([channels[:lead], paced(channels[lead:stop], pace), channels[stop:]])
    return Clip(channels, lead, tail)


def _pointing(gloss: Gloss, signed: str) -> str | None:
    """The HamNoSys of a pointing sign, by its gloss or else by its place."""
    if gloss.step == "fingerspelling":
        return None
    signs = _pointing_signs(signed)
    if (hamnosys := signs.get(gloss.gloss.upper())) or not (gloss.pointing and gloss.place):
        return hamnosys
    possessive = pointing.pointing_gloss(
        gloss.place, possessive=gloss.pointing == "possessive", plural=gloss.plural
    )
    return (
        signs.get(possessive.upper())
        or signs[pointing.pointing_gloss(gloss.place, plural=gloss.plural).upper()]
    )


@lru_cache(maxsize=64)
def _pointing_signs(signed: str) -> dict[str, str]:
    return {name.upper(): hamnosys for name, hamnosys in pointing.pointing_signs(signed).items()}


@lru_cache(maxsize=512)
def _pointing_clip(hamnosys: str, pace: Pace | None) -> Clip:
    from signloom.shared.signs.notation.synthesis import from_hamnosys  # 80 ms to import, often not needed

    return _at_pace(from_hamnosys(hamnosys).channels, pace)


def _own_notation(gloss: Gloss, lexicon: Lexicon, pace: Pace | None) -> PerformedSign | None:
    """The notation that a client wrote. What text-to-gloss put there stands for an entry or for pointing."""
    sign = lexicon.by_id.get(gloss.entry or "")
    known = (
        (sign.entry.hamnosys, sign.entry.signwriting)
        if sign
        else pointing.pointing_signs(lexicon.signed).values()
    )
    hamnosys, signwriting = (
        text if text not in known else None for text in (gloss.hamnosys, gloss.signwriting)
    )
    if not (hamnosys or signwriting):
        return None
    from signloom.shared.signs.notation.synthesis import from_hamnosys, from_signwriting

    try:
        synthesis = from_hamnosys(hamnosys) if hamnosys else from_signwriting(signwriting or "")
    except InvalidInputError as error:
        raise InvalidInputError(error.code, f"In the gloss {gloss.gloss[:40]}: {error.message}") from None
    channels, agreement = synthesis.channels, gloss.agreement
    if agreement:
        channels = agreeing(channels, agreement.start, agreement.end, agreement.backward)
    clip = _at_pace(channels, pace)
    return PerformedSign(
        gloss, gloss.gloss, clip, "notation", lexicon.signed, unrealised=synthesis.unrealised
    )
