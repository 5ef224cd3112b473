"""From each frame's scores to letters, and from letters to words."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from signloom.shared.signs.motion.geometry import Array, length, runs
from signloom.shared.signs.motion.tracking import RIGHT
from signloom.sign2text.observation import Observation
from signloom.sign2text.spotting.alphabet import Alphabet, LetterScores

UNSURE = "?"

_DOUBT = 0.4  # of what the threshold allows: a wrong letter misleads more than a missing one
# In logits.
_BEGINNING, _SWITCHING, _MISFIT = 2.5, 10, 4  # costs: of a letter, of one straight after another, of a frame
_MOST, _NO_SPELLING, _USUAL_FIT = 6, -3, 4
_NEEDED, _NEEDED_OF_TWO = 12, 15  # from a word's different letters together

_GLIMPSE = 0.27  # of a word's usual hold: a shorter letter was only passed through
_ONE_MOVEMENT = 12  # frames, from the hand of an I to the end of a J
_DOUBLING_MOVE, _ASTRAY = 10, 45  # pixels
_STILL = 3  # pixels a frame
_PAUSE_RATIO, _SHORTEST_PAUSE = 2, 4  # a word's last letter against the usual: so many times, and frames more


@dataclass(frozen=True)
class SeenLetter:
    name: str
    start: int
    stop: int
    confidence: float
    is_sure: bool
    fit: float  # its logit against no letter
    spelling: float  # the logit that its rhythm and place are those of spelling
    place: Array  # of the palm, from where its alphabet makes it

    def __len__(self) -> int:
        return self.stop - self.start

    @property
    def evidence(self) -> float:
        """That it is part of a word, to which a close fit adds."""
        counts = self.is_sure and self.spelling > _NO_SPELLING
        return min(max(self.spelling, -_MOST), _MOST) + counts * 1.5 * max(self.fit - _USUAL_FIT, 0)


@dataclass(frozen=True)
class SeenWord:
    letters: list[SeenLetter]

    @property
    def text(self) -> str:
        return "".join(letter.name if letter.is_sure else UNSURE for letter in self.letters)

    @property
    def confidence(self) -> float:
        return float(np.mean([letter.confidence for letter in self.letters]))

    def is_astray(self, letter: SeenLetter) -> bool:
        """Whether it is out of the word's rhythm, or away from its place."""
        usual = np.median([one.place for one in self.letters], axis=0)
        return letter.spelling < 0 or bool(length(letter.place - usual) > _ASTRAY)


def read_words(alphabet: Alphabet, frames: Observation, threshold: float) -> Iterator[SeenWord]:
    scores = alphabet.scores(frames)
    if scores.spelling.max() <= _NO_SPELLING:
        return
    for run in filter(None, _runs(_letters(alphabet, scores, threshold), scores.spelling)):
        usual = np.median([len(one) for one in run])
        spelled = [one for one in run if len(one) >= _GLIMPSE * usual]
        if _is_spelling(spelled):
            words = map(SeenWord, _parted_at_pauses(scores.frames, spelled))
            yield from (word for word in words if word.confidence >= threshold)


