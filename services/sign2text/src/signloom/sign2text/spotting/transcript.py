"""What was seen, in order: signs, spelled words and what stays unknown."""

from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.contracts.recognition import Alternative, Evidence, SeenSign
from signloom.shared.signs.motion.geometry import Array, runs
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting.headshake import shaking
from signloom.sign2text.spotting.matching import Match
from signloom.sign2text.spotting.single_signs import (
    brief_signing,
    only_sign,
    opens_on_a_remnant,
    with_single_sign,
)
from signloom.sign2text.spotting.spelled_words import spelled_words, with_word
from signloom.sign2text.spotting.timing import SEAM, SHORTEST_SIGN, frames_of, timed
from signloom.sign2text.spotting.vocabulary import Known, SignVocabulary

_SHORTEST_UNKNOWN = 8  # frames: less signing than this is the way from one sign to the next
_ALTERNATIVES, _CANDIDATES = 5, 10
_BARELY_RAISED = 0.2
_CAUTION = 4  # times the odds that a looked-up sign needs, since few of them are far above any threshold
_SHAKEN = 0.25  # of a sign's frames


@dataclass(frozen=True)
class Transcript:
    signs: list[SeenSign]
    evidence: Evidence
    candidates: list[Alternative]  # if it may all be one sign
    starts_mid_sign: bool  # and those frames were left out


def read_signs(observation: Observation, vocabulary: SignVocabulary, threshold: float) -> Transcript:
    spotting = vocabulary.spotter.spot(observation)
    signing = spotting.signing & (observation.raised.max(1) > _BARELY_RAISED)
    matches = _repetitions_joined(spotting.matches, vocabulary)
    spotted = [_sign(found, vocabulary, threshold) for found in matches]
    words = list(spelled_words(observation, vocabulary, threshold, spotted))
    for start, stop in brief_signing(observation, signing) if vocabulary.known else ():
        if not any(start < frames_of(word).stop and frames_of(word).start < stop for word in words):
            matches = with_single_sign(observation, vocabulary, matches, signing, start, stop)
    spotted = [_sign(found, vocabulary, threshold) for found in matches]
    signs = [sign for sign in spotted if sign.gloss]
    for word in words:
        signs = with_word(signs, word)
    evidence = _evidence(observation, signing, signs)

    left = _unexplained(signing, signs)
    signs += [sign for sign in spotted if not sign.gloss and left[frames_of(sign)].sum() >= SHORTEST_SIGN]
    for start, stop in runs(_unexplained(signing, signs, SEAM)):
        if stop - start >= _SHORTEST_UNKNOWN:
            signs.append(SeenSign(gloss=None, confidence=0, via="unknown", **timed(start, stop)))
    signs.sort(key=lambda sign: sign.start_ms)
    shakes = shaking(observation)
    for sign in signs:
        sign.headshake = bool(shakes[frames_of(sign)].mean() > _SHAKEN)
    if starts_mid_sign := opens_on_a_remnant(signs, signing, vocabulary.signed):
        del signs[0]
        matches = [found for found in matches if found.start > 0]
    single = None if words else only_sign(matches, signing)
    readings = _readings(single, vocabulary)[:_CANDIDATES] if single else []
    return Transcript(signs, evidence, [reading for _, reading in readings], starts_mid_sign)


def _repetitions_joined(matches: list[Match], vocabulary: SignVocabulary) -> list[Match]:
    """Signers repeat a sign's movement as often as they like. A number's repetitions are digits, and stay."""
    joined = matches[:1]
    for found in matches[1:]:
        last, name = joined[-1], vocabulary.known[found.best].name
        if (
            found.start == last.stop
            and name == vocabulary.known[last.best].name
            and name not in vocabulary.numbers
        ):
            surer = max(last, found, key=lambda one: one.confidence)
            joined[-1] = replace(surer, start=last.start, stop=found.stop)
        else:
            joined.append(found)
    return joined


def _evidence(observation: Observation, signing: Array, recognised: list[SeenSign]) -> Evidence:
    if not signing.any():
        return Evidence()
    explained = ~_unexplained(signing, recognised, SEAM)
    return Evidence(
        signing_ms=int(signing.sum()) * FRAME_MS,
        explained=round(float(explained[signing].mean()), 3),
        hands_lost=round(float(observation.lost[signing].mean()), 3),
    )


def _readings(found: Match, vocabulary: SignVocabulary) -> list[tuple[Known, Alternative]]:
    """Best first. Confidence has three significant digits, so that unlikely readings keep their order."""
    confidences, readings = found.confidences, []
    for place in np.argsort(-confidences, kind="stable"):
        known, confidence = vocabulary.known[found.templates[place]], float(f"{confidences[place]:.3g}")
        entry = known.sign and known.sign.id
        readings.append((known, Alternative(gloss=known.gloss, confidence=confidence, entry=entry)))
    return readings


def _sign(found: Match, vocabulary: SignVocabulary, threshold: float) -> SeenSign:
    (known, best), *others = _readings(found, vocabulary)
    alternatives = [reading for _, reading in others[:_ALTERNATIVES]]
    common = {"confidence": best.confidence, **timed(found.start, found.stop)}
    if found.is_looked_up:
        threshold = _CAUTION * threshold / (1 + (_CAUTION - 1) * threshold)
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
