"""The frames of one sign, on the canonical signer."""

import numpy as np

from signloom.gloss2pose.importing.cleaning import hands
from signloom.gloss2pose.importing.cleaning.arms import fit_elbows, wrist_depths
from signloom.gloss2pose.importing.cleaning.contacts import place_hands
from signloom.gloss2pose.importing.cleaning.face import fit_face
from signloom.gloss2pose.importing.cleaning.segmenting import SignBounds
from signloom.gloss2pose.smoothing import smooth, steady
from signloom.shared.signs.motion.geometry import Array, blur, ramp, runs
from signloom.shared.signs.motion.layout import FACE
from signloom.shared.signs.motion.signer import REST, resting
from signloom.shared.signs.motion.tracking import (
    ELBOWS,
    RIGHT,
    SHOULDERS,
    SIDES,
    WRISTS,
    TrackedSigner,
    both_hands,
)

_SHORTEST_IDLE = 8  # frames: a hand that dips for less is still signing
_MAX_SHRUG = 14


def on_canonical_signer(
    track: TrackedSigner,
    segment: SignBounds,
    frames: slice,
    neutral_face: Array | None,
    redrawn_hand: str | None,
) -> Array:
    times = track.grid[frames]
    active = _activity(segment)[frames]
    face, own_face = fit_face(track, ~segment.raised.any(-1), neutral_face, times)
    shoulders = _shoulders(track)[frames]
    elbows = np.stack([track.joint(ELBOWS.start + side, REST[ELBOWS][side]) for side in SIDES], axis=1)
    elbows = blur(elbows, 1.2)[frames]
    tracked = track.wrists[frames]
    wrists = np.zeros_like(tracked)
    wrists[..., :2] = smooth(steady(track.wrists[..., :2], 2.5))[frames]

    seen = np.stack(
        [_hand(track, segment, side, times, wrists - elbows * (1, 1, 0)) for side in SIDES], axis=1
    )
    shapes = np.stack([hands.at_canonical_size(seen[:, side]) for side in SIDES], axis=1)
    placed = place_hands(wrists[:, :, None] + seen, shapes, own_face, face, active)
    elbows[..., :2] += (placed - wrists[..., :2]) / 2
    wrists[..., :2] = placed
    if redrawn_hand:
        shapes[:, RIGHT] = hands.notated(redrawn_hand)
    arms = np.stack([shoulders, elbows, wrists], axis=2)[..., :2]
    wrists[..., 2] = wrist_depths(arms, shapes, face, tracked[..., 2], active)

    idle = 1 - active
    shapes = np.stack([hands.relax(shapes[:, side], side, idle[:, side]) for side in SIDES], axis=1)
    wrists += idle[..., None] * (REST[WRISTS] - wrists)
    elbows = fit_elbows(shoulders, elbows, wrists)
    elbows += idle[..., None] * (REST[ELBOWS] - elbows)

    motion = resting(len(times))
    motion[:, SHOULDERS], motion[:, ELBOWS], motion[:, WRISTS] = shoulders, elbows, wrists
    motion[:, FACE] = face
    both_hands(motion)[:] = wrists[:, :, None] + shapes
    return motion


def _activity(segment: SignBounds) -> Array:
    """(frames, 2): 1 where a hand signs, easing to 0 where it is idle."""
    raised = segment.raised.astype(float)
    raised[: segment.first] = raised[segment.last :] = 0
    raised[:, raised[segment.sign].sum(0) < 3] = 0
    for side in SIDES:
        for start, stop in runs(raised[:, side] == 0):
            if stop - start < _SHORTEST_IDLE and segment.first < start and stop < segment.last:
                raised[start:stop, side] = 1
    return ramp(blur(raised, 1.6), 0.05, 0.95)


def _shoulders(track: TrackedSigner) -> Array:
    """Canonical shoulders that lean and shrug with the signer's."""
    seen = np.stack([track.joint(side, REST[side]) for side in SIDES], axis=1)
    moved = blur(seen - np.median(seen, axis=0), 2).clip(-_MAX_SHRUG, _MAX_SHRUG)
    moved[..., 0] = moved[..., 0].mean(1, keepdims=True)
    moved[..., 2] = 0
    shoulders: Array = REST[SHOULDERS] + moved
    return shoulders


def _hand(track: TrackedSigner, segment: SignBounds, side: int, times: Array, forearms: Array) -> Array:
    # Frames outside the stretch show another sign's handshapes.
    within = track.grid[segment.first] - 0.05, track.grid[segment.last - 1] + 0.05
    shapes = hands.tracked_shapes(track, side, within, times)
    return hands.along_forearm(side, forearms[:, side] - (0, 0, 60)) if shapes is None else shapes
