"""Fingerspelling, read against the letters that the synthesiser makes of a language's alphabet."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import ManualAlphabet
from signloom.shared.signs.motion.geometry import Array, blur, length
from signloom.shared.signs.motion.layout import FPS
from signloom.shared.signs.motion.tracking import HANGING, LEFT, RIGHT
from signloom.sign2text.observation import HEAD, RELAXED, Observation, from_motion
from signloom.sign2text.spotting import encoder
from signloom.sign2text.spotting.alignment import MAX_FRAMES, TemplateBank
from signloom.sign2text.spotting.encoder import Weights
from signloom.sign2text.spotting.features import SPREAD, describe
from signloom.sign2text.spotting.matching import Frames, Match, Meanings, find_matches

UNSURE = "?"

_PLACE = (170, 260)  # letters are compared here, wherever they were made
_FILLER, _ENTRY_COST = 0.5, 0.35
_SHORTEST_WORD = 3  # different letters, or four of two kinds: fewer are too often a sign's handshapes
_LONGEST_PAUSE = FPS // 3
_LOW, _RISING = 390, 1.5  # a palm's height, and pixels a frame
_DOUBLING_MOVE, _FARTHEST_MOVE = 18, 110  # pixels between letters
_ASTRAY = 42  # pixels from the next letter, at which a word's first or last is the way in or out
_SURE_LETTER = 0.93  # it stands even against a surer sign, since 0 is an O and 2 a V
_BEYOND_DOUBT = 0.85  # a word's confidence that no sign was seen to reach
_STEADY = 12  # pixels that the palm moves during a letter, on average
_VARIED = 0.9  # the spread of a word's handshapes, across the way in which they differ most


@dataclass(frozen=True)
class SeenLetters:
    letters: str  # with UNSURE for each that could not be read
    start: int
    stop: int
    confidence: float  # the mean of its letters'


class Alphabet:
    def __init__(self, weights: Weights, language: str) -> None:
        # The synthesiser takes 80 ms to import, and only unexplained signing needs it.
        from signloom.shared.signs.notation.synthesis import from_hamnosys

        notation = language_data(language, ManualAlphabet).letters
        letters = [from_motion(from_hamnosys(hamnosys).motion) for hamnosys in notation.values()]
        self.language, self.names = language, [name.upper() for name in notation]
        # The learned embedding forgives the small differences that tell letters apart.
        self._weights = {**weights, "learned_share": np.array(0)}
        self._two_handed = bool(np.mean([letter.raised[:, LEFT].mean() for letter in letters]) > 0.5)
        # How far from the usual place each letter is made, or travels.
        places = np.array([np.median(letter.palms[:, RIGHT], axis=0) for letter in letters])
        self._offsets = dict(zip(self.names, length(places - np.median(places, axis=0)), strict=True))
        # A letter is made faster than its notation is animated: half its frames, but never only a glimpse.
        states = [self._frames(letter).views[0] for letter in letters]
        states = [own[np.linspace(0, len(own) - 1, max(len(own) // 2, 6)).astype(int)] for own in states]
        self._bank = TemplateBank(np.concatenate(states), np.array([len(own) for own in states]))

    def matches(self, observation: Observation) -> list[Match]:
        """Match letters in a right-dominant stretch with the hands up."""
        # The hand's rise from rest and its fall show a letter, but not the letter's movement.
        heights = observation.palms[:MAX_FRAMES, RIGHT, 1]
        rise, fall = (
            int(np.cumprod(np.diff(path) < -_RISING).sum()) if path[0] > _LOW else 0
            for path in (heights, heights[::-1])
        )
        if rise + fall >= len(heights):
            return []
        frames = self._frames(observation[rise : len(heights) - fall])
        found = find_matches(self._bank, Meanings(self.names), frames, _ENTRY_COST)
        return [replace(one, start=one.start + rise, stop=one.stop + rise) for one in found]

    def read(
        self, observation: Observation, threshold: float, signs: Array | None = None
    ) -> Iterator[SeenLetters]:
        """`signs` is each frame's confidence in a recognised sign, which a doubtful letter must beat."""
        observation = observation.right_dominant()
        for run in self._runs(observation, np.zeros(len(observation)) if signs is None else signs):
            if _chance_of_a_word(run) <= threshold:
                continue
            sure = [place for place, letter in enumerate(run) if letter.confidence >= threshold]
            word = run[sure[0] : sure[-1] + 1]
            mean = float(np.mean([letter.confidence for letter in word]))
            if mean >= threshold and (mean >= _BEYOND_DOUBT or _is_spelling(observation, word, threshold)):
                letters = (letter.letters if letter.confidence >= threshold else UNSURE for letter in word)
                yield SeenLetters("".join(letters), word[0].start, word[-1].stop, mean)

    def _runs(self, observation: Observation, signs: Array) -> list[list[SeenLetters]]:
        """Letters that follow each other closely, in time and in place."""
        runs: list[list[SeenLetters]] = []
        palms, interrupted = observation.palms[:, RIGHT], True

        def move(one: SeenLetters, following: SeenLetters) -> Array:
            first, second = (
                np.median(palms[letter.start : letter.stop], axis=0) for letter in (one, following)
            )
            moved: Array = abs(second - first)
            return moved

        def is_astray(outer: SeenLetters, inner: SeenLetters) -> bool:
            allowed = max(self._offsets[outer.letters], self._offsets[inner.letters]) / 2
            return not self._two_handed and bool(length(move(outer, inner)) > _ASTRAY + allowed)

        for found in self.matches(observation):
            confidences = found.confidences(self._weights["letters"])
            name = self.names[found.templates[confidences.argmax()]]
            letter = SeenLetters(name, found.start, found.stop, float(confidences.max()))
            if letter.confidence < min(np.median(signs[found.start : found.stop]), _SURE_LETTER):
                interrupted = True
                continue
            last = letter if interrupted else runs[-1][-1]
            moved = move(last, letter)
            if interrupted or letter.start - last.stop > _LONGEST_PAUSE or moved.max() > _FARTHEST_MOVE:
                runs.append([letter])
            elif last.letters == name and moved[0] < max(_DOUBLING_MOVE, moved[1]):  # one long hold
                runs[-1][-1] = SeenLetters(
                    name, last.start, letter.stop, max(last.confidence, letter.confidence)
                )
            else:
                runs[-1].append(letter)
            interrupted = False
        for run in runs:
            for outer, inner in ((0, 1), (-1, -2)):
                while len(run) > 1 and is_astray(run[outer], run[inner]):
                    del run[outer]
        return runs

    def _frames(self, observation: Observation) -> Frames:
        """At the full frame rate, since letters are short, and with only the hands' own movement."""
        palms, raised = observation.palms, observation.raised
        hands, found = observation.hands.copy(), observation.found.copy()
        hands[..., :2] += (_PLACE - blur(palms[:, RIGHT], 5))[:, None, None]
        if not self._two_handed:
            hands[:, LEFT] = HANGING[LEFT] + RELAXED[LEFT]
        placed = Observation(hands, found, np.tile(HEAD, (len(hands), 1)))
        views = encoder.embed(self._weights, describe(placed))[None]
        travel = length(np.diff(blur(palms[:, RIGHT], 1.5), axis=0, prepend=palms[:1, RIGHT]))
        other = np.zeros(len(hands)) if self._two_handed else raised[:, LEFT]
        usable = raised[:, RIGHT] * np.where(found[:, RIGHT], 1, 0.6)
        return Frames(views, 1 - usable * (1 - _FILLER), np.column_stack([np.tanh(travel / 5), other]))


