"""A logistic regression for each word, from its context to its meaning."""

from collections import defaultdict
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import softmax

from signloom.text2gloss.senses.model import WEIGHT_SCALE, Meanings

_MISTAGGED = 0.03  # the share of uses whose part of speech is wrong
_EVENING = 0.75  # the power that evens out the counts of a table's meanings, which come from one kind of text
_STEPS, _DECAY = 60, 0.6
# A neighbouring word says more than a part of speech does, so its weight is held back less.
_WORD_SCALE, _OTHER_SCALE = 1.8, 0.8
_FAVOUR = 1.5  # in log-odds
_PLENTY = 30  # uses of one meaning, beyond which each counts for less
_GUESSES = 8  # how many uses all guesses count as at first
_CONFIDENT = 0.75  # the chance that confirms a guess
_SMALLEST_EFFECT = 0.25  # on the log-odds, of a feature that is kept


def learn(drafts, vectors, found, content_words):
    """A word's priors and weights, as they are stored."""
    meanings = Meanings("", tuple(drafts), _priors(drafts, found), vectors, {})
    is_varied = len({use.meaning for use in found}) > 1
    if not drafts[0].name:
        # Meanings that no table confirms often share a sign after all, so the usual one is favoured.
        weights = _fit(meanings, found, [use.weight for use in found], ())[0] if is_varied else {}
        priors = {kind: [usual + _FAVOUR, *others] for kind, (usual, *others) in meanings.priors.items()}
        return priors, _stored(weights, 2 * _SMALLEST_EFFECT)
    if not is_varied:
        return meanings.priors, {}
    if guessed := sum(use.is_guessed for use in found):
        # Many guesses would drown a few examples, so a first fit with little trust in them corrects them.
        trust = min(_GUESSES / guessed, 0.2)
        importance = [trust if use.is_guessed else use.weight for use in found]
        _, chances = _fit(meanings, found, importance, content_words)
        found = [
            use._replace(meaning=chance.argmax()) if use.is_guessed else use
            for use, chance in zip(found, chances, strict=True)
            if not use.is_guessed or chance.max() > _CONFIDENT
        ]
        meanings = replace(meanings, priors=_priors(drafts, found))
    # A meaning that is rare in Tatoeba may be common in a railway's text.
    meant, importance = [use.meaning for use in found], np.array([float(use.weight) for use in found])
    importance *= np.minimum(_PLENTY / np.bincount(meant, importance)[meant], 1) ** 0.5
    weights, _ = _fit(meanings, found, importance, content_words)
    return meanings.priors, _stored(weights, _SMALLEST_EFFECT)


def _priors(drafts, found):
    """Log-probabilities by class of word, and under "" for any."""
    counts = defaultdict(lambda: np.zeros(len(drafts)))
    for position, draft in enumerate(drafts):
        for kind in sorted(draft.classes):
            counts[kind][position] += 2
        for synset, weight in draft.synsets.items():
            counts[synset[-1]][position] += min(weight, 1) if draft.name else weight
    for use in found:
        counts[use.word_class][use.meaning] += use.frequency
    overall = sum(counts.values(), np.full(len(drafts), 0.1))
    shares = {"": overall / overall.sum()}
    mistagged = _MISTAGGED * (shares[""] + 1 / len(drafts)) / 2
    for kind, count in counts.items():
        if kind and count.any():
            count **= _EVENING if drafts[0].name else 1
            shares[kind] = (1 - _MISTAGGED) * count / count.sum() + mistagged
    return {kind: np.log(share).round(2).tolist() for kind, share in shares.items()}


def _fit(meanings, found, importance, content_words):
    """What each feature adds to the priors and to the topic of the context, and each use's chances."""
    columns = {}
    rows = [row for row, use in enumerate(found) for _ in use.features]
    places = [columns.setdefault(name, len(columns)) for use in found for name in use.features]
    is_word = [name[0] in "<>w" and name.rpartition(" ")[2] in content_words for name in columns]
    scales = np.where(is_word, _WORD_SCALE, _OTHER_SCALE)
    features = csr_matrix((scales[places], (rows, places)))
    base = np.array([meanings.priors.get(use.word_class, meanings.priors[""]) for use in found])
    base += [meanings.topical(use.vectors) for use in found]
    wanted = np.eye(len(meanings.each))[[use.meaning for use in found]]
    importance, by_feature = np.array(importance)[:, None], features.T.tocsr()
    learned = np.zeros((len(columns), len(meanings.each)))
    squares = np.ones_like(learned)
    for _ in range(_STEPS):  # AdaGrad
        chances = softmax(base + features @ learned, axis=1)
        gradient = by_feature @ (importance * (chances - wanted)) + _DECAY * learned
        squares += gradient**2
        learned -= 0.4 * gradient / np.sqrt(squares)
    return dict(zip(columns, learned * scales[:, None], strict=True)), chances


def _stored(weights, smallest):
    return {
        name: (row * WEIGHT_SCALE).round().astype(int).tolist()
        for name, row in sorted(weights.items())
        if row.max() - row.min() > smallest
    }
