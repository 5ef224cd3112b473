"""Cues rejoined, so that no sentence is cut where a subtitle was."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from signloom.shared.spoken.subtitles.cues import Cue

_CLOSED = re.compile(r"""(?:[.!?;…]\s?["'»”’]*|[)\]])$""")
_SENTENCE_MARK = re.compile(r"[.!?…]")
# A pause or a run of text this long ends a sentence even without punctuation, as in automatic captions.
_LONGEST_PAUSE_MS = 5000
_LONGEST_PAUSE_BEFORE_CAPITAL_MS = 2000
_LONGEST_SENTENCE = 400
_LONGEST_PASSAGE = 3000


class Passage:
    """Neighbouring cues that hold one or more whole sentences."""

    def __init__(self, cues: Sequence[Cue]) -> None:
        self._cues = cues
        self._offsets = [0, *accumulate(len(cue.text) + 1 for cue in cues[:-1])]
        # A glosser reads a capital or a number differently at the start of a line.
        self.lines = "\n".join(cue.text for cue in cues)
        self.text = self.lines.replace("\n", " ")

    def cue_at(self, offset: int) -> Cue:
        return self._cues[bisect_right(self._offsets, offset) - 1]

    def time_at(self, offset: int) -> int:
        """When the text reaches `offset`, taking each cue to be spoken evenly."""
        index = bisect_right(self._offsets, offset) - 1
        cue = self._cues[index]
        share = (offset - self._offsets[index]) / len(cue.text)
        return round(cue.start_ms + share * (cue.end_ms - cue.start_ms))


def passages(cues: Sequence[Cue]) -> Iterator[Passage]:
    first = length = unpunctuated = 0
    for index, cue in enumerate(cues, 1):
        length += len(cue.text)
        *finished, unfinished = _SENTENCE_MARK.split(cue.text)
        unpunctuated = len(unfinished) + (0 if finished else unpunctuated)
        too_long = unpunctuated > _LONGEST_SENTENCE or length > _LONGEST_PASSAGE
        if index == len(cues) or too_long or _ends_sentence(cue, cues[index]):
            yield Passage(cues[first:index])
            first, length, unpunctuated = index, 0, 0


def _ends_sentence(cue: Cue, following: Cue) -> bool:
    pause, last, first = following.start_ms - cue.end_ms, cue.text[-1], following.text[0]
    if following.starts_turn or pause > _LONGEST_PAUSE_MS or (last.isdecimal() and first.isdecimal()):
        return True
    if first.islower() or following.text.startswith(("...", "…")):
        return False
    return bool(_CLOSED.search(cue.text)) or (last.isalnum() and pause >= _LONGEST_PAUSE_BEFORE_CAPITAL_MS)
