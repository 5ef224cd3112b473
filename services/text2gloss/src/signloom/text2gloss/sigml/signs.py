"""The signs of a document: each gloss's notation or letters, with its face and mouthing."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.sigml import Sigml, SigmlRequest
from signloom.shared.core.current_request import checkpoint
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.languages import spoken_around
from signloom.shared.signs.lexicon.choice import choose, naming_gloss
from signloom.shared.signs.lexicon.lexicon import LexiconSign
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.mouthed_words import mouthed_word
from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.signs.notation.model import Sign
from signloom.shared.signs.notation.non_manual import MOUTHING
from signloom.shared.signs.notation.signwriting.reading import read_signwriting
from signloom.shared.signs.notation.writing.hamnosys import write_hamnosys
from signloom.shared.signs.numerals import NUMBER
from signloom.shared.signs.pointing import pointing_gloss
from signloom.shared.signs.requested_sentences import sentences_of
from signloom.shared.signs.spelling import Piece, spell_number
from signloom.shared.spoken.analysis.sentence import BROWS
from signloom.shared.spoken.pronunciation import phonemes
from signloom.text2gloss.job import Glossed
from signloom.text2gloss.scopes import scopes
from signloom.text2gloss.sigml.agreement import agreeing
from signloom.text2gloss.sigml.document import SigmlSign, write_sigml
from signloom.text2gloss.spelling import GlossOrigin, omitting, spelled_instead, with_glosses


def to_sigml(asked: SigmlRequest) -> Sigml:
    request = asked.request
    spoken = request.spoken or spoken_around(request.signed) or ""
    source = GlossOrigin(asked.text, spoken, request.signed, library().lexicon(request.signed))
    sentences, omitted = [], [*request.omitted]
    for sentence in sentences_of(request, source.lexicon):
        checkpoint()
        glosses = [_notated(gloss, request.spoken, source) for gloss in sentence.glosses]
        notated = Glossed(with_glosses(sentence, glosses), [])
        kept = omitting(
            notated, lambda gloss, signed: not (gloss.hamnosys or _letters(gloss, signed)), source
        )
        omitted += kept.omitted
        if kept.sentence.glosses:
            kept.sentence.scopes = scopes(kept.sentence)
            sentences.append(kept.sentence)
    if not sentences:
        lost = " ".join(omission.text for omission in omitted[:10])[:200]
        message = f"None of this has notation or can be spelled in '{request.signed}': {lost}"
        raise InvalidInputError("nothing-to-sign", message)
    limit = 2 * settings().max_text_characters  # "%" becomes a word, and each of its letters a sign
    signs = list(islice((sign for sentence in sentences for sign in _signs(sentence, source)), limit + 1))
    if len(signs) > limit:
        raise TooLargeError(
            "output-too-long", f"The SiGML would have over {limit} signs. Send less at a time."
        )
    document = write_sigml(signs, asked.gestural)
    return Sigml(
        spoken=request.spoken, signed=request.signed, sentences=sentences, omitted=omitted, document=document
    )


def _notated(gloss: Gloss, spoken: str | None, source: GlossOrigin) -> Gloss:
    """With the HamNoSys of what gloss2pose would sign. An avatar cannot play a recording: it is spelled."""
    choice = choose(gloss, source.lexicon, spoken)
    if sign := choice.sign:
        hamnosys, _ = _written(sign)
        gloss = gloss.model_copy(update={"gloss": sign.entry.gloss, "entry": sign.id, "hamnosys": hamnosys})
        if hamnosys:
            return gloss
        if not (gloss.pointing and gloss.place):
            return spelled_instead(gloss, source).model_copy(update={"signwriting": None})
        name = pointing_gloss(gloss.place, possessive=gloss.pointing == "possessive", plural=gloss.plural)
        gloss = gloss.model_copy(update={"gloss": name, "entry": None, "signwriting": None})
        choice = choose(gloss, source.lexicon, spoken)
    changes: dict[str, object] = {
        "entry": None,
        "hamnosys": choice.hamnosys,
        "signwriting": choice.signwriting,
    }
    if choice.points:
        changes["mouthing"] = gloss.mouthing or ""
    elif choice.hamnosys or choice.signwriting:
        with naming_gloss(gloss):
            own = _own_sign(choice.hamnosys, choice.signwriting)
        changes["hamnosys"] = choice.hamnosys or write_hamnosys(own)
    else:
        changes["step"] = (
            gloss.step if gloss.step == "number" or NUMBER.fullmatch(gloss.gloss) else "fingerspelling"
        )
    return gloss.model_copy(update=changes)


def _own_sign(hamnosys: str | None, signwriting: str | None) -> Sign:
    return read_hamnosys(hamnosys) if hamnosys else read_signwriting(signwriting or "").sign


@lru_cache(maxsize=4096)
def _written(sign: LexiconSign) -> tuple[str | None, tuple[str, ...]]:
    """An entry's HamNoSys, and the marks of the face that it was written with."""
    model = sign.pack.model(sign.position)
    return sign.entry.hamnosys or (
        write_hamnosys(model) if model else None
    ), model.non_manual if model else ()


def _letters(gloss: Gloss, signed: str) -> list[Piece]:
    return [piece for piece in spell_number(gloss.gloss, signed, gloss.by_digit) or () if piece.hamnosys]


def _signs(sentence: Sentence, source: GlossOrigin) -> Iterator[SigmlSign]:
    brows = BROWS.get(sentence.type)
    unmarked = [brows] if brows and not any(brows in gloss.non_manual for gloss in sentence.glosses) else []
    for gloss in sentence.glosses:
        sign = source.lexicon.by_id.get(gloss.entry or "")
        if sign:
            written = _written(sign)[1]
        else:
            written = _own_sign(None, gloss.signwriting).non_manual if gloss.signwriting else ()
        marks = (*gloss.non_manual, *unmarked) or written  # grammar wins
        sounds = "".join(mark.removeprefix(MOUTHING) for mark in written if mark.startswith(MOUTHING))
        if gloss.mouthing is not None or not sounds:
            word = mouthed_word(gloss, sign.entry if sign else None, source.signed)
            sounds = phonemes(word or "", spoken_around(source.signed) or source.spoken)
        if gloss.hamnosys:
            yield SigmlSign(gloss.gloss, agreeing(gloss.hamnosys, gloss.agreement), marks, sounds)
            continue
        # An avatar lengthens a sign to fit its mouthing, so each letter takes its share of the word.
        letters = _letters(gloss, source.signed)
        cuts = [-(-place * len(sounds) // len(letters)) for place in range(len(letters) + 1)]
        for letter, start, stop in zip(letters, cuts, cuts[1:], strict=False):
            yield SigmlSign(letter.name.upper(), letter.hamnosys, marks, sounds[start:stop])
