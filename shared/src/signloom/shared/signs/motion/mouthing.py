"""The silent speaking of a word: phonemes to face weights, timed to a sign."""

import numpy as np

from signloom.shared.signs.motion.face_weights import COUNT, NAMES, expression
from signloom.shared.signs.motion.layout import Floats
from signloom.shared.spoken.pronunciation import VOWELS

# The weights that the mouth has to itself.
MOUTH = np.array([name.startswith(("mouth", "jaw", "tongue", "cheekPuff")) for name in NAMES])

# Sounds that look alike, and how they look.
_SHAPES = {
    "aæɑ": expression(jawOpen=0.62, mouthLowerDown=0.2, mouthUpperUp=0.2),
    "ɐʌə": expression(jawOpen=0.3, mouthLowerDown=0.15),
    "eɛ": expression(jawOpen=0.3, mouthStretch=0.45, mouthLowerDown=0.3, mouthUpperUp=0.3),
    "iɪjç": expression(jawOpen=0.08, mouthStretch=0.65, mouthLowerDown=0.45, mouthUpperUp=0.35),
    "oɔøœ": expression(jawOpen=0.36, mouthFunnel=0.6, mouthPucker=0.4),
    "uʊyʏwɥ": expression(jawOpen=0.12, mouthFunnel=0.35, mouthPucker=0.9),
    "pbm": expression(jawOpen=0.08, mouthClose=0.08, mouthPress=0.6, mouthRollLower=0.3, mouthRollUpper=0.3),
    "fv": expression(jawOpen=0.05, mouthRollLower=0.9, mouthUpperUp=0.6),
    "θð": expression(jawOpen=0.22, mouthUpperUp=0.4, mouthLowerDown=0.25, tongueOut=0.4),
    "lʎ": expression(jawOpen=0.4, mouthUpperUp=0.25, mouthLowerDown=0.2, tongueOut=0.15),
    "ʃʒ": expression(mouthFunnel=0.85, mouthUpperUp=0.3, mouthLowerDown=0.3),
    "sz": expression(mouthStretch=0.3, mouthLowerDown=0.55, mouthUpperUp=0.35),
    "tdnɲ": expression(jawOpen=0.12, mouthLowerDown=0.35, mouthUpperUp=0.25),
    "kgŋxɣhr": expression(jawOpen=0.24, mouthLowerDown=0.2, mouthUpperUp=0.1),
}
SHAPES = {sound: shape for sounds, shape in _SHAPES.items() for sound in sounds}
# These are made behind the lips, which are on their way to the nearest vowel meanwhile.
_HIDDEN = "tdnɲkgŋxɣhr"
# These must be reached in full, or the word is another one.
_CLOSURES = "pbmfvθð"
_VOWEL_LENGTH = 2  # against a consonant's
# Frames for the length of a consonant: the least at which it can be read, and the most in a natural word.
_FASTEST, _SLOWEST = 1, 2.6


def mouthed(sounds: str, frames: int, drawn_out: bool = False) -> Floats:
    """Weights, (frames, COUNT), that say IPA `sounds` from the first frame on.

    A word that is too long for its sign loses its last syllables, as signers' words do. `drawn_out` spreads
    it over all frames, as over a spelled word.
    """
    weights = np.zeros((frames + 2, COUNT), np.float32)
    if sounds := _shortened(sounds, frames / _FASTEST):
        lengths = np.cumsum([0, *map(_length, sounds)])
        lasting = frames if drawn_out else min(frames, _SLOWEST * lengths[-1])
        bounds = 1 + (lengths * (lasting / lengths[-1]) + 0.5).astype(int)
        targets = np.array([_target(sounds, place) for place in range(len(sounds))])
        weights[1 : bounds[-1]] = targets.repeat(np.diff(bounds), axis=0)
        weights[1:-1] = 0.2 * weights[:-2] + 0.6 * weights[1:-1] + 0.2 * weights[2:]
        closures = np.array([sound in _CLOSURES for sound in sounds])
        weights[(bounds[:-1] + bounds[1:] - 1)[closures] // 2] = targets[closures]
    return weights[1:-1]


def _length(sound: str) -> int:
    return _VOWEL_LENGTH if sound in VOWELS else 1


def _shortened(sounds: str, room: float) -> str:
    """As many of the first syllables as fit."""
    fitting = int(np.searchsorted(np.cumsum([_length(sound) for sound in sounds]), room, "right"))
    if fitting == len(sounds):
        return sounds
    vowels = [place for place in range(fitting) if sounds[place] in VOWELS]
    return sounds[: min(vowels[-1] + 2, fitting) if vowels else fitting]


def _target(sounds: str, place: int) -> Floats:
    shape = SHAPES[sounds[place]]
    if sounds[place] not in _HIDDEN:
        return shape
    nearby = sounds[place + 1 : place + 3] + sounds[:place][:-3:-1]
    vowel = next((sound for sound in nearby if sound in VOWELS), None)
    return shape if vowel is None else 0.65 * shape + 0.35 * SHAPES[vowel]
