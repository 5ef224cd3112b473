"""Sentences of signs to a pose with its timeline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from signloom.gloss2pose.composing.clip import Clip
from signloom.gloss2pose.composing.expression import NO_CUE, FaceCue, expressed
from signloom.gloss2pose.composing.face import perform, punctuate
from signloom.gloss2pose.composing.joining import Joined, join
from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Emotion, Gloss, NonManual, Omission, SentenceType
from signloom.shared.contracts.signing import Signing, SigningOptions, TimedLetter, TimedSign, Via
from signloom.shared.core.errors import TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.layout import FPS, FRAME_MS, mirrored
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.motion.signer import resting

_REST = Clip(at_rest(1), motion=resting(1))
_PAUSE = _REST.held(3)
# The last sign is held so much longer.
_QUESTION_HOLD_FRAMES, _STATEMENT_HOLD_FRAMES = 10, 4
_WORD_HOLD_FRAMES = 8  # between two spelled words, which would otherwise read as one
_QUESTION_BROWS: dict[SentenceType, NonManual] = {"polar-question": "brows-up", "wh-question": "brows-down"}


@dataclass(slots=True)
class PerformedSign:
    """One sign, spelled word or number, and where it came from."""

    asked: Gloss
    gloss: str
    clip: Clip
    via: Via
    language: str | None = None
    credits: Sequence[Credit] = ()
    entry: str | None = None
    quality: float | None = None
    letters: Sequence[tuple[str, range]] = ()  # with their frames of `clip`
    haste: float = 1  # how much faster than their full form the letters are already
    unrealised: Sequence[str] = ()
    face: FaceCue = NO_CUE


class _Placed(NamedTuple):
    sign: PerformedSign
    sentence: int
    clip: int  # its index among the performance's clips
    stretch: float  # frames shown for each of the sign's own


class Performance:
    """Collects sentences, then signs them from rest to rest."""

    def __init__(self, options: SigningOptions, omitted: Iterable[Omission] = ()) -> None:
        self.omitted = list(omitted)
        self.notes: list[str] = []
        self._options = options
        self._clips = [_REST]
        self._marks: list[Sequence[NonManual]] = [()]
        self._endings: dict[int, bool] = {}  # the clips that end a phrase, and whether with a nod
        self._signs: list[_Placed] = []
        self._frames = 0
        self._ends_in_hold = False

    def gather(self, signs: Iterable[PerformedSign]) -> list[PerformedSign]:
        """Take signs as they are made, refusing as soon as they outlast the limit."""
        gathered, limit = [], _most_frames() * self._options.speed
        for sign in signs:
            self._frames += round(len(sign.clip) / sign.asked.speed) + sign.asked.pause_ms // FRAME_MS
            if self._frames > limit:
                raise _too_long()
            gathered.append(sign)
        return gathered

    def add_sentence(
        self,
        signs: Sequence[PerformedSign],
        index: int = 0,
        kind: SentenceType = "statement",
        after_rest: bool = False,
        emotion: Emotion | None = None,
    ) -> None:
        if not signs:
            return
        speed = self._options.speed
        if self._signs and after_rest:
            self._clips.append(_PAUSE.at_speed(speed))
            self._marks.append(())
        elif self._signs and not self._ends_in_hold:
            self._hold(_STATEMENT_HOLD_FRAMES)
        brows = _QUESTION_BROWS.get(kind)
        marked = {mark for sign in signs for mark in sign.asked.non_manual}
        emotion, brows_reserved = emotion or self._options.emotion, bool(brows or marked - {"headshake"})
        for sign, following in zip(signs, [*signs[1:], None], strict=True):
            # Brisk spelling has used up some of a higher speed, and letters must stay legible.
            own_speed = speed * sign.asked.speed
            clip = sign.clip.at_speed(max(own_speed / sign.haste, 1) if own_speed > 1 else own_speed)
            self._signs.append(_Placed(sign, index, len(self._clips), len(clip) / len(sign.clip)))
            self._clips.append(expressed(clip, sign.face, emotion, brows_reserved))
            if sign.asked.pause_ms:
                self._hold(round(sign.asked.pause_ms / FRAME_MS))
            elif following and sign.via == following.via == "fingerspelling":
                self._hold(_WORD_HOLD_FRAMES)
            marks = sign.asked.non_manual
            self._marks.append([*marks, brows] if brows and brows not in marked else marks)
            if sign.unrealised:
                self.notes.append(f"Sign {len(self._signs)}: not realised: {', '.join(sign.unrealised)}")
        negated = "headshake" in marked or any(sign.asked.negation for sign in signs)
        self._endings[len(self._clips) - 1] = not (brows or negated or self._marks[-1])
        self._ends_in_hold = bool(brows)
        if brows:
            self._hold(_QUESTION_HOLD_FRAMES)

    def as_pose(self) -> Signing:
        joined = join([*self._clips, _REST], self._options.speed)
        if len(joined.channels) > _most_frames():
            raise _too_long()
        changed_faces = None
        if any(self._marks):
            changed_faces = perform(joined.channels, zip(joined.places, self._marks, strict=False))
        punctuate(joined.channels, joined.places, self._marks, self._endings)
        pieces = joined.points(changed_faces)
        channels = joined.channels
        if self._options.dominant_hand == "left":
            pieces, channels = [mirrored(piece) for piece in pieces], skeleton.mirrored(channels)
        angles = channels.astype("<f4", copy=False).tobytes()
        return Signing(pose=write_pose(*pieces), channels=angles, **self._report(joined))

    def _hold(self, frames: int) -> None:
        self._clips[-1] = self._clips[-1].held(round(frames / self._options.speed))

    def _report(self, joined: Joined) -> dict[str, Any]:
        return {
            "duration_ms": len(joined.channels) * FRAME_MS,
            "timeline": [_timed(placed, joined.places[placed.clip]) for placed in self._signs],
            "omitted": self.omitted,
            "credits": list(
                dict.fromkeys(credit for placed in self._signs for credit in placed.sign.credits)
            ),
            "notes": self.notes,
        }


def _timed(placed: _Placed, frames: range) -> TimedSign:
    sign = placed.sign

    def time_of(frame: int) -> int:
        return (frames.start + round(frame * placed.stretch)) * FRAME_MS

    return TimedSign(
        gloss=sign.gloss,
        span=sign.asked.span,
        start_ms=frames.start * FRAME_MS,
        end_ms=frames.stop * FRAME_MS,
        language=sign.language,
        via=sign.via,
        entry=sign.entry,
        sentence=placed.sentence,
        quality=sign.quality,
        letters=[
            TimedLetter(letter=letter, start_ms=time_of(shown.start), end_ms=time_of(shown.stop))
            for letter, shown in sign.letters
        ],
    )


def _most_frames() -> int:
    return settings().max_pose_seconds * FPS


def _too_long() -> TooLargeError:
    message = f"The signing would last over {_most_frames() // FPS} seconds, the limit. Send less at a time."
    return TooLargeError("output-too-long", message)
