"""Signing laid on the subtitles' clock, one sentence at a time."""

from collections.abc import Callable, Iterator
from pathlib import Path

from signloom.gateway.messages import Captions, GlossToPose, SubtitlesToPose, TrackReport, TrackSentence
from signloom.gateway.motion_files import motion_file
from signloom.gateway.pieces import Plan, pause
from signloom.gateway.quality import enforce, signing_quality
from signloom.gateway.scenes import captioned_scene
from signloom.gateway.services import call
from signloom.gateway.subtitles.quality import track_quality
from signloom.gateway.subtitles.sentences import DueSentence, due_sentences
from signloom.shared.contracts.glosses import Omission
from signloom.shared.contracts.quality import Quality
from signloom.shared.contracts.signing import GLOSS_TO_POSE, Signing
from signloom.shared.contracts.video import Scene
from signloom.shared.core.errors import SignloomError, TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.languages import spoken_around
from signloom.shared.signs.motion.layout import FPS, FRAME_MS
from signloom.shared.spoken.subtitles.cues import read_subtitles

# Faster than this, spelled words pass five letters a second and stop being legible.
FASTEST_SPEED = 1.5
_LONGEST_REST_FRAMES = 10 * FPS


class SubtitleTrack:
    """Its motion is made as it is read, and never held whole. `report` covers what has been read."""

    def __init__(
        self,
        document: str,
        options: SubtitlesToPose,
        glossary: dict[str, str] | None = None,
        on_progress: Callable[[float], object] = lambda share: None,
    ) -> None:
        spoken = options.spoken or spoken_around(options.signed)
        self._subtitles = read_subtitles(document, spoken, options.sign_sounds)
        self._cues = self._subtitles.cues
        self._end_ms = max(cue.end_ms for cue in self._cues)
        _check_length(self._end_ms)
        self.characters = sum(len(cue.text) for cue in self._cues)
        self._options = options
        self._glossary = glossary or {}
        self._on_progress = on_progress
        # Kept from the first whole pass, so that a second one translates, fits and scores nothing again.
        self._planned: list[tuple[DueSentence, float, Quality | None]] = []
        self.report = TrackReport(duration_ms=0, timeline=[])

    def scenes(self, captions: Captions = "none") -> Iterator[Scene]:
        for signing, text in self._pieces():
            yield captioned_scene(signing, captions, [text])

    def plan(self) -> TrackReport:
        """The report of the whole track."""
        for _ in self.sentences():
            pass
        return self.report

    def file(
        self, planned: TrackReport, kind: str = "pose", fps: int = FPS, avatar: Path | None = None
    ) -> Iterator[bytes]:
        """The track as one of `MOTION_TYPES`, whose header needs the report from `plan`."""

        def pieces() -> Iterator[Signing]:
            yield from (signing for signing, _ in self._pieces())
            if self.report.duration_ms != planned.duration_ms:
                raise SignloomError(
                    "lexicon-changed", "A lexicon changed while the track was made. Try again."
                )

        return motion_file(kind, planned, pieces(), fps, avatar)

    def sentences(self) -> Iterator[tuple[int, Signing, str]]:
        """Each sentence that has signs: when it starts, its signing and its text. This fills in `report`."""
        sounds = [Omission(text=text, reason="not-dialogue") for text in self._subtitles.not_dialogue]
        self.report = TrackReport(duration_ms=0, timeline=[], omitted=sounds, notes=[*self._subtitles.notes])
        self._on_progress(0)
        made, asked = [], self._options.signing.speed
        unplanned = ((due, asked, None) for due in due_sentences(self._cues, self._options, self._glossary))
        for due, slowest, quality in self._planned or unplanned:
            speed, signing = self._fit(due, slowest)
            if not self._planned:
                quality = self._score(due, signing)
            made.append((due, speed, quality))
            if signing.timeline:
                # The hands rise beforehand, so that the first sign falls on the subtitle.
                self._wait_until(due.start_ms - signing.timeline[0].start_ms)
            start_ms = self.report.duration_ms
            self._record(due, speed, signing, quality)
            if signing.timeline:
                yield start_ms, signing, due.text
            self._on_progress(due.end_ms / max(self._end_ms, 1))
        self._planned = made
        self.report.quality = enforce(track_quality(self.report.sentences), self._options.min_quality)
        self._wait_until(max(self._end_ms, FRAME_MS))
        self._on_progress(1)

    def _pieces(self) -> Iterator[tuple[Signing, str]]:
        """Each sentence with its text, and the rests between them."""
        now = 0
        for start_ms, signing, text in self.sentences():
            yield from _rests(start_ms - now)
            yield signing, text
            now = start_ms + signing.duration_ms
        yield from _rests(self.report.duration_ms - now)

    def _score(self, due: DueSentence, signing: Signing) -> Quality | None:
        source = GlossToPose(signing=due.request, text=due.text, translation=due.translation)
        return signing_quality(source, Plan(lambda: [signing]), self._options.min_quality)

    def _fit(self, due: DueSentence, speed: float) -> tuple[float, Signing]:
        """The slowest signing, from `speed` up to the legible bound, that ends on time."""
        if not any(sentence.glosses for sentence in due.request.sentences or ()):
            return speed, Signing(pose=b"", duration_ms=0, timeline=[], omitted=due.request.omitted)
        if self.report.duration_ms >= due.end_ms:
            speed = max(speed, FASTEST_SPEED)
        while True:
            signing = call(GLOSS_TO_POSE, due.request.model_copy(update={"speed": speed}))
            if not signing.timeline:
                return speed, signing
            start = max(self.report.duration_ms, due.start_ms - signing.timeline[0].start_ms)
            # The way back to rest counts too, lest it delay the next sentence.
            excess = signing.duration_ms / max(due.end_ms - start, FRAME_MS)
            if excess <= 1 or speed >= FASTEST_SPEED:
                return speed, signing
            speed = min(round(speed * excess + 0.03, 2), FASTEST_SPEED)

    def _wait_until(self, time_ms: int) -> None:
        self.report.duration_ms = max(self.report.duration_ms, time_ms - time_ms % FRAME_MS)

    def _record(self, due: DueSentence, speed: float, signing: Signing, quality: Quality | None) -> None:
        report = self.report
        now, index = report.duration_ms, len(report.sentences)
        signs = [sign.delayed(now, sentence=index) for sign in signing.timeline]
        start, end = (signs[0].start_ms, signs[-1].end_ms) if signs else (due.start_ms, due.start_ms)
        report.sentences.append(
            TrackSentence(
                text=due.text,
                line=due.line,
                due_start_ms=due.start_ms,
                due_end_ms=due.end_ms,
                start_ms=start,
                end_ms=end,
                speed=speed,
                late_ms=max(end - due.end_ms, 0),
                omitted=signing.omitted,
                quality=quality and _on_track(quality, now),
            )
        )
        report.timeline += signs
        report.omitted += signing.omitted
        report.notes += [f"Subtitle line {due.line}: {note}" for note in signing.notes]
        report.credits = list(dict.fromkeys([*report.credits, *signing.credits]))
        if signs:
            report.duration_ms += signing.duration_ms
            _check_length(report.duration_ms)


def _rests(milliseconds: int) -> Iterator[tuple[Signing, str]]:
    for frames in range(milliseconds // FRAME_MS, 0, -_LONGEST_REST_FRAMES):
        yield pause(min(frames, _LONGEST_REST_FRAMES)), ""


def _on_track(quality: Quality, start_ms: int) -> Quality:
    """Move the times of its reasons to the track's clock."""
    reasons = [
        reason.model_copy(update={"start_ms": start_ms + reason.start_ms, "end_ms": start_ms + reason.end_ms})
        if reason.start_ms is not None and reason.end_ms is not None
        else reason
        for reason in quality.reasons
    ]
    return quality.model_copy(update={"reasons": reasons})


def _check_length(milliseconds: int) -> None:
    limit = settings().max_track_seconds
    if milliseconds > limit * 1000:
        message = f"The track would last over {limit} seconds, the limit. Split the subtitles."
        raise TooLargeError("output-too-long", message)
