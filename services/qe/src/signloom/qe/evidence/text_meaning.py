"""Whether a translation between spoken languages keeps its negations and numbers."""

import re

import numpy as np
import regex

from signloom.qe.evidence.findings import Findings
from signloom.qe.inputs.numbers import Number, is_digits, number_names, numbers, unanswered
from signloom.qe.inputs.text import Text, Token, any_of, pattern
from signloom.shared.contracts.quality import Place
from signloom.shared.contracts.text import AlignedSentence
from signloom.shared.languages import language_data

_SENTENCE_END = re.compile(r"[.!?;:]")
_CLOCK = regex.compile(
    r"\d\s?h(?:\b|\d)|\d:\d\d|\b(?:[ap]\.?m|o['’]clock|uhr|uur|heures?|ore)\b", regex.IGNORECASE
)
_SAME_NEGATION = 8  # characters between two words of one negation, as in "plus jamais rien"
_ROUND = 100  # from here on, a number in words is often rephrased: "hundreds", "a million"


def check_meaning(source: Text, target: Text, aligned: list[AlignedSentence], findings: Findings) -> None:
    """By sentence where they are known, so that a negation added to one hides none lost in another."""
    whole = (0, len(source.text)), (0, len(target.text))
    for spans in [(one.source_span, one.span) for one in aligned] or [whole]:
        sent, written = (
            Text(text.text[slice(*span)], text.language)
            for text, span in zip((source, target), spans, strict=True)
        )
        findings.offsets = {"input": spans[0][0], "output": spans[1][0]}
        _check_negation(sent, written, findings)
        _check_numbers(sent, written, findings)
    findings.offsets = {}


def _check_negation(source: Text, target: Text, findings: Findings) -> None:
    sides: tuple[tuple[Text, Text, str, Place], ...] = (
        (source, target, "negation-lost", "input"),
        (target, source, "negation-added", "output"),
    )
    for text, other, code, place in sides:
        clauses = _negated_clauses(text, other)
        lacking = len(clauses) - len(other.negations) - other.marks_headshake
        # "unable" may answer for "pas capable", but "impossible" not for "not impossible".
        if lacking > 0 and lacking + text.implied_negations > other.implied_negations:
            token = _farthest(clauses, text, other) if other.negations else clauses[-1]
            # "don't" is shown whole, not as its "t".
            start = token.span[0] - len(re.split(r"\s", text.text[: token.span[0]][-12:])[-1])
            span = (start, token.span[1]) if len(token.key) == 1 else token.span
            findings.breach(code, text[span], span, place=place)


def _negated_clauses(text: Text, other: Text) -> list[Token]:
    """The first negation of each clause: languages differ in how many words one takes."""
    hollow, continuing = (pattern(text.language, f"{kind}_negations") for kind in ("hollow", "continuing"))
    found: list[Token] = []
    for token in text.negations:
        start = token.span[0]
        between = text.text[found[-1].span[1] : start] if found else "."
        if hollow.match(text.text, start) or text.is_copied_name(token.span, other):
            continue
        if _SENTENCE_END.search(between) or not (
            len(between) <= _SAME_NEGATION or continuing.fullmatch(token.text)
        ):
            found.append(token)
    return found


def _farthest(negations: list[Token], text: Text, other: Text) -> Token:
    """The negation that stands farthest from any in the other text."""
    places = np.array([token.span[0] / len(other.text) for token in other.negations])
    return max(negations, key=lambda token: abs(places - token.span[0] / len(text.text)).min())


def _check_numbers(source: Text, target: Text, findings: Findings) -> None:
    sent, written = numbers(source), numbers(target)
    clock = bool(_CLOCK.search(source.text) or _CLOCK.search(target.text))
    lost = _lacking(unanswered(sent, written, clock), source, target)
    added = _lacking(unanswered(written, sent, clock), target, source)
    sides: tuple[tuple[list[Number], Text, str, Place], ...] = (
        (lost, source, "number-lost", "input"),
        (added, target, "number-added", "output"),
    )
    for found, text, code, place in sides:
        for number in found:
            words = text[number.span]
            if (lost and added) or is_digits(words) or int(number.parts[0]) < _ROUND:
                findings.breach(code, words, number.span, place=place)


def _lacking(found: list[Number], text: Text, other: Text) -> list[Number]:
    rephrased = {parts for parts in {number.parts for number in found} if _rephrases(other, parts)}
    return [one for one in found if one.parts not in rephrased and not text.is_copied_name(one.span, other)]


def _rephrases(text: Text, parts: tuple[str, ...]) -> bool:
    """Whether a word holds the number, as "both" and "zweimal" hold 2."""
    if len(parts) > 1:
        return False
    digits = parts[0]
    hints = language_data(text.language or "", "quality").get("numbers", {}).get(digits, "")
    name = number_names(text.language).get(digits, "")
    if name.isalpha():
        endings = language_data(text.language or "", "quality").get("number_endings", "").split()
        hints += "".join(rf" {regex.escape(name)}{ending}\w*" for ending in endings)
    return bool(hints and any_of(hints).search(text.text))
