"""Spelled words among the signs."""

from collections.abc import Iterator
from functools import partial

from signloom.shared.contracts.recognition import SeenSign
from signloom.shared.signs.motion import skeleton
from signloom.shared.signs.motion.geometry import runs
from signloom.sign2text.observation import Observation, from_motion
from signloom.sign2text.spotting.alphabet import Alphabet
from signloom.sign2text.spotting.letters import SeenLetter, SeenWord, read_words
from signloom.sign2text.spotting.timing import frames_of, timed
from signloom.sign2text.spotting.vocabulary import SignVocabulary

_SHORTEST_SPELLING, _MARGIN = 6, 4  # frames
_SURE = 0.85  # a sign of less confidence may be letters
_POSSIBLE = 0.2  # a sign of this confidence takes a letter that strays from its word, even as a gap
_CLEARER = 2  # logits by which a letter must fit better than the sign's own hand does


def spelled_words(
    observation: Observation,
    vocabulary: SignVocabulary,
    threshold: float,
    signs: list[SeenSign],
) -> Iterator[SeenSign]:
    """Those with a letter that no sure sign accounts for."""
    possible = [sign for sign in signs if sign.gloss or sign.confidence >= _POSSIBLE]
    sure = [sign for sign in signs if sign.gloss and sign.confidence >= _SURE]
    for first, last in runs(observation.hands_up):
        if last - first < _SHORTEST_SPELLING or not (alphabet := vocabulary.alphabet):
            continue
        start = max(first - _MARGIN, 0)
        is_signed = partial(_is_signed, vocabulary, alphabet, start)
        for found in read_words(alphabet, observation[start : last + _MARGIN], threshold):
            # A sign beside a word can have a letter's hand, as pointing at oneself has a G's.
            word = SeenWord(
                [one for one in found.letters if not (found.is_astray(one) and is_signed(one, possible))]
            )
            if len(word.letters) > 1 and not all(is_signed(one, sure) for one in word.letters):
                yield SeenSign(
                    gloss=word.text,
                    confidence=round(word.confidence, 3),
                    via="fingerspelling",
                    language=alphabet.language,
                    **timed(start + word.letters[0].start, start + word.letters[-1].stop),
                )


def with_word(signs: list[SeenSign], word: SeenSign) -> list[SeenSign]:
    """The word in place of the signs that lie mostly within it, or that it lies mostly within."""
    return [*(sign for sign in signs if _overlap(sign, word) < 0.5), word]


def _is_signed(
    vocabulary: SignVocabulary, alphabet: Alphabet, offset: int, letter: SeenLetter, signs: list[SeenSign]
) -> bool:
    """Whether one of the signs was seen there and has such a hand: the sign AI has no S."""
    for sign in signs:
        frames = frames_of(sign)
        is_there = min(frames.stop - offset, letter.stop) > max(frames.start - offset, letter.start)
        if not is_there or sign.gloss in alphabet.names:
            continue
        entry = next((one.sign for one in vocabulary.known if one.sign and one.sign.id == sign.entry), None)
        if entry is None:
            return True
        own, column = from_motion(skeleton.points(entry.channels())), alphabet.names.index(letter.name)
        fit = max(alphabet.shape_outputs(view)[0][:, column].max() for view in (own, own.mirrored()))
        if fit > letter.fit - _CLEARER:
            return True
    return False


def _overlap(one: SeenSign, other: SeenSign) -> float:
    """As a share of the shorter."""
    shared = min(one.end_ms, other.end_ms) - max(one.start_ms, other.start_ms)
    return shared / min(one.end_ms - one.start_ms, other.end_ms - other.start_ms)
