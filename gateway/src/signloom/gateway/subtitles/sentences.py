"""Cues to glossed sentences, each with the time at which it is due."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from signloom.gateway import pipelines
from signloom.gateway.messages import GlossedText, ScoredText, SubtitlesToPose
from signloom.shared.contracts.glosses import Gloss, Omission, Sentence
from signloom.shared.contracts.signing import GlossRequest
from signloom.shared.core.errors import InvalidInputError, TooLargeError
from signloom.shared.languages import spoken_around
from signloom.shared.spoken.subtitles.cues import Cue
from signloom.shared.spoken.subtitles.passages import Passage, passages

SpannedT = TypeVar("SpannedT", Gloss, Omission)


@dataclass(frozen=True)
class DueSentence:
    """A sentence to sign, with spans that refer to its own text."""

    text: str
    line: int
    start_ms: int
    end_ms: int
    request: GlossRequest
    translation: ScoredText | None  # of the passage that it is part of


def due_sentences(
    cues: Sequence[Cue], options: SubtitlesToPose, glossary: dict[str, str]
) -> Iterator[DueSentence]:
    # A translation model would take a line break before a capital for the end of a sentence.
    is_foreign = options.spoken not in (None, spoken_around(options.signed))
    has_words = False
    for passage in passages(cues):
        text = passage.text if is_foreign else passage.lines
        try:
            glossing = pipelines.gloss(options, text, glossary, allow_empty=True)
        except TooLargeError as error:
            error.message = f"Subtitle line {passage.cue_at(0).line}: {error.message}"
            raise
        has_words |= bool(glossing.sentences or glossing.omitted)
        for sentence in _with_withheld(glossing):
            yield _due(passage, glossing, sentence, options)
    if not has_words:
        raise InvalidInputError("invalid-subtitles", "These subtitles hold no word to sign.")


def _with_withheld(glossing: GlossedText) -> list[Sentence]:
    """The sentences, and one with no glosses for each stretch that is left out whole."""
    sentences, start = [], 0
    for sentence in [*glossing.sentences, None]:
        end, following = (sentence and sentence.span) or (len(glossing.text), 0)
        if spans := [one.span for one in glossing.omitted if one.span and start <= one.span[0] < end]:
            sentences.append(Sentence(span=(spans[0][0], spans[-1][1]), glosses=[]))
        sentences += [sentence] if sentence else []
        start = following
    return sentences


def _due(
    passage: Passage, glossing: GlossedText, sentence: Sentence, options: SubtitlesToPose
) -> DueSentence:
    start, end = sentence.span or (0, len(glossing.text))

    def own(items: list[SpannedT]) -> list[SpannedT]:
        return [
            item.model_copy(update={"span": item.span and (item.span[0] - start, item.span[1] - start)})
            for item in items
            if not item.span or start <= item.span[0] < end
        ]

    request = GlossRequest(
        **dict(options.signing),
        signed=glossing.signed,
        spoken=glossing.spoken,
        sentences=[sentence.model_copy(update={"span": None, "glosses": own(sentence.glosses)})],
        omitted=own(glossing.omitted),
    )
    first, last = _source_offset(glossing, start), _source_offset(glossing, end)
    line = passage.cue_at(first).line
    if (step := glossing.translation) and step.quality:  # its spans refer to the passage
        nowhere = {"span": None, "span_refers_to": None}
        step.quality.reasons = [reason.model_copy(update=nowhere) for reason in step.quality.reasons]
    times = passage.time_at(first), passage.time_at(last)
    return DueSentence(glossing.text[start:end].replace("\n", " "), line, *times, request, step)


def _source_offset(glossed: GlossedText, offset: int) -> int:
    """Where an offset in translated text lies in the text as sent."""
    if glossed.translation is None:
        return offset
    sentences = glossed.translation.sentences
    translated = [edge for sentence in sentences for edge in sentence.span]
    sent = [edge for sentence in sentences for edge in sentence.source_span]
    return round(float(np.interp(offset, translated, sent)))
