"""A model writes one sentence at a time: signs are cut into sentences, and the results joined."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from signloom.shared.contracts.glosses import Span
from signloom.shared.contracts.recognition import Method, SeenSign

_MOST_SENTENCES = 200


@dataclass(frozen=True)
class WrittenSentence:
    method: Method
    text: str
    unsupported: list[Span]
    probability: float


@dataclass(frozen=True)
class Refusal:
    method: Method
    reason: str


def by_sentence(
    method: Method,
    signs: list[SeenSign],
    fits: Callable[[list[SeenSign]], bool],
    translate: Callable[[list[SeenSign]], WrittenSentence | Refusal],
) -> WrittenSentence | Refusal:
    """Every sentence, or none: one text has one method."""
    parts = _split(signs, fits)
    if len(parts) > _MOST_SENTENCES:
        return Refusal(method, f"the signing has over {_MOST_SENTENCES} sentences")
    text, unsupported, probabilities = "", [], []
    for part in parts:
        if isinstance(sentence := translate(part), Refusal):
            return sentence
        text += " " if text else ""
        unsupported += [(start + len(text), end + len(text)) for start, end in sentence.unsupported]
        text += sentence.text
        probabilities.append(sentence.probability)
    return WrittenSentence(method, text, unsupported, float(np.mean(probabilities)))


def _split(signs: list[SeenSign], fits: Callable[[list[SeenSign]], bool]) -> list[list[SeenSign]]:
    """Cut at the longest pauses until every part fits."""
    parts, pending = [], [signs]
    while pending:
        part = pending.pop()
        if len(part) == 1 or fits(part):
            parts.append(part)
        else:
            cut = max(
                range(1, len(part)),
                key=lambda n: (part[n].start_ms - part[n - 1].end_ms, -abs(2 * n - len(part))),
            )
            pending += [part[cut:], part[:cut]]
    return parts
