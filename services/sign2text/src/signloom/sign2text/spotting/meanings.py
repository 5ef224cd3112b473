"""What templates mean, and how likely each meaning is before any signing is seen."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from math import log1p
from pathlib import Path

import numpy as np

WORD_COUNTS = Path(__file__).with_name("word_counts")
FAMILIAR = 20  # a word counted this often is as likely as any

_COMMON = 20  # variants
_USUAL_RARITY, _PHRASE_RARITY = 0.5, 0.7


class Meanings:
    """What each template means. Variants and synonyms are one answer, and never each other's rivals."""

    def __init__(
        self,
        names: Sequence[str],
        synonyms: Sequence[Collection[str]] = (),
        common: Collection[str] = (),
        rarities: Sequence[float] = (),
    ) -> None:
        """`common` names signs that are used far more than their few templates suggest."""
        self.names, self._synonyms = names, synonyms or [()] * len(names)
        self.rarities = np.array(rarities or [0] * len(names), np.float32)
        # People write down many variants of the signs that they use most.
        self.commonness = Counter(names) + Counter(dict.fromkeys(common, _COMMON))

    def grouped(self, ranked: list[int], count: int) -> list[list[int]]:
        """The first `count` answers among these templates, each as places in `ranked`."""
        groups: list[list[int]] = []
        by_name: dict[str, list[int]] = {}
        by_synonym: dict[str, list[int]] = {}
        for place, template in enumerate(ranked):
            name, synonyms = self.names[template], self._synonyms[template]
            known = [by_name.get(name), by_synonym.get(name), *map(by_name.get, synonyms)]
            if group := min(filter(None, known), default=None):
                group.append(place)
            elif len(groups) == count:
                break
            else:
                groups.append(by_name.setdefault(name, [place]))
                by_synonym = dict.fromkeys(synonyms, groups[-1]) | by_synonym
        return groups


def rarity(words: Collection[str], spoken: str | None) -> float:
    """From 0 for a sign of everyday words to 1 for one of unheard-of words, and more for a phrase's."""
    counts = _word_counts(spoken)
    if not counts:
        return _USUAL_RARITY
    rare = 1 - log1p(max(counts.get(word, 0) for word in words)) / log1p(FAMILIAR)
    return rare + _PHRASE_RARITY * all(" " in word or "-" in word for word in words)


@cache
def _word_counts(spoken: str | None) -> Mapping[str, int]:
    """Each line of the file holds the words that were counted as often as its number."""
    path = WORD_COUNTS / f"{spoken}.txt"
    lines = path.read_text("utf-8").splitlines() if path.is_file() else []
    return {word: count for count, line in enumerate(lines, 1) for word in line.split()}
