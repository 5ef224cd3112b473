"""Letters and number signs to one motion. Each is synthesised once, and so is each move between two."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from signloom.gloss2pose.composing.clip import RESTING_RADIUS, Clip, back_to_back
from signloom.gloss2pose.composing.transition import bridge, frames_to_turn
from signloom.shared.contracts.credit import Credit
from signloom.shared.core.errors import TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.languages import language_with, sign_language_data
from signloom.shared.languages.schemas import ManualAlphabet, NumberSigns
from signloom.shared.signs.lexicon.lexicon import LexiconSign
from signloom.shared.signs.lexicon.numbers import SpelledSign, has_letters
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.arms import reach_for
from signloom.shared.signs.motion.channels import Channels
from signloom.shared.signs.motion.collisions import part_hands
from signloom.shared.signs.motion.geometry import rotated
from signloom.shared.signs.motion.layout import Floats, Motion
from signloom.shared.signs.motion.posing import reach_of
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.motion.skeleton import SHOULDER_PLACE, X, Y
from signloom.shared.signs.motion.timing import sample
from signloom.shared.signs.spelling import PAUSE, Piece

# A still letter and the move to it take 7 frames: 3.6 letters a second. In brisk spelling each is a frame
# shorter: 5 a second. A digit cannot be guessed from its neighbours as a letter can, so it is held longer.
_BRISK_HASTE = 7 / 5
_HOLD_FRAMES = {"alphabet": 4, "numbers": 7}
_MOVING_SPEED = {"alphabet": 1.5, "numbers": 1.1}
_LONGEST_MOVEMENT = {"alphabet": 13, "numbers": 25}
_PAUSE_FRAMES = 5
_STILL = 1e-3  # radians a frame
_SHORTEST_MOVE, _LONGEST_MOVE, _PIXELS_PER_FRAME = 3, 7, 45
# A hop leads to the next place to the side, and from the last back to the first. Angles are at the shoulder.
_PLACES = 4
_ASIDE, _HOP = np.radians(12), np.radians(11)
_WRISTS = [layout.LEFT_WRIST, layout.RIGHT_WRIST]


@dataclass(frozen=True, slots=True)
class SpelledMotion:
    clip: Clip  # at speed 1, without the rise from rest or the return to it
    language: str  # whose alphabet or number signs
    credits: tuple[Credit, ...]
    has_letters: bool = False  # also of a number with a part that has no sign
    letters: Sequence[tuple[str, range]] = ()  # each letter or number sign, with the frames that show it
    haste: float = 1  # how much faster than its full form it is

    @property
    def motion(self) -> Motion:
        return self.clip.motion


@dataclass(frozen=True, slots=True, eq=False)
class _Shown:
    """A sign in one of its places."""

    step: SpelledSign
    clip: Clip


def perform(steps: Sequence[SpelledSign], signed: str, brisk: bool = False) -> SpelledMotion:
    """Animate `steps`, which start and end with a sign."""
    alphabet = sign_language_data(signed, ManualAlphabet)
    sliding = {"numbers"} if alphabet.repeats_in_place else {"numbers", "alphabet"}
    parts: list[Clip] = []
    letters: list[tuple[str, range]] = []
    last, place, frames = None, 0, 0
    # A lone letter would be gone before the eye had found it.
    for step in [*steps, PAUSE] if len(steps) == 1 and isinstance(steps[0], Piece) else steps:
        if step is PAUSE:
            parts[-1] = parts[-1].held(pause := _PAUSE_FRAMES - 2 * brisk)
            frames += pause
            continue
        hop = last is not None and _needs_hop(last.step, step)
        place = (place + 1) % _PLACES if hop and isinstance(step, Piece) and step.topic in sliding else 0
        shown = _show(step, place, brisk)
        if last is not None:
            parts.append(_move(last, shown, hop, brisk))
            frames += len(parts[-1])
        parts.append(shown.clip)
        name = step.name.upper() if isinstance(step, Piece) else step.entry.gloss
        letters.append((name, range(frames, frames := frames + len(shown.clip))))
        last = shown
    refuse_beyond_limit(frames)
    distinct = [step for step in dict.fromkeys(steps) if step is not PAUSE]
    languages, credits = zip(*dict.fromkeys(_source(step, signed) for step in distinct), strict=True)
    language = signed if signed in languages else languages[0]
    return SpelledMotion(
        back_to_back(parts), language, credits, has_letters(distinct), letters, _BRISK_HASTE if brisk else 1
    )


def refuse_beyond_limit(frames: int) -> None:
    """Checked before any frame is made, since one gloss of any length is spelled in one piece."""
    limit = settings().max_pose_seconds
    if frames > limit * layout.FPS:
        message = f"Spelling one word or number would take over {limit} seconds, the limit. Shorten it."
        raise TooLargeError("output-too-long", message)


def _needs_hop(before: SpelledSign, after: SpelledSign) -> bool:
    """Between signs that look alike, and between digits: 1 then 6 may only add the other hand."""
    if isinstance(before, LexiconSign) or isinstance(after, LexiconSign):
        return before is after
    return before.hamnosys == after.hamnosys or before.topic == after.topic == "numbers"


def _source(step: SpelledSign, signed: str) -> tuple[str, Credit]:
    return (
        _data_source(step.topic, signed)
        if isinstance(step, Piece)
        else (step.entry.signed, step.entry.credit)
    )


@cache
def _data_source(topic: str, signed: str) -> tuple[str, Credit]:
    schema = ManualAlphabet if topic == "alphabet" else NumberSigns
    return language_with(signed, schema) or signed, sign_language_data(signed, schema).credit


@lru_cache(maxsize=2048)
def _show(step: SpelledSign, place: int, brisk: bool) -> _Shown:
    if place:
        return _Shown(step, Clip(_swung(_show(step, 0, brisk).clip.channels, aside=place * _ASIDE)))
    if isinstance(step, LexiconSign):
        channels = step.channels()
        return _Shown(step, Clip(channels[step.entry.lead_frames : len(channels) - step.entry.tail_frames]))
    from signloom.shared.signs.notation.synthesis import from_hamnosys  # 80 ms to import, often not needed

    channels = from_hamnosys(step.hamnosys).channels
    hold = _HOLD_FRAMES[step.topic] - (brisk and step.topic == "alphabet")
    (moving,) = (np.abs(np.diff(channels, axis=0)).max(axis=1) > _STILL).nonzero()
    if not len(moving):
        return _Shown(step, Clip(channels[:1].repeat(hold, axis=0)))
    first, last = moving[0], moving[-1] + 1
    frames = min(round((last - first) / _MOVING_SPEED[step.topic]) + 1, _LONGEST_MOVEMENT[step.topic])
    positions = np.linspace(first, last, frames)
    return _Shown(step, Clip(sample(channels, np.pad(positions, (hold - 1) // 2, "edge"))))


@lru_cache(maxsize=4096)
def _move(before: _Shown, after: _Shown, hop: bool, brisk: bool) -> Clip:
    start, end = before.clip.channels[-1], after.clip.channels[0]
    travel = np.abs(after.clip.motion[0] - before.clip.motion[-1])[_WRISTS, :2].max()
    frames = min(_SHORTEST_MOVE - brisk + hop + int(travel / _PIXELS_PER_FRAME), _LONGEST_MOVE)
    frames = max(frames, int(frames_to_turn(start, end).max()))
    between = bridge(start, end, frames)
    if hop:
        between = _swung(between, up=_HOP * np.sin(np.linspace(0, np.pi, frames + 2)[1:-1]))
    part_hands(between)
    return Clip(between)


def _swung(channels: Channels, aside: float = 0, up: Floats | float = 0) -> Channels:
    """Raised arms turned `aside` at the shoulder, the dominant one also `up`. Hands keep their aim."""
    reach = reach_of(channels)
    raised = np.abs(reach.wrists - REST[layout.RIGHT_WRIST]).max(axis=(0, 2)) > RESTING_RADIUS
    sideways, upwards = raised * (-aside, aside), np.reshape(up, (-1, 1)) * (0, raised[1])
    elbows, wrists = SHOULDER_PLACE + rotated(
        rotated(np.array([reach.elbows, reach.wrists]) - SHOULDER_PLACE, Y, sideways[:, None]),
        -X,
        upwards[..., None],
    )
    swung = channels.copy()
    reach_for(swung, reach._replace(elbows=elbows, wrists=wrists))
    return swung
