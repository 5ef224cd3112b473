"""Signing to text, for the route and the command."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from signloom.gateway import services
from signloom.gateway.messages import RecognizedText, ScoredText, SignToText
from signloom.gateway.pipelines import own_spoken
from signloom.gateway.quality import enforce, estimate, text_quality
from signloom.shared.contracts.inventory import CHECK_RECOGNITION_PAIR, LanguagePair, Nothing
from signloom.shared.contracts.recognition import GAP, SIGN_TO_TEXT, VIDEO_TO_POSE, RecognitionOptions
from signloom.shared.contracts.text import (
    TEXT_TO_TEXT,
    AlignedSentence,
    TextToTextRequest,
    TranslatedText,
    Untranslated,
)
from signloom.shared.languages import spoken_around
from signloom.shared.spoken.wording import headshake_mark, is_negative

_PROBE = "A."


def sign_to_text(request: SignToText, upload: Iterable[bytes]) -> RecognizedText:
    options = request.recognition
    own = spoken_around(options.signed)
    pair = LanguagePair(signed=options.signed, spoken=options.spoken or "", use_models=options.use_models)
    if pair.spoken in ("", own) or services.call(CHECK_RECOGNITION_PAIR, pair).direct:
        answer = _recognized(options, upload)
    else:
        answer = _through_own_language(request, pair.spoken, upload)
    quality = estimate(
        "signed-to-spoken",
        request.min_quality,
        answer.translation,
        text=answer.intermediate_text or answer.text,
        spoken=answer.intermediate_spoken or answer.spoken,
        signed=answer.signed,
        signs=answer.signs,
        evidence=answer.evidence,
    )
    answer.quality = enforce(quality, request.min_quality)
    return answer


def video_to_pose(upload: Iterable[bytes]) -> Iterator[bytes]:
    return services.stream(VIDEO_TO_POSE, Nothing(), upload)


def file_chunks(path: Path) -> Iterator[bytes]:
    """A file as an upload."""
    with path.open("rb") as file:
        yield from iter(lambda: file.read(2**20), b"")


def _recognized(options: RecognitionOptions, upload: Iterable[bytes]) -> RecognizedText:
    return RecognizedText.model_validate_json(b"".join(services.stream(SIGN_TO_TEXT, options, upload)))


def _through_own_language(request: SignToText, target: str, upload: Iterable[bytes]) -> RecognizedText:
    source = own_spoken(request.recognition.signed)
    # A missing model or extra is found before any video is tracked.
    services.call(TEXT_TO_TEXT, TextToTextRequest(text=_PROBE, source=source, target=target))
    answer = _recognized(request.recognition.model_copy(update={"spoken": source}), upload)
    answer.spoken = target
    if answer.text:
        step = TextToTextRequest(text=answer.text, source=source, target=target)
        translation = _translate_between_marks(step, answer.notes)
        quality = text_quality(step, translation, request.min_quality)
        answer.translation = ScoredText(**dict(translation), quality=quality)
        answer.intermediate_text, answer.intermediate_spoken = answer.text, source
        answer.text, answer.spans_refer_to = translation.text, "intermediate_text"
    return answer


def _translate_between_marks(request: TextToTextRequest, notes: list[str]) -> TranslatedText:
    """Translate the words between gaps and headshake marks, so that no model can drop or rewrite a mark."""
    marks = {GAP: GAP, headshake_mark(request.source): headshake_mark(request.target)}
    whole = TranslatedText(text="", model=None, gender_applied=False)
    end = 0
    for piece in re.split(f"({'|'.join(map(re.escape, marks))})", request.text):
        if not (words := piece.strip()):
            continue
        start = request.text.index(words, end)
        end = start + len(words)
        written, probability = marks.get(words), None
        if written is None:
            translated = services.call(TEXT_TO_TEXT, request.model_copy(update={"text": words}))
            written, probability = translated.text, translated.mean_log_probability
            whole.model = translated.model
            whole.steps += translated.steps
            if is_negative(words, request.source) == is_negative(written, request.target):
                whole.untranslated += translated.untranslated
            else:
                notes.append(f'"{words}" was left untranslated: the model lost or added a negation.')
                whole.untranslated.append(Untranslated(text=words, reason="no-translation"))
                written = words
        whole.text += f" {written}" if whole.text else written
        span = len(whole.text) - len(written), len(whole.text)
        whole.sentences.append(
            AlignedSentence(source_span=(start, end), span=span, mean_log_probability=probability)
        )
    known = [one.mean_log_probability for one in whole.sentences if one.mean_log_probability is not None]
    whole.mean_log_probability = sum(known) / len(known) if known else None
    return whole