def _chance_of_a_word(letters: list[SeenLetters]) -> float:
    """That the surest letters, just enough for a word, are all right.

    A sign can resemble several letters a little, and each of those alone may pass the threshold.
    """
    kinds, chance = set(), 1.0
    for count, letter in enumerate(sorted(letters, key=lambda letter: -letter.confidence), 1):
        kinds.add(letter.letters)
        chance *= letter.confidence
        if len(kinds) >= _SHORTEST_WORD or (len(kinds) == 2 and count > _SHORTEST_WORD):
            return chance
    return 0


def _is_spelling(observation: Observation, word: list[SeenLetters], threshold: float) -> bool:
    """Signs pass through the shapes of letters too, but on the move, or by opening and closing the hand."""
    palms, shapes = blur(observation.palms[:, RIGHT], 1), describe(observation)[:, RIGHT, SPREAD]
    held = [palms[one.start + 2 : max(one.stop - 2, one.start + 3)] for one in word]
    travel = np.mean([np.linalg.norm(np.ptp(path, axis=0)) for path in held if len(path)])
    sure = np.array(
        [np.median(shapes[one.start : one.stop], 0) for one in word if one.confidence >= threshold]
    )
    return bool(travel <= _STEADY and np.linalg.svd(sure - sure.mean(0), compute_uv=False)[1] >= _VARIED)
