"""Cuts a text into the stretches that a model reads one at a time. Only white space lies between them."""

from collections.abc import Iterator
from itertools import pairwise

import regex
import sentencex

from signloom.shared.contracts.glosses import Span

# A blank line ends a sentence, even with spaces on it.
# A short line before a capital or a list mark is a title or an item; a long one was merely wrapped.
_LINE_END = regex.compile(
    r"(?<=^.{1,50})\n(?=[^\S\n]*\p{Lu})|\n(?=[^\S\n]*(?:\n|(?:[-*•]|\d+[.)])\s))", regex.MULTILINE
)
_INITIALS = regex.compile(r"\s*(?:\p{Lu}\.|MM\.|\d{1,2}\.)[^\S\n]*")  # or the number of a list item
# sentencex takes "No." for "number", and reads on after an address.
_MISSED_END = regex.compile(r"\bNo\.\s+(?=\p{Lu})|(?:://|www\.|@)\S{1,500}[.!?]\s+")
_QUOTED = regex.compile(r"""(?<=[“„«(]|(?<!\S)["'‘])[^"“”„«»()]+""")
_LONG_WORD = regex.compile(r"\p{L}{4}|\p{L}{2}\s+\p{L}{2}")
_SHOUTED = regex.compile(r"(?<![\w@./])(?!I\b)\p{L}[\p{L}'’]*(?![\w@]|\.\w)")  # not codes or addresses
_FIRST_LETTER = regex.compile(r"\p{L}")
# The best places to cut a sentence come first.
_CUTS = [
    regex.compile(pattern) for pattern in (r"[.!?…][\"'»”)]*\s+", r"[;:·]\s+|\s[-–—]\s+", r",\s+", r"\s+")
]


def sentence_spans(text: str, language: str) -> list[Span]:
    cuts = {0, len(text), *_boundaries(text, language)}
    cuts.update(match.end() for pattern in (_LINE_END, _MISSED_END) for match in pattern.finditer(text))
    # sentencex keeps a quotation whole, but a model that reads two sentences often translates one.
    for quoted in _QUOTED.finditer(text):
        cuts.update(quoted.start() + cut for cut in _boundaries(quoted[0].rstrip(), language))
    return list(_between(text, sorted(cuts)))


def _boundaries(text: str, language: str) -> Iterator[int]:
    position = 0
    for sentence in sentencex.segment(language, text)[:-1]:
        position = text.index(sentence, position) + len(sentence)
        if not _INITIALS.fullmatch(sentence):
            yield position


def in_sentence_case(sentence: str) -> str:
    """A sentence in capitals, which models cannot read, in ordinary case. A short form such as BBC stays."""
    if not sentence.isupper() or not _LONG_WORD.search(sentence):
        return sentence
    lower = _SHOUTED.sub(lambda word: word[0].lower(), sentence)
    return str(_FIRST_LETTER.sub(lambda letter: letter[0].upper(), lower, 1))


def halves(sentence: str) -> list[str]:
    """`sentence` cut at its best place near the middle; nothing for a single word."""
    length = len(sentence)
    for pattern in _CUTS:
        margin = 0 if pattern is _CUTS[-1] else length // 6
        ends = (match.end() for match in pattern.finditer(sentence))
        if cuts := [end for end in ends if margin < end < length - margin]:
            cut = min(cuts, key=lambda cut: abs(2 * cut - length))
            return [sentence[:cut].strip(), sentence[cut:].strip()]
    return []


def _between(text: str, cuts: list[int]) -> Iterator[Span]:
    for start, end in pairwise(cuts):
        if stripped := text[start:end].strip():
            first = text.index(stripped, start)
            yield first, first + len(stripped)
