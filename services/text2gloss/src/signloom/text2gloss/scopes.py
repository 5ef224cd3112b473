"""What a sentence's glosses say together: how far each mark of the face reaches."""

from collections.abc import Iterator
from itertools import groupby

from signloom.shared.contracts.glosses import NonManual, Scope, Sentence


def scopes(sentence: Sentence) -> list[Scope]:
    found = [Scope(kind="negation", glosses=run) for run in _runs(sentence, "headshake")]
    if sentence.type.endswith("question"):
        found.append(Scope(kind="question", glosses=(0, len(sentence.glosses))))
    if sentence.type != "polar-question":  # whose brows are up throughout
        found += [Scope(kind="condition", glosses=run) for run in _runs(sentence, "brows-up")]
    return found


def _runs(sentence: Sentence, mark: NonManual) -> Iterator[tuple[int, int]]:
    start = 0
    for marked, run in groupby(mark in gloss.non_manual for gloss in sentence.glosses):
        end = start + len(list(run))
        if marked:
            yield start, end
        start = end
