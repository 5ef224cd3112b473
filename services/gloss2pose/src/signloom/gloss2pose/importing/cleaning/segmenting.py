"""Finding a clip's own sign among rests, approaches, releases and scraps of its neighbours."""

from dataclasses import dataclass

import numpy as np

from signloom.shared.signs.motion.geometry import Array, blur, length, median_filter, runs
from signloom.shared.signs.motion.recording import unusable
from signloom.shared.signs.motion.tracking import SIDES, TrackedSigner

# Heights of the wrist, in canonical pixels: the shoulders are at 240 and the hips at 495.
_HANGING = 478
_OUT_OF_SIGHT = 440  # an unseen hand below this has left the picture
_LAP = 400  # both hands still below this, at an end of the clip, are folded at rest
_LOW = 350  # a clip that starts below this starts on the way up
_RESTING_RADIUS = 28
_FOLDED_SPAN = 165  # between the wrists
_HOLD_RADIUS = 15
_DIP = 45

_STILL, _BRISK = 1.6, 8  # pixels a frame

_SHORTEST_REST = 3  # frames
_SHORTEST_SIGN = 12
_TIGHT_CUT = 42  # a clip shorter than this has no room for two signs
_LONGEST_LEFTOVER = 55
_SHORTEST_HOLD = 5
_LONGEST_TRAVEL = 12  # frames that rising from rest, or falling to it, can take


@dataclass(frozen=True)
class SignBounds:
    """Where a sign lies in a recording, in frames of the tracked signer's grid."""

    raised: Array  # (frames, 2): whether each hand is away from rest
    first: int  # the stretch in which the hands are up
    last: int
    start: int  # the sign proper
    stop: int
    notes: tuple[str, ...] = ()

    @property
    def sign(self) -> slice:
        return slice(self.start, self.stop)


def find_sign(track: TrackedSigner, start: float | None = None, end: float | None = None) -> SignBounds:
    """`start` and `end` are the sign's bounds in seconds, where the source knows them."""
    raised = _raised(track)
    count = len(raised)
    low = 0 if start is None else min(int(np.searchsorted(track.grid, start - 1e-3)), count - 1)
    high = count if end is None else int(np.searchsorted(track.grid, end - 1e-3))
    stretches = [(first, last) for first, last in _stretches(track, raised) if first < high and last > low]
    if not stretches:
        raise unusable("No hand is raised.")
    if start is None or end is None:
        first, last = max(stretches, key=lambda stretch: _claim(max(stretch[0], low), stretch[1]))
    else:
        first, last = stretches[0][0], stretches[-1][1]
    wrists, up = blur(track.wrists[..., :2], 1.2)[first:last], raised[first:last]
    cut_close = first == 0 and count < _TIGHT_CUT - _LONGEST_TRAVEL and wrists[0, :, 1].min() < _LAP
    approach = 0 if cut_close else _travel(wrists, up, from_rest=first > 0)
    release = _travel(wrists[::-1], up[::-1], from_rest=True) if last < count else _cut_release(wrists, up)
    # Where next to nothing would be left, the fall is the sign's own stroke, and perhaps the rise too.
    if last - first - approach - release < _SHORTEST_SIGN:
        release = 0
        approach = min(approach, max(last - first - _SHORTEST_SIGN - 4, 0))
    begin = first + approach if start is None else low
    stop = last - release if end is None else high
    if stop - begin < 2:
        raise unusable("No sign lies between its bounds.")
    notes = ("starts with the hands already up",) if begin == 0 and start is None else ()
    return SignBounds(raised, min(first, begin), max(last, stop), begin, stop, notes)


def _raised(track: TrackedSigner) -> Array:
    wrists = track.wrists[..., :2]
    heights = wrists[..., 1]
    down = (heights > _HANGING) | ((heights > _OUT_OF_SIGHT) & ~track.found)
    opening, closing = np.median(wrists[:6], axis=0), np.median(wrists[-3:], axis=0)
    lap = min(opening[:, 1].min(), closing[:, 1].min())
    folded = lap > _LAP - _RESTING_RADIUS and length(wrists[:6] - opening).max() < _HOLD_RADIUS
    if folded and heights.min() < lap - 2 * _RESTING_RADIUS:
        for place in (opening, closing):
            if length(place[0] - place[1]) < _FOLDED_SPAN:
                down |= length(wrists - place) < _RESTING_RADIUS
    raised: Array = ~down
    for side in SIDES:
        for start, stop in runs(down[:, side]):
            if stop - start < _SHORTEST_REST and start > 0 and stop < len(down):
                raised[start:stop, side] = heights[start:stop, side].max() < _HANGING
        for start, stop in runs(raised[:, side]):
            # The body model guesses at arms that it cannot see, and may put an idle one on the other.
            guessed = not track.found[start:stop, side].any() and heights[start:stop, side].min() > _LAP
            gap = length(wrists[start:stop, 0] - wrists[start:stop, 1]).min()
            brief = stop - start < _SHORTEST_SIGN and start > 0 and stop < len(down)
            if guessed or (
                brief and gap < 2 * _RESTING_RADIUS and not down[[start - 1, stop], 1 - side].any()
            ):
                raised[start:stop, side] = False
    return raised


