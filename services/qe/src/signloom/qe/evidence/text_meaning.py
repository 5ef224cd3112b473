"""Whether a translation between spoken languages keeps its negations and numbers."""

import numpy as np
import regex

from signloom.qe.evidence.findings import Findings
from signloom.qe.inputs.numbers import Number, is_digits, numbers, unanswered
from signloom.qe.inputs.text import Text, any_of
from signloom.shared.contracts.quality import WhichText
from signloom.shared.contracts.text import AlignedSentence
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Paraphrases, SymbolNames
from signloom.shared.spoken.analysis.sentence import negates
from signloom.shared.spoken.word import Word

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
    sides: tuple[tuple[Text, Text, str, WhichText], ...] = (
        (source, target, "negation-lost", "input"),
        (target, source, "negation-added", "output"),
    )
    for text, other, code, place in sides:
        clauses = _negated_clauses(text, other)
        lacking = len(clauses) - len(other.negations) - other.marks_headshake
        # "unable" may answer for "pas capable", but "impossible" not for "not impossible".
        if lacking > 0 and lacking + text.implied_negations > other.implied_negations:
            word = _farthest(clauses, text, other) if other.negations else clauses[-1]
            findings.breach(code, text[word.span], word.span, place=place)


def _negated_clauses(text: Text, other: Text) -> list[Word]:
    """The first negation of each clause: languages differ in how many words one takes."""
    lists = language_data(text.language, Paraphrases)
    hollow, continuing = any_of(lists.hollow_negations), any_of(lists.continuing_negations)
    found: list[Word] = []
    for sentence in text.sentences:
        last = None
        for word in filter(negates, sentence):
            if hollow.match(text.text, word.start) or text.is_copied_name(word.span, other):
                continue
            if not (last and (word.start - last.end <= _SAME_NEGATION or continuing.fullmatch(word.text))):
                found.append(last := word)
    return found


def _farthest(negations: list[Word], text: Text, other: Text) -> Word:
    """The negation that stands farthest from any in the other text."""
    places = np.array([word.start / len(other.text) for word in other.negations])
    return max(negations, key=lambda word: abs(places - word.start / len(text.text)).min())


def _check_numbers(source: Text, target: Text, findings: Findings) -> None:
    sent, written = numbers(source), numbers(target)
    clock = bool(_CLOCK.search(source.text) or _CLOCK.search(target.text))
    lost = _lacking(unanswered(sent, written, clock), source, target)
    added = _lacking(unanswered(written, sent, clock), target, source)
    sides: tuple[tuple[list[Number], Text, str, WhichText], ...] = (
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
    lists = language_data(text.language, Paraphrases)
    hints = lists.numbers.get(parts[0], "")
    if (name := language_data(text.language, SymbolNames).numbers.get(parts[0], "")).isalpha():
        hints += "".join(rf" {regex.escape(name)}{ending}\w*" for ending in lists.number_endings)
    return bool(hints and any_of(hints).search(text.text))
