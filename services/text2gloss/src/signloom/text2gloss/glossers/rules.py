"""The glosser that puts signs in a sign language's order, by a parse of the text.

It only moves signs, and none out of its clause, so a wrong parse can cost fluency but loses no sign.
"""

from collections.abc import Iterator, Sequence
from functools import partial

from signloom.shared.languages import sign_language_data
from signloom.shared.languages.schemas import SignOrder
from signloom.shared.spoken.analysis.sentence import AnalysedSentence
from signloom.shared.spoken.word import Word
from signloom.text2gloss.job import Glossed, GlossingJob
from signloom.text2gloss.lookup.units import Unit
from signloom.text2gloss.parsing.clauses import Clause, split_clauses
from signloom.text2gloss.parsing.roles import roles
from signloom.text2gloss.parsing.spacy_parser import ParsedWord, parse


def gloss(job: GlossingJob) -> Iterator[Glossed]:
    drafts = []
    for words, tree in zip(job.sentences, parse(job.sentences, job.spoken), strict=True):
        sentence = job.analyse(words, [node.tag for node in tree])
        drafts.append(job.grammar.draft(sentence, partial(_ordered, job, sentence, tree)))
    return (job.finished(draft, "rules") for draft in drafts)


def _ordered(
    job: GlossingJob, sentence: AnalysedSentence, tree: Sequence[ParsedWord], units: list[Unit]
) -> list[Unit]:
    rules = sign_language_data(job.signed, SignOrder)
    rank = {role: place for place, role in enumerate(["link", *rules.order])}
    otherwise = rank.get("rest", rank.get("other", len(rank)))
    clauses = split_clauses(sentence.words, tree, units)
    if rules.condition_first:
        clauses = _condition_first(clauses, sentence.words, tree)
    ordered: list[Unit] = []
    for clause in clauses:
        found = roles(clause, sentence, tree, job.spoken)
        places = sorted(range(len(found)), key=[rank.get(role, otherwise) for role in found].__getitem__)
        _narrow_headshake([(found[place], clause.units[place]) for place in places])
        ordered += [clause.units[place] for place in places]
    return ordered


def _narrow_headshake(ordered: list[tuple[str, Unit]]) -> None:
    """What has moved in front of both the verb and the negation is a topic, which is not denied."""
    if any(role == "negation" for role, _ in ordered):
        for role, unit in ordered:
            if role == "verb" or any(gloss.negation for gloss in unit.glosses):
                break
            for gloss in unit.glosses:
                gloss.non_manual = [mark for mark in gloss.non_manual if mark != "headshake"]


def _condition_first(
    clauses: list[Clause], words: Sequence[Word], tree: Sequence[ParsedWord]
) -> list[Clause]:
    """A condition takes with it the clauses that follow, which may be part of it."""
    for place, clause in enumerate(clauses):
        opening = words[clause.units[0].positions.start]
        if opening.has("condition"):
            governor = tree[clause.head].head
            in_the_middle = any(later.head == governor != clause.head for later in clauses[place + 1 :])
            end = place + 1 if in_the_middle else len(clauses)
            return clauses[place:end] + clauses[:place] + clauses[end:]
        if opening.reading.pos == "CCONJ":
            break  # in "A, but B if C", C is no condition of A
    return clauses
