"""The client's calls. Each checks its options, then runs a pipeline here or posts to the route for it."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Self, TypeVar, Unpack

from signloom.client import options as takes
from signloom.client.gateway import Gateway
from signloom.gateway import messages, pipelines, recognition, services, videos
from signloom.gateway.composition import MessageT, parse
from signloom.gateway.motion_files import MOTION_TYPES
from signloom.gateway.quality import score
from signloom.gateway.subtitles.track import SubtitleTrack
from signloom.shared.contracts.inventory import SEARCH_SIGNS, FoundSigns, Languages, Nothing, SignSearch
from signloom.shared.contracts.operation import RequestT
from signloom.shared.contracts.quality import Quality, QualityRequest
from signloom.shared.contracts.video import POSE_TO_VIDEO, VideoOptions
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.settings import settings

_MotionT = TypeVar("_MotionT", bound=messages.FrameRate)


class Client:
    """Works in this process, or against the gateway at `url`. Failures raise `SignloomError`."""

    def __init__(self, url: str | None = None, key: str | None = None, timeout: float = 330) -> None:
        self._gateway = None if url is None else Gateway(url, key, timeout)

    def text_to_gloss(self, text: str, **options: Unpack[takes.TextArgs]) -> messages.GlossedText:
        request = parse(messages.TextToGloss, text=text, **options)
        return self._call("/v1/text-to-gloss", request, pipelines.text_to_gloss, messages.GlossedText)

    def text_to_pose(self, text: str, **options: Unpack[takes.TextToPoseArgs]) -> messages.Translation:
        request = parse(messages.TextToPose, text=text, **options)
        return self._call("/v1/text-to-pose", request, pipelines.text_to_pose, messages.Translation)

    def text_to_video(self, text: str, **options: Unpack[takes.TextToVideoArgs]) -> Iterator[bytes]:
        return self._video("/v1/text-to-video", parse(messages.TextToVideo, text=text, **options))

    def text_to_animation(
        self,
        text: str,
        *,
        format: takes.AnimationFormat = "glb",
        fps: int | None = None,
        **options: Unpack[takes.TextToPoseArgs],
    ) -> bytes:
        request = parse(messages.TextToMotion, text=text, fps=fps, **options)
        return self._animation("/v1/text-to-pose", request, pipelines.plan_text, format)

    def gloss_to_pose(
        self,
        glosses: Sequence[str] | messages.GlossedText,
        signed: str | None = None,
        **options: Unpack[takes.MotionArgs],
    ) -> messages.ScoredSigning:
        """`glosses` are names or gloss lines, which need `signed`, or an answer of `text_to_gloss`."""
        request = parse(messages.GlossToPose, **_gloss_fields(glosses, signed), **options)
        return self._call("/v1/gloss-to-pose", request, pipelines.gloss_to_pose, messages.ScoredSigning)

    def gloss_to_video(
        self,
        glosses: Sequence[str] | messages.GlossedText,
        signed: str | None = None,
        **options: Unpack[takes.VideoArgs],
    ) -> Iterator[bytes]:
        request = parse(messages.GlossToVideo, **_gloss_fields(glosses, signed), **options)
        return self._video("/v1/gloss-to-video", request)

    def gloss_to_animation(
        self,
        glosses: Sequence[str] | messages.GlossedText,
        signed: str | None = None,
        *,
        format: takes.AnimationFormat = "glb",
        fps: int | None = None,
        **options: Unpack[takes.MotionArgs],
    ) -> bytes:
        request = parse(messages.GlossToMotion, **_gloss_fields(glosses, signed), fps=fps, **options)
        return self._animation("/v1/gloss-to-pose", request, pipelines.plan_glosses, format)

    def notation_to_pose(
        self,
        *,
        hamnosys: str | None = None,
        sigml: str | None = None,
        signwriting: str | None = None,
        **options: Unpack[takes.MotionArgs],
    ) -> messages.ScoredSigning:
        request = parse(
            messages.NotationToPose, hamnosys=hamnosys, sigml=sigml, signwriting=signwriting, **options
        )
        return self._call("/v1/notation-to-pose", request, pipelines.notation_to_pose, messages.ScoredSigning)

    def pose_to_video(self, pose: bytes, **options: Unpack[takes.PictureArgs]) -> Iterator[bytes]:
        request = parse(VideoOptions, **options)
        if self._gateway:
            return self._gateway.stream("/v1/pose-to-video", request, pose)
        return services.stream(POSE_TO_VIDEO, request, [pose])

    def subtitles_to_video(
        self, subtitles: str, **options: Unpack[takes.SubtitlesToVideoArgs]
    ) -> Iterator[bytes]:
        request = parse(messages.SubtitlesToVideo, **options)
        if self._gateway:
            return self._gateway.stream("/v1/subtitles-to-video", request, subtitles.encode("utf-8-sig"))
        return videos.track_video(SubtitleTrack(subtitles, request), request)

    def sign_to_text(
        self, recording: bytes, **options: Unpack[takes.SignToTextArgs]
    ) -> messages.RecognizedText:
        """`recording` is a video or a `.pose` file."""
        request = parse(messages.SignToText, **options)
        if self._gateway:
            return self._gateway.call("/v1/sign-to-text", request, messages.RecognizedText, recording)
        return recognition.sign_to_text(request, [recording])

    def video_to_pose(self, video: bytes) -> bytes:
        if self._gateway:
            return b"".join(self._gateway.stream("/v1/video-to-pose", Nothing(), video))
        return b"".join(recognition.video_to_pose([video]))

    def text_to_text(self, text: str, **options: Unpack[takes.TextToTextArgs]) -> messages.ScoredText:
        request = parse(messages.TextToText, text=text, **options)
        return self._call("/v1/text-to-text", request, pipelines.text_to_text, messages.ScoredText)

    def quality(self, **fields: Any) -> Quality:
        """Score any system's translation. docs/quality.md lists the fields of each direction."""
        return self._call("/v1/quality", parse(QualityRequest, **fields), score, Quality)

    def languages(self) -> Languages:
        if self._gateway:
            return self._gateway.get("/v1/languages", Nothing(), Languages)
        return pipelines.languages()

    def signs(self, query: str = "", *, signed: str, offset: int = 0, limit: int = 50) -> FoundSigns:
        search = parse(SignSearch, q=query, signed=signed, offset=offset, limit=limit)
        if self._gateway:
            return self._gateway.get("/v1/signs", search, FoundSigns)
        return services.call(SEARCH_SIGNS, search)

    def close(self) -> None:
        if self._gateway:
            self._gateway.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _call(
        self, path: str, request: RequestT, pipeline: Callable[[RequestT], MessageT], answer: type[MessageT]
    ) -> MessageT:
        return self._gateway.call(path, request, answer) if self._gateway else pipeline(request)

    def _animation(
        self, path: str, request: _MotionT, plan: Callable[[_MotionT, int], pipelines.Planned[Any]], kind: str
    ) -> bytes:
        if kind not in MOTION_TYPES:
            raise InvalidInputError("invalid-request", f"format must be one of {', '.join(MOTION_TYPES)}.")
        if self._gateway:
            return b"".join(self._gateway.stream(path, request, accept=MOTION_TYPES[kind]))
        return b"".join(plan(request, settings().max_pose_seconds).plan.file(kind, request.fps))

    def _video(self, path: str, request: messages.TextToVideo | messages.GlossToVideo) -> Iterator[bytes]:
        yield from self._gateway.stream(path, request) if self._gateway else videos.video(request)[1]


def _gloss_fields(glosses: Sequence[str] | messages.GlossedText, signed: str | None) -> dict[str, Any]:
    if isinstance(glosses, messages.GlossedText):
        return dict(glosses) | {"signed": signed or glosses.signed}
    return {"glosses": glosses, "signed": signed}
