"""Finds the longest known phrase that starts at a word."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.word import Word

T = TypeVar("T")

LONGEST_PHRASE = 24


@dataclass(slots=True)
class PhraseTree(Generic[T]):
    """A trie of word keys, so that a look-up costs the same however many phrases there are."""

    values: list[T] = field(default_factory=list)
    branches: dict[str, "PhraseTree[T]"] = field(default_factory=dict)

    def add(self, keys: Sequence[str], value: T) -> None:
        node = self
        for key in keys:
            if key not in node.branches:
                node.branches[key] = PhraseTree()
            node = node.branches[key]
        node.values.append(value)

    def matches(self, words: Sequence[Word], start: int) -> list[tuple[int, T]]:
        """Each phrase with its end, longest first. A word matches as written, or else by its lemma."""
        found: list[tuple[int, T]] = []
        nodes = [self]
        for position in range(start, min(len(words), start + LONGEST_PHRASE)):
            word = words[position]
            inflects = word.lemma_key != word.key and not word.has("literal") and word.reading.pos != "PROPN"
            keys = (word.key, word.lemma_key) if inflects else (word.key,)
            nodes = [node.branches[key] for node in nodes for key in keys if key in node.branches]
            if not nodes:
                break
            found[:0] = [(position + 1, value) for node in nodes for value in node.values]
        return found


def phrase_keys(words: Sequence[Word]) -> list[str]:
    """Punctuation around a phrase is not part of it."""
    keys = [lookup_key(word.text) for word in words]
    spoken = [position for position, word in enumerate(words) if word.kind != "punctuation"]
    return keys[spoken[0] : spoken[-1] + 1] if spoken else []
