"""Dynamic time warping of a stream of frames against every template at once.

A path gains each frame's similarity to the template state that it is in. A frame outside any template gains
that frame's `filler`, so a sign is found only where it explains the frames better than nothing does.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion.geometry import Array

MAX_FRAMES = 8192  # in one call, so that totals fit 32 bits

# Totals are integers whose low byte is the frame where the path entered its template: taking a maximum
# then carries the start along for nothing.
_LEVELS = 256
_UNIT = _LEVELS << 8
_NEVER = -(2**29)
_STAY, _SKIP = (round(cost * _LEVELS) << 8 for cost in (0.1, 0.08))
_GAP = 2  # blocked cells before each template, one more than a path can skip
_BLOCK_CELLS = 2**23
_SHORTLIST = 12  # for each frame and view


class TemplateBank:
    """Templates end to end."""

    def __init__(self, states: Array, lengths: Array) -> None:
        self.lengths = lengths
        self.lasts = (lengths + _GAP).cumsum() - 1
        self.firsts = self.lasts - lengths + 1
        self.cells = np.zeros((len(states) + _GAP * len(lengths), states.shape[1]), np.float32)
        self.cells[ranges(self.firsts, lengths)] = states

    def __len__(self) -> int:
        return len(self.lengths)

    def states(self, template: int) -> Array:
        return self.cells[self.firsts[template] : self.lasts[template] + 1]

    def only(self, templates: Array) -> "TemplateBank":
        lengths = self.lengths[templates]
        return TemplateBank(self.cells[ranges(self.firsts[templates], lengths)], lengths)


@dataclass(frozen=True)
class AlignedSpan:
    start: int
    stop: int
    shortlist: Array  # templates that may fit it


def segment(bank: TemplateBank, views: Array, filler: Array, entry_cost: float) -> list[AlignedSpan]:
    """The best series of templates. `views` is (views, frames, dimensions): a template may use any one."""
    paths, cost = _Paths(bank, len(views)), int(_fixed(entry_cost))
    total, starts, shortlists = 0, [], []
    kept = min(_SHORTLIST, len(bank))
    for frame, (gains, passed) in enumerate(zip(_gains(bank, views), _fixed(filler).tolist(), strict=True)):
        ends = paths.advance(gains, total - cost + frame % 256)
        best = int(ends.max())
        total += passed
        starts.append(frame - (frame - best) % 256 if best - 255 > total else None)
        total = max(total, best & ~255)
        shortlists.append(np.argpartition(ends, -kept)[:, -kept:].copy())
    segments, stop = [], len(starts)
    while stop > 0:
        if (start := starts[stop - 1]) is None:
            stop -= 1
        else:
            segments.append(AlignedSpan(start, stop, np.unique(shortlists[(start + stop) // 2 : stop + 1])))
            stop = start
    return segments[::-1]


def totals(bank: TemplateBank, views: Array, filler: Array) -> Array:
    """(views, templates): the best total over these frames of a path through just that template."""
    paths, passed = _Paths(bank, len(views)), 0
    best = np.full((len(views), len(bank)), _NEVER, np.int32)
    for gains, step in zip(_gains(bank, views), _fixed(filler).tolist(), strict=True):
        best = np.maximum(best + step, paths.advance(gains, passed))
        passed += step
    return best / _UNIT


class _Paths:
    """For each view and cell, the total of the best path that is there now."""

    def __init__(self, bank: TemplateBank, views: int) -> None:
        self._now, self._next, self._spare = np.full((3, views, len(bank.cells)), _NEVER, np.int32)
        self._lasts, self._doors, self._walls = bank.lasts, bank.firsts - 1, bank.firsts - 2

    def advance(self, gains: Array, entering: int) -> Array:
        """Take one frame. Returns the total of the best path that leaves each template after it."""
        now, following = self._now, self._next
        now[:, self._walls], now[:, self._doors] = _NEVER, entering
        np.subtract(now, _STAY, out=following)
        np.maximum(following[:, 1:], now[:, :-1], out=following[:, 1:])
        np.subtract(now, _SKIP, out=self._spare)
        np.maximum(following[:, 2:], self._spare[:, :-2], out=following[:, 2:])
        following += gains
        self._now, self._next = following, now
        ends: Array = np.maximum(following.take(self._lasts, 1), following.take(self._lasts - 1, 1) - _SKIP)
        return ends


def _gains(bank: TemplateBank, views: Array) -> Iterator[Array]:
    size = max(1, _BLOCK_CELLS // (len(bank.cells) * len(views)))
    for start in range(0, views.shape[1], size):
        block = views[:, start : start + size].swapaxes(0, 1) * np.float32(_LEVELS)
        for gains in (block.reshape(-1, block.shape[-1]) @ bank.cells.T).reshape(*block.shape[:2], -1):
            yield gains.astype(np.int32) << 8


def _fixed(value: float | Array) -> Array:
    fixed: Array = np.rint(np.multiply(value, _LEVELS)).astype(np.int64) << 8
    return fixed


def ranges(starts: Array, lengths: Array) -> Array:
    """The indexes of several ranges, end to end."""
    indexes: Array = np.repeat(starts - lengths.cumsum() + lengths, lengths) + np.arange(lengths.sum())
    return indexes
