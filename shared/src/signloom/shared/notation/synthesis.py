"""Motion from notation.

Both functions raise InvalidInputError: "invalid-notation" with the position of the fault, or
"unrealisable-notation" where a handshape, location or movement would have to be guessed.
"""

from dataclasses import dataclass, replace

from signloom.shared.errors import InvalidInputError
from signloom.shared.lexicon.entry import Entry
from signloom.shared.motion.layout import FPS, Motion
from signloom.shared.notation.animation.frames import animate
from signloom.shared.notation.hamnosys import read_hamnosys
from signloom.shared.notation.model import Sign
from signloom.shared.notation.sigml_reader import WrittenSign, written_signs
from signloom.shared.notation.symbols import as_characters, read_symbols

MAX_DOCUMENT_SECONDS = 600


@dataclass(frozen=True)
class Synthesis:
    motion: Motion  # the sign proper, with a short hold at each end
    unrealised: tuple[str, ...]  # the symbols or SiGML elements that the motion does not show
    gloss: str | None
    hamnosys: str | None  # in characters; None for gestural SiGML

    def as_sign(self, entry: Entry) -> tuple[Entry, Motion]:
        """For a lexicon. The entry's quality falls a little with each thing not shown."""
        quality = round(max(1 - 0.05 * len(self.unrealised), 0.5), 2)
        notes = tuple(f"not realised: {symbol}" for symbol in self.unrealised)
        entry = replace(entry, via="notation", hamnosys=self.hamnosys, quality=quality, notes=notes)
        return entry, self.motion


def from_hamnosys(text: str) -> Synthesis:
    """One sign, in HamNoSys characters or symbol names."""
    symbols = read_symbols(text)
    return synthesise(read_hamnosys(symbols), None, as_characters(symbols))


def from_written_sign(written: WrittenSign) -> Synthesis:
    """One sign of a SiGML document. Errors say which."""
    try:
        sign, hamnosys = written.read()
        return synthesise(sign, written.gloss, hamnosys)
    except InvalidInputError as error:
        raise InvalidInputError(error.code, f"{written.label}: {error.message}") from None


def from_sigml(document: str) -> list[Synthesis]:
    """Every sign of a SiGML document, or an error: a sentence never loses a sign silently."""
    signs: list[Synthesis] = []
    frames = 0
    for written in written_signs(document):
        signs.append(from_written_sign(written))
        if (frames := frames + len(signs[-1].motion)) > MAX_DOCUMENT_SECONDS * FPS:
            message = (
                f"{written.label}: The signs last over {MAX_DOCUMENT_SECONDS} seconds. Send fewer at a time."
            )
            raise InvalidInputError("invalid-notation", message)
    return signs


def synthesise(sign: Sign, gloss: str | None, hamnosys: str | None) -> Synthesis:
    return Synthesis(animate(sign), tuple(dict.fromkeys(sign.unrealised)), gloss, hamnosys)
