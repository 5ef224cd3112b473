"""The XML of a document, as elements that know their place and which of their attributes were read."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import XMLParser

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.notation.model import Direction

MAX_DEPTH = 20
MAX_ELEMENTS = 200_000


def invalid_at(line: int, column: int, problem: str) -> InvalidInputError:
    message = f"Invalid SiGML at line {line}, column {column + 1}: {problem}."
    return InvalidInputError("invalid-notation", message)


@dataclass(slots=True, eq=False)
class Element:
    tag: str
    attributes: dict[str, str]
    position: tuple[int, int]  # line and column
    children: list["Element"] = field(default_factory=list)
    asked: tuple[str, ...] = ()  # the attributes that were read
    passed_over: bool = False

    def walk(self) -> Iterator["Element"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def invalid(self, problem: str) -> InvalidInputError:
        return invalid_at(*self.position, f"<{self.tag[:40]}> {problem}")

    def text(self, name: str, pattern: str | None = None) -> str | None:
        self.asked += (name,)
        value = self.attributes.get(name) or None
        if value and pattern and not re.fullmatch(pattern, value):
            raise self.invalid(f"cannot have {name}={value[:40]!a}")
        return value

    def choice(self, name: str, choices: Collection[str]) -> str | None:
        return self.text(name, "|".join(choices))

    def flag(self, name: str) -> bool:
        return self.choice(name, ("true", "false")) == "true"

    def scale(self, name: str, steps: dict[str, int]) -> int:
        return steps.get(self.choice(name, steps) or "", 0)

    def digits(self, name: str) -> tuple[int, ...]:
        return tuple(int(digit) for digit in self.text(name, "[1-5 ]{1,9}") or "" if digit != " ")

    def direction(self, name: str, required: bool = False) -> Direction:
        ways = tuple(filter(None, (self.text(each, "[udlroi]{1,4}") for each in (name, f"second_{name}"))))
        if required and not ways:
            raise self.invalid(f"needs the attribute {name}")
        return ways

    def speed(self) -> float:
        written = self.text("speed") or "1"
        if not re.fullmatch(r"\d{0,3}\.?\d{1,9}", written) or not 0.1 <= float(written) <= 10:
            raise self.invalid("needs a speed between 0.1 and 10")
        return float(written)


class _Builder:
    """The parser's target. It refuses a document that is too deep or too large."""

    expat: Any

    def __init__(self) -> None:
        self._open = [Element("document", {}, (1, 0))]
        self._count = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        position = self.expat.CurrentLineNumber, self.expat.CurrentColumnNumber
        element = Element(tag.rpartition("}")[2], attributes, position)
        self._count += 1
        if len(self._open) > MAX_DEPTH:
            raise element.invalid(f"is nested more than {MAX_DEPTH} deep")
        if self._count > MAX_ELEMENTS:
            raise element.invalid(f"is past the limit of {MAX_ELEMENTS:,} elements a document")
        self._open[-1].children.append(element)
        self._open.append(element)

    def end(self, _tag: str) -> None:
        self._open.pop()

    def close(self) -> Element:
        return self._open[0].children[0]


def parse(document: str) -> Element:
    """Parse a SiGML document into its root element."""
    builder = _Builder()
    parser = XMLParser(target=builder, encoding="utf-8")  # it is text already, whatever it declares
    builder.expat = parser.parser
    # Pasted documents often have blank space before the declaration, which XML forbids.
    text = re.sub(r"\A\ufeff?(\s*)(<\?xml[^>]*>)?", r"\2\1", document, count=1)
    try:
        parser.feed(text.encode("utf-8", "replace"))
        root: Element = parser.close()
    except ParseError as error:
        raise invalid_at(*error.position, str(error).rpartition(": line")[0]) from None
    except DefusedXmlException:
        line = builder.expat.CurrentLineNumber
        message = f"Invalid SiGML at line {line}: entities are not expanded. Write their text in place."
        raise InvalidInputError("invalid-notation", message) from None
    return root
