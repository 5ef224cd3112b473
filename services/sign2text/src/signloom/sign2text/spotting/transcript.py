"""What was seen, in order: signs, spelled words and what stays unknown."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.contracts.recognition import DEFAULT_THRESHOLD, Alternative, Evidence, SeenSign
from signloom.shared.signs.motion.geometry import Array, runs
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting.headshake import shaking
from signloom.sign2text.spotting.matching import Match
from signloom.sign2text.spotting.spelled_words import spelled_words, with_word
from signloom.sign2text.spotting.timing import bridged, frames_of, timed
from signloom.sign2text.spotting.vocabulary import Known, SignVocabulary

# In frames.
_SHORTEST_UNKNOWN = 8  # less signing than this is the way from one sign to the next
_SHORTEST_REFUSED = 6  # for a candidate that fell below the threshold, which is evidence of a sign too
_LONGEST_SIGN = 100
_SHORTEST_REST = 6
_LONGEST_REMNANT = 20
_SEAM = 3  # on each side of a sign, which it explains too

_ALTERNATIVES, _CANDIDATES = 5, 10
_BARELY_RAISED = 0.2
_MOST = 0.6  # of the signing
_SURE = 0.85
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
    spotted = [_sign(found, vocabulary, threshold) for found in spotting.matches]
    words = list(spelled_words(observation, vocabulary, threshold, spotted))
    matches = spotting.matches
    for start, stop in _brief_signing(observation, signing) if vocabulary.known else ():
        if not any(start < frames_of(word).stop and frames_of(word).start < stop for word in words):
            matches = _with_single_sign(observation, vocabulary, matches, signing, start, stop)
    spotted = [_sign(found, vocabulary, threshold) for found in matches]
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
    if starts_mid_sign := _starts_mid_sign(signs, signing):
        del signs[0]
        matches = [found for found in matches if found.start > 0]
    shakes = shaking(observation)
    for sign in signs:
        sign.headshake = bool(shakes[frames_of(sign)].mean() > _SHAKEN)
    candidates = [] if words else _candidates(matches, vocabulary, signing)
    return Transcript(signs, evidence, candidates, starts_mid_sign)


def _brief_signing(observation: Observation, signing: Array) -> Iterator[tuple[int, int]]:
    """Each stretch between two rests that is short enough to be one sign."""
    for start, stop in bridged(runs(signing | observation.hands_up), _SHORTEST_REST):
        frames = np.flatnonzero(signing[start:stop])
        if len(frames) >= _SHORTEST_REFUSED and np.ptp(frames) < _LONGEST_SIGN:
            yield start, stop


def _with_single_sign(
    observation: Observation,
    vocabulary: SignVocabulary,
    matches: list[Match],
    signing: Array,
    start: int,
    stop: int,
) -> list[Match]:
    """The matches, with this stretch looked up as one sign unless they explain it.

    A stranger's sign fits no template well, and is spotted as several pieces, of which one may by chance
    be likely. So a doubtful sign alone stands only if the look-up agrees.
    """
    within = [found for found in matches if found.start < stop - _SEAM and start + _SEAM < found.stop]
    likely = [found for found in within if found.confidence >= DEFAULT_THRESHOLD]
    covered = sum(signing[found.start : found.stop].sum() for found in likely) / signing[start:stop].sum()
    if (covered >= _MOST and len(likely) > 1) or any(found.confidence >= _SURE for found in likely):
        return matches
    first = max(start - _SEAM, 0)
    whole = vocabulary.spotter.look_up(observation[first : stop + _SEAM])
    both = [*likely, whole]
    is_agreed = len({vocabulary.known[found.best].name for found in both}) == 1
    if covered >= _MOST and is_agreed and np.mean([found.confidence for found in both]) >= DEFAULT_THRESHOLD:
        return matches
    whole = replace(whole, start=whole.start + first, stop=whole.stop + first)
    return [*(found for found in matches if found not in within), whole]


def _starts_mid_sign(signs: list[SeenSign], signing: Array) -> bool:
    """Whether a clip of one sign opens on the end of another, as those cut from a longer video do."""
    if len(signs) != 2 or signs[0].confidence >= _SURE:
        return False
    remnant, own = map(frames_of, signs)
    has_pause = not signing[remnant.stop - _SEAM : own.start + _SHORTEST_REST].all()
    return remnant.start == 0 and remnant.stop <= min(_LONGEST_REMNANT, own.stop - own.start) and has_pause


def _candidates(matches: list[Match], vocabulary: SignVocabulary, signing: Array) -> list[Alternative]:
    """If all the signing may be one sign: the readings of the one that was found, or of the longest."""
    likely = [found for found in matches if found.confidence >= DEFAULT_THRESHOLD]
    if not (matches and signing.any()) or np.ptp(np.flatnonzero(signing)) >= _LONGEST_SIGN or len(likely) > 1:
        return []
    main = max(likely or matches, key=lambda found: found.stop - found.start)
    return [reading for _, reading in _readings(main, vocabulary)[:_CANDIDATES]]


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
