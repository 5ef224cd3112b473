"""The clauses of a sentence and their noun phrases, as far as tags and readings tell."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from signloom.shared.languages.schemas import GrammarTag
from signloom.shared.spoken.analysis.sentence import plain_clauses
from signloom.shared.spoken.word import VERBS, Word
from signloom.text2gloss.grammar.tags import Tags

# Where a clause has several, the first of these is its own.
TENSES: tuple[GrammarTag, ...] = (
    "unreal",
    "conditional",
    "says-conditional",
    "future",
    "past",
    "imperative",
    "present",
)
PERSONS = frozenset(["first", "second", "third", "someone"])
_NOUNS = ("NOUN", "PROPN")
_BEFORE_NOUN = ("DET", "ADJ", "NUM")


@dataclass(slots=True)
class Nominal:
    """A pronoun, or a noun with what stands before it."""

    positions: range
    tags: Tags
    preposition: Tags | None  # the tags of the one that governs it

    @property
    def head(self) -> int:
        return self.positions[-1]


@dataclass(slots=True)
class TensedClause:
    start: int  # with the verbless phrases that lead up to it, as "Yesterday," does
    body: int  # where its own words start, after any conjunction
    stop: int
    nominals: list[Nominal] = field(default_factory=list)
    tense: GrammarTag | None = None
    finite: int | None = None  # the word that has the tense


def tensed_clauses(words: Sequence[Word], tags: Sequence[Tags]) -> list[TensedClause]:
    """They cover the sentence. Phrases with no verb join the clause after them, or else the last one."""
    tensed = [not found.isdisjoint(TENSES) for found in tags]
    clauses: list[TensedClause] = []
    start = 0
    body: int | None = None
    for piece in plain_clauses(words):
        if body is None or words[piece.start].reading.pos != "CCONJ":  # "Tom and Anna left" is one clause
            body = piece.start
        if any(tensed[position] or words[position].reading.pos in VERBS for position in piece):
            for stop in [*_inner_starts(words, tags, [one for one in piece if tensed[one]]), piece.stop]:
                clauses.append(TensedClause(start, body, stop))
                start = body = stop
            body = None
    clauses = clauses or [TensedClause(0, 0, 0)]
    clauses[-1].stop = len(words)
    for clause in clauses:
        while clause.body < clause.stop - 1 and words[clause.body].reading.pos in ("CCONJ", "SCONJ", "INTJ"):
            clause.body += 1
        clause.nominals = _nominals(words, tags, range(clause.body, clause.stop))
        own = [position for position in range(clause.start, clause.stop) if tensed[position]]
        found = ((tense, position) for tense in TENSES for position in own if tense in tags[position])
        clause.tense, clause.finite = next(found, (None, None))
    return clauses


def _inner_starts(words: Sequence[Word], tags: Sequence[Tags], tensed: list[int]) -> list[int]:
    """Where a second subject and verb start with no conjunction, as in "I think he left"."""
    starts = []
    for earlier, later in zip(tensed, tensed[1:], strict=False):  # noqa: RUF007
        start = later
        while (
            start - 1 > earlier and words[start - 1].reading.pos not in VERBS and "subject" not in tags[start]
        ):
            start -= 1
        after_verb = any(word.reading.pos == "VERB" for word in words[earlier:start]) or start > earlier + 1
        if after_verb and not words[start].hyphenated and _nominals(words, tags, range(start, later)):
            starts.append(start)
    return starts


def _nominals(words: Sequence[Word], tags: Sequence[Tags], positions: range) -> list[Nominal]:
    found: list[Nominal] = []
    for position in positions:
        word, own = words[position], tags[position]
        if not own.isdisjoint(PERSONS):
            if "possessive" in own:
                continue
            start = position
        elif (word.reading.pos in _NOUNS or "person" in own) and "date" not in own:
            start = position
            if (
                found
                and found[-1].head == position - 1
                and found[-1].tags.isdisjoint(PERSONS)
                and word.reading.pos == "PROPN"
            ):
                start = found.pop().positions.start  # "Doctor Smith"
            while start > positions.start and _precedes_noun(words[start - 1], tags[start - 1]):
                start -= 1
        else:
            continue
        governed = start > 0 and words[start - 1].reading.pos == "ADP"
        found.append(Nominal(range(start, position + 1), own, tags[start - 1] if governed else None))
    return found


def _precedes_noun(word: Word, tags: Tags) -> bool:
    """Whether it belongs to the noun that follows. In "she was given pills", the verb does not."""
    return (word.reading.pos in _BEFORE_NOUN and "passive" not in tags) or "possessive" in tags