def _stretches(track: TrackedSigner, raised: Array) -> list[tuple[int, int]]:
    """The spans in which a hand is up, with any leftover of the previous sign split off the first."""
    stretches = runs(raised.any(-1))
    if stretches and stretches[0][0] == 0:
        last = stretches[0][1]
        if leftover := _leftover(blur(track.wrists[:last, :, :2], 0.8), raised[:last]):
            stretches[:1] = [(0, leftover), (leftover, last)]
    return stretches


def _leftover(wrists: Array, raised: Array) -> int:
    """The frames that belong to the previous sign when the hands did not come to rest after it."""
    heights = wrists[..., 1].min(-1)
    latest = min(_LONGEST_LEFTOVER, int(0.6 * len(heights)))
    dip = int(heights[: latest + 1].argmax())
    depth = heights[dip] - max(heights[: dip + 1].min(), heights[dip:].min())
    if heights[dip] > _LOW + 30 and depth > _DIP:
        return dip
    if len(heights) < _TIGHT_CUT:
        return 0
    # A hand that is put down for good ends a two-handed sign.
    for side in SIDES:
        spans = runs(raised[:, side])
        if len(spans) == 1 and spans[0][0] == 0 and spans[0][1] < latest and wrists[0, side, 1] < _LAP:
            return spans[0][1]
    # Signs close on a long hold but do not open on one.
    strays = (length(median_filter(wrists, 3) - np.median(wrists[:5], axis=0)) * raised).max(-1)
    held = int((strays > _HOLD_RADIUS).argmax())
    if held < 2 * _SHORTEST_HOLD or (_speeds(wrists, raised)[held:] > 2 * _STILL).sum() < _LONGEST_TRAVEL:
        return 0
    return held + int((np.diff(heights[held:]) < 1).argmax())


def _claim(first: int, last: int) -> float:
    """How likely a stretch is to be the clip's own sign. One that was under way at the cut seldom is."""
    return (last - first) * (0.25 if first == 0 else 1)


def _speeds(wrists: Array, raised: Array) -> Array:
    speeds: Array = (length(np.diff(wrists, axis=0)) * raised[1:]).max(-1)
    return speeds


def _travel(wrists: Array, raised: Array, from_rest: bool) -> int:
    """The frames that the hands take to rise to where the sign begins. Reversed, it times their fall."""
    arrivals = []
    for side in SIDES:
        if not raised[:_LONGEST_TRAVEL, side].any() or len(wrists) < 3:
            continue
        heights = wrists[:, side, 1]
        if not from_rest and heights[0] < _LOW:
            return 0
        lift = -np.diff(heights)[: 2 * _LONGEST_TRAVEL]
        leaves = int(raised[:, side].argmax())
        if (soon := lift[leaves : leaves + _LONGEST_TRAVEL // 2 + 1] > _BRISK).any():
            leaves += int(soon.argmax())
        arrivals.append((np.percentile(heights, 25), leaves + min(_arrival(lift[leaves:]), _LONGEST_TRAVEL)))
    if not arrivals:
        return 0
    # The higher hand leads, but the other may begin the sign a little before it arrives.
    return min(min(arrivals)[1], min(frame for _, frame in arrivals) + 3)


def _arrival(lift: Array) -> int:
    """Where a rise ends: it has nearly stopped, or slowed and then set off again."""
    peak = 0.0
    for frame, speed in enumerate(lift):
        peak = max(peak, speed)
        rebounds = frame + 1 < len(lift) and lift[frame + 1] > speed and speed < 0.45 * peak
        if speed < max(0.25 * peak, 2) or rebounds:
            return frame
    return len(lift)


def _cut_release(wrists: Array, raised: Array) -> int:
    """The frames at the end of a clip in which the hands have begun to fall, briskly or after a hold."""
    if len(wrists) < _SHORTEST_SIGN + 8:
        return 0
    speeds = _speeds(wrists, raised)
    drops = (np.diff(wrists[..., 1], axis=0) * raised[1:]).max(-1)
    slowed = 3 if wrists[-1, :, 1].min() > _LAP else 0  # all but at rest, so the fall is ending
    falling = slowed + int((np.append(drops[::-1][slowed:], 0) < 2.5).argmax())
    if not slowed < falling <= 1.5 * _LONGEST_TRAVEL or falling > len(speeds) - _SHORTEST_HOLD:
        return 0
    settled = speeds[: len(speeds) - falling][-_SHORTEST_HOLD - 2 : -2].mean() < _STILL
    brisk = drops[-2:].max() > _BRISK and (slowed or falling <= _LONGEST_TRAVEL)
    return falling if settled or brisk else 0
