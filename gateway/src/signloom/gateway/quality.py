"""Asking qe for a score, and holding a translation to `min_quality`."""

from time import monotonic
from typing import Any

from signloom.gateway.messages import GlossedText, GlossToPose, ScoredText
from signloom.gateway.pieces import Plan
from signloom.gateway.services import FAILED, call
from signloom.shared.contracts.glosses import TEXT_TO_GLOSS, Glossing, PhrasebookUse, Sentence, TextRequest
from signloom.shared.contracts.inventory import CHECK_GLOSSING_PAIR, LIST_LANGUAGES, LanguagePair, Nothing
from signloom.shared.contracts.quality import ESTIMATE_QUALITY, Case, Direction, Quality, QualityRequest
from signloom.shared.contracts.text import TextToTextRequest, TranslatedText
from signloom.shared.core.current_request import current_request
from signloom.shared.core.errors import AbandonedError, InvalidInputError, ServiceError, SignloomError
from signloom.shared.core.settings import settings
from signloom.shared.languages import spoken_around

# After qe has failed to answer, requests that can do without a score do not wait for it again so soon.
_PAUSE_SECONDS = 5
_TOLD_REASONS = 3
_paused_until = 0.0


def score(request: QualityRequest) -> Quality:
    """Score any system's translation."""
    glossing = _glossing(request, "use")
    case = Case(**dict(request), glossing=glossing)
    case.sentences = case.sentences and _confirmed(case.sentences, glossing)
    if glossing and _claims_approval(glossing.sentences):
        if _is_as_approved(request, glossing):
            case.glosses, case.sentences = None, glossing.sentences
        case.glossing = _glossing(request, "ignore")
    return call(ESTIMATE_QUALITY, case)


def text_quality(
    request: TextToTextRequest, translation: TranslatedText, minimum: float | None
) -> Quality | None:
    probability = translation.mean_log_probability
    return estimate(
        "text-to-text",
        minimum,
        text=request.text,
        source=request.source,
        target=request.target,
        translation=translation.text,
        mean_log_probability=probability and min(probability, 0),
        untranslated=translation.untranslated,
        aligned=translation.sentences,
    )


def signing_quality(
    source: GlossedText | GlossToPose | None, plan: Plan | None, minimum: float | None
) -> Quality | None:
    """Score the signing of `plan`; without it, the glosses in `source`."""
    fields: dict[str, Any] = {}
    if source:
        glosses = source.signing if isinstance(source, GlossToPose) else source
        fields = {"text": source.text or None, "spoken": glosses.spoken, "signed": glosses.signed}
        fields |= {"sentences": glosses.sentences, "omitted": glosses.omitted, "step": source.translation}
        if isinstance(source, GlossToPose) and _claims_approval(sentences := glosses.sentences or []):
            asked = QualityRequest(
                direction="spoken-to-signed", text=source.text, spoken=glosses.spoken, signed=glosses.signed
            )
            fields["sentences"] = _confirmed(sentences, _glossing(asked, "use"))
    if plan:
        fields |= {"timeline": plan.report.timeline, "omitted": plan.report.omitted}
        fields["smoothness"] = plan.smoothness()
    return estimate("spoken-to-signed", minimum, **fields)


def estimate(
    direction: Direction, minimum: float | None, step: ScoredText | None = None, **fields: Any
) -> Quality | None:
    """The score; or, unless there is a `minimum` to check, None where qe cannot give one promptly.

    `step` is the text-to-text translation that went with this one.
    """
    global _paused_until
    needed = minimum is not None
    if not needed and monotonic() < _paused_until:
        current_request().revisions.add((ESTIMATE_QUALITY.service, FAILED))
        return None
    if step and not step.quality:  # a score that passed over that step would mislead
        if needed:
            message = "min_quality cannot be checked: the translation of the text came with no score."
            raise InvalidInputError("invalid-request", message)
        return None
    case = Case(direction=direction, text_step=step.quality if step else None, **fields)
    try:
        return call(ESTIMATE_QUALITY, case, timeout=None if needed else settings().qe_timeout_seconds)
    except AbandonedError:
        raise
    except SignloomError as error:
        if needed:
            error.message = f"min_quality cannot be checked. {error.message}"
            raise
        if isinstance(error, ServiceError):
            _paused_until = monotonic() + _PAUSE_SECONDS
        return None


def enforce(quality: Quality | None, minimum: float | None) -> Quality | None:
    """Return `quality`, or refuse the translation if it scores below `minimum`."""
    if minimum is not None and quality and quality.score < minimum:
        reasons = "".join(f" {reason.message}" for reason in quality.reasons[:_TOLD_REASONS])
        message = f"The translation scores {quality.score:g}, below min_quality {minimum:g}.{reasons}"
        raise InvalidInputError("low-quality", message)
    return quality


def _claims_approval(sentences: list[Sentence]) -> bool:
    return any(sentence.source == "phrasebook" for sentence in sentences)


def _confirmed(sentences: list[Sentence], own: Glossing | None) -> list[Sentence]:
    """A client may have edited an approved sentence: it counts as one only where `own` has the same."""
    approved = {
        (one.span, repr(one.glosses)) for one in (own.sentences if own else ()) if one.source == "phrasebook"
    }
    return [
        _unapproved(one)
        if one.source == "phrasebook" and (one.span, repr(one.glosses)) not in approved
        else one
        for one in sentences
    ]


def _unapproved(sentence: Sentence) -> Sentence:
    """Without its glosses' spans, each of which would account for all of its words."""
    glosses = [gloss.model_copy(update={"span": None}) for gloss in sentence.glosses]
    return sentence.model_copy(update={"source": "machine", "glosses": glosses})


def _is_as_approved(request: QualityRequest, glossing: Glossing) -> bool:
    """Whether the request's plain `glosses` are those of `glossing`."""
    names = request.glosses.split() if isinstance(request.glosses, str) else request.glosses or ()
    own = [gloss.gloss.casefold() for sentence in glossing.sentences for gloss in sentence.glosses]
    return own == [name.casefold().removeprefix("fs-") for name in names if name.strip("?.!,")]


def _glossing(request: QualityRequest, phrasebook: PhrasebookUse) -> Glossing | None:
    """text2gloss's glosses for the text, where it serves the pair. Without them, qe goes by lemmas."""
    if request.direction == "text-to-text" or request.estimator != "evidence" or not request.text:
        return None
    spoken = request.spoken or spoken_around(request.signed)
    if not (spoken and request.signed and _is_glossed(LanguagePair(spoken=spoken, signed=request.signed))):
        return None
    return call(
        TEXT_TO_GLOSS,
        TextRequest(
            text=request.text, spoken=spoken, signed=request.signed, allow_empty=True, phrasebook=phrasebook
        ),
    )


def _is_glossed(pair: LanguagePair) -> bool:
    if pair.spoken == spoken_around(pair.signed):
        return True
    installed = {language.code for language in call(LIST_LANGUAGES, Nothing()).signed}
    return pair.signed in installed and call(CHECK_GLOSSING_PAIR, pair).direct
