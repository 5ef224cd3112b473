"""Footage in stretches from one keyframe to the next, each of which can be made without the others."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from signloom.pose2video.footage.shots import MARGIN_FRAMES, Shot
from signloom.shared.signs.motion.layout import FPS

KEYFRAME_INTERVAL = 6 * FPS

Stretch: TypeAlias = list[Shot]


def stretches(shots: Iterable[Shot]) -> Iterator[Stretch]:
    """An empty stretch repeats the one before it: nothing moves in either."""
    last = None
    for number, stretch in enumerate(_regrouped(shots)):
        still = _still(stretch)
        if still and still == last:
            yield []
        else:  # one long shot is painted faster, but the first pictures should not wait for it
            yield [_joined(stretch)] if number else stretch
        last = still


def _joined(shots: Stretch) -> Shot:
    first, last = shots[0], shots[-1]
    before = first.points[: first.shown.start][-MARGIN_FRAMES:]
    after = last.points[last.shown.stop :][:MARGIN_FRAMES]
    points = np.concatenate(
        [before, *(shot.points[shot.shown.start : shot.shown.stop] for shot in shots), after]
    )
    captions = [caption for shot in shots for caption in shot.captions]
    return Shot(points, range(len(before), len(points) - len(after)), captions)


def _regrouped(shots: Iterable[Shot]) -> Iterator[Stretch]:
    stretch, room = [], KEYFRAME_INTERVAL
    for shot in shots:
        while shot.shown:
            stretch.append(replace(shot, shown=shot.shown[:room], captions=shot.captions[:room]))
            shot = replace(shot, shown=shot.shown[room:], captions=shot.captions[room:])
            if not (room := room - len(stretch[-1].shown)):
                yield stretch
                stretch, room = [], KEYFRAME_INTERVAL
    if stretch:
        yield stretch


def _still(stretch: Stretch) -> object:
    """What every frame shows and for how long; None if anything changes."""
    frames = (
        (shot.points[frame].tobytes(), caption)
        for shot in stretch
        for frame, caption in zip(shot.shown, shot.captions, strict=True)
    )
    first = next(frames)
    return (
        (first, sum(len(shot.shown) for shot in stretch)) if all(each == first for each in frames) else None
    )
