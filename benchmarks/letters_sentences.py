"""Sentences with spelled words, as other people might sign them, with each frame's letter."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from letters_hands import Hands, turned

from signloom.gloss2pose.service import SERVICE
from signloom.shared.contracts.glosses import Gloss, Sentence
from signloom.shared.contracts.signing import GLOSS_TO_POSE, GlossRequest
from signloom.shared.signs.library.installed import library
from signloom.shared.signs.motion.geometry import blur, interpolate
from signloom.shared.signs.motion.layout import FRAME_MS
from signloom.shared.signs.motion.pose_file import read_motion
from signloom.shared.signs.motion.tracking import LEFT, RIGHT
from signloom.shared.signs.pointing import pointing_signs
from signloom.sign2text.observation import PALM, Observation, from_motion
from signloom.sign2text.spotting.letter_networks import MIRROR

# What a frame shows where it shows no letter: the way between two of a word, a sign or rest, or the way
# into or out of a word.
BETWEEN, OTHER, AROUND = -1, -2, -3
_CHUNK = 8  # frames of a sign that vary together


@dataclass(frozen=True)
class Labelled:
    frames: Observation
    labels: np.ndarray  # for each frame: a letter's number in its alphabet, or one of the above


def performed(alphabet, random, signs=0.5):
    """Our own pose of a few spelled words and, where the language has them, that share of signs."""
    lexicon, glosses = library().lexicon(alphabet.language), []
    for number in range(random.integers(2, 5)):
        if lexicon.signs and (number or signs == 1) and random.random() < signs:
            chosen = (lexicon.signs[place] for place in random.integers(len(lexicon.signs), size=9))
            chosen = [sign for sign in chosen if len(sign.entry.gloss) > 3][
                :2
            ]  # short ones are often spelled
            glosses += [Gloss(gloss=sign.entry.gloss, entry=sign.id) for sign in chosen]
        else:
            letters = random.choice(alphabet.names, random.choice([2, 2, 3, 3, 4, 4, 5, 6, 7, 8]))
            word = "".join(letters.repeat(1 + (random.random(len(letters)) < 0.07)))
            glosses.append(Gloss(gloss=word, step="fingerspelling", name=bool(random.integers(2))))
    if points := list(pointing_signs(alphabet.language)):
        glosses += [Gloss(gloss=gloss) for gloss in random.choice(points, random.integers(3))]
    sentence = Sentence(glosses=[glosses[place] for place in random.permutation(len(glosses))])
    speed = random.choice([1, random.uniform(0.7, 1.6)])
    signing = SERVICE.functions[GLOSS_TO_POSE](
        GlossRequest(signed=alphabet.language, sentences=[sentence], speed=speed)
    )
    frames = from_motion(read_motion(signing.pose))
    labels = np.full(len(frames), OTHER)
    for word in (sign for sign in signing.timeline if sign.via == "fingerspelling"):
        start, stop = word.start_ms // FRAME_MS, word.end_ms // FRAME_MS
        near = labels[max(start - 4, 0) : stop + 4]
        near[near == OTHER] = AROUND
        labels[start:stop] = BETWEEN
        for letter in word.letters:
            end = stop if letter is word.letters[-1] else letter.end_ms // FRAME_MS
            labels[letter.start_ms // FRAME_MS : end] = alphabet.names.index(letter.letter)
    return Labelled(frames, labels)


def varied(sentence, random, two_handed):
    """At another pace, with other hands, in another place."""
    pace = _between(random, 1.8, 20)  # frames for which a letter is held
    sentence, parts = _retimed(sentence, random, pace)
    frames, labels = sentence.frames, sentence.labels
    is_held = (labels >= 0) | (labels == OTHER)
    held, times = np.flatnonzero(is_held), np.arange(len(labels))
    _, firsts, owners, counts = np.unique(parts[held], True, True, True)
    middles = held[firsts + counts // 2]
    progress = (held - middles[owners]) / counts[owners]

    def eased(values):
        """From a value for each held frame to one for every frame."""
        places = np.interp(times, held, np.arange(len(held)))
        before = places.astype(int)
        share = (places - before).reshape(-1, *[1] * (values.ndim - 1))
        return values[before] * (1 - share) + values[np.minimum(before + 1, len(held) - 1)] * share

    hands, raised = frames.hands.copy(), frames.raised
    for side, mirror, strength in [(RIGHT, 1, 0.35), (LEFT, MIRROR, 0.15)] if two_handed else [(RIGHT, 1, 1)]:
        own = Hands(hands[:, side] * mirror)
        deviations = own.deviations(np.tile(middles, 2), random, strength * random.uniform(0.4, 1))
        drifting = random.uniform(0, 0.7) * progress
        offsets, turns = (
            eased(values[owners] + (values[len(middles) :][owners].T * drifting).T) for values in deviations
        )
        shapes = turned((own.local + offsets) @ own.axes, turns) * mirror
        fixed = [8] if two_handed else PALM
        hands[:, side] = shapes + (hands[:, side, fixed] - shapes[:, fixed]).mean(1, keepdims=True)

    # A slow speller places each letter anew, and may bob between them. A letter's own path is often larger.
    palms, scatter = frames.palms[:, RIGHT], _between(random, 1.5, 4 + 2 * min(pace, 10))
    sizes = np.where(labels[middles] >= 0, _between(random, 0.6, 3, len(middles)), 1)[owners, None]
    moves = random.normal(0, scatter, (len(middles), 2, 2))[owners]
    moves = moves[:, 0] + moves[:, 1] * progress[:, None] * random.uniform(0, 0.6)
    moves = eased(moves + (palms[held] - palms[middles][owners]) * (sizes - 1) * (not two_handed))
    bobbing = random.choice([0, 0, scatter * random.uniform(-1, 3), random.uniform(0, 8) * pace * (pace > 8)])
    moves[:, 1] += (
        blur(1.0 * (labels == BETWEEN), 1.3) * bobbing * np.exp(blur(random.normal(0, 2, len(times)), 6))
    )
    moves += blur(random.normal(0, random.uniform(0, 7), moves.shape), 3)
    place = random.normal((0, -10), 16) if two_handed else random.normal((-10, -40), 42)
    moves += place
    hands[:, RIGHT, :, :2] += (moves * raised[:, RIGHT, None])[:, None]
    hands[:, LEFT, :, :2] += ((moves if two_handed else place) * raised[:, LEFT, None])[:, None]
    # Idle hands wait at the waist, or hang out of the picture.
    idle = random.uniform((-20, -70), (70, 110)) * np.array([(1, 1), (-1, 1)])
    hands[..., :2] -= (idle * (1 - raised[..., None]))[:, :, None]
    hands += blur(random.standard_normal(hands.shape, "f"), 2) * random.uniform(0, 2.5)
    hands = blur(hands, random.uniform(0.2, 1)).astype("f")
    return Labelled(filmed(Observation(hands, frames.found, frames.head), random), labels)


def filmed(frames, random):
    """With a tracker's noise, and filled in where it skipped or lost a frame."""
    times = np.arange(len(frames))
    seen = times[(times % random.integers(1, 3) == 0) & ((random.random(len(times)) > 0.04) | (times == 0))]
    hands = frames.hands[seen]
    for shape in (hands.shape, (len(seen), 2, 1, 3)):
        hands = hands + random.standard_normal(shape, "f") * np.float32(_between(random, 0.05, 1.3))
    return Observation(interpolate(seen, hands, times).astype("f"), frames.found, frames.head)


