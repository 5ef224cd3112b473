"""Which of the variants of a word comes first.

A correction decides; else what real signers do; else how well a variant agrees with the others and how surely
it was read. `choices/` holds the first two by sign language, as tables of words and keys of variants.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Literal

from signloom.gloss2pose.importing.signwriting.terms import Term
from signloom.gloss2pose.importing.signwriting.variants import Variant
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.tables import read_table

CHOICES = Path(__file__).with_name("choices")

_MOST_COMPARED = 60  # so that a term which tags thousands of entries takes no longer than they do


def read_choices(signed: str, basis: Literal["corrections", "signers"]) -> dict[str, str]:
    path = CHOICES / f"{signed}-{basis}.csv"
    return {row["word"]: row["sign"] for row in read_table(path, ["word", "sign"])} if path.exists() else {}


def correct(variants: Sequence[Variant], corrections: Mapping[str, str]) -> None:
    """Give each corrected word to its variant. Where it has none, no variant is its sign."""
    wrong = {lookup_key(word) for word, key in corrections.items() if not key}
    by_key = {variant.key: variant for variant in variants}
    for variant in variants:
        variant.terms = [term for term in variant.terms if term.key not in wrong]
    for word, key in corrections.items():
        if chosen := by_key.get(key):
            chosen.terms = [Term(word), *(term for term in chosen.terms if term.key != lookup_key(word))]


def ranked(variants: Iterable[Variant], *choices: Mapping[str, str]) -> dict[str, list[Variant]]:
    """The variants of each word by its `lookup_key`, best first. Later `choices` outweigh earlier ones."""
    by_word = defaultdict(list)
    for variant in variants:
        for word in dict.fromkeys(term.key for term in variant.terms):
            by_word[word].append(variant)
    for word, rivals in by_word.items():
        scores = dict(zip(rivals, merits(word, rivals), strict=True))
        rivals.sort(key=lambda variant: (-scores[variant], variant.key))
    for word, key in (choice for table in choices for choice in table.items()):
        by_word.get(lookup_key(word), []).sort(key=lambda variant: variant.key != key)
    return dict(by_word)


def merits(word: str, rivals: Sequence[Variant]) -> list[float]:
    features = [_features(variant) for variant in rivals]
    merits = []
    for variant, own in zip(rivals, features, strict=True):
        likeness = [
            len(own & other) / len(own | other) for other in features[:_MOST_COMPARED] if other is not own
        ]
        terms = [term for term in variant.terms if term.key == word]
        doubt = min(term.later + term.marked + bool(term.sense) for term in terms)
        merits.append(sum(likeness) / max(len(likeness), 1) + variant.reading.confidence - 0.2 * doubt)
    return merits


def _features(variant: Variant) -> set[str]:
    """Each symbol exactly and ever more loosely, so that near misses count for something."""
    return {symbol[:length] for symbol in variant.symbols for length in (3, 4, 5, 6)}
