"""Glossing ever longer beginnings of a text, so that its video need not wait for its end."""

from bisect import bisect_right
from collections.abc import Iterator

from signloom.gateway.messages import GlossedText, TextToGloss
from signloom.gateway.pipelines import gloss
from signloom.shared.contracts.glosses import Sentence

_FIRST_CHARACTERS = 1500
_GROWTH = 4
# The last sentence may be cut short, and a pronoun may add pointing to the sentence before its own.
_UNSETTLED_SENTENCES = 3


def glossed_sentences(request: TextToGloss) -> Iterator[tuple[Sentence, GlossedText]]:
    """The sentences that glossing the whole text gives, each with the gloss JSON that its spans refer to.

    Each round starts from the beginning, since places and time carry over from sentence to sentence.
    """
    text, done, end = request.text, 0, _FIRST_CHARACTERS
    while done < len(text):
        glossed = gloss(request, text[:end], request.glossary, allow_empty=True)
        starts = [_source_start(glossed, sentence) for sentence in glossed.sentences]
        settled = len(text) if end >= len(text) else max(done, min(starts[-_UNSETTLED_SENTENCES:], default=0))
        for sentence, start in zip(glossed.sentences, starts, strict=True):
            if done <= start < settled:
                yield sentence, glossed
        done, end = settled, end * _GROWTH


def _source_start(glossed: GlossedText, sentence: Sentence) -> int:
    """Where in the text as sent the sentence begins, or the sentence that it was translated from."""
    start = sentence.span[0] if sentence.span else 0
    if glossed.translation is None:
        return start
    aligned = glossed.translation.sentences
    before = bisect_right(aligned, start, key=lambda one: one.span[0])
    return aligned[before - 1].source_span[0] if before else 0
