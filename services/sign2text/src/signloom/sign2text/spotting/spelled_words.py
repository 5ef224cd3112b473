"""Spelled words among the signs."""

from collections.abc import Iterator

import numpy as np

from signloom.shared.contracts.recognition import SeenSign
from signloom.shared.signs.motion.geometry import Array, runs
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting.timing import frames_of, timed
from signloom.sign2text.spotting.vocabulary import SignVocabulary

_SHORTEST_SPELLING = 10  # frames
_MOST_OF_A_WORD = 0.6  # a sign that covers this share of a spelled word is the better candidate
_SURE = 0.85  # a sign of less confidence may be letters


def spelled_words(
    observation: Observation,
    vocabulary: SignVocabulary,
    threshold: float,
    signing: Array,
    signs: list[SeenSign],
) -> Iterator[SeenSign]:
    """From each stretch with the hands up that signs leave partly unexplained."""
    confidence = np.zeros(len(signing))
    for sign in signs:
        confidence[frames_of(sign)] = sign.confidence if sign.gloss else 0
    unexplained = signing & (confidence < _SURE)
    for start, stop in runs(observation.hands_up):
        if unexplained[start:stop].sum() >= _SHORTEST_SPELLING and (alphabet := vocabulary.alphabet):
            for word in alphabet.read(observation[start:stop], threshold, confidence[start:stop]):
                yield SeenSign(
                    gloss=word.letters,
                    confidence=round(word.confidence, 3),
                    via="fingerspelling",
                    language=alphabet.language,
                    **timed(start + word.start, start + word.stop),
                )


def with_word(signs: list[SeenSign], word: SeenSign) -> list[SeenSign]:
    """The word in place of the signs that lie mostly within it, unless one of them explains it."""
    if any(_share_covered(word, by=sign) >= _MOST_OF_A_WORD for sign in signs if sign.confidence >= _SURE):
        return signs
    return [*(sign for sign in signs if _share_covered(sign, by=word) < 0.5), word]


def _share_covered(sign: SeenSign, by: SeenSign) -> float:
    return (min(sign.end_ms, by.end_ms) - max(sign.start_ms, by.start_ms)) / (sign.end_ms - sign.start_ms)
