"""Glossing a long text a window at a time, so that its video need not wait for its end."""

from bisect import bisect_right
from collections.abc import Iterator

from signloom.gateway.messages import GlossedText, TextToGloss
from signloom.gateway.pipelines import gloss
from signloom.shared.contracts.glosses import Sentence

_FIRST_WINDOW = 600  # characters
_LARGEST_STEP = 5000


def glossed_sentences(request: TextToGloss) -> Iterator[tuple[Sentence, GlossedText]]:
    """The sentences that glossing the whole text gives, each with the window that its spans refer to.

    A window's last sentence may be cut short, so the next window reads it again, along with the one before:
    a dash or a number can mean something else at the very start of a text.
    """
    start = done = 0
    end = step = _FIRST_WINDOW
    while done < len(request.text):
        window = gloss(request, request.text[start:end], request.glossary, allow_empty=True)
        starts = [start + _source_start(window, sentence) for sentence in window.sentences]
        if start < done and done not in starts:  # read differently this time: no word may be lost
            start = done
            continue
        whole = len(request.text) if end >= len(request.text) else max([done, *starts])
        for sentence, at in zip(window.sentences, starts, strict=True):
            if done <= at < whole:
                yield sentence, window
        start = max((at for at in starts if at < whole), default=start)
        step = min(2 * step, _LARGEST_STEP)
        done, end = whole, end + step


def _source_start(window: GlossedText, sentence: Sentence) -> int:
    """Where in the text as sent the sentence begins, or the sentence that it was translated from."""
    start = sentence.span[0] if sentence.span else 0
    if window.translation is None:
        return start
    aligned = window.translation.sentences
    before = bisect_right(aligned, start, key=lambda one: one.span[0])
    return aligned[before - 1].source_span[0] if before else 0
