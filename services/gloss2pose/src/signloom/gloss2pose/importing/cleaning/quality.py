"""How far a compiled sign can be trusted, and why not further."""

import numpy as np

from signloom.gloss2pose.importing.cleaning.segmenting import SignBounds
from signloom.shared.signs.motion.geometry import runs
from signloom.shared.signs.motion.layout import FACE, FPS
from signloom.shared.signs.motion.recording import unusable
from signloom.shared.signs.motion.tracking import SIDES, TrackedSigner, present

_HAND_NAMES = ("other hand", "dominant hand")
_HAND_WEIGHTS = (0.4, 0.9)
_LEAST_SEEN = 0.15
_LONG_GAP_SECONDS = 0.3
_LONG_SIGN_SECONDS = 3


def assess(track: TrackedSigner, segment: SignBounds) -> tuple[float, tuple[str, ...]]:
    """A figure from 0 to 1, and a note for each thing that lowered it. Refuses a sign with no handshape."""
    raised, found = segment.raised[segment.sign], track.found[segment.sign]
    if (raised & found).any(-1).mean() < _LEAST_SEEN:
        raise unusable("The signing hand was not tracked.")
    faults = [(0.1, note) for note in segment.notes]
    for side in SIDES:
        lost = raised[:, side] & ~found[:, side]
        if (share := lost.mean()) > 0.02:
            faults.append((_HAND_WEIGHTS[side] * share, f"{_HAND_NAMES[side]} lost in {share:.0%} of frames"))
        if (gap := max((stop - start for start, stop in runs(lost)), default=0) / FPS) > _LONG_GAP_SECONDS:
            faults.append((0.2 * _HAND_WEIGHTS[side], f"{_HAND_NAMES[side]} filled in for {gap:.1f} s"))
    faces = np.interp(track.grid[segment.sign], track.times, present(track.points[:, FACE]))
    if (share := 1 - faces.mean()) > 0.1:
        faults.append((0.2 * share, f"face lost in {share:.0%} of frames"))
    if (seconds := len(raised) / FPS) > _LONG_SIGN_SECONDS:
        faults.append((0.2, f"takes {seconds:.1f} s, so it may hold more than one sign"))
    faults.sort(reverse=True)
    quality = float(np.prod([1 - cost for cost, _ in faults]))
    return round(quality, 2), tuple(note for _, note in faults)
