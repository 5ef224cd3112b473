"""Motion from notation.

These functions raise InvalidInputError: "invalid-notation" with the position of the fault, or
"unrealisable-notation" where a handshape, location or movement would have to be guessed.
"""

from dataclasses import dataclass
from functools import cached_property

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.layout import Motion
from signloom.shared.signs.notation.animation.frames import animate
from signloom.shared.signs.notation.hamnosys import sign_of
from signloom.shared.signs.notation.model import Sign
from signloom.shared.signs.notation.signwriting.reading import read_signwriting
from signloom.shared.signs.notation.signwriting.symbols import split_signs
from signloom.shared.signs.notation.symbols import as_characters, read_symbols

MAX_SIGNS = 200


@dataclass(frozen=True)
class Synthesis:
    channels: Channels  # the sign proper, with a short hold at each end
    unrealised: tuple[str, ...]  # the symbols or SiGML elements that the motion does not show
    gloss: str | None
    hamnosys: str | None  # in characters; None for gestural SiGML
    sign: Sign

    @cached_property
    def motion(self) -> Motion:
        return skeleton.points(self.channels)


def from_hamnosys(text: str) -> Synthesis:
    """Animate one sign, given in HamNoSys characters or symbol names."""
    symbols = read_symbols(text)
    return synthesise(sign_of(symbols), None, as_characters(symbols))


def from_signwriting(text: str) -> Synthesis:
    """Animate one sign, given in FSW or SWU."""
    return synthesise(read_signwriting(text).sign, None, None)


def from_signwriting_text(text: str) -> list[Synthesis]:
    """Animate each sign of a text in FSW or SWU."""
    signs = split_signs(text) or [""]
    if len(signs) > MAX_SIGNS:
        raise InvalidInputError(
            "invalid-notation", f"A text in SignWriting may have at most {MAX_SIGNS} signs."
        )
    found = []
    for number, fsw in enumerate(signs, 1):
        try:
            found.append(from_signwriting(fsw))
        except InvalidInputError as error:
            raise InvalidInputError(error.code, f"Sign {number}: {error.message}") from None
    return found


def synthesise(sign: Sign, gloss: str | None, hamnosys: str | None) -> Synthesis:
    return Synthesis(animate(sign), tuple(dict.fromkeys(sign.unrealised)), gloss, hamnosys, sign)
