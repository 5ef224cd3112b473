"""EASIER's features. One that cannot be computed is left out."""

from collections import Counter
from collections.abc import Sequence

from signloom.qe.inputs.models import perplexity, vectors
from signloom.qe.inputs.text import Text, key_of, lemma
from signloom.shared.contracts.operation import Message
from signloom.shared.training.ratings import FEATURES

NAMES = {
    "signed-to-spoken": FEATURES,
    "spoken-to-signed": ("tokens", "frames", "frames_per_token"),
}
_LEAST_COSINE = 0.6


class FeatureModels(Message):
    language: str | None = None
    vector: str | None = None


def compute(
    wanted: Sequence[str],
    text: Text,
    glosses: Sequence[str] | None,
    known: dict[str, float],
    models: FeatureModels,
) -> dict[str, float]:
    """The `wanted` features. Those that are `known`, such as frames, are taken as they are."""
    features = {"tokens": float(len(text.words))} | known
    lacking = set(wanted) - features.keys()
    if "frames" in features:
        features.setdefault("frames_per_token", features["frames"] / max(features["tokens"], 1))
    if "ppl" in lacking and models.language:
        features["ppl"] = perplexity(models.language, text.text)
    if glosses is not None and "f1_overlap_string" in lacking:
        lemmas = Counter(key_of(lemma(word.text, text.language)) for word in text.words)
        shared = (lemmas & Counter(map(key_of, glosses))).total()
        features["f1_overlap_string"] = 2 * shared / max(len(glosses) + len(text.words), 1)
    if glosses is not None and "f1_overlap_cosine" in lacking and models.vector:
        features["f1_overlap_cosine"] = _cosine_overlap(text, glosses, models.vector)
    return {name: features[name] for name in wanted if name in features}


def _cosine_overlap(text: Text, glosses: Sequence[str], model: str) -> float:
    signed = Counter(gloss.lower() for gloss in glosses)
    written = Counter(lemma(word.text, text.language).lower() for word in text.words)
    if not (signed and written):
        return 0
    found = vectors(model, [*signed, *written])
    near = found[: len(signed)] @ found[len(signed) :].T >= _LEAST_COSINE
    recall = near.any(1) @ list(signed.values()) / signed.total()
    precision = near.any(0) @ list(written.values()) / written.total()
    return float(2 * precision * recall / (precision + recall)) if recall else 0
