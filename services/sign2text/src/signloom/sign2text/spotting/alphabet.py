"""How much each frame looks like each letter that the synthesiser makes of a language's alphabet."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import ManualAlphabet
from signloom.shared.signs.motion.geometry import Array, rotated, unit
from signloom.shared.signs.motion.hand import hand_angles, hand_points, palm_axes
from signloom.shared.signs.motion.tracking import LEFT, RIGHT
from signloom.sign2text.observation import Observation, from_motion
from signloom.sign2text.spotting import letter_networks as networks
from signloom.sign2text.spotting.letter_networks import MOVEMENT_WEIGHT, Layers, normalised, padded, run

_SHARPNESS = 40  # logits for each unit of similarity to a letter's shape
_NO_LETTER = 0.75  # the similarity at which a letter is as likely as none
_SAME = 0.995  # the similarity of two letters with one hand
_RARER = 2  # logits against a letter that a shaky hand makes of another
_KEY_FRAMES = 4  # of a letter that changes its shape
_TURNS = (0.4, 0.45, 0.3)  # radians each way about x, y and z, by which a letter is also shown
_SLACK = 0.78  # of the fingers' flexion
_FLEXION = np.arange(4, 20).reshape(4, 4)[:, 1:]
_AWKWARD = 0.7  # so much further where the hand does not point up, since people ease the wrist


@dataclass(frozen=True)
class LetterScores:
    """Logits, for each frame."""

    frames: Observation  # mirrored if the left hand spells
    letters: Array  # (frames, letters), against 0 for none of them
    shown: Array  # that the hand makes a letter, and is not on its way to one
    spelling: Array  # that this is part of a spelled word


class Alphabet:
    def __init__(self, language: str, layers: Layers | None = None) -> None:
        # The synthesiser takes 80 ms to import, and only this needs it.
        from signloom.shared.signs.notation.synthesis import from_hamnosys

        data = language_data(language, ManualAlphabet)
        self.language, self.names = language, [name.upper() for name in data.letters]
        self.letters = [from_motion(from_hamnosys(hamnosys).motion) for hamnosys in data.letters.values()]
        self.two_handed = bool(np.mean([letter.raised[:, LEFT].mean() for letter in self.letters]) > 0.5)
        self._layers = layers or networks.shipped_layers()
        views = [_views(letter.hands) for letter in self.letters]
        for name, hamnosys in data.also_read.items():
            place, other = self.names.index(name.upper()), from_motion(from_hamnosys(hamnosys).motion)
            views[place] = np.concatenate([views[place], _views(other.hands)])
        self._shapes = networks.shapes(self._layers, np.concatenate(views), self.two_handed)
        self._firsts = np.cumsum([0, *map(len, views[:-1])])
        self.begins_as = {} if self.two_handed else self._beginnings()
        self._priors = np.array([-_RARER * (name in self.begins_as) for name in self.names])

    def scores(self, frames: Observation) -> LetterScores:
        """With the hand that spells more as the right one: the hand that signs more may be the other."""
        views: list[LetterScores] = []
        for view in (frames, frames.mirrored()):
            if not views or view.raised[:, RIGHT].max() > 0.5:
                logits, shown, inputs = self.letter_outputs(view)
                spelling = run(self._layers, "word", padded(inputs, "word"))[:, 0]
                views.append(LetterScores(view, logits, shown, spelling))
        return max(views, key=lambda one: np.logaddexp(0, np.minimum(one.spelling, one.letters.max(1))).sum())

    def letter_outputs(self, frames: Observation) -> tuple[Array, Array, Array]:
        """The logits of the letters and of one being shown, and the word network's inputs."""
        logits, likeness, inputs = self.shape_outputs(frames)
        outputs = run(self._layers, "letter", padded(inputs, "letter"))
        shown, movements = outputs[:, 0], normalised(outputs[:, 1:]) @ self._movements.T
        logits += MOVEMENT_WEIGHT * (movements - movements.max(1, keepdims=True)) + self._priors
        return logits, shown, networks.word_inputs(frames, inputs, shown, likeness, self.two_handed)

    def shape_outputs(self, frames: Observation) -> tuple[Array, Array, Array]:
        """The letters' logits by shape alone, the nearest's similarity, and the letter network's inputs."""
        vectors = networks.shapes(self._layers, frames.hands, self.two_handed)
        alike = np.maximum.reduceat(vectors @ self._shapes.T, self._firsts, axis=1)
        inputs = networks.letter_inputs(frames, vectors, alike.max(1), self.two_handed)
        return _SHARPNESS * (alike - _NO_LETTER), alike.max(1), inputs

    def movement_inputs(self) -> Array:
        """For each letter, the frames that the letter network sees from its middle."""
        size = 2 * networks.context("letter") + 1
        inputs = (padded(self.shape_outputs(letter)[2], "letter") for letter in self.letters)
        return np.array([own[(len(own) - size) // 2 :][:size] for own in inputs])

    def _beginnings(self) -> dict[str, str]:
        """The letters that add a movement to a held one, as J does to I, each with that one."""
        starts = self._shapes[self._firsts]
        moves = [np.ptp(letter.hands, axis=0).max() > 1 for letter in self.letters]
        pairs = np.argwhere(starts @ starts.T > _SAME)
        return {self.names[one]: self.names[held] for one, held in pairs if moves[one] and not moves[held]}

    @cached_property
    def _movements(self) -> Array:
        inputs = self.movement_inputs()
        outputs = run(self._layers, "letter", np.concatenate(inputs))
        movements: Array = normalised(outputs[:: inputs.shape[1], 1:])
        return movements


def _views(hands: Array) -> Array:
    """A letter's different hands, each also slack, and from several angles."""
    hands = hands - hands[:, :, :1]
    is_still = abs(hands - hands[0]).max() < 1
    hands = hands[np.linspace(0, len(hands) - 1, 1 if is_still else _KEY_FRAMES).astype(int)]
    slack, axes = hands.copy(), palm_axes(hands[:, RIGHT])
    angles = hand_angles(hands[:, RIGHT] @ axes.swapaxes(1, 2))
    angles[:, _FLEXION] *= _SLACK
    slack[:, RIGHT] = hand_points(angles) @ axes
    hands = np.concatenate([hands, slack])
    scale = 1 + _AWKWARD * min(1 + unit(hands[0, RIGHT, 9])[1], 1)
    turns = [
        (axis, np.array(way * turn))
        for axis, turn in zip(np.eye(3), _TURNS, strict=True)
        for way in (-scale, scale)
    ]
    return np.concatenate([hands, *(rotated(hands, axis, angle) for axis, angle in turns)], dtype=np.float32)