def _retimed(sentence, random, pace):
    """And for each frame, the number of the part that it belongs to."""
    labels, hands = sentence.labels, sentence.frames.hands
    changes = (np.diff(labels) != 0) | ((labels[1:] == OTHER) & (np.arange(1, len(labels)) % _CHUNK == 0))
    bounds = np.r_[0, np.flatnonzero(changes) + 1, len(labels)]
    moving, signing = _between(random, 0.7, 1.2 + pace / 9), _between(random, 0.7, 1.6)
    is_cut = pace > 4 and random.random() < 0.25  # as when clips of letters are joined
    places, parts, ending = [], [], []
    for part, (start, stop) in enumerate(pairwise(bounds)):
        count, label, lingering = stop - start, labels[start], (0, 0)
        if label >= 0:
            is_still = abs(hands[start:stop] - hands[start]).max() < 3
            count = pace if is_still else count * _between(random, 0.45, 1.6)
            if not is_still:
                lingering = random.integers(1 + min(pace, 8) * np.array([0.7, 1]))
            if is_still and AROUND in labels[stop : stop + 1] and random.random() < 0.4:
                count += random.uniform(0, 25)  # a word's last letter lingers
        elif label == BETWEEN and is_cut and labels[start - 1] != labels[stop]:
            start, stop, count = stop, stop + 1, 1
        else:
            count *= moving if label == BETWEEN else signing
        count = max(round(count * np.exp(random.normal(0, 0.22))), 1 + (label >= 0))
        own = np.linspace(start - 0.5, stop - 0.5, 2 * count + 1)[1::2].clip(0, len(labels) - 1)
        places.append(np.pad(own, lingering, "edge"))
        parts += [part] * len(places[-1])
        ending += [label] * len(places[-1])
    places = np.concatenate(places)
    frames = sentence.frames[places.round().astype(int)]
    hands = interpolate(np.arange(len(labels)), hands, places).astype("f")
    return Labelled(Observation(hands, frames.found, frames.head), np.array(ending)), np.array(parts)


def _between(random, least, most, size=None):
    return np.exp(random.uniform(np.log(least), np.log(most), size))
