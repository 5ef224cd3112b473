"""Matching words with glosses that are other forms of them."""

from collections import defaultdict
from itertools import islice
from os.path import commonprefix
from typing import Generic, TypeVar

from signloom.qe.inputs.text import families, lemma_keys
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import WordForms
from signloom.shared.spoken.folding import written_words
from signloom.shared.spoken.wording import is_grammar

T = TypeVar("T")

_STEM = 4  # letters
_MOST_NEIGHBOURS = 20


class WordIndex(Generic[T]):
    """Finds what was added under a word, one of its forms, or a word derived from it."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._compounds = bool(language_data(language, WordForms).compounds.links)
        self._by_edge: dict[str, dict[str, T]] = defaultdict(dict)

    def add(self, words: str, value: T, grammar: bool = False) -> None:
        for key in self._keys(words, grammar):
            for edge in self._edges(key):
                self._by_edge[edge].setdefault(key, value)

    def find(self, words: str, grammar: bool = False) -> T | None:
        for key in self._keys(words, grammar):
            for edge in self._edges(key):
                near = self._by_edge.get(edge, {})
                if key in near:
                    return near[key]
                for other, value in islice(near.items(), _MOST_NEIGHBOURS):
                    if self._akin(*sorted((key, other), key=len)):
                        return value
        return None

    def _akin(self, short: str, long: str) -> bool:
        if self._compounds and len(short) >= _STEM and short in long and not long.startswith("un"):
            return True
        shared = len(commonprefix([short, long]))  # noqa: RUF071 - these are words, not paths
        return shared >= max(_STEM + 1, len(short) - 1)

    def _edges(self, key: str) -> list[str]:
        return [key[:_STEM], f"-{key[-_STEM:]}"] if self._compounds else [key[:_STEM]]

    def _keys(self, words: str, grammar: bool) -> list[str]:
        written, heads = (
            [word for word in written_words(words) if word[-1].isalnum()],
            families(self._language),
        )
        content = [word for word in written if grammar or not is_grammar(word, self._language)]
        keys = [key for word in content or written for key in lemma_keys(word, self._language)]
        return keys + [heads[key] for key in keys if key in heads]
