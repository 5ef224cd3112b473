"""What a gloss stands for: its own notation, pointing, an entry, or else letters or number signs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from signloom.shared.contracts.glosses import Gloss
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs import pointing
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.spoken.folding import lookup_key


class Choice(NamedTuple):
    """At most one of `sign`, `hamnosys` and `signwriting`."""

    sign: LexiconSign | None = None
    hamnosys: str | None = None
    signwriting: str | None = None
    points: bool = False  # `hamnosys` is one of our pointing signs


def choose(gloss: Gloss, lexicon: Lexicon, spoken: str | None) -> Choice:
    if (gloss.hamnosys or gloss.signwriting) and (own := _own_notation(gloss, lexicon)):
        return own
    sign = _find(gloss, lexicon, spoken)
    if not (sign and sign.id == gloss.entry) and (hamnosys := _pointing(gloss, lexicon.signed)):
        return Choice(hamnosys=hamnosys, points=True)
    return Choice(sign)


@contextmanager
def naming_gloss(gloss: Gloss) -> Iterator[None]:
    """Say in which gloss a fault of notation lies."""
    try:
        yield
    except InvalidInputError as error:
        raise InvalidInputError(error.code, f"In the gloss {gloss.gloss[:40]}: {error.message}") from None


def _own_notation(gloss: Gloss, lexicon: Lexicon) -> Choice | None:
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
    if hamnosys:
        return Choice(hamnosys=hamnosys)
    return Choice(signwriting=signwriting) if signwriting else None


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
