"""Signing that may be one sign, which is then looked up as a whole."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from signloom.shared.contracts.recognition import DEFAULT_THRESHOLD, SeenSign
from signloom.shared.languages import spoken_around
from signloom.shared.signs.motion.geometry import Array, runs
from signloom.shared.spoken.wording import is_negative_sign
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting.matching import Match
from signloom.sign2text.spotting.timing import SEAM, SHORTEST_SIGN, bridged, frames_of
from signloom.sign2text.spotting.vocabulary import SignVocabulary

_LONGEST_SIGN, _SHORTEST_REST, _LONGEST_REMNANT = 100, 6, 20  # frames
_MOST = 0.6  # of the signing
_SURE = 0.85


def brief_signing(observation: Observation, signing: Array) -> Iterator[tuple[int, int]]:
    """Each stretch between two rests that is short enough to be one sign."""
    for start, stop in bridged(runs(signing | observation.hands_up), _SHORTEST_REST):
        frames = np.flatnonzero(signing[start:stop])
        if len(frames) >= SHORTEST_SIGN and np.ptp(frames) < _LONGEST_SIGN:
            yield start, stop


def with_single_sign(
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
    within = [found for found in matches if found.start < stop - SEAM and start + SEAM < found.stop]
    likely = [found for found in within if found.confidence >= DEFAULT_THRESHOLD]
    covered = sum(signing[found.start : found.stop].sum() for found in likely) / signing[start:stop].sum()
    if (covered >= _MOST and len(likely) > 1) or any(found.confidence >= _SURE for found in likely):
        return matches
    first = max(start - SEAM, 0)
    whole = vocabulary.spotter.look_up(observation[first : stop + SEAM])
    both = [*likely, whole]
    is_agreed = len({vocabulary.known[found.best].name for found in both}) == 1
    if covered >= _MOST and is_agreed and np.mean([found.confidence for found in both]) >= DEFAULT_THRESHOLD:
        return matches
    whole = replace(whole, start=whole.start + first, stop=whole.stop + first)
    return [*(found for found in matches if found not in within), whole]


def opens_on_a_remnant(signs: list[SeenSign], signing: Array, signed: str) -> bool:
    """Whether a clip of one sign opens on the end of another, as those cut from a longer video do.

    What might be a negation never counts as one.
    """
    if len(signs) != 2 or signs[0].gloss or signs[0].headshake:
        return False
    if any(is_negative_sign(one.gloss, spoken_around(signed)) for one in signs[0].alternatives):
        return False
    remnant, own = map(frames_of, signs)
    has_pause = not signing[remnant.stop - SEAM : own.start + _SHORTEST_REST].all()
    return remnant.start == 0 and remnant.stop <= min(_LONGEST_REMNANT, own.stop - own.start) and has_pause


def only_sign(matches: list[Match], signing: Array) -> Match | None:
    """If all the signing may be one sign: the one that was found, or else the longest match."""
    likely = [found for found in matches if found.confidence >= DEFAULT_THRESHOLD]
    if not signing.any() or np.ptp(np.flatnonzero(signing)) >= _LONGEST_SIGN or len(likely) > 1:
        return None
    return max(likely or matches, key=lambda found: found.stop - found.start, default=None)
