"""The paths through the services, for HTTP and the command line alike."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from signloom.gateway.messages import (
    GlossedText,
    GlossingOptions,
    GlossToPose,
    NotationToPose,
    ScoredReport,
    ScoredSigning,
    ScoredText,
    TextToGloss,
    TextToPose,
    TextToText,
    Translation,
    TranslationReport,
    WrittenText,
)
from signloom.gateway.pieces import Plan, sign_in_pieces
from signloom.gateway.quality import enforce, signing_quality, text_quality
from signloom.gateway.services import call
from signloom.shared.contracts.glosses import TEXT_TO_GLOSS, Glossing, TextRequest
from signloom.shared.contracts.inventory import (
    CHECK_GLOSSING_PAIR,
    LIST_LANGUAGES,
    LanguagePair,
    Languages,
    Nothing,
)
from signloom.shared.contracts.quality import Quality
from signloom.shared.contracts.sigml import GLOSS_TO_SIGML, SigmlRequest
from signloom.shared.contracts.signing import (
    NOTATION_TO_POSE,
    GlossRequest,
    SigningOptions,
)
from signloom.shared.contracts.signwriting import TEXT_TO_SIGNWRITING, SignWritingRequest
from signloom.shared.contracts.text import LIST_TEXT_PAIRS, TEXT_TO_TEXT, TextToTextRequest
from signloom.shared.core.errors import InvalidInputError, SignloomError
from signloom.shared.core.settings import settings
from signloom.shared.languages import spoken_around
from signloom.shared.spoken.detection import language_of

_PAIRS_TIMEOUT_SECONDS = 5

ReportT_co = TypeVar("ReportT_co", bound=ScoredReport, covariant=True)


class Planned(NamedTuple, Generic[ReportT_co]):
    """Signing that has been scored, and whose motion is ready to be read."""

    report: ReportT_co
    plan: Plan


def text_to_text(request: TextToText) -> ScoredText:
    translation = _translate(request.translating, request.min_quality)
    enforce(translation.quality, request.min_quality)
    return translation


def text_to_gloss(request: TextToGloss) -> GlossedText:
    glossed = gloss(request, request.text, request.glossary)
    glossed.quality = _enforced_quality(request.min_quality, glossed)
    return glossed


def text_to_sigml(
    request: TextToGloss, gestural: bool = False, glossed: GlossedText | None = None
) -> tuple[str, GlossedText]:
    glossed = glossed or gloss(request, request.text, request.glossary)
    signing = gloss_request(glossed, SigningOptions())
    source = GlossToPose(
        signing=signing, text=glossed.text, translation=glossed.translation, min_quality=request.min_quality
    )
    document, written = gloss_to_sigml(source, gestural)
    _check_still_approved(request, written)
    return document, written


def gloss_to_sigml(request: GlossToPose, gestural: bool = False) -> tuple[str, GlossedText]:
    """The document, and the gloss JSON of what it holds."""
    for name, option in SigningOptions.model_fields.items():
        if getattr(request.signing, name) != option.default:
            raise InvalidInputError("invalid-request", f"'{name}' does not apply to SiGML. Leave it out.")
    text = request.text or ""
    glossing = dict(call(GLOSS_TO_SIGML, SigmlRequest(request=request.signing, text=text, gestural=gestural)))
    document = glossing.pop("document")
    glossed = _with_text(Glossing(**glossing), text, request.translation)
    glossed.quality = _enforced_quality(request.min_quality, glossed)
    return document, glossed


def text_to_signwriting(
    request: TextToGloss, svg: bool = False, allow_empty: bool = False
) -> tuple[WrittenText, str | None]:
    text, translation = _in_lexicon_language(request, request.text, request.glossary)
    text.allow_empty = allow_empty
    written = call(TEXT_TO_SIGNWRITING, SignWritingRequest(**dict(text), svg=svg))
    glossed = _with_text(written.glossing, text.text, translation)
    _check_still_approved(request, glossed)
    glossed.quality = _enforced_quality(request.min_quality, glossed)
    return WrittenText(**dict(glossed), signwriting=written.fsw), written.svg


def text_to_pose(request: TextToPose) -> Translation:
    report, plan = plan_text(request, settings().max_pose_seconds)
    return Translation(**dict(report), pose=b"".join(plan.file()))


def gloss_to_pose(request: GlossToPose) -> ScoredSigning:
    report, plan = plan_glosses(request, settings().max_pose_seconds)
    return ScoredSigning(**dict(report), pose=b"".join(plan.file()))


def notation_to_pose(request: NotationToPose) -> ScoredSigning:
    report, plan = plan_notation(request)
    return ScoredSigning(**dict(report), pose=b"".join(plan.file()))


def plan_text(
    request: TextToPose,
    longest_seconds: int,
    glossed: GlossedText | None = None,
    on_progress: Callable[[float], object] = lambda share: None,
) -> Planned[TranslationReport]:
    glossed = glossed or gloss(request, request.text, request.glossary)
    sign = partial(sign_in_pieces, gloss_request(glossed, request.signing), longest_seconds)
    sentences = max(len(glossed.sentences), 1)
    plan = Plan(sign, lambda done: on_progress(done / sentences))
    quality = _enforced_quality(request.min_quality, glossed, plan)
    glossed.quality, glossed.omitted = quality, plan.report.omitted  # pose JSON has one of each
    return Planned(TranslationReport(**dict(plan.report), quality=quality, glossed=glossed), plan)


def plan_glosses(request: GlossToPose, longest_seconds: int) -> Planned[ScoredReport]:
    plan = Plan(partial(sign_in_pieces, request.signing, longest_seconds))
    quality = _enforced_quality(request.min_quality, request, plan)
    return Planned(ScoredReport(**dict(plan.report), quality=quality), plan)


def plan_notation(request: NotationToPose) -> Planned[ScoredReport]:
    plan = Plan(lambda: [call(NOTATION_TO_POSE, request.signing)])
    quality = _enforced_quality(request.min_quality, None, plan)
    return Planned(ScoredReport(**dict(plan.report), quality=quality), plan)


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


def languages() -> Languages:
    installed = call(LIST_LANGUAGES, Nothing())
    # While text2text is down, only the direct pairs work.
    with suppress(SignloomError):
        listed = call(LIST_TEXT_PAIRS, Nothing(), _PAIRS_TIMEOUT_SECONDS)
        pairs = [pair for pair in listed.pairs if pair.downloaded]
        for language in installed.signed:
            sources = [pair.source for pair in pairs if [pair.target] == language.spoken[:1]]
            language.translated = [source for source in sources if source not in language.spoken]
    return installed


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
    spoken = source = options.spoken or language_of(text, own_spoken(signed))
    pair = LanguagePair(signed=signed, spoken=source)
    if source != spoken_around(signed) and not call(CHECK_GLOSSING_PAIR, pair).direct:
        spoken = own_spoken(signed)
        if options.approved_only:
            message = f"The text would be translated into '{spoken}' first, which nobody has approved."
            raise InvalidInputError("not-approved", message)
        step = TextToTextRequest(
            text=text, source=source, target=spoken, speaker_gender=options.speaker_gender
        )
        translation = _translate(step, options.min_quality)
        text = translation.text
    request = TextRequest(text=text, spoken=spoken, signed=signed, glosser=options.glosser, glossary=glossary)
    # A row approves the signs of a sentence, not a model's translation into that sentence.
    request.phrasebook = "ignore" if translation else "only" if options.approved_only else "use"
    return request, translation


def _check_still_approved(options: GlossingOptions, written: Glossing) -> None:
    """A notation spells, or leaves out, the signs that it cannot write."""
    if options.approved_only and (
        written.omitted or any(one.source != "phrasebook" for one in written.sentences)
    ):
        raise InvalidInputError("not-approved", "This format cannot write every sign that was approved.")


def _with_text(glossing: Glossing, text: str, translation: ScoredText | None) -> GlossedText:
    if translation:
        return GlossedText(**dict(glossing), text=text, spans_refer_to="translation", translation=translation)
    return GlossedText(**dict(glossing), text=text)


def _translate(request: TextToTextRequest, minimum: float | None) -> ScoredText:
    translation = call(TEXT_TO_TEXT, request)
    return ScoredText(**dict(translation), quality=text_quality(request, translation, minimum))


def _enforced_quality(
    minimum: float | None, source: GlossedText | GlossToPose | None, plan: Plan | None = None
) -> Quality | None:
    return enforce(signing_quality(source, plan, minimum), minimum)
