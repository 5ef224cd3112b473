"""Parses HamNoSys symbols into phrases, by the grammar in `hamnosys.lark`."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lark import Lark, Token, Transformer, UnexpectedToken
from lark.lexer import Lexer

from signloom.shared.signs.notation.model import MAX_NESTING
from signloom.shared.signs.notation.symbols import MalformedError, Symbol

# The terminal of each symbol: the first whose pattern matches its name.
_TERMINALS = {
    "SYMMETRY": "symm.*",
    "BASE": "fist|flathand|finger2.*|pinch.*|cee.*",
    "THUMB": "thumb.*mod",
    "BEND": "finger.*mod|double.*",
    "DIGIT": "thumb|.*finger|pinky",
    "OSCILLATION": "fingerplay|nodding|swinging|twisting|stir.*|nomotion",
    "FINGER_PART": "finger.*",
    "FINGERS": "extfinger.*",
    "PALM": "palm.+",
    "SIDE": "lr.*",
    "BODY": "head.*|forehead|eye.*|nose|nostrils|ear.*|cheek|lips|tongue|teeth|.*chin|neck|shoulder.*|chest"
    "|.*stomach|neutralspace",
    "LIMB": ".*arm|elbow.*|wristback|wristpulse|thumbball|palm|handback|.*side",
    "CONTACT": "close|touch|interlock|cross|armextended",
    "MOVE": "move.*",
    "CIRCLE": "circle.*",
    "SIZE": "smallmod|largemod",
    "ARC": "arc.*",
    "WAVE": "wavy|zigzag",
    "ELLIPSE": "ellipse.*",
    "CLOCK": "clock.*",
    "GROWTH": ".*creasing",
    "MANNER": "fast|slow|tense|rest|halt",
    "REPEAT": "repeat.*",
    "ALTERNATING": "alternatingmotion",
    "RELATIVE": "orirelative",
    "WORD": "nondominant|behind|brushing",
    "_{}": "plus|metaalt|.*end",
    "{}": "between|replace|nonipsi|.*begin",
}
# Symbols that may stand anywhere and say nothing of the hands' form.
_SILENT = {"exclaim", "comma", "fullstop", "query", "version40", "mime", "etc"}


class Phrase(NamedTuple):
    kind: str  # the rule's name
    position: int
    names: tuple[str, ...]  # its own symbols
    children: tuple[Any, ...]  # its phrases; for brackets, each list of them


class _Phrases(Transformer[Token, list[Phrase]]):
    def start(self, parts: list[Phrase]) -> list[Phrase]:
        return parts

    def items(self, phrases: list[Phrase]) -> list[Phrase]:
        chosen: list[Phrase] = []
        for phrase in phrases:  # any one alternative is the sign
            chosen += phrase.children[0] if phrase.kind == "alternatives" else [phrase]
        return chosen

    def part(self, children: list[Any]) -> Phrase:
        symmetry, items = children
        return Phrase("part", (symmetry or items[0]).position, symmetry.names if symmetry else (), (items,))

    def __default__(self, rule: str, children: list[Any], meta: object) -> Any:
        if rule.startswith("_"):  # lark splices these into their parent
            return super().__default__(rule, children, meta)  # type: ignore[no-untyped-call]
        first = children[0]
        return Phrase(
            str(rule),
            first.start_pos or 0 if isinstance(first, Token) else first.position,
            tuple([child.value for child in children if isinstance(child, Token)]),
            tuple([child for child in children if not isinstance(child, Token)]),
        )


@cache
def terminal(name: str) -> str | None:
    matches = (kind for kind, pattern in _TERMINALS.items() if re.fullmatch(pattern, name))
    return next((kind.format(name.upper()) for kind in matches), None)


class _Symbols(Lexer):
    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, symbols: list[Symbol]) -> Iterator[Token]:  # type: ignore[override]
        depth = 0
        for name, position in symbols:
            depth += name.endswith("begin") - name.endswith("end")
            if depth > MAX_NESTING:
                raise MalformedError(f"brackets may be nested at most {MAX_NESTING} deep", position)
            if kind := terminal(name):
                yield Token(kind, name, position)


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("hamnosys.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", lexer=_Symbols, transformer=_Phrases())


def unparsed(symbols: list[Symbol]) -> list[str]:
    """The symbols that the grammar passes over although they have a meaning."""
    return [name for name, _ in symbols if name not in _SILENT and not terminal(name)]


def parse(symbols: list[Symbol]) -> list[Phrase]:
    """Parse a transcription into the parts of a sign."""
    try:
        parts: Any = _parser().parse(symbols)
    except UnexpectedToken as error:
        if error.token.type != "$END":
            raise MalformedError(f"ham{error.token} cannot stand here", error.token.start_pos) from None
        if not symbols:
            raise MalformedError("there is no symbol", 0) from None
        opened = []
        for symbol in symbols:
            if symbol.name.endswith("begin"):
                opened.append(symbol)
            elif symbol.name.endswith("end"):
                opened.pop()
        last, problem = (opened[-1], "is never closed") if opened else (symbols[-1], "needs more after it")
        raise MalformedError(f"ham{last.name} {problem}", last.position) from None
    return list(parts)
