"""Cuts a parsed sentence into clauses.

The relations are those of Universal Dependencies, TIGER (German) and ClearNLP (English).
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from signloom.shared.spoken.word import VERBS, Word
from signloom.text2gloss.lookup.units import Unit
from signloom.text2gloss.parsing.spacy_parser import ParsedWord

SUBJECTS = frozenset(["nsubj", "nsubj:pass", "nsubjpass", "sb", "expl:subj"])
# These verbs are part of their head's predicate, unless they have a subject of their own.
_PREDICATE_PARTS = frozenset(
    ["xcomp", "oc", "pd", "aux", "aux:pass", "aux:tense", "aux:caus", "auxpass", "cop"]
)


@dataclass(frozen=True, slots=True)
class Clause:
    """An unbroken stretch of one clause: a relative clause cuts the clause around it in two."""

    head: int
    units: list[Unit]


def split_clauses(words: Sequence[Word], tree: Sequence[ParsedWord], units: Sequence[Unit]) -> list[Clause]:
    with_subject = {node.head for node in tree if node.relation in SUBJECTS}

    def heads_a_clause(position: int) -> bool:
        node = tree[position]
        if node.head == position or position in with_subject:
            return True
        return node.tag in VERBS and node.relation not in _PREDICATE_PARTS

    cuts = _plain_cuts(words)
    clauses: list[Clause] = []
    previous_end = 0
    for unit in units:
        head = unit.positions.start
        while not heads_a_clause(head):
            head = tree[head].head
        cut = not cuts.isdisjoint(range(previous_end, unit.positions.start + 1))
        if clauses and not cut and _only_a_link(clauses[-1], words):
            clauses[-1] = Clause(head, clauses[-1].units)
        if not clauses or clauses[-1].head != head or cut:
            clauses.append(Clause(head, []))
        clauses[-1].units.append(unit)
        previous_end = unit.positions.stop
    return clauses


def _plain_cuts(words: Sequence[Word]) -> set[int]:
    """Where a clause starts whatever the parser says: at "because", or at a comma or "and" between verbs."""
    marks = [
        position for position, word in enumerate(words) if word.kind == "punctuation" or word.has("clause")
    ]
    cuts = set()
    start = 0
    for mark, end in pairwise([*marks, len(words)]):
        sides = words[start:mark], words[mark:end]
        between_verbs = all(any(word.reading.pos in VERBS for word in side) for side in sides)
        if between_verbs or words[mark].reading.pos == "SCONJ" or words[mark].text in ";:":
            cuts.add(start := mark)
    return cuts


def _only_a_link(clause: Clause, words: Sequence[Word]) -> bool:
    return len(clause.units) == 1 and words[clause.units[0].positions.start].has("clause")
