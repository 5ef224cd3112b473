"""How like real signers a synthesised sign is, judged by the hands alone.

WLASL's landmarks have no body, so a sign is compared by handshape, orientation, travel and the place of
one hand from the other, in units of the hand's own size.
"""

import gzip
import json
import re
import zlib
from collections import defaultdict
from contextlib import suppress
from importlib.resources import files
from xml.etree import ElementTree

import notation
import numpy as np
from measuring import EVAL_DATA
from sutton_signwriting_core.regex import fsw_pattern_sign

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.signs.motion import layout
from signloom.shared.signs.motion.signer import REST
from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.signs.notation.synthesis import from_signwriting, synthesise

STEPS = 12
GALLERY = 100  # words
_PALM = [0, 1, 5, 9, 13, 17]
_JOINTS = [2, 4, 5, 6, 8, 10, 12, 14, 16, 17, 18, 20]
_ASPECTS = (1, 4 / 3, 16 / 9)


def set_aside(text):
    """Whether a word, or a sign's FSW, is kept out of all tuning."""
    return zlib.crc32(text.encode()) % 3 == 0


def twins(aside):
    """The DSGS signs that are written in both notations: the FSW, and the model of the HamNoSys."""
    for record in json.loads((files("signwriting.hamnosys") / "parallel.json").read_bytes()):
        if record.get("hamnosys") and record.get("signwriting") and set_aside(record["signwriting"]) == aside:
            with suppress(InvalidInputError):
                yield record["signwriting"], read_hamnosys(record["hamnosys"][0])


def twin_results(aside):
    """For each twin: its FSW, the rank of its HamNoSys among all, and both motions. Unread ones come last."""
    written = []
    for fsw, sign in twins(aside):
        with suppress(InvalidInputError):
            written.append((fsw, synthesise(sign, None, None).motion))
    candidates = np.array([notation.features(motion) for _, motion in written], np.float32)
    for index, (fsw, twin) in enumerate(written):
        try:
            motion = from_signwriting(fsw).motion
        except InvalidInputError:
            yield fsw, len(written), None
            continue
        apart = distances(notation.features(motion).astype(np.float32), candidates)
        yield fsw, int((apart < apart[index]).sum()) + 1, (motion, twin)


def asl_signs():
    """The first word and the FSW of each entry in SignPuddle's ASL dictionary that is one sign."""
    with gzip.open(EVAL_DATA / "signwriting/sgn4.spml.gz") as file:
        entries = ElementTree.parse(file).iter("entry")
    for entry in entries:
        terms = [(term.text or "").strip() for term in entry.findall("term")]
        signs = [term for term in terms if re.fullmatch(fsw_pattern_sign, term)]
        if len(signs) == 1 and (words := [term for term in terms if term not in signs]):
            yield words[0].lower(), signs[0]


def wlasl():
    """Each word's clips, as features shaped (clips, 2, STEPS, n): as signed, and in a mirror."""
    with np.load(EVAL_DATA / "recognition/wlasl2000-hands.npz") as stored:
        hands, lengths, labels = stored["hands"], stored["lengths"], stored["labels"]
    clips = defaultdict(list)
    for label, clip in zip(labels.tolist(), np.split(hands, lengths.cumsum()[:-1]), strict=True):
        if len(tracked := _signing(_tracked(clip))) > 2:
            clips[label].append([_features(tracked), _features(_mirrored(tracked))])
    return {word: np.array(found) for word, found in clips.items()}


def features(motion):
    """Of a motion on the canonical signer, shaped (STEPS, n)."""
    hands = np.stack([motion[:, layout.RIGHT_HAND], motion[:, layout.LEFT_HAND]], 1).astype(float)
    resting = hands[:, :, 0, 1].min(0) > REST[layout.RIGHT_WRIST, 1] - 8
    resting &= np.ptp(hands, axis=0).max((1, 2)) < 12
    if resting[0] and not resting[1]:
        hands, resting = hands[:, ::-1] * (-1, 1, 1), resting[::-1]
    hands[:, 1] = np.nan if resting[1] else hands[:, 1]
    return _features(hands)


def distances(query, candidates):
    """By dynamic time warping, from features to others shaped (..., STEPS, n)."""
    flat = candidates.reshape(-1, *query.shape)
    squares = (query**2).sum(1)[:, None, None] + (flat**2).sum(2).T - 2 * (flat @ query.T).T
    costs = np.sqrt(np.maximum(squares, 0))
    best = np.full((len(query) + 1, len(query) + 1, len(flat)), np.inf, np.float32)
    best[0, 0] = 0
    for row, column in np.ndindex(costs.shape[:2]):
        before = np.minimum(np.minimum(best[row, column + 1], best[row + 1, column]), best[row, column])
        best[row + 1, column + 1] = costs[row, column] + before
    return best[-1, -1].reshape(candidates.shape[:-2])


def ranks(queries, clips):
    """For each word, the rank of its nearest clip among the nearest clips of 100 words.

    `queries` gives each word's features, or a list of them. The words are taken in galleries of 100, in
    the order of their CRC-32, and the last gallery is filled up from the first.
    """
    words = sorted(queries.keys() & clips.keys(), key=lambda word: zlib.crc32(word.encode()))
    found = {}
    for start in range(0, len(words), GALLERY):
        gallery = (words[start:] + words[:start])[:GALLERY]
        candidates = np.concatenate([clips[word] for word in gallery])
        firsts = np.cumsum([0, *(len(clips[word]) for word in gallery[:-1])])
        for index, word in enumerate(words[start : start + GALLERY]):
            asked = queries[word]
            rows = [distances(each, candidates) for each in (asked if isinstance(asked, list) else [asked])]
            nearest = [np.minimum.reduceat(row.reshape(len(row), -1).min(1), firsts) for row in rows]
            own = [int((row < row[index]).sum()) + 1 for row in nearest]
            found[word] = own if isinstance(asked, list) else own[0]
    return found


