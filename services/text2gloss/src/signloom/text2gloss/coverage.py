"""How much of a team's text a lexicon signs, and which signs would add most."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from signloom.shared.contracts.glosses import Gloss, TextRequest
from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.settings import settings
from signloom.shared.signs.gloss_line.syntax import SPELL_PREFIX
from signloom.shared.spoken.word import Word
from signloom.text2gloss.job import GlossingJob
from signloom.text2gloss.lookup.terms import term_glosses


@dataclass
class Coverage:
    """Counts of words. Those that signing leaves out are not counted."""

    signed: int = 0
    numbers: int = 0
    names: Counter[str] = field(default_factory=Counter)
    missing: Counter[str] = field(default_factory=Counter)  # by the sign that would cover them

    @property
    def total(self) -> int:
        return self.signed + self.numbers + self.names.total() + self.missing.total()

    def add(self, text: str, spoken: str, signed: str, glossary: Mapping[str, str]) -> None:
        for part in _parts(text, settings().max_text_characters):
            try:
                job = GlossingJob(
                    TextRequest(text=part, spoken=spoken, signed=signed, glossary=dict(glossary))
                )
            except InvalidInputError as error:
                if error.code == "empty-text":
                    continue
                raise
            for words in job.sentences:
                for unit in job.grammar.draft(job.analyse(words)).units:
                    if glosses := [gloss for gloss in unit.glosses if not gloss.shows]:
                        self._count([words[position] for position in unit.positions], glosses)

    def _count(self, words: Sequence[Word], glosses: Sequence[Gloss]) -> None:
        size = max(1, sum(not word.has("omit") and not word.has("joined") for word in words))
        word, gloss = words[0], glosses[-1]
        if all(gloss.entry or gloss.pointing for gloss in glosses):
            self.signed += size
        elif gloss.step == "number":
            self.numbers += size
        elif word.kind == "letters" or word.reading.pos == "PROPN":
            self.names[gloss.gloss] += size
        else:
            self.missing[word.lemma.upper() if word.has("plural") else gloss.gloss] += size


def unknown_glosses(glossary: Mapping[str, str], spoken: str, signed: str) -> list[str]:
    """Those that will be spelled, though the glossary does not ask for that. They may be misspelt."""
    lookup = GlossingJob(TextRequest(text="a", spoken=spoken, signed=signed)).lookup
    unknown = (
        gloss.gloss
        for written in glossary.values()
        for gloss in term_glosses(written, lookup.notation)
        if gloss.step == "fingerspelling" and f"{SPELL_PREFIX}{gloss.gloss}".lower() not in written.lower()
    )
    return list(dict.fromkeys(unknown))


def _parts(text: str, limit: int) -> Iterator[str]:
    """Pieces within the limit of one request, cut at a line's end or else at a space."""
    start = 0
    while start < len(text):
        end = start + limit
        if end < len(text):
            cuts = (text.rfind(mark, start, end) + 1 for mark in ("\n", ". ", " "))
            end = next((cut for cut in cuts if cut > start), end)
        yield text[start:end]
        start = end
