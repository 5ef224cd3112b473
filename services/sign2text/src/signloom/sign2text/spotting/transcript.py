"""What was seen, in order: signs, spelled words and what stays unknown."""

from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.contracts.recognition import DEFAULT_THRESHOLD, Alternative, Evidence, SeenSign
from signloom.shared.signs.motion.geometry import Array, runs
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting.headshake import shaking
from signloom.sign2text.spotting.matching import Match
from signloom.sign2text.spotting.spelled_words import spelled_words, with_word
from signloom.sign2text.spotting.timing import frames_of, timed
from signloom.sign2text.spotting.vocabulary import Known, SignVocabulary

# In frames.
_SHORTEST_UNKNOWN = 8  # less signing than this is the way from one sign to the next
_SHORTEST_REFUSED = 6  # for a candidate that fell below the threshold, which is evidence of a sign too
_LONGEST_SIGN = 100
_SEAM = 3  # on each side of a sign, which it explains too

_ALTERNATIVES, _CANDIDATES = 5, 10
_BARELY_RAISED = 0.2
_MOST = 0.6  # of the signing
_SURE = 0.85
_SHAKEN = 0.25  # of a sign's frames


@dataclass(frozen=True)
class Transcript:
    signs: list[SeenSign]
    evidence: Evidence
    candidates: list[Alternative]  # if it may all be one sign


def read_signs(observation: Observation, vocabulary: SignVocabulary, threshold: float) -> Transcript:
    spotting = vocabulary.spotter.spot(observation)
    signing = spotting.signing & (observation.raised.max(1) > _BARELY_RAISED)
    spotted = [_sign(found, vocabulary, threshold) for found in spotting.matches]
    words = list(spelled_words(observation, vocabulary, threshold, signing, spotted))
    single = None if words else _single_sign(observation, vocabulary, spotting.matches, signing)
    if single and not any(found is single for found in spotting.matches):
        spotted = [_sign(single, vocabulary, threshold)]
    signs = [sign for sign in spotted if sign.gloss]
    for word in words:
        signs = with_word(signs, word)
    evidence = _evidence(observation, signing, signs)

    left = _unexplained(signing, signs)
    signs += [sign for sign in spotted if not sign.gloss and left[frames_of(sign)].sum() >= _SHORTEST_REFUSED]
    for start, stop in runs(_unexplained(signing, signs, _SEAM)):
        if stop - start >= _SHORTEST_UNKNOWN:
            signs.append(SeenSign(gloss=None, confidence=0, via="unknown", **timed(start, stop)))
    signs.sort(key=lambda sign: sign.start_ms)
    shakes = shaking(observation)
    for sign in signs:
        sign.headshake = bool(shakes[frames_of(sign)].mean() > _SHAKEN)
    readings = _readings(single, vocabulary) if single else []
    return Transcript(signs, evidence, [reading for _, reading in readings[:_CANDIDATES]])


def _single_sign(
    observation: Observation, vocabulary: SignVocabulary, matches: list[Match], signing: Array
) -> Match | None:
    """The one sign that was spotted in brief signing, or else all of it as one.

    A stranger's sign fits no template well, and is spotted as several pieces, of which one may by chance
    be likely.
    """
    frames = np.flatnonzero(signing)
    if not (vocabulary.known and len(frames) >= _SHORTEST_REFUSED and np.ptp(frames) < _LONGEST_SIGN):
        return None
    coefficients = vocabulary.model.weights["signs"]
    chances = [found.confidences(coefficients).max() for found in matches]
    likely = [found for found, chance in zip(matches, chances, strict=True) if chance >= DEFAULT_THRESHOLD]
    covered = sum(signing[found.start : found.stop].sum() for found in likely) / len(frames)
    if covered >= _MOST or max(chances, default=0) >= _SURE:
        return likely[0] if len(likely) == 1 else None
    start = max(frames[0] - _SHORTEST_UNKNOWN, 0)
    whole = vocabulary.spotter.identify(observation[start : frames[-1] + _SHORTEST_UNKNOWN])
    return replace(whole, start=int(whole.start + start), stop=int(whole.stop + start))


def _evidence(observation: Observation, signing: Array, recognised: list[SeenSign]) -> Evidence:
    if not signing.any():
        return Evidence()
    explained = ~_unexplained(signing, recognised, _SEAM)
    return Evidence(
        signing_ms=int(signing.sum()) * FRAME_MS,
        explained=round(float(explained[signing].mean()), 3),
        hands_lost=round(float(observation.lost[signing].mean()), 3),
    )


def _readings(found: Match, vocabulary: SignVocabulary) -> list[tuple[Known, Alternative]]:
    """Best first. Confidence has three significant digits, so that unlikely readings keep their order."""
    confidences, readings = found.confidences(vocabulary.model.weights["signs"]), []
    for place in np.argsort(-confidences, kind="stable"):
        known, confidence = vocabulary.known[found.templates[place]], float(f"{confidences[place]:.3g}")
        entry = known.sign and known.sign.id
        readings.append((known, Alternative(gloss=known.gloss, confidence=confidence, entry=entry)))
    return readings


def _sign(found: Match, vocabulary: SignVocabulary, threshold: float) -> SeenSign:
    (known, best), *others = _readings(found, vocabulary)
    alternatives = [reading for _, reading in others[:_ALTERNATIVES]]
    common = {"confidence": best.confidence, **timed(found.start, found.stop)}
    if best.confidence < threshold or threshold == 1:
        return SeenSign(
            gloss=None, alternatives=[best, *alternatives][:_ALTERNATIVES], via="unknown", **common
        )
    language = known.sign.entry.signed if known.sign else vocabulary.signed
    return SeenSign(
        gloss=best.gloss,
        alternatives=alternatives,
        via=known.via,
        entry=best.entry,
        language=language,
        **common,
    )


def _unexplained(signing: Array, signs: list[SeenSign], margin: int = 0) -> Array:
    left = signing.copy()
    for sign in signs:
        left[frames_of(sign, margin)] = False
    return left
