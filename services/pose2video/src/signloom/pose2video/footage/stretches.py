"""Footage in stretches from one keyframe to the next, each of which can be made without the others."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeAlias

from signloom.pose2video.footage.shots import Shot
from signloom.shared.signs.motion.layout import FPS

KEYFRAME_INTERVAL = 6 * FPS

Stretch: TypeAlias = list[Shot]


def stretches(shots: Iterable[Shot]) -> Iterator[Stretch]:
    """An empty stretch repeats the one before it: nothing moves in either."""
    last = None
    for stretch in _regrouped(shots):
        still = _still(stretch)
        yield [] if still and still == last else stretch
        last = still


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
