"""The entries whose keywords are near a word, by a spaCy model's vectors."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from signloom.shared.core.extras import has_modules
from signloom.shared.signs.library.installed import library
from signloom.text2gloss.parsing.spacy_parser import installed_spacy_model

_LEAST_SIMILARITY = 0.6
_MOST_SUGGESTIONS = 3
_COMPONENTS = "tok2vec tagger morphologizer parser senter attribute_ruler lemmatizer ner"


def similar_entries(words: Sequence[str], spoken: str, signed: str) -> dict[str, list[str]] | None:
    """For a person to judge: vectors put opposites close together. None without a model that has vectors."""
    name = installed_spacy_model(spoken, ("lg", "md"))
    if name is None or not has_modules("spacy"):
        return None
    import spacy

    vocab = spacy.load(name, exclude=_COMPONENTS.split()).vocab

    def direction(word: str) -> NDArray[np.float32] | None:
        form = next((form for form in (word.lower(), word.capitalize()) if vocab.has_vector(form)), None)
        vector = np.asarray(vocab.get_vector(form)) if form else None
        return vector / np.linalg.norm(vector) if vector is not None and vector.any() else None

    keywords = library().lexicon(signed).by_keyword(spoken)
    known = [
        (signs[0].entry.gloss, vector)
        for key, signs in keywords.items()
        if (vector := direction(key)) is not None
    ]
    suggestions: dict[str, list[str]] = {}
    matrix = np.array([vector for _, vector in known])
    for word in words:
        if known and (vector := direction(word)) is not None:
            scores = matrix @ vector
            best = [known[row][0] for row in np.argsort(-scores)[:10] if scores[row] >= _LEAST_SIMILARITY]
            suggestions[word] = list(dict.fromkeys(best))[:_MOST_SUGGESTIONS]
    return suggestions
