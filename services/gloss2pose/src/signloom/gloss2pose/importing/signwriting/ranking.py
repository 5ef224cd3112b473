"""Which of the variants of a word comes first.

A correction decides; else what real signers do; else how well a variant agrees with the others and how surely
it was read. `choices/` holds the first two by sign language, as tables of words and keys of variants.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import log
from pathlib import Path
from typing import Literal, NamedTuple

from signloom.gloss2pose.importing.signwriting.terms import Term
from signloom.gloss2pose.importing.signwriting.variants import Variant
from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.tables import read_table

CHOICES = Path(__file__).with_name("choices")

_AFTER_HANDS = "S205"  # the first symbol that is no hand
_MOST_COMPARED = 60  # so that a term which tags thousands of entries takes no longer than they do


class PreferredVariant(NamedTuple):
    word: str
    key: str  # of the variant; empty if none is the word's sign
    hamnosys: str = ""  # how to perform it, where the reader misunderstands the picture


def read_choices(signed: str, basis: Literal["corrections", "signers"]) -> list[PreferredVariant]:
    path = CHOICES / f"{signed}-{basis}.csv"
    rows = read_table(path, ["word", "sign"]) if path.exists() else []
    return [PreferredVariant(row["word"], row["sign"], row["hamnosys"]) for row in rows]


def correct(variants: Sequence[Variant], corrections: Sequence[PreferredVariant]) -> None:
    """Give each corrected word to its variant, or take it from all."""
    wrong = {lookup_key(choice.word) for choice in corrections if not choice.key}
    by_key = {variant.key: variant for variant in variants}
    for variant in variants:
        variant.terms = [term for term in variant.terms if term.key not in wrong]
    for word, key, hamnosys in corrections:
        if chosen := by_key.get(key):
            chosen.terms = [Term(word), *(term for term in chosen.terms if term.key != lookup_key(word))]
            if hamnosys:
                chosen.reading = replace(chosen.reading, sign=read_hamnosys(hamnosys))


def ranked(variants: Iterable[Variant], choices: Iterable[PreferredVariant] = ()) -> dict[str, list[Variant]]:
    """The variants of each word by its `lookup_key`, best first. Later `choices` outweigh earlier ones."""
    by_word = defaultdict(list)
    for variant in variants:
        for word in dict.fromkeys(term.key for term in variant.terms):
            by_word[word].append(variant)
    for word, rivals in by_word.items():
        scores = dict(zip(rivals, _merits(word, rivals), strict=True))
        rivals.sort(key=lambda variant: (-scores[variant], variant.key))
    for word, key, _ in choices:
        by_word.get(lookup_key(word), []).sort(key=lambda variant: variant.key != key)
    return dict(by_word)


def _merits(word: str, rivals: Sequence[Variant]) -> list[float]:
    """The weights are rounded from a fit to real signers, on words that are not set aside."""
    handshapes = _agreement(
        [{symbol[:4] for symbol in each.symbols if symbol < _AFTER_HANDS} for each in rivals]
    )
    # Each symbol exactly and ever more loosely, so that near misses count for something.
    pictures = _agreement(
        [{symbol[:end] for symbol in each.symbols for end in range(3, 7)} for each in rivals]
    )
    merits = []
    for variant, handshape, picture in zip(rivals, handshapes, pictures, strict=True):
        terms, parts = [term for term in variant.terms if term.key == word], variant.reading.sign.parts
        merits.append(
            2 * handshape
            + 0.7 * picture
            + 2 * variant.reading.confidence
            + 0.5 * log(len(terms))
            + 0.6 * any(part.actions for part in parts)
            - 0.9 * parts[0].nondominant
            - min(0.9 * term.later + 0.6 * term.marked + 0.6 * bool(term.sense) for term in terms)
        )
    return merits


def _agreement(sets: Sequence[set[str]]) -> list[float]:
    """The share that each has in common with the others, on average."""
    compared = sets[:_MOST_COMPARED]
    return [
        sum(len(own & other) / len(own | other) for other in compared if other is not own)
        / max(len(compared) - 1, 1)
        for own in sets
    ]
