"""A word of a text, and what it is in its sentence."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from signloom.shared.contracts.glosses import Span

# "letters" is only ever spelled, as the parts of an address are; "symbol" has no word, as an emoji.
Kind: TypeAlias = Literal["word", "number", "letters", "symbol", "punctuation"]
VERBS = ("VERB", "AUX")


@dataclass(frozen=True, slots=True)
class Reading:
    """What a word is in its sentence. docs/languages.md lists the flags."""

    pos: str | None = None
    flags: frozenset[str] = frozenset()
    names: tuple[str, ...] = ()  # keywords to look up in place of the word; the first is spelled
    sense: str | None = None  # only an entry labelled with it will do
    subject: str | None = None  # the pronoun that a verb's ending stands for

    def __str__(self) -> str:
        """As a rule writes it."""
        labelled = {"as": "/".join(self.names), "sense": self.sense, "subject": self.subject}
        parts = [
            self.pos,
            *sorted(self.flags),
            *(f"{name}:{value}" for name, value in labelled.items() if value),
        ]
        return " ".join(filter(None, parts))


# "up" is a particle in "give up".
FORMS = """infinitive present past imperfect future conditional subjunctive imperative participle gerund
plural comparative superlative particle""".split()  # noqa: SIM905


class Tag(NamedTuple):
    """What the tagger takes a word for."""

    pos: str = ""  # a Universal Dependencies tag
    form: str = ""  # one of FORMS


UNREAD = Reading()
UNTAGGED = Tag()


@dataclass(slots=True, eq=False)
class Word:
    """The parts of a contraction, a date or a price are several words that share a span."""

    text: str  # composed, and written out where the source abbreviates
    start: int
    end: int
    kind: Kind = "word"
    hyphenated: bool = False  # hangs on the word before it, as "tu" does in "viens-tu"
    by_digit: bool = False  # a number that names, as that of a telephone, train or room does
    key: str = ""  # `lookup_key(text)`, set by the analysis with what follows
    lemma: str = ""
    lemma_key: str = ""
    tag: Tag = UNTAGGED
    reading: Reading = UNREAD
    rules: tuple[str, ...] = ()  # the patterns that gave the reading

    @property
    def span(self) -> Span:
        return self.start, self.end

    def has(self, flag: str) -> bool:
        return flag in self.reading.flags

    def add_flag(self, flag: str) -> None:
        self.reading = replace(self.reading, flags=self.reading.flags | {flag})
