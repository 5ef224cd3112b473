"""What the face does over a whole sentence: its grammar, and the blinks and nods that end its phrases."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from signloom.shared.contracts.glosses import NonManual
from signloom.shared.signs.motion.channels import HEAD, NOD, WEIGHTS, Channels
from signloom.shared.signs.motion.face_marks import ONSET_FRAMES, show_mark
from signloom.shared.signs.motion.face_weights import columns
from signloom.shared.signs.motion.layout import FPS, Floats

_SHORTEST_STARE, _LONGEST_STARE = 0.8, 3.5  # seconds between blinks
_LIDS = WEIGHTS.start + np.array(columns("eyeBlink", "eyeWide"))
_CLOSED = np.array([1, 1, 0, 0], np.float32)
# How far the lids close in each frame, by the frames that there are. They fall faster than they rise.
_BLINKS = [
    np.array(shares, np.float32)[:, None]
    for shares in ((), (1,), (1, 0.5), (0.6, 1, 0.5), (0.6, 1, 0.65, 0.25))
]
# Less than the head moves up and down within half of the recorded LSF signs, and a third of a written nod.
_NOD_RADIANS, _NOD_RADIANS_PER_FRAME = 0.07, 0.012


def perform(motion: Channels, marked: Iterable[tuple[range, Iterable[NonManual]]]) -> NDArray[np.bool_]:
    """Add each clip's marks to `motion`, and say in which frames they are.

    A mark on neighbouring clips runs on through their transition.
    """
    runs: list[tuple[NonManual, list[int]]] = []
    running: dict[NonManual, list[int]] = {}
    for frames, marks in marked:
        running = {mark: running.get(mark, []) for mark in marks}
        for mark, bounds in running.items():
            if not bounds:
                runs.append((mark, bounds))
            bounds[:] = bounds[0] if bounds else frames.start, frames.stop
    changed = np.zeros(len(motion), bool)
    for mark, (start, stop) in runs:
        # The first and last frame stay at rest.
        start, stop = max(start - ONSET_FRAMES, 1), min(stop + ONSET_FRAMES, len(motion) - 1)
        show_mark(mark, motion[start:stop])
        changed[start:stop] = True
    return changed


def punctuate(
    motion: Channels,
    places: Sequence[range],
    marks: Sequence[Sequence[NonManual]],
    endings: Mapping[int, bool],
) -> None:
    """Blink between clips where a sentence or a mark of the brows ends, or the eyes have long been open.

    `endings` has the clips that end a sentence, and whether a small nod closes it.
    """
    blinked = 0
    for clip, (before, after) in enumerate(pairwise(places)):
        between, staring = motion[before.stop : after.start], (before.stop - blinked) / FPS
        ends = clip in endings or any(
            mark != "headshake" and mark not in marks[clip + 1] for mark in marks[clip]
        )
        if staring >= _LONGEST_STARE or (ends and (staring >= _SHORTEST_STARE or not blinked)):
            blinked, closed = before.stop, _BLINKS[min(len(between), len(_BLINKS) - 1)]
            lids = between[: len(closed), _LIDS]
            between[: len(closed), _LIDS] = lids + closed * (_CLOSED - lids)
        if endings.get(clip):
            between[:, HEAD.start + NOD] += _nod(len(between))


@lru_cache(maxsize=64)
def _nod(frames: int) -> Floats:
    depth = min(_NOD_RADIANS, _NOD_RADIANS_PER_FRAME * frames)
    return np.asarray(depth * np.sin(np.linspace(0, np.pi, frames + 2)[1:-1]) ** 2, np.float32)
