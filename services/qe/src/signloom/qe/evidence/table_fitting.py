"""Learns the tables that `relatedness` reads. Only scripts/fit-text-quality runs this."""

import gzip
import json
from collections import Counter, defaultdict
from collections.abc import Iterable

from signloom.qe.evidence.relatedness import FITTED, NOT_IN_TABLE, Table, stems_of
from signloom.qe.inputs.text import Text

_FORMAT = 1
_RAREST = 3  # sentences
_LEAST_DICE = 0.06
_MOST_PARTNERS = 5
_TRUST = 0.85


def write_tables(pairs: Iterable[tuple[str, str]], source: str, target: str, credit: str) -> None:
    """Learns a table for each direction from parallel sentences."""
    stems = [(stems_of(Text(first, source)), stems_of(Text(second, target))) for first, second in pairs]
    for name, sentences in (
        (f"{source}-{target}", stems),
        (f"{target}-{source}", [(b, a) for a, b in stems]),
    ):
        stored = json.dumps({"format": _FORMAT, "credit": credit, "stems": _learn(sentences)}, sort_keys=True)
        (FITTED / f"{name}.json.gz").write_bytes(gzip.compress(stored.encode(), mtime=0))


def _learn(sentences: list[tuple[set[str], set[str]]]) -> Table:
    """Stems answer each other where their Dice coefficient is high."""
    translations: dict[str, list[set[str]]] = defaultdict(list)
    for these, those in sentences:
        for stem in these:
            translations[stem].append(those)
    overall = Counter(stem for _, those in sentences for stem in those)
    table: Table = {}
    for stem, seen in translations.items():
        together = Counter(other for those in seen for other in those)
        dice = {o: 2 * count / (len(seen) + overall[o]) for o, count in together.items() if count >= _RAREST}
        best = sorted(dice, key=lambda other: (-dice[other], other))[:_MOST_PARTNERS]
        if partners := [other for other in best if dice[other] >= _LEAST_DICE]:
            # Damped, since other texts differ from those that it learned from.
            if_related = _TRUST * sum(not those.isdisjoint(partners) for those in seen) / (len(seen) + 2)
            if_not = NOT_IN_TABLE[1] + sum(overall[other] for other in partners) / len(sentences)
            if if_related > if_not:
                table[stem] = partners, round(if_related, 2), round(if_not, 3)
    return table
