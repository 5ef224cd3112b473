"""Translates a text with one model, or with two by way of English."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from signloom.shared.contracts.glosses import Span
from signloom.shared.contracts.text import (
    AlignedSentence,
    Forms,
    Gender,
    GenderMethod,
    GenderOutcome,
    TextToTextRequest,
    TranslatedText,
    TranslationStep,
)
from signloom.text2text.gender.quotations import reported_speech
from signloom.text2text.gender.steering import Steering
from signloom.text2text.models.pool import engine_for
from signloom.text2text.models.store import converted
from signloom.text2text.models.table import Leg
from signloom.text2text.segments import Segment, translate_segments
from signloom.text2text.sentences import in_sentence_case, sentence_spans


@dataclass(frozen=True)
class _Sentence:
    """A sentence of the request as one leg wrote it; a long one is several segments."""

    segments: list[Segment]

    @property
    def text(self) -> str:
        return " ".join(segment.result() for segment in self.segments)


def translate(request: TextToTextRequest, legs: Sequence[Leg]) -> TranslatedText:
    text, asked = request.text, request.speaker_gender
    spans = sentence_spans(text, request.source)
    if not legs or not spans:
        outcome: GenderOutcome = "not-asked" if not asked else "unsupported" if spans else "nothing-to-mark"
        same = [AlignedSentence(source_span=span, span=span, mean_log_probability=None) for span in spans]
        return TranslatedText(
            text=text, model=None, gender_applied=False, gender_outcome=outcome, sentences=same
        )
    for leg in legs:  # so that a missing second model fails before the first has worked
        converted(leg.model)

    written: list[list[_Sentence]] = []
    sources = [[in_sentence_case(text[slice(*span)])] for span in spans]
    for leg in legs[:-1]:
        with engine_for(leg.model) as engine:
            written.append([_Sentence(found) for found in translate_segments(engine, leg, sources)])
        sources = [_resplit(sentence.text, leg.target) for sentence in written[-1]]

    wanted: list[Gender] = ["feminine", "masculine"] if request.both_forms else [asked] if asked else []
    forms: dict[Gender, list[_Sentence]] = {}
    methods: list[GenderMethod] = []
    with engine_for(legs[-1].model) as engine:
        written.append([_Sentence(found) for found in translate_segments(engine, legs[-1], sources)])
        if wanted and (methods := (steering := Steering(engine, legs[-1])).methods):
            reported = reported_speech(text, spans, request.source)
            forms = {gender: _steered(steering, written[-1], reported, gender) for gender in wanted}

    outcome = "unsupported" if asked else "not-asked"
    if asked in forms:
        written[-1] = forms[asked]
        outcome = _outcome(written[-1])
    translated, places = _assemble(text, spans, written[-1])
    both = {gender: _assemble(text, spans, sentences)[0] for gender, sentences in forms.items()}
    everything = [sentence for sentences in written for sentence in sentences]
    return TranslatedText(
        text=translated,
        model=" + ".join(leg.model for leg in legs),
        gender_applied=outcome == "applied",
        gender_outcome=outcome,
        gender_methods=methods,
        forms=Forms(feminine=both["feminine"], masculine=both["masculine"]) if len(both) == 2 else None,
        steps=[
            TranslationStep(
                **vars(leg), text=_assemble(text, spans, sentences)[0], mean_log_probability=_mean(sentences)
            )
            for leg, sentences in zip(legs, written, strict=True)
        ],
        sentences=[
            AlignedSentence(source_span=span, span=place, mean_log_probability=_mean(by_leg))
            for span, place, *by_leg in zip(spans, places, *written, strict=True)
        ],
        untranslated=[lost for segment in _segments(everything) for lost in segment.untranslated],
        mean_log_probability=_mean(everything),
    )


def _resplit(text: str, language: str) -> list[str]:
    return [text[slice(*span)] for span in sentence_spans(text, language)]


def _steered(
    steering: Steering, sentences: list[_Sentence], reported: list[bool], gender: Gender
) -> list[_Sentence]:
    own = [sentence for sentence, skip in zip(sentences, reported, strict=True) if not skip]
    segments = iter(steering.apply(_segments(own), gender))
    return [
        sentence if skip else _Sentence([next(segments) for _ in sentence.segments])
        for sentence, skip in zip(sentences, reported, strict=True)
    ]


def _outcome(sentences: list[_Sentence]) -> GenderOutcome:
    found = {segment.gender_outcome for segment in _segments(sentences)}
    return "incomplete" if "incomplete" in found else "applied" if "applied" in found else "nothing-to-mark"


def _assemble(source: str, spans: list[Span], sentences: list[_Sentence]) -> tuple[str, list[Span]]:
    """The translated sentences with the source's own white space between them, and where each lies."""
    text, position, places = "", 0, []
    for (start, end), sentence in zip(spans, sentences, strict=True):
        text += source[position:start] or " " * bool(text)
        first, position = len(text), end
        text += sentence.text
        places.append((first, len(text)))
    return text + source[position:], places


def _segments(sentences: Iterable[_Sentence]) -> list[Segment]:
    return [segment for sentence in sentences for segment in sentence.segments]


def _mean(sentences: Iterable[_Sentence]) -> float | None:
    outputs = [segment.output for segment in _segments(sentences) if segment.output]
    tokens = sum(output.tokens for output in outputs)
    return sum(output.log_probability for output in outputs) / tokens if tokens else None