def ranks_between_signers(clips):
    """The same, with each word's first clip as the query and its others in the gallery."""
    several = {word: found for word, found in clips.items() if len(found) > 1}
    queries = {word: found[0, 0] for word, found in several.items()}
    return ranks(queries, {word: found[1:] for word, found in several.items()})


def _palm_spans(hands):
    palm = hands[..., _PALM, :]
    return np.linalg.norm(palm[..., :, None, :] - palm[..., None, :, :], axis=-1).reshape(
        *hands.shape[:-2], -1
    )


def _tracked(clip):
    """With square pixels, the hand that does most first, and NaN where a hand is absent."""
    hands = np.where(clip[..., :1, :1] == -500, np.nan, clip.astype(float))
    seen = hands[~np.isnan(hands[:, :, 0, 0])]
    usual = _palm_spans(REST[layout.RIGHT_HAND])

    def likeness(aspect):  # the pictures' shapes are not recorded
        spans = _palm_spans(seen * (aspect, 1, aspect))
        return np.mean(spans @ usual / np.linalg.norm(spans, axis=1))

    aspect = max(_ASPECTS, key=likeness)
    hands *= aspect, 1, aspect
    across = hands[..., 0].mean(2)
    both = ~np.isnan(across).any(1)
    swapped = np.where(both, across[:, 0] > across[:, 1], np.isnan(across[:, 0]))
    hands[swapped] = hands[swapped, ::-1]
    if both.any():  # a lone hand is the one that it is nearest to when both are seen
        centres, paired = hands[..., :2].mean(2), np.flatnonzero(both)
        for frame in np.flatnonzero(~both):
            apart = np.linalg.norm(
                centres[paired[np.abs(paired - frame).argmin()]] - centres[frame, 0], axis=1
            )
            hands[frame] = hands[frame, ::-1] if apart[1] < apart[0] else hands[frame]
    heights = np.nan_to_num(hands[..., 1].mean(2), nan=1e4).min(0)
    size = np.median(_palm_spans(seen * (aspect, 1, aspect)).max(1))
    if heights[1] < heights[0] - 2.5 * size or np.isnan(hands[:, 0, 0, 0]).mean() > 0.75:
        hands, heights = hands[:, ::-1] * (-1, 1, 1), heights[::-1]
    other = hands[:, 1, :, 1].mean(1)
    if np.isnan(other).mean() > 0.7 or (heights[1] > 440 and np.nanmax(other) - heights[1] < size):
        hands[:, 1] = np.nan  # it rests at the foot of the picture
    return hands[~np.isnan(hands[:, 0, 0, 0])]


def _signing(hands):
    """Without the frames in which the hands rise from rest and fall back."""
    if len(hands) < 5:
        return hands
    size = np.median(_palm_spans(hands[:, 0]).max(1))
    height = hands[:, 0, :, 1].mean(1) / size
    rising, falling = -np.diff(height) > 0.2, np.diff(height)[::-1] > 0.2
    low = height > np.median(height) + 1.5
    first, last = (
        min(int(np.argmin(moves | lows[:-1])), len(hands) // 3)
        for moves, lows in ((rising, low), (falling, low[::-1]))
    )
    return hands[first : len(hands) - last]


def _mirrored(hands):
    return (hands if np.isnan(hands[:, 1]).all() else hands[:, ::-1]) * (-1, 1, 1)


def _features(hands):
    size = np.nanmedian(_palm_spans(hands).max(-1))
    times = np.linspace(0, len(hands) - 1, STEPS)
    parts, centres = [], []
    for side, weight in enumerate((1.0, 0.6)):
        seen = np.flatnonzero(~np.isnan(hands[:, side, 0, 0]))
        if not len(seen):
            parts.append(np.zeros((STEPS, parts[0].shape[1])))
            continue
        position = np.interp(times, seen, np.arange(len(seen)))
        before, after = (
            hands[seen[position.astype(int)], side],
            hands[seen[np.ceil(position).astype(int)], side],
        )
        hand = (before + (after - before) * (position % 1)[:, None, None]) / size
        centres.append(centre := hand[..., :2].mean(1))
        points = (hand[:, _JOINTS] - hand[:, _PALM].mean(1, keepdims=True)) * (1, 1, 0.4)
        points /= np.sqrt((points**2).sum((1, 2), keepdims=True)) / 2.5
        reaches = np.linalg.norm(hand[:, 4::4] - hand[:, :1], axis=-1) / _palm_spans(hand).max(
            1, keepdims=True
        )
        travel = np.tanh((centre - centre.mean(0)) / 1.2)
        own = (points.reshape(STEPS, -1), reaches - 1.3, 1.5 * travel, 2.5 * np.gradient(travel, axis=0))
        parts.append(weight * np.concatenate(own, 1))
    apart = np.tanh((centres[0] - centres[1]) / 3) * 2 if len(centres) == 2 else np.zeros((STEPS, 2))
    return np.concatenate([*parts, apart], 1, dtype=np.float32)
