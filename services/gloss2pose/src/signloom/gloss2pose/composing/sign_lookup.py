"""Finding the motion for a gloss: its own notation, an entry, pointing, number signs, or fingerspelling."""

from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import get_args

import numpy as np

from signloom.gloss2pose.composing.agreement import agreeing
from signloom.gloss2pose.composing.clip import Clip
from signloom.gloss2pose.composing.expression import NO_CUE, FaceCue
from signloom.gloss2pose.composing.parsed_signs import parsed_sign
from signloom.gloss2pose.composing.performance import PerformedSign
from signloom.gloss2pose.pacing import STRESSED, Pace, paced
from signloom.gloss2pose.spelling.numbers import sign_number
from signloom.gloss2pose.spelling.words import spell
from signloom.shared.contracts.glosses import Gloss, Place
from signloom.shared.languages import sign_language_data, spoken_around
from signloom.shared.languages.schemas import MouthingHabits
from signloom.shared.signs import pointing
from signloom.shared.signs.lexicon.choice import Choice, choose, naming_gloss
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
    if word is None and looks_at is None:
        return NO_CUE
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
    choice = choose(gloss, lexicon, spoken)
    if choice.sign:
        return _from_entry(gloss, choice.sign, pace)
    if choice.points and choice.hamnosys:
        clip = _pointing_clip(choice.hamnosys, pace)
        return PerformedSign(gloss, gloss.gloss, clip, "notation", lexicon.signed, [pointing.CREDIT])
    if choice.hamnosys or choice.signwriting:
        return _own_notation(gloss, choice, lexicon.signed, pace)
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


_channels = lru_cache(maxsize=512)(LexiconSign.channels)  # so that another pace needs no new animation


@lru_cache(maxsize=1024)
def _clip(
    sign: LexiconSign, pace: Pace | None, agreement: tuple[Place | None, Place | None, bool] | None
) -> Clip:
    channels = agreeing(_channels(sign), *agreement) if agreement else _channels(sign)
    return _at_pace(channels, pace, sign.entry.lead_frames, sign.entry.tail_frames)


def _at_pace(channels: Channels, pace: Pace | None, lead: int = 0, tail: int = 0) -> Clip:
    if pace:
        stop = len(channels) - tail
        channels = np.concatenate([channels[:lead], paced(channels[lead:stop], pace), channels[stop:]])
    return Clip(channels, lead, tail)


@lru_cache(maxsize=512)
def _pointing_clip(hamnosys: str, pace: Pace | None) -> Clip:
    from signloom.shared.signs.notation.animation.frames import animate  # recordings need no animator

    return _at_pace(animate(parsed_sign(hamnosys)), pace)


def _own_notation(gloss: Gloss, choice: Choice, signed: str, pace: Pace | None) -> PerformedSign:
    from signloom.shared.signs.notation.synthesis import from_hamnosys, from_signwriting

    with naming_gloss(gloss):
        hamnosys = choice.hamnosys
        synthesis = from_hamnosys(hamnosys) if hamnosys else from_signwriting(choice.signwriting or "")
    channels, agreement = synthesis.channels, gloss.agreement
    if agreement:
        channels = agreeing(channels, agreement.start, agreement.end, agreement.backward)
    clip = _at_pace(channels, pace)
    return PerformedSign(gloss, gloss.gloss, clip, "notation", signed, unrealised=synthesis.unrealised)
