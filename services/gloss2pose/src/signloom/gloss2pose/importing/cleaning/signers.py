"""What only many clips can tell about a signer: their neutral face and their dominant hand.

Sources seldom say who signs, so clips are matched by the shape of the skull. This stays in memory.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from signloom.gloss2pose.importing.cleaning.face import take_apart
from signloom.gloss2pose.importing.cleaning.segmenting import SignBounds
from signloom.shared.signs.motion.face_fitting import SKULL
from signloom.shared.signs.motion.geometry import Array, blur, length
from signloom.shared.signs.motion.tracking import LEFT, RIGHT, TrackedSigner, both_hands, present

_SAME_SKULL = 0.6  # pixels between matching points
_NEIGHBOURS = 25
_MAX_COMPARED = 2000


@dataclass(frozen=True)
class Traits:
    face: Array | None  # the usual shape, upright and at canonical size
    leftness: float  # from -1, only the right hand signs, to 1, only the left


def observe(track: TrackedSigner, segment: SignBounds) -> Traits:
    heads = take_apart(track)
    calm = np.interp(track.times[heads.frames], track.grid, ~segment.raised.any(-1)) > 0.5
    shapes = heads.shapes[calm] if calm.sum() >= 3 else heads.shapes
    face = np.median(shapes, axis=0).astype(np.float32) if len(shapes) else None
    return Traits(face, _leftness(track, segment))


def _leftness(track: TrackedSigner, segment: SignBounds) -> float:
    up = segment.raised[segment.sign].mean(0)
    if up.min() < 0.3 < up.max():
        return float(np.sign(up[LEFT] - up[RIGHT]))
    # Both hands are up. The dominant one moves more, and is seldom the lower.
    start, end = track.grid[[segment.start, segment.stop - 1]]
    hands = both_hands(track.points)[(track.times >= start) & (track.times <= end)][..., :2]
    hands = hands[present(hands).all(-1)]
    if len(hands) < 3:
        return 0
    travel = length(np.diff(blur(hands, 0.7), axis=0)).mean(-1).sum(0) + 10
    return float(0.8 * (travel[LEFT] - travel[RIGHT]) / travel.sum())


def pool(clips: Sequence[Traits]) -> Iterator[Traits]:
    """Each clip's traits, corrected by those of the clips that seem to show the same person."""
    known = [(clip.face, clip.leftness) for clip in clips if clip.face is not None]
    known = known[:: len(known) // _MAX_COMPARED + 1]
    faces, leftness = np.array([face for face, _ in known]), np.array([value for _, value in known])
    skulls = faces[:, SKULL] if known else faces
    for clip in clips:
        if clip.face is None:
            yield clip
            continue
        distances = length(skulls - clip.face[SKULL]).mean(-1)
        nearest = np.argsort(distances, kind="stable")[:_NEIGHBOURS]
        same = nearest[distances[nearest] < _SAME_SKULL]
        if len(same) < 3:
            yield clip
            continue
        habit = leftness[same].sum() / max(np.abs(leftness[same]).sum(), 1)
        # A one-handed sign speaks for itself; for any other, habit counts for more.
        yield Traits(np.median(faces[same], axis=0), clip.leftness + 0.7 * float(habit))


def is_left_dominant(traits: Traits) -> bool:
    return traits.leftness > 0.25
