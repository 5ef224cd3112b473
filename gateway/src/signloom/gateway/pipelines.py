"""The paths through the services, for HTTP and the command line alike."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from signloom.gateway.messages import (
    CaptionedVideo,
    GlossedText,
    GlossToPose,
    NotationToPose,
    ScoredSigning,
    ScoredText,
    TextToGloss,
    TextToPose,
    TextToText,
    Threshold,
    Translation,
    part,
)
from signloom.gateway.quality import enforce, signing_quality, text_quality
from signloom.gateway.scenes import captioned_scene, in_parts
from signloom.gateway.services import call, stream
from signloom.shared.contracts.glosses import TEXT_TO_GLOSS, TEXT_TO_SIGML, Glossing, TextRequest
from signloom.shared.contracts.inventory import LIST_LANGUAGES, Nothing
from signloom.shared.contracts.operation import Operation
from signloom.shared.contracts.quality import Quality
from signloom.shared.contracts.signing import (
    GLOSS_TO_POSE,
    NOTATION_TO_POSE,
    GlossRequest,
    NotationRequest,
    Signing,
)
from signloom.shared.contracts.text import TEXT_TO_TEXT, TextToTextRequest
from signloom.shared.contracts.video import SCENES_TO_VIDEO, Scene, VideoOptions, pack_scenes
from signloom.shared.core.errors import InvalidInputError, SignloomError
from signloom.shared.languages import spoken_around

GlossingT = TypeVar("GlossingT", bound=Glossing)


def text_to_text(request: TextToText) -> ScoredText:
    translation = _translated(request)
    enforce(translation.quality, request.min_quality)
    return translation


def text_to_gloss(request: TextToGloss) -> GlossedText:
    glossed = gloss(request)
    glossed.quality = _held_quality(request, glossed)
    return glossed


def text_to_sigml(request: TextToGloss) -> tuple[str, GlossedText]:
    glossed, sigml = _gloss_by(TEXT_TO_SIGML, request)
    glossed.quality = _held_quality(request, glossed)
    return sigml.document, glossed


def text_to_pose(request: TextToPose) -> Translation:
    glossed = gloss(request)
    glosses = part(
        GlossRequest, request, spoken=glossed.spoken, sentences=glossed.sentences, omitted=glossed.omitted
    )
    signing = call(GLOSS_TO_POSE, glosses)
    return part(Translation, glossed, **vars(signing), quality=_held_quality(request, glossed, signing))


def gloss_to_pose(request: GlossToPose) -> ScoredSigning:
    signing = call(GLOSS_TO_POSE, part(GlossRequest, request))
    return part(ScoredSigning, signing, quality=_held_quality(request, request, signing))


def notation_to_pose(request: NotationToPose) -> ScoredSigning:
    signing = call(NOTATION_TO_POSE, part(NotationRequest, request))
    return part(ScoredSigning, signing, quality=_held_quality(request, None, signing))


def gloss(request: TextToGloss) -> GlossedText:
    """Gloss JSON with no score yet."""
    return _gloss_by(TEXT_TO_GLOSS, request)[0]


def _gloss_by(
    operation: Operation[TextRequest, GlossingT], request: TextToGloss
) -> tuple[GlossedText, GlossingT]:
    """With the service's own answer. The text is first translated where the lexicon lacks its language."""
    source = request.spoken or own_spoken(request.signed)
    try:
        glossing = call(operation, part(TextRequest, request, spoken=source))
        return part(GlossedText, glossing, text=request.text), glossing
    except SignloomError as error:
        if error.code != "unsupported-pair":
            raise
    target = own_spoken(request.signed)
    step = _translated(part(TextToText, request, source=source, target=target))
    glossing = call(operation, part(TextRequest, request, spoken=target, text=step.text))
    glossed = part(GlossedText, glossing, text=step.text, spans_refer_to="translation", translation=step)
    return glossed, glossing


def _held_quality(
    threshold: Threshold, source: GlossedText | GlossToPose | None, signing: Signing | None = None
) -> Quality | None:
    """The score, unless it is too low to answer."""
    return enforce(signing_quality(source, signing, threshold.min_quality), threshold.min_quality)


def _translated(request: TextToText) -> ScoredText:
    translation = call(TEXT_TO_TEXT, part(TextToTextRequest, request))
    return part(ScoredText, translation, quality=text_quality(request, translation))


def scenes_to_video(scenes: Iterable[Scene], options: CaptionedVideo) -> Iterator[bytes]:
    return stream(SCENES_TO_VIDEO, part(VideoOptions, options), pack_scenes(scenes))


def translation_to_video(translation: Translation, options: CaptionedVideo) -> Iterator[bytes]:
    texts = [
        translation.text[slice(*sentence.span)] if sentence.span else "" for sentence in translation.sentences
    ]
    scene = captioned_scene(translation, options.caption_kind(), texts)
    return scenes_to_video(in_parts(scene, translation.timeline), options)


def own_spoken(signed: str) -> str:
    """The spoken language around a sign language; for an imported one, that of its lexicon."""
    if spoken := spoken_around(signed):
        return spoken
    installed = {language.code: language.spoken for language in call(LIST_LANGUAGES, Nothing()).signed}
    if signed not in installed:
        message = f"Unknown sign language '{signed}'. Use one of: {', '.join(installed)}."
        raise InvalidInputError("unknown-language", message)
    if not installed[signed]:
        message = f"The lexicon of '{signed}' has no words in a language that Signloom reads. Send glosses."
        raise InvalidInputError("unsupported-pair", message)
    return installed[signed][0]
