"""Gloss JSON as SiGML, for avatars."""

from functools import lru_cache
from itertools import islice

from signloom.shared.contracts.glosses import Gloss, Glossing
from signloom.shared.core.errors import TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.pointing import pointing_gloss, pointing_signs
from signloom.shared.signs.spelling import spell_number
from signloom.text2gloss.job import Glossed, GlossingJob
from signloom.text2gloss.sigml_writer import SigmlSign, write_sigml
from signloom.text2gloss.spelling import omitting, spelled_instead


def for_avatars(result: Glossed, job: GlossingJob) -> Glossed:
    """An avatar skips a sign that has no notation without a word, so such a sign is spelled."""
    glosses = [
        _without_recording(gloss, job) if gloss.entry and not gloss.hamnosys else gloss
        for gloss in result.sentence.glosses
    ]
    spelled = Glossed(result.sentence.model_copy(update={"glosses": glosses}), result.omitted)
    return omitting(spelled, lambda gloss, signed: not _signs(gloss, signed), job)


def _without_recording(gloss: Gloss, job: GlossingJob) -> Gloss:
    if not (gloss.pointing and gloss.place):
        return spelled_instead(gloss, job)
    name = pointing_gloss(gloss.place, possessive=gloss.pointing == "possessive", plural=gloss.plural)
    return gloss.model_copy(
        update={"gloss": name, "entry": None, "hamnosys": pointing_signs(job.signed)[name]}
    )


def to_sigml(glossing: Glossing, lexicon: Lexicon) -> str:
    glosses = (
        _with_own_face(gloss, lexicon) for sentence in glossing.sentences for gloss in sentence.glosses
    )
    limit = 2 * settings().max_text_characters  # "%" becomes a word, and each of its letters a sign
    signs = list(islice((sign for gloss in glosses for sign in _signs(gloss, glossing.signed)), limit + 1))
    if len(signs) > limit:
        raise TooLargeError(
            "output-too-long", f"The SiGML would have over {limit} signs. Send the text in parts."
        )
    return write_sigml(signs)


def _with_own_face(gloss: Gloss, lexicon: Lexicon) -> Gloss:
    """The face that a sign was written with, where grammar does not need it."""
    sign = lexicon.by_id.get(gloss.entry or "")
    marks = _written_marks(sign) if sign and not gloss.non_manual else ()
    return gloss.model_copy(update={"non_manual": list(marks)}) if marks else gloss


@lru_cache(maxsize=4096)
def _written_marks(sign: LexiconSign) -> tuple[str, ...]:
    model = sign.pack.model(sign.position)
    return model.non_manual if model else ()


def _signs(gloss: Gloss, signed: str) -> list[SigmlSign]:
    if gloss.hamnosys:
        return [SigmlSign(gloss.gloss, gloss.hamnosys, gloss.non_manual)]
    pieces = spell_number(gloss.gloss, signed, gloss.by_digit) or ()
    return [SigmlSign(one.name.upper(), one.hamnosys, gloss.non_manual) for one in pieces if one.hamnosys]
