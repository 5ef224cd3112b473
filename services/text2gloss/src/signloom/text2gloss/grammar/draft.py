"""A sentence while its grammar is being signed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from signloom.shared.contracts.glosses import Feature, Gloss, NonManual, Time
from signloom.shared.spoken.analysis.sentence import AnalysedSentence
from signloom.shared.spoken.word import Word
from signloom.text2gloss.grammar.clauses import TensedClause
from signloom.text2gloss.grammar.tags import Tags
from signloom.text2gloss.lookup.units import Unit


@dataclass(slots=True)
class SentenceDraft:
    analysed: AnalysedSentence
    tags: list[Tags]
    clauses: list[TensedClause]
    units: list[Unit] = field(default_factory=list)  # in signing order
    time: Time | None = None
    lost: list[tuple[Word, Feature]] = field(default_factory=list)

    @property
    def words(self) -> Sequence[Word]:
        return self.analysed.words

    def units_in(self, positions: Iterable[int]) -> list[Unit]:
        wanted = set(positions)
        return [unit for unit in self.units if unit.positions.start in wanted]

    def move(self, moved: Sequence[Unit], before: Iterable[int]) -> None:
        """Puts units, old or new, in front of the first that starts at one of the positions `before`."""
        gone, wanted = set(map(id, moved)), set(before)
        place = next(
            (n for n, unit in enumerate(self.units) if unit.positions.start in wanted), len(self.units)
        )
        first, last = (
            [unit for unit in part if id(unit) not in gone]
            for part in (self.units[:place], self.units[place:])
        )
        self.units = [*first, *moved, *last]

    def added(self, gloss: Gloss, position: int, shows: Feature) -> Unit:
        """A unit for a sign that the word at `position` calls for. It takes no headshake."""
        gloss.span, gloss.shows, gloss.step = self.words[position].span, shows, "grammar"
        gloss.non_manual = without_headshake(self.analysed.non_manual[position])
        return Unit(range(position, position + 1), [gloss])


def without_headshake(marks: Iterable[NonManual]) -> list[NonManual]:
    return [mark for mark in marks if mark != "headshake"]
