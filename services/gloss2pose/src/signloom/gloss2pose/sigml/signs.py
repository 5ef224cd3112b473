"""The signs of a document, and their motion."""

from dataclasses import dataclass, replace

from signloom.gloss2pose.sigml.document import Element, invalid_at, parse
from signloom.gloss2pose.sigml.gestural import read_gestural
from signloom.gloss2pose.sigml.non_manual import read_non_manual
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.notation.animation.face import express
from signloom.shared.signs.notation.hamnosys import sign_of
from signloom.shared.signs.notation.model import Sign, unrealisable
from signloom.shared.signs.notation.symbols import MAX_SYMBOLS, MalformedError, Symbol, as_characters, name_of
from signloom.shared.signs.notation.synthesis import Synthesis, synthesise

MAX_DOCUMENT_SECONDS = 600
MAX_SIGN_ELEMENTS = 2 * MAX_SYMBOLS

_SIGNS = ("hns_sign", "hamgestural_sign")
_SETTINGS = ("avatar", "player_settings")
_NOTHING = ("hamnomotion", "hamspace", "nomotion")
_PAUSE_FRAMES = FPS // 2


@dataclass(frozen=True)
class WrittenSign:
    element: Element
    number: int

    @property
    def gloss(self) -> str | None:
        return " ".join(self.element.attributes.get("gloss", "").split()) or None

    @property
    def label(self) -> str:
        return f"Sign {self.number}" + (f" ({self.gloss[:60]})" if self.gloss else "")

    def synthesise(self, may_pause: bool = False) -> Synthesis:
        try:
            sign, hamnosys = _read(self.element)
            if sign.parts:
                return synthesise(sign, self.gloss, hamnosys)
            if not may_pause:
                raise unrealisable("its manual part is empty")
            return _pause(sign, self.gloss)
        except InvalidInputError as error:
            raise InvalidInputError(error.code, f"{self.label}: {error.message}") from None


def written_signs(document: str) -> list[WrittenSign]:
    root = parse(document)
    if root.tag in _SIGNS:
        return [WrittenSign(root, 1)]
    if root.tag != "sigml":
        raise root.invalid("stands where <sigml> should")
    if not (signs := [child for child in root.children if child.tag not in _SETTINGS]):
        raise root.invalid("holds no sign")
    return [WrittenSign(element, number) for number, element in enumerate(signs, 1)]


def from_sigml(document: str) -> list[Synthesis]:
    """Every sign of a document, or an error: a sentence never loses a sign silently."""
    signs: list[Synthesis] = []
    frames = 0
    for written in written_signs(document):
        signs.append(written.synthesise(may_pause=True))
        if (frames := frames + len(signs[-1].channels)) > MAX_DOCUMENT_SECONDS * FPS:
            problem = f"The signs last over {MAX_DOCUMENT_SECONDS} seconds. Send fewer at a time."
            raise InvalidInputError("invalid-notation", f"{written.label}: {problem}")
    return signs


def _pause(sign: Sign, gloss: str | None) -> Synthesis:
    """The hands rest while the face does what is written. A gloss that no hand signs is reported."""
    channels = at_rest(max(round(_PAUSE_FRAMES / sign.speed), 3))
    express(channels, [(range(len(channels)), sign.non_manual)])
    unrealised = sign.unrealised + (("the hands, whose part is empty",) if gloss else ())
    return Synthesis(channels, unrealised, gloss, None, sign)


def _read(element: Element) -> tuple[Sign, str | None]:
    """The sign, and its HamNoSys where it has any. A pause has no parts."""
    if element.tag not in _SIGNS:
        raise unrealisable(f"<{element.tag}> is neither <hns_sign> nor <hamgestural_sign>")
    if sum(1 for _ in element.walk()) > MAX_SIGN_ELEMENTS:
        raise element.invalid(f"may hold at most {MAX_SIGN_ELEMENTS} elements")
    manuals = [child for child in element.children if child.tag in ("hamnosys_manual", "sign_manual")]
    if len(manuals) > 1:
        raise manuals[1].invalid("may appear only once in a sign")
    if not manuals:
        raise unrealisable("it has no manual part")
    [manual] = manuals
    if all(child.tag in _NOTHING for child in manual.children):
        sign, hamnosys = Sign(()), None
    else:
        sign, hamnosys = (
            _read_hns(manual) if manual.tag == "hamnosys_manual" else (read_gestural(manual), None)
        )
    marks, unrealised = read_non_manual(child for child in element.children if child is not manual)
    unrealised += tuple(name for name in ("duration", "timescale") if name in element.attributes)
    sign = replace(sign, non_manual=marks, speed=element.speed(), unrealised=sign.unrealised + unrealised)
    return sign, hamnosys


def _read_hns(manual: Element) -> tuple[Sign, str]:
    elements = [element for element in manual.children if element.tag != "hamspace"]
    symbols = []
    for index, element in enumerate(elements):
        if element.children or not (name := name_of(element.tag)):
            raise element.invalid("is not a HamNoSys 4 symbol")
        symbols.append(Symbol(name, index))
    try:
        return sign_of(symbols), as_characters(symbols)
    except MalformedError as error:
        culprit = elements[error.position] if elements else manual
        raise invalid_at(*culprit.position, error.problem) from None
