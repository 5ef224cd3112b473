"""Learns a classifier from sentences in one language, labelled only with their speaker's gender."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from signloom.shared.contracts.text import Gender
from signloom.shared.core.errors import InvalidInputError
from signloom.text2text.gender.classifier import Classifier
from signloom.text2text.gender.features import LOOKAHEAD, inflecting_words
from signloom.text2text.gender.grammar import OPPOSITE, Grammar, TextWord

_STEPS = 300
_LEARNING_RATE = 0.1
_DECAY = 0.1
_SMALLEST_WEIGHT = 0.05


def train_classifier(
    grammar: Grammar, sentences: Iterable[tuple[str, Gender | None]], credit: str
) -> Classifier:
    """A label of None says that no word of the sentence agrees with the speaker.

    No word is labelled. One in the other gender cannot be about the speaker, and one that differs between
    two otherwise equal sentences must be. Of the rest, the model learns which explain the sentence's label.
    """
    parsed = [(grammar.words(text), gender) for text, gender in dict.fromkeys(sentences)]
    twins = {(_frame(words), gender): words for words, gender in parsed if gender}
    features: list[list[str]] = []
    agrees: list[bool] = []
    groups: dict[object, int] = {}  # in each group, some word that agrees is about the speaker
    group_of: list[int] = []
    for number, (words, gender) in enumerate(parsed):
        twin = twins.get((_frame(words), OPPOSITE[gender])) if gender else None
        changed = {
            word for word, other in zip(words, twin or words, strict=True) if word.gender != other.gender
        }
        # The search also asks about prefixes, so each word is also seen with nothing after it.
        for lookahead in (LOOKAHEAD, 0):
            for word, found in inflecting_words(words, complete=bool(lookahead), lookahead=lookahead):
                features.append(found)
                agrees.append(word.gender == gender and (word in changed or not changed))
                group_of.append(groups.setdefault((number, lookahead, word in changed and word), len(groups)))
    if not ({gender for _, gender in parsed} >= set(OPPOSITE) and any(agrees)):
        message = "Training needs feminine and masculine sentences with words that show the gender."
        raise InvalidInputError("invalid-table", message)

    names: dict[str, int] = {}
    columns = np.array([names.setdefault(name, len(names)) for found in features for name in found])
    rows = np.repeat(np.arange(len(features)), [len(found) for found in features])
    weights = _fit(rows, columns, np.array(group_of), np.array(agrees))
    kept = {
        name: round(float(weights[i]), 2) for name, i in names.items() if abs(weights[i]) >= _SMALLEST_WEIGHT
    }
    return Classifier(grammar, kept, credit)


def _frame(words: list[TextWord]) -> tuple[str | None, ...]:
    return tuple(None if word.gender else word.key for word in words)


def _fit(
    rows: NDArray[Any], columns: NDArray[Any], group_of: NDArray[Any], agrees: NDArray[Any]
) -> NDArray[Any]:
    """Adam on the whole set, from zero, so that the same sentences give the same weights."""
    weights, momentum, scale = np.zeros((3, columns.max() + 1))
    for step in range(1, _STEPS + 1):
        odds = np.bincount(rows, weights[columns])
        evidence = np.logaddexp(0, odds)
        about_speaker = -np.expm1(-evidence)
        # The loss: each disagreeing word's evidence, and -log P(some word of a group is the speaker's).
        support = np.bincount(group_of, evidence * agrees)[group_of]
        pull = -1 / np.expm1(np.clip(support, 1e-9, 50))
        slope = about_speaker * np.where(agrees, pull, 1)
        gradient = np.bincount(columns, slope[rows]) + _DECAY * weights
        momentum = 0.9 * momentum + 0.1 * gradient
        scale = 0.99 * scale + 0.01 * gradient**2
        rate = _LEARNING_RATE * min(1, 2 - 2 * step / _STEPS)
        weights = weights - rate * (momentum / (1 - 0.9**step)) / (np.sqrt(scale / (1 - 0.99**step)) + 1e-8)
    return np.asarray(weights)
