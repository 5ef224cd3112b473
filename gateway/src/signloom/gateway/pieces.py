"""Long signing, made a minute or so at a time, so that it starts at once and is never held whole."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from signloom.gateway.motion_files import motion_file
from signloom.gateway.services import call
from signloom.shared.contracts.glosses import Sentence
from signloom.shared.contracts.quality import Smoothness
from signloom.shared.contracts.signing import (
    PIECE_TO_POSE,
    GlossPiece,
    GlossRequest,
    Report,
    Signing,
    estimated_frames,
)
from signloom.shared.core.errors import SignloomError, TooLargeError
from signloom.shared.core.memory import MIB, spare_bytes
from signloom.shared.signs.motion.layout import FPS, FRAME_MS
from signloom.shared.signs.motion.pose_file import read_motion, write_pose
from signloom.shared.signs.motion.posing import at_rest
from signloom.shared.signs.motion.signer import resting
from signloom.shared.signs.motion.smoothness import measure_smoothness

_PIECE_FRAMES = 60 * FPS
_PAUSE_FRAMES = 4  # between paragraphs, as gloss2pose rests within a piece
_ALWAYS_KEPT_BYTES = 16 * MIB
_BYTES_PER_SIGN = 3000  # in the gloss JSON and the timeline


def sign_in_pieces(
    request: GlossRequest, longest_seconds: int, sentences: Iterable[Sentence] | None = None
) -> Iterator[Signing]:
    """Each piece is on its own clock. `sentences`, which are read as needed, replace those of `request`."""
    if sentences is None and (not request.sentences or request.glosses is not None):
        yield call(PIECE_TO_POSE, GlossPiece(request=request))
        return
    first = duration_ms = 0
    for group in _groups(sentences or request.sentences or (), request.speed):
        # A piece starts and ends with one frame of rest.
        if first and group[0].starts_paragraph and (frames := round(_PAUSE_FRAMES / request.speed) - 2) > 0:
            duration_ms += frames * FRAME_MS
            yield pause(frames)
        part = request.model_copy(update={"sentences": group, "omitted": [] if first else request.omitted})
        piece = call(PIECE_TO_POSE, GlossPiece(request=part, first_sentence=first))
        first, duration_ms = first + len(group), duration_ms + piece.duration_ms
        if duration_ms > 1000 * longest_seconds:
            message = (
                f"The signing would last over {longest_seconds} seconds, the limit. Send less at a time."
            )
            raise TooLargeError("output-too-long", message)
        yield piece


def pause(frames: int) -> Signing:
    pose, channels = write_pose(resting(frames)), at_rest(frames).astype("<f4").tobytes()
    return Signing(pose=pose, channels=channels, duration_ms=frames * FRAME_MS, timeline=[])


class Plan:
    """Goes through the signing once, for its report. Motion that is too long to keep is made again.

    `on_progress` is told how many sentences are done, in each pass from 0.
    """

    def __init__(
        self,
        sign: Callable[[], Iterable[Signing]],
        on_progress: Callable[[int], object] = lambda sentences: None,
    ) -> None:
        self.report = Report(duration_ms=0, timeline=[])
        self._sign, self._on_progress = sign, on_progress
        self._kept: list[Signing] = []
        self._measures: list[Smoothness] = []
        self.motion_bytes, room = 0, max(_ALWAYS_KEPT_BYTES, spare_bytes())
        for piece in self._with_progress(sign()):
            self._record(piece)
            self.motion_bytes += (size := len(piece.pose) + len(piece.channels))
            # A lone piece would take as much memory the second time.
            if self.motion_bytes <= room or self.motion_bytes == size:
                self._kept.append(piece)
            else:
                self._kept.clear()

    def memory_bytes(self) -> int:
        """What it takes while its motion is read."""
        motion = self.motion_bytes if self._kept else _ALWAYS_KEPT_BYTES
        return motion + _BYTES_PER_SIGN * len(self.report.timeline)

    def pieces(self) -> Iterator[Signing]:
        duration_ms = 0
        for piece in self._with_progress(self._kept or self._sign()):
            duration_ms += piece.duration_ms
            yield piece
        if duration_ms != self.report.duration_ms:
            raise SignloomError("lexicon-changed", "A lexicon changed while this was signed. Try again.")

    def file(self, kind: str = "pose", fps: int = FPS, avatar: Path | None = None) -> Iterator[bytes]:
        """The whole, as one of `MOTION_TYPES`."""
        if (kind, fps, len(self._kept)) == ("pose", FPS, 1):
            return iter([self._kept[0].pose])
        return motion_file(kind, self.report, self.pieces(), fps, avatar)

    def smoothness(self) -> Smoothness | None:
        if len(self._measures) < 2:
            return next(iter(self._measures), None)
        worst = max(self._measures, key=lambda measure: measure.leap)
        seams = [(one.seam, one.frames) for one in self._measures if one.seam is not None]
        return Smoothness(
            frames=self.report.duration_ms // FRAME_MS,
            jerk=_weighted_mean([(one.jerk, one.frames) for one in self._measures]),
            leap=worst.leap,
            leap_ms=worst.leap_ms,
            seam=_weighted_mean(seams) if seams else None,
        )

    def _with_progress(self, pieces: Iterable[Signing]) -> Iterator[Signing]:
        self._on_progress(0)
        for piece in pieces:
            yield piece
            if piece.timeline:
                self._on_progress(piece.timeline[-1].sentence + 1)

    def _record(self, piece: Signing) -> None:
        report, now = self.report, self.report.duration_ms
        if (piece.timeline or not now) and (motion := read_motion(piece.pose)) is not None:
            self._measures.append(measure := measure_smoothness(motion, piece.timeline))
            measure.leap_ms += now
        report.append(piece)


def _groups(sentences: Iterable[Sentence], speed: float) -> Iterator[list[Sentence]]:
    """The hands return to rest between pieces, so a piece ends early where a paragraph does."""
    group: list[Sentence] = []
    frames = 0.0
    for sentence in sentences:
        length = estimated_frames(sentence.glosses) / speed
        room = _PIECE_FRAMES / 2 if sentence.starts_paragraph else _PIECE_FRAMES
        if frames and length and frames + length > room:
            yield group
            group, frames = [], 0
        group.append(sentence)
        frames += length
    yield group


def _weighted_mean(pairs: Sequence[tuple[float, int]]) -> float:
    return sum(value * weight for value, weight in pairs) / sum(weight for _, weight in pairs)
