"""Parts of speech and word forms, from a small convolutional network that scripts/learn-taggers trains."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.morphology import LONGEST_WORD, MODELS, REMEMBERED_FORMS, morphology
from signloom.shared.spoken.word import Kind, Tag, Word


class Tagger:
    def __init__(self, spoken: str, path: Path) -> None:
        self._spoken = spoken
        with np.load(path) as model:
            self._rows = {
                name: row for row, name in enumerate(model["features"].tobytes().decode().split("\n"))
            }
            self._tags = [Tag(*name.split()) for name in model["tags"].tolist()]
            self._embeddings, self._scale = model["embeddings"], model["scale"]
            self._layers = list(zip(model["weights"], model["biases"], strict=True))
            self._output = model["output"]
        self._vector = lru_cache(REMEMBERED_FORMS)(self._embed)

    def tag(self, words: Sequence[Word]) -> list[Tag]:
        if not words:
            return []
        state = np.array(
            [self._vector(word.text[:LONGEST_WORD], word.kind, word.hyphenated) for word in words]
        )
        for weights, bias in self._layers:
            previous, own, following = state @ weights
            own[1:] += previous[:-1]
            own[:-1] += following[1:]
            state += np.maximum(own + bias, 0)
        return [self._tags[best] for best in (state @ self._output).argmax(1).tolist()]

    def _embed(self, text: str, kind: Kind, hyphenated: bool) -> NDArray[np.float32]:
        names = word_features(text, kind, hyphenated, self._spoken)
        rows = [self._rows[name] for name in names if name in self._rows]
        vector: NDArray[np.float32] = self._embeddings[rows].sum(0, dtype=np.float32) * self._scale
        return vector


def word_features(text: str, kind: Kind, hyphenated: bool, spoken: str) -> list[str]:
    """The word itself comes first, then its lemma. The rest carries over to words that were never seen."""
    key = lookup_key(text) if kind != "number" else ""
    if kind != "word":
        return [f"word {key}", f"kind {kind}"]
    form = morphology(spoken).form(text.lower())
    inflected = form.lemma != text.lower()
    dictionary = (
        form.known,
        inflected,
        form.plural,
        bool(form.verb),
        form.verb == form.lemma,
        form.verb == key,
    )
    return [
        f"word {key}",
        f"lemma {form.lemma}",
        *(f"ending {key[-size:]}" for size in (1, 2, 3, 4) if len(key) > size),
        f"case {text[0].isupper():d}{text.isupper():d}{hyphenated:d}",
        "dictionary " + "".join(f"{fact:d}" for fact in dictionary),
    ]


@cache
def tagger(spoken: str) -> Tagger | None:
    """None for a language that has no model."""
    path = MODELS / f"{spoken}.tagger.npz"
    return Tagger(spoken, path) if path.exists() else None
