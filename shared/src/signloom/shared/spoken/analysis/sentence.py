"""What the face says: the type of a sentence, and how far a negation or a condition reaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from signloom.shared.contracts.glosses import NonManual, SentenceType, Span
from signloom.shared.languages.schemas import Formats
from signloom.shared.spoken.word import VERBS, Word

_LONGEST_LIST = 8

BROWS: dict[SentenceType, NonManual] = {"polar-question": "brows-up", "wh-question": "brows-down"}


@dataclass(frozen=True, slots=True)
class AnalysedSentence:
    words: Sequence[Word]
    type: SentenceType
    non_manual: list[tuple[NonManual, ...]]  # for each word
    features: Sequence[frozenset[str]]  # what patterns see of the start, each word, and the end

    @property
    def span(self) -> Span:
        return self.words[0].start, self.words[-1].end


def mark_sentence(
    words: Sequence[Word], features: Sequence[frozenset[str]], formats: Formats, particles: frozenset[str]
) -> AnalysedSentence:
    kind = _sentence_type(words, formats.question_marks)
    brows: tuple[NonManual, ...] = (BROWS[kind],) if kind in BROWS else ()
    marks = [brows] * len(words)
    for clause in _with_alternatives(words, list(plain_clauses(words)), formats.or_words):
        if words[clause.start].has("condition"):
            marks[clause.start : clause.stop] = [("brows-up",)] * len(clause)
        for position in _negated(words, clause, particles):
            marks[position] += ("headshake",)
    return AnalysedSentence(words, kind, marks, features)


def negates(word: Word) -> bool:
    flags = word.reading.flags
    return "negation" in flags or "denial" in flags


def _sentence_type(words: Sequence[Word], question_marks: str) -> SentenceType:
    ending = ""
    for word in reversed(words):
        if word.kind not in ("punctuation", "symbol"):
            break
        ending += word.text
    asked = any(mark in ending for mark in question_marks)
    if "!" in ending and not asked:
        return "exclamation"
    if not asked and "." in ending:
        return "statement"
    # Without a question mark, as people type, only a question's own opening makes one.
    for word in words if asked else words[:2]:
        if word.has("ask"):
            return "wh-question"
        if word.has("polar") or (asked and word.has("inverted")):
            return "polar-question"
    return "polar-question" if asked else "statement"


def plain_clauses(words: Sequence[Word]) -> Iterator[range]:
    """What lies between marks and conjunctions."""
    start = 0
    for position, word in enumerate(words):
        if word.kind == "punctuation" or "clause" in word.reading.flags:
            if position > start:
                yield range(start, position)
            start = position + (word.kind == "punctuation")
    if start < len(words):
        yield range(start, len(words))


def _with_alternatives(
    words: Sequence[Word], clauses: list[range], or_words: Sequence[str]
) -> Iterator[range]:
    """Joins a list to its clause: "do not eat, drink or smoke" denies all three."""
    start = 0
    while start < len(clauses):
        end = start + 1
        lacks_verb = all(words[position].reading.pos not in VERBS for position in clauses[start])
        for index in range(start + 1, min(start + _LONGEST_LIST, len(clauses))):
            piece, gap = clauses[index], words[clauses[index - 1].stop : clauses[index].start]
            opens = words[piece.start]
            if any(mark.text != "," for mark in gap) or _stands_alone(
                words[piece.start : piece.stop], lacks_verb
            ):
                break
            if any(words[position].key in or_words for position in piece):
                # A comma before "or" starts something new, unless it closes a list.
                end = end if gap and opens.key in or_words and index == start + 1 else index + 1
            elif opens.has("clause") or end > start + 1:
                break
        yield range(clauses[start].start, clauses[end - 1].stop)
        start = end


def _stands_alone(words: Sequence[Word], after_noun: bool) -> bool:
    """Whether these words have a subject, an auxiliary or a negation of their own.

    After a bare noun the auxiliary is that of the whole list: "no food or drink is allowed".
    """
    first = next((word for word in words if not word.has("clause")), words[0])
    if first.reading.pos == "PRON" or any(map(negates, words)):
        return True
    return any(word.reading.pos == "AUX" for word in words) and (first.reading.pos == "DET" or not after_noun)


def _negated(words: Sequence[Word], clause: range, particles: frozenset[str]) -> set[int]:
    """A negation reaches from its verb to the end of its clause; "no" and "without" mark only themselves."""
    scope: set[int] = set()
    verb = None
    for position in clause:
        reading = words[position].reading
        if "denial" in reading.flags:
            scope.add(position)
        elif "focus" in reading.flags:  # "not all": the verb is not denied
            scope.update(range(position, min(position + 2, clause.stop)))
        elif "negation" in reading.flags:
            scope.update(range(position if verb is None else verb, clause.stop))
            break
        elif reading.pos == "VERB":
            # A headshake over MUST would say "need not".
            verb = None if "outside-negation" in reading.flags else position
        elif reading.pos == "AUX" or (reading.pos == "PART" and words[position].key in particles):
            # "I hope it is not" denies no hoping, and "ne" stands before the verb that is negated.
            verb = None
    return scope
