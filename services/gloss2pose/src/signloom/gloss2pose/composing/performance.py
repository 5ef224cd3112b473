"""Sentences of signs to a pose with its timeline."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from signloom.gloss2pose.composing.clip import Clip
from signloom.gloss2pose.composing.face import perform
from signloom.gloss2pose.composing.joining import join
from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import NonManual, Omission, SentenceType, Span
from signloom.shared.contracts.signing import Signing, SigningOptions, TimedSign, Via
from signloom.shared.core.errors import TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.signs.motion.layout import FPS, FRAME_MS, mirrored
from signloom.shared.signs.motion.pose_file import write_pose
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.motion.signer import resting

_REST = Clip(at_rest(1), motion=resting(1))
# With the way down and up again, this makes sentences 0.5 s further apart than signs.
_PAUSE = _REST.held(3)
_QUESTION_HOLD_FRAMES = 10
_QUESTION_BROWS: dict[SentenceType, NonManual] = {"polar-question": "brows-up", "wh-question": "brows-down"}


@dataclass(slots=True)
class PerformedSign:
    """One sign, spelled word or number, and where it came from."""

    gloss: str
    clip: Clip
    via: Via
    language: str | None = None
    entry: str | None = None
    credits: Sequence[Credit] = ()
    span: Span | None = None
    marks: Sequence[NonManual] = ()
    quality: float | None = None


class Performance:
    """Collects sentences, then signs them from rest to rest."""

    def __init__(self, options: SigningOptions) -> None:
        self._options = options
        self._clips = [_REST]
        self._marks: list[Sequence[NonManual]] = [()]
        self._signs: list[
            tuple[PerformedSign, int, int]
        ] = []  # with the indexes of its sentence and its clip
        self._frames = 0

    def gather(self, signs: Iterable[PerformedSign]) -> list[PerformedSign]:
        """Take signs as they are made, refusing as soon as they outlast the limit."""
        gathered = []
        for sign in signs:
            self._frames += len(sign.clip)
            _check_length(self._frames / self._options.speed)
            gathered.append(sign)
        return gathered

    def add_sentence(
        self, signs: Sequence[PerformedSign], index: int = 0, kind: SentenceType = "statement"
    ) -> None:
        if not signs:
            return
        speed = self._options.speed
        if self._signs:
            self._clips.append(_PAUSE.at_speed(speed))
            self._marks.append(())
        brows = _QUESTION_BROWS.get(kind)
        unmarked = brows and not any(brows in sign.marks for sign in signs)
        for sign in signs:
            self._signs.append((sign, index, len(self._clips)))
            self._clips.append(sign.clip.at_speed(speed))
            self._marks.append([*sign.marks, brows] if brows and unmarked else sign.marks)
        if brows:
            self._clips[-1] = self._clips[-1].held(round(_QUESTION_HOLD_FRAMES / speed))

    def sign(self, omitted: Sequence[Omission] = (), notes: Sequence[str] = ()) -> Signing:
        joined = join([*self._clips, _REST], self._options.speed)
        places, frames = joined.places, len(joined.channels)
        _check_length(frames)
        before = joined.channels.copy()
        perform(joined.channels, zip(places, self._marks, strict=False))
        motion = joined.points((joined.channels != before).any(axis=1))
        if self._options.dominant_hand == "left":
            motion = mirrored(motion)
        timeline = [
            TimedSign(
                gloss=sign.gloss,
                span=sign.span,
                start_ms=places[clip].start * FRAME_MS,
                end_ms=places[clip].stop * FRAME_MS,
                language=sign.language,
                via=sign.via,
                entry=sign.entry,
                sentence=sentence,
                quality=sign.quality,
            )
            for sign, sentence, clip in self._signs
        ]
        return Signing(
            pose=write_pose(motion),
            duration_ms=frames * FRAME_MS,
            timeline=timeline,
            omitted=list(omitted),
            credits=list(dict.fromkeys(credit for sign, _, _ in self._signs for credit in sign.credits)),
            notes=list(notes),
        )


def _check_length(frames: float) -> None:
    limit = settings().max_pose_seconds
    if frames > limit * FPS:
        message = f"The signing would last over {limit} seconds, the limit. Send less at a time."
        raise TooLargeError("output-too-long", message)
