"""The non-manual parts of a sign: what is written, over a head and trunk that go with the arms."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from signloom.shared.signs.motion import layout, skeleton
from signloom.shared.signs.motion.body import move_body, with_the_arms
from signloom.shared.signs.motion.channels import HEAD, TURN, WEIGHTS, Channels
from signloom.shared.signs.motion.face_marks import headshake
from signloom.shared.signs.motion.face_weights import gaze
from signloom.shared.signs.motion.geometry import blur, interpolate
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.mouthing import mouthed
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.notation.non_manual import MOUTHING, Look, look_of

_REPEATS_PER_SECOND = 2.5
_CHANGE_FRAMES = 1.0  # the blur between two held marks
_EYES = REST[layout.LEFT_EYE + layout.RIGHT_EYE, :2].mean(axis=0)
_FARTHEST_LOOK = 120  # pixels from the eyes at which they have turned all the way


def express(channels: Channels, written: Iterable[tuple[range, Sequence[str]]]) -> None:
    """Perform each set of marks over its frames, in place."""
    held, moving = np.zeros_like(channels), with_the_arms(channels)
    for frames, marks in written:
        for mark, slot in _slots(frames, marks):
            look = look_of(mark)
            if len(look.postures) == 1:
                held[slot] += look.postures[0]
            elif look.postures:
                moving[slot] += _through(look, slot.stop - slot.start)
            else:
                moving[slot] += _fitted(mark, channels[slot])
    move_body(channels, moving + blur(held, _CHANGE_FRAMES))


def _slots(frames: range, marks: Sequence[str]) -> Iterator[tuple[str, slice]]:
    """Marks of one group share the frames equally."""
    groups = defaultdict(list)
    for mark in marks:
        groups[look_of(mark).group].append(mark)
    for group in groups.values():
        bounds = np.linspace(frames.start, frames.stop, len(group) + 1).round().astype(int).tolist()
        for mark, (start, stop) in zip(group, pairwise(bounds), strict=True):
            if stop > start:
                yield mark, slice(start, stop)


def _through(look: Look, frames: int) -> Channels:
    times = max(round(frames / FPS * _REPEATS_PER_SECOND), 1) if look.repeats else 1
    rest = 0 * look.postures[0]
    postures = np.array([rest, *look.postures * times, rest])
    return interpolate(np.linspace(-1, frames, len(postures)), postures, np.arange(frames))


def _fitted(mark: str, channels: Channels) -> Channels:
    """A mark whose course depends on the sign's length or hands."""
    added = np.zeros_like(channels)
    if mark == "headshake":
        added[:, HEAD.start + TURN] = headshake(len(channels))
    elif mark == "gaze-hands":
        aside = (skeleton.hand_points(channels)[:, 1, :, :2].mean(axis=1) - _EYES) / _FARTHEST_LOOK
        added[:, WEIGHTS] = [gaze(left, -down) for left, down in aside.clip(-1, 1)]
    else:
        added[:, WEIGHTS] = mouthed(mark.removeprefix(MOUTHING), len(channels), drawn_out=True)
    return added
