"""Which rater sees what, and in which order."""

from collections.abc import Sequence
from itertools import groupby
from random import Random
from typing import Literal, NamedTuple

PART_LENGTH = 10
_PARTS_PER_CHECK = 10
_DAMAGED_SHARE = 0.3


class Task(NamedTuple):
    part: int  # a run of consecutive sentences from one system
    system: str
    sentence: int
    shown: int  # the sentence whose translation is shown: in a damaged task, another one
    kind: Literal["first", "repeated", "damaged"]


def assign(
    documents: Sequence[str], systems: Sequence[str], raters: int, per_sentence: int, random: Random
) -> list[list[Task]]:
    """Each rater's tasks. `documents` names the document of each sentence.

    A rater gets a passage from every system, so that no system meets stricter raters than another.
    """
    dealt: list[list[list[int]]] = [[] for _ in range(raters)]
    turn = 0
    for passage in _passages(documents):
        for _ in range(min(per_sentence, raters)):
            dealt[turn % raters].append(passage)
            turn += 1
    return [_tasks(passages, systems, len(documents), random) for passages in dealt]


def _passages(documents: Sequence[str]) -> list[list[int]]:
    runs = [list(run) for _, run in groupby(range(len(documents)), documents.__getitem__)]
    return [run[start : start + PART_LENGTH] for run in runs for start in range(0, len(run), PART_LENGTH)]


def _tasks(passages: list[list[int]], systems: Sequence[str], sentences: int, random: Random) -> list[Task]:
    """After every ten parts, and at the end, one of them comes again with some translations swapped."""
    parts = [(system, passage) for passage in passages for system in random.sample(systems, len(systems))]
    tasks: list[Task] = []
    number = 0
    for start in range(0, len(parts), _PARTS_PER_CHECK):
        recent = parts[start : start + _PARTS_PER_CHECK]
        for system, passage in recent:
            tasks += [Task(number, system, sentence, sentence, "first") for sentence in passage]
            number += 1
        system, passage = random.choice(recent[:-1] or recent)
        damaged = random.sample(passage, round(_DAMAGED_SHARE * len(passage)))
        for sentence in passage:
            if sentence in damaged:
                tasks.append(
                    Task(number, system, sentence, (sentence + sentences // 2) % sentences, "damaged")
                )
            else:
                tasks.append(Task(number, system, sentence, sentence, "repeated"))
        number += 1
    return tasks
