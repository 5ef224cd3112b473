"""The paths through the services, for HTTP and the command line alike."""

from collections.abc import Iterable, Iterator

from signloom.gateway.messages import (
    CaptionedVideo,
    GlossedText,
    GlossingOptions,
    GlossToPose,
    NotationToPose,
    ScoredSigning,
    ScoredText,
    TextToGloss,
    TextToPose,
    TextToText,
    Translation,
)
from signloom.gateway.quality import enforce, signing_quality, text_quality
from signloom.gateway.scenes import captioned_scene, in_parts
from signloom.gateway.services import call, stream
from signloom.shared.contracts.glosses import TEXT_TO_GLOSS, TEXT_TO_SIGML, Glossing, TextRequest
from signloom.shared.contracts.inventory import CHECK_GLOSSING_PAIR, LIST_LANGUAGES, LanguagePair, Nothing
from signloom.shared.contracts.quality import Quality
from signloom.shared.contracts.signing import (
    GLOSS_TO_POSE,
    NOTATION_TO_POSE,
    GlossRequest,
    Signing,
    SigningOptions,
)
from signloom.shared.contracts.text import TEXT_TO_TEXT, TextToTextRequest
from signloom.shared.contracts.video import SCENES_TO_VIDEO, Scene, pack_scenes
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.languages import spoken_around


def text_to_text(request: TextToText) -> ScoredText:
    translation = _translate(request.translating, request.min_quality)
    enforce(translation.quality, request.min_quality)
    return translation


def text_to_gloss(request: TextToGloss) -> GlossedText:
    glossed = gloss(request, request.text, request.glossary)
    glossed.quality = _enforced_quality(request.min_quality, glossed)
    return glossed


def text_to_sigml(request: TextToGloss) -> tuple[str, GlossedText]:
    text, translation = _in_lexicon_language(request, request.text, request.glossary)
    glossing = dict(call(TEXT_TO_SIGML, text))
    document = glossing.pop("document")
    glossed = _with_text(Glossing(**glossing), text.text, translation)
    glossed.quality = _enforced_quality(request.min_quality, glossed)
    return document, glossed


def text_to_pose(request: TextToPose) -> Translation:
    glossed = gloss(request, request.text, request.glossary)
    signing = call(GLOSS_TO_POSE, gloss_request(glossed, request.signing))
    quality = _enforced_quality(request.min_quality, glossed, signing)
    return Translation(**dict(signing), quality=quality, glossed=glossed)


def gloss_to_pose(request: GlossToPose) -> ScoredSigning:
    signing = call(GLOSS_TO_POSE, request.signing)
    return ScoredSigning(**dict(signing), quality=_enforced_quality(request.min_quality, request, signing))


def notation_to_pose(request: NotationToPose) -> ScoredSigning:
    signing = call(NOTATION_TO_POSE, request.signing)
    return ScoredSigning(**dict(signing), quality=_enforced_quality(request.min_quality, None, signing))


def scenes_to_video(scenes: Iterable[Scene], options: CaptionedVideo) -> Iterator[bytes]:
    return stream(SCENES_TO_VIDEO, options.picture, pack_scenes(scenes))


def translation_to_video(translation: Translation, options: CaptionedVideo) -> Iterator[bytes]:
    glossed = translation.glossed
    texts = [glossed.text[slice(*sentence.span)] if sentence.span else "" for sentence in glossed.sentences]
    scene = captioned_scene(translation, options.caption_kind(), texts)
    return scenes_to_video(in_parts(scene, translation.timeline), options)


def gloss(
    options: GlossingOptions, text: str, glossary: dict[str, str], allow_empty: bool = False
) -> GlossedText:
    """Gloss JSON with no score yet."""
    request, translation = _in_lexicon_language(options, text, glossary)
    request.allow_empty = allow_empty
    return _with_text(call(TEXT_TO_GLOSS, request), request.text, translation)


def gloss_request(glossing: Glossing, options: SigningOptions) -> GlossRequest:
    return GlossRequest(
        **dict(options),
        signed=glossing.signed,
        spoken=glossing.spoken,
        sentences=glossing.sentences,
        omitted=glossing.omitted,
    )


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


def _in_lexicon_language(
    options: GlossingOptions, text: str, glossary: dict[str, str]
) -> tuple[TextRequest, ScoredText | None]:
    """What to ask text2gloss, and the translation that came first if the lexicon lacks the language."""
    signed, translation = options.signed, None
    spoken = source = options.spoken or own_spoken(signed)
    pair = LanguagePair(signed=signed, spoken=source)
    if source != spoken_around(signed) and not call(CHECK_GLOSSING_PAIR, pair).direct:
        spoken = own_spoken(signed)
        step = TextToTextRequest(
            text=text, source=source, target=spoken, speaker_gender=options.speaker_gender
        )
        translation = _translate(step, options.min_quality)
        text = translation.text
    request = TextRequest(text=text, spoken=spoken, signed=signed, glosser=options.glosser, glossary=glossary)
    return request, translation


def _with_text(glossing: Glossing, text: str, translation: ScoredText | None) -> GlossedText:
    if translation:
        return GlossedText(**dict(glossing), text=text, spans_refer_to="translation", translation=translation)
    return GlossedText(**dict(glossing), text=text)


def _translate(request: TextToTextRequest, minimum: float | None) -> ScoredText:
    translation = call(TEXT_TO_TEXT, request)
    return ScoredText(**dict(translation), quality=text_quality(request, translation, minimum))


def _enforced_quality(
    minimum: float | None, source: GlossedText | GlossToPose | None, signing: Signing | None = None
) -> Quality | None:
    return enforce(signing_quality(source, signing, minimum), minimum)
