"""Text and glosses to video, for HTTP, the command line and the Python API alike."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from signloom.gateway import pipelines
from signloom.gateway.long_text import glossed_sentences
from signloom.gateway.messages import (
    CaptionedVideo,
    GlossToVideo,
    ScoredReport,
    SubtitlesToVideo,
    TextToVideo,
    TranslationReport,
)
from signloom.gateway.pieces import sign_in_pieces
from signloom.gateway.pipelines import Planned
from signloom.gateway.scenes import captioned_scene, in_parts
from signloom.gateway.services import stream
from signloom.gateway.subtitles.track import SubtitleTrack
from signloom.shared.contracts.credit import Credit
from signloom.shared.contracts.glosses import Sentence
from signloom.shared.contracts.signing import Signing
from signloom.shared.contracts.video import SCENES_TO_VIDEO, Scene, pack_scenes
from signloom.shared.core.settings import settings

# About three minutes of signing, which is planned before a viewer could notice.
_MOST_CHARACTERS_PLANNED = 1000


def needs_plan(characters: int, request: TextToVideo | GlossToVideo | SubtitlesToVideo) -> bool:
    """Whether all the signing is made and scored before the first picture."""
    may_refuse = request.min_quality is not None or (
        not isinstance(request, GlossToVideo) and request.approved_only
    )
    return characters <= _MOST_CHARACTERS_PLANNED or may_refuse or not request.video.picture.stream


def plan(request: TextToVideo | GlossToVideo) -> Planned[ScoredReport]:
    if isinstance(request, TextToVideo):
        return pipelines.plan_text(request, settings().max_track_seconds)
    return pipelines.plan_glosses(request, settings().max_track_seconds)


def video(request: TextToVideo | GlossToVideo) -> tuple[Planned[ScoredReport] | None, Iterator[bytes]]:
    """The plan, unless the video starts without one, and the video's bytes, made as they are read."""
    if isinstance(request, TextToVideo):
        characters = len(request.text)
    else:
        glosses = (gloss for sentence in request.signing.sentences or () for gloss in sentence.glosses)
        characters = sum(len(gloss.gloss) for gloss in glosses)
    # text2gloss says what is wrong with a text that is too long.
    if characters > settings().max_text_characters or needs_plan(characters, request):
        planned = plan(request)
        return planned, planned_video(planned, request.video)
    if isinstance(request, TextToVideo):
        return None, _text_video(request)
    return None, _render(sign_in_pieces(request.signing, settings().max_track_seconds), request.video, [])


def planned_video(planned: Planned[ScoredReport], options: CaptionedVideo) -> Iterator[bytes]:
    glossed = planned.report.glossed if isinstance(planned.report, TranslationReport) else None
    texts = [_written(sentence, glossed.text) for sentence in glossed.sentences] if glossed else []
    return _render(planned.plan.pieces(), options, texts, planned.report.credits)


def track_video(track: SubtitleTrack, options: SubtitlesToVideo) -> Iterator[bytes]:
    credits = track.plan().credits if needs_plan(track.characters, options) else []
    yield from scenes_to_video(track.scenes(options.video.caption_kind()), options.video, credits)


def scenes_to_video(
    scenes: Iterable[Scene], options: CaptionedVideo, credits: Sequence[Credit] = ()
) -> Iterator[bytes]:
    """The video carries `credits` as metadata. One that starts before its plan is made has none."""
    line = {"credits": "; ".join(map(str, credits))}
    credited = (scene if number else scene.model_copy(update=line) for number, scene in enumerate(scenes))
    return stream(SCENES_TO_VIDEO, options.picture, pack_scenes(credited))


def _text_video(request: TextToVideo) -> Iterator[bytes]:
    glossed = glossed_sentences(request)
    if (first := next(glossed, None)) is None:  # nothing to sign: glossed whole, it is refused or reported
        yield from planned_video(plan(request), request.video)
        return
    texts: list[str] = []

    def sentences() -> Iterator[Sentence]:
        for sentence, source in chain([first], glossed):
            texts.append(_written(sentence, source.text))
            yield sentence

    glosses = pipelines.gloss_request(first[1], request.signing)
    yield from _render(
        sign_in_pieces(glosses, settings().max_track_seconds, sentences()), request.video, texts
    )


def _render(
    pieces: Iterable[Signing], options: CaptionedVideo, texts: list[str], credits: Sequence[Credit] = ()
) -> Iterator[bytes]:
    """`texts` are the sentences as written, up to the piece last read at least."""
    scenes = (
        part
        for piece in pieces
        for part in in_parts(captioned_scene(piece, options.caption_kind(), texts), piece.timeline)
    )
    yield from scenes_to_video(scenes, options, credits)


def _written(sentence: Sentence, text: str) -> str:
    return text[slice(*sentence.span)] if sentence.span else ""