def _letters(alphabet: Alphabet, scores: LetterScores, threshold: float) -> list[SeenLetter]:
    def seen(start: int, stop: int) -> SeenLetter:
        weights = 1.01 + np.tanh(scores.shown[start:stop] / 2)
        logits = np.average(scores.letters[start:stop], axis=0, weights=weights)
        fit, spelling = float(logits.max()), float(scores.spelling[start:stop].mean())
        confidence = float(1 / np.exp(np.r_[logits, 0] - fit).sum())
        is_sure = 1 - confidence < _DOUBT * (1 - threshold)
        name, usual = alphabet.names[logits.argmax()], alphabet.letters[logits.argmax()]
        place = scores.frames[start:stop].palms[:, RIGHT].mean(0) - usual.palms[:, RIGHT].mean(0)
        return SeenLetter(name, start, stop, confidence, is_sure, fit, spelling, place)

    letters: list[SeenLetter] = []
    for start, stop in _holds(scores):
        letter = seen(start, stop)
        # A letter is doubled by moving the hand. Without that, it is one long hold.
        if letters and letters[-1].name == letter.name:
            way = scores.frames[letters[-1].stop - 1 : start + 1].palms[:, RIGHT]
            if length(np.ptp(way, axis=0)) < _DOUBLING_MOVE:
                letter = seen(letters.pop().start, stop)
        # Where the end of a J is unclear, its beginning must not be read as an I.
        beginning = None if letter.is_sure else alphabet.begins_as.get(letter.name)
        for place in range(max(len(letters) - 3, 0), len(letters)):
            if letters[place].name == beginning and start - letters[place].stop <= _ONE_MOVEMENT:
                letter, letters[place:] = replace(letter, start=letters[place].start), []
                break
        letters.append(letter)
    return letters


def _holds(scores: LetterScores) -> list[tuple[int, int]]:
    """The likeliest division into frames that show one letter and frames between, by Viterbi's method."""
    fits = np.maximum(scores.letters - scores.letters.max(1, keepdims=True), -_MISFIT)
    gains = np.pad(fits + scores.shown[:, None], [(0, 0), (1, 0)])  # state 0 is between letters
    is_between = np.arange(gains.shape[1]) == 0
    costs = np.where(is_between, 0, np.where(is_between, _BEGINNING, _SWITCHING)[:, None])  # from, to
    np.fill_diagonal(costs, 0)
    totals = [gains[0] - costs[0]]
    for gain in gains[1:]:
        totals.append((totals[-1][:, None] - costs).max(0) + gain)
    path = [int(totals.pop().argmax())]
    for total in reversed(totals):
        path.append(int((total - costs[:, path[-1]]).argmax()))
    path.reverse()
    bounds = np.flatnonzero(np.diff(path, prepend=-1, append=-1)).tolist()
    return [(start, stop) for start, stop in pairwise(bounds) if path[start]]


def _runs(letters: list[SeenLetter], spelling: Array) -> Iterator[list[SeenLetter]]:
    """The runs of letters with the most evidence of spelling, which a doubtful letter need not break."""
    run: list[SeenLetter] = []
    total, best, count = 0.0, 0.0, 0
    for letter in letters:
        is_spent = total <= max(best - _MOST, 0)
        if run and (is_spent or spelling[run[-1].stop - 1 : letter.start + 1].mean() < -_MOST):
            yield run[:count]
            run, total, best, count = [], 0, 0, 0
        run.append(letter)
        total += letter.evidence
        if total > best:
            best, count = total, len(run)
    yield run[:count]


def _is_spelling(letters: list[SeenLetter]) -> bool:
    """Signs hold the shapes of letters too, but mostly two, which they may repeat."""
    evidence = {one.name: one.evidence for one in sorted(letters, key=lambda one: one.evidence)}
    sure = [one.name for one in letters if one.is_sure]
    if len(set(sure)) > 2:
        return sum(evidence.values()) >= _NEEDED
    return len(sure) == len(letters) and len(evidence) == 2 and sum(evidence.values()) >= _NEEDED_OF_TWO


def _parted_at_pauses(frames: Observation, letters: list[SeenLetter]) -> Iterator[list[SeenLetter]]:
    """A word ends where a letter is held still for much longer than the others."""

    def held(letter: SeenLetter) -> int:
        steps = length(np.diff(frames.hands[letter.start : letter.stop, RIGHT, :, :2], axis=0)).max(1)
        return 1 + max((stop - start for start, stop in runs(steps < _STILL)), default=0)

    usual, start = np.median([len(one) for one in letters]), 0
    for stop in range(2, len(letters) - 1):
        if stop - start > 1 and held(letters[stop - 1]) >= max(_PAUSE_RATIO * usual, usual + _SHORTEST_PAUSE):
            yield letters[start:stop]
            start = stop
    yield letters[start:]
