"""Pose JSON, and the operations of gloss2pose that make it."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

from pydantic import Field

from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Emotion, Gloss, Omission, Sentence, Span, coverage_of
from signloom.shared.contracts.operation import Binary, Message, Operation, Request, SpokenCode

Via: TypeAlias = Literal["recording", "notation", "fingerspelling", "number"]

_SIGN_FRAMES = 25
_LETTER_FRAMES = 6
_FRAME_MS = 40


class SigningOptions(Request):
    speed: float = Field(1.0, ge=0.25, le=3)
    dominant_hand: Literal["right", "left"] = "right"
    emotion: Emotion = "neutral"


class GlossRequest(SigningOptions):
    """Either `glosses`, or gloss JSON as text-to-gloss returns it."""

    signed: str
    spoken: SpokenCode | None = None
    glosses: list[str] | str | None = Field(None, description="Names, or gloss lines.")
    sentences: list[Sentence] | None = None
    omitted: list[Omission] = []


class GlossPiece(Request):
    """Some sentences of a longer text."""

    request: GlossRequest
    first_sentence: int = Field(0, ge=0, description="The index of the first in that text.")


class NotationRequest(SigningOptions):
    """One of `hamnosys`, `sigml` and `signwriting`."""

    hamnosys: str | None = None
    sigml: str | None = None
    signwriting: str | None = Field(None, description="Signs in FSW or SWU, separated by spaces.")


class TimedLetter(Message):
    letter: str
    start_ms: int
    end_ms: int


class TimedSign(Message):
    gloss: str
    span: Span | None
    start_ms: int
    end_ms: int
    language: str | None
    via: Via
    entry: str | None = None
    sentence: int = Field(0, description="The index of its sentence.")
    quality: float | None = Field(None, ge=0, le=1, description="Of its lexicon entry.")
    letters: list[TimedLetter] = Field([], description="When each letter, or part of a number, is shown.")

    def delayed(self, by_ms: int, **changes: object) -> "TimedSign":
        def times(timed: TimedSign | TimedLetter) -> dict[str, int]:
            return {"start_ms": timed.start_ms + by_ms, "end_ms": timed.end_ms + by_ms}

        letters = [letter.model_copy(update=times(letter)) for letter in self.letters]
        return self.model_copy(update={**times(self), "letters": letters, **changes})


class Report(Message):
    """What was signed when, what was not, and whom it is owed to."""

    duration_ms: int
    timeline: list[TimedSign]
    omitted: list[Omission] = []
    credits: list[Credit] = []
    notes: list[str] = Field(
        [], description="What was asked for but not performed, such as a notation symbol."
    )

    def coverage(self) -> str:
        return coverage_of([sign.via == "fingerspelling" for sign in self.timeline], self.omitted)

    def append(self, later: "Report") -> None:
        """Add signing that follows at once."""
        now = self.duration_ms
        self.timeline += [sign.delayed(now) if now else sign for sign in later.timeline]
        self.omitted += later.omitted
        self.notes += later.notes
        self.credits = list(dict.fromkeys([*self.credits, *later.credits]))
        self.duration_ms += later.duration_ms


class Signing(Report):
    pose: Binary = Field(description="A .pose file; base64 in JSON.")
    channels: Binary = Field(b"", description="The joint angles and face weights behind it, as float32.")


def estimated_frames(glosses: Iterable[Gloss]) -> int:
    """About how long they take at normal speed. One with no entry may have to be spelled."""
    return sum(
        round((_SIGN_FRAMES + (0 if gloss.entry else _LETTER_FRAMES * len(gloss.gloss))) / gloss.speed)
        + gloss.pause_ms // _FRAME_MS
        for gloss in glosses
    )


PIECE_TO_POSE = Operation("gloss2pose", "/v1/piece-to-pose", GlossPiece, Signing)
GLOSS_TO_POSE = Operation("gloss2pose", "/v1/gloss-to-pose", GlossRequest, Signing)
NOTATION_TO_POSE = Operation("gloss2pose", "/v1/notation-to-pose", NotationRequest, Signing)
