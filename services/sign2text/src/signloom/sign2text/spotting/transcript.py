"""What was seen, in order: signs, spelled words and what stays unknown."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from signloom.shared.contracts.recognition import Alternative, Evidence, SeenSign
from signloom.shared.signs.motion.geometry import Array, runs
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting.headshake import shaking
from signloom.sign2text.spotting.matching import Match
from signloom.sign2text.spotting.vocabulary import SignVocabulary

# In frames.
_SHORTEST_UNKNOWN = 8  # less signing than this is the way from one sign to the next
_SHORTEST_REFUSED = 6  # for a candidate that fell below the threshold, which is evidence of a sign too
_SHORTEST_SPELLING = 10
_SEAM = 3  # on each side of a sign, which it explains too

_BARELY_RAISED = 0.2
_MOST_OF_A_WORD = 0.6  # a sign that covers this share of a spelled word is the better candidate
_SHAKEN = 0.25  # of a sign's frames


@dataclass(frozen=True)
class Transcript:
    signs: list[SeenSign]
    evidence: Evidence


def read_signs(observation: Observation, vocabulary: SignVocabulary, threshold: float) -> Transcript:
    spotting = vocabulary.spotter.spot(observation)
    signing = spotting.signing & (observation.raised.max(1) > _BARELY_RAISED)
    spotted = [_sign(found, vocabulary, threshold) for found in spotting.matches]
    signs = [sign for sign in spotted if sign.gloss]
    for word in _spelled_words(observation, vocabulary, threshold, _unexplained(signing, signs)):
        signs = _with_word(signs, word)
    evidence = _evidence(observation, signing, signs)

    left = _unexplained(signing, signs)
    signs += [sign for sign in spotted if not sign.gloss and left[_frames(sign)].sum() >= _SHORTEST_REFUSED]
    for start, stop in runs(_unexplained(signing, signs, _SEAM)):
        if stop - start >= _SHORTEST_UNKNOWN:
            signs.append(SeenSign(gloss=None, confidence=0, via="unknown", **_times(start, stop)))
    signs.sort(key=lambda sign: sign.start_ms)
    shakes = shaking(observation)
    for sign in signs:
        sign.headshake = bool(shakes[_frames(sign)].mean() > _SHAKEN)
    return Transcript(signs, evidence)


def _with_word(signs: list[SeenSign], word: SeenSign) -> list[SeenSign]:
    """The word in place of the signs that lie mostly within it, unless one of them explains it."""
    if any(_share_covered(word, by=sign) >= _MOST_OF_A_WORD for sign in signs):
        return signs
    return [*(sign for sign in signs if _share_covered(sign, by=word) < 0.5), word]


def _evidence(observation: Observation, signing: Array, recognised: list[SeenSign]) -> Evidence:
    if not signing.any():
        return Evidence()
    explained = ~_unexplained(signing, recognised, _SEAM)
    return Evidence(
        signing_ms=int(signing.sum()) * FRAME_MS,
        explained=round(float(explained[signing].mean()), 3),
        hands_lost=round(float(observation.lost[signing].mean()), 3),
    )


def _sign(found: Match, vocabulary: SignVocabulary, threshold: float) -> SeenSign:
    confidences = found.confidences(vocabulary.model.weights["signs"])
    order = np.argsort(-confidences, kind="stable")
    known = [vocabulary.known[found.templates[place]] for place in order]
    # Three significant digits, so that unlikely candidates keep their order.
    candidates = [
        Alternative(gloss=one.gloss, confidence=float(f"{confidences[place]:.3g}"))
        for one, place in zip(known, order, strict=True)
    ]
    best, sign = candidates[0], known[0].sign
    common = {"confidence": best.confidence, **_times(found.start, found.stop)}
    if confidences[order[0]] < threshold:
        return SeenSign(gloss=None, alternatives=candidates[:5], via="unknown", **common)
    language = sign.entry.signed if sign else vocabulary.signed
    return SeenSign(
        gloss=best.gloss,
        alternatives=candidates[1:],
        via="lexicon",
        entry=sign and sign.id,
        language=language,
        **common,
    )


def _spelled_words(
    observation: Observation, vocabulary: SignVocabulary, threshold: float, unexplained: Array
) -> Iterator[SeenSign]:
    """From each stretch with the hands up that signs leave partly unexplained."""
    for start, stop in runs(observation.hands_up):
        if unexplained[start:stop].sum() >= _SHORTEST_SPELLING and (alphabet := vocabulary.alphabet):
            for word in alphabet.read(observation[start:stop], threshold):
                yield SeenSign(
                    gloss=word.letters,
                    confidence=round(word.confidence, 3),
                    via="fingerspelling",
                    language=alphabet.language,
                    **_times(start + word.start, start + word.stop),
                )


def _times(start: int, stop: int) -> dict[str, int]:
    return {"start_ms": start * FRAME_MS, "end_ms": stop * FRAME_MS}


def _frames(sign: SeenSign, margin: int = 0) -> slice:
    return slice(max(sign.start_ms // FRAME_MS - margin, 0), sign.end_ms // FRAME_MS + margin)


def _unexplained(signing: Array, signs: list[SeenSign], margin: int = 0) -> Array:
    left = signing.copy()
    for sign in signs:
        left[_frames(sign, margin)] = False
    return left


def _share_covered(sign: SeenSign, by: SeenSign) -> float:
    return (min(sign.end_ms, by.end_ms) - max(sign.start_ms, by.start_ms)) / (sign.end_ms - sign.start_ms)
