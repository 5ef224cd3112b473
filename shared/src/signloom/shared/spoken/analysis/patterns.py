"""The patterns in a language's `[readings]`, which docs/languages.md describes.

Each word is a set of features, so testing a slot is a test for disjoint sets.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias, get_args

from signloom.shared.languages.schemas import PartOfSpeech
from signloom.shared.spoken.folding import lookup_key
from signloom.shared.spoken.word import FORMS, Reading

Features: TypeAlias = frozenset[str]

ANY = "_"  # a feature of every word, mark and edge
GLOSS_TAG = "GLOSS"  # in place of a tagger's tag, where the words are the name of a sign
_MOST_REPEATS = 12
_FLAGS = """omit joined negation denial focus restricts awaits ask polar inverted clause condition plural
singular literal spell reflexive particle participle outside-negation""".split()  # noqa: SIM905
_TESTS = """verb surely-verb infinitive one-letter-ending inflected plural number unknown name noun also-noun
capital uncased acronym letter hyphenated colon time""".split()  # noqa: SIM905
_PARTS_OF_SPEECH = get_args(PartOfSpeech)
# What a pattern may hold besides words, lemmas, endings and classes.
_TOKENS = {
    *_PARTS_OF_SPEECH,
    *(f":{tag}" for tag in (*_PARTS_OF_SPEECH, *FORMS, GLOSS_TAG)),
    *(f"+{flag}" for flag in _FLAGS),
    *(f"?{test}" for test in _TESTS),
}
_WORD = re.compile(r"[=~]?[\w'-]+|[\^$,#]")


@dataclass(frozen=True, slots=True)
class WordTest:
    wanted: tuple[Features, ...]  # one feature from each
    unwanted: Features
    repeats: bool

    def accepts(self, features: Features) -> bool:
        for wanted in self.wanted:
            if wanted.isdisjoint(features):
                return False
        return self.unwanted.isdisjoint(features)


@dataclass(frozen=True, slots=True)
class Rule:
    pattern: str
    before: tuple[WordTest, ...]  # nearest first
    after: tuple[WordTest, ...]
    length: int  # the words that the reading covers
    # The words on each side must have one of these features. Most rules fail this quick test.
    left: Features
    right: Features

    def fits(self, sentence: Sequence[Features], position: int) -> bool:
        """Whether the context of a word that the target accepts is right."""
        return (not self.before or _follow(self.before, 0, sentence, position - 1, -1)) and (
            not self.after or _follow(self.after, 0, sentence, position + 1, 1)
        )


def first_fitting(rules: Iterable[Rule], sentence: Sequence[Features], position: int) -> Rule | None:
    left, right = sentence[position - 1], sentence[position + 1]
    for rule in rules:
        if not (rule.left.isdisjoint(left) or rule.right.isdisjoint(right)) and rule.fits(sentence, position):
            return rule
    return None


def _follow(
    slots: Sequence[WordTest], first: int, sentence: Sequence[Features], position: int, step: int
) -> bool:
    for index in range(first, len(slots)):
        slot = slots[index]
        if slot.repeats:
            for _ in range(_MOST_REPEATS):
                if _follow(slots, index + 1, sentence, position, step):
                    return True
                if not (0 <= position < len(sentence) and slot.accepts(sentence[position])):
                    break
                position += step
            return False
        if not (0 <= position < len(sentence) and slot.accepts(sentence[position])):
            return False
        position += step
    return True


class PatternReader:
    """Reads one language's patterns. Their parts recur, so each is read once."""

    def __init__(self, classes: Mapping[str, Sequence[str]]) -> None:
        self._classes = classes
        self.word_class = cache(self._word_class)
        self.rule = cache(self._read_rule)
        self._slot = cache(self._read_slot)

    def target(self, pattern: str) -> WordTest:
        """Enough to tell whether a word needs the rest of the pattern read."""
        return self._slot(pattern.partition("[")[2].partition("]")[0].partition(" ")[0])

    def _read_rule(self, pattern: str) -> Rule:
        before, (_, *phrase), after = (
            [self._slot(slot) for slot in part.split()] for part in pattern.replace("]", "[").split("[")
        )
        left, right = tuple(reversed(before)), (*phrase, *after)
        return Rule(pattern, left, right, 1 + len(phrase), _nearest(left), _nearest(right))

    def _word_class(self, name: str) -> Features:
        return self._expand(self._classes.get(name, ()))

    def _expand(self, atoms: Sequence[str]) -> Features:
        features: set[str] = set()
        for atom in atoms:
            if atom in _TOKENS:
                features.add(atom)
            elif atom.startswith("@") and atom[1:] in self._classes:
                features |= self.word_class(atom[1:])
            elif _WORD.fullmatch(atom) and atom == atom.lower():
                features.add(lookup_key(atom))
            else:
                raise ValueError(f"Unknown token or class in a pattern: {atom}")
        return frozenset(features)

    def _read_slot(self, text: str) -> WordTest:
        if text == "...":
            text = "!,|^|$|+clause*"
        wanted: list[Features] = []
        unwanted: Features = frozenset()
        for condition in text.removesuffix("*").split("&"):
            if condition[0] == "!":
                unwanted |= self._expand(condition[1:].split("|"))
            elif condition != ANY:
                wanted.append(self._expand(condition.split("|")))
        return WordTest(tuple(wanted), unwanted, text.endswith("*"))


class RuleTable:
    """Patterns in their order. One is parsed when a word first needs it, which keeps the first text quick."""

    def __init__(self, reader: PatternReader, patterns: Iterable[str]) -> None:
        self._reader = reader
        self.targets = {pattern: reader.target(pattern) for pattern in patterns}
        # Words that agree in these features have the same rules.
        self.tested: Features = frozenset().union(
            *{group for slot in self.targets.values() for group in (*slot.wanted, slot.unwanted)}
        )

    def rules_for(self, word: Features) -> tuple[Rule, ...]:
        """Those that may fit this word, whatever surrounds it."""
        return tuple(
            self._reader.rule(pattern) for pattern, slot in self.targets.items() if slot.accepts(word)
        )


class Endings:
    """The endings that some patterns and classes test, as "~ly"."""

    def __init__(self, written: Iterable[str]) -> None:
        self._features = frozenset(map(lookup_key, re.findall(r"~\w+", " ".join(written))))
        self._sizes = sorted({len(feature) - 1 for feature in self._features})

    def of(self, key: str) -> Features:
        return self._features & {"~" + key[-size:] for size in self._sizes if len(key) > size}


def _nearest(slots: Sequence[WordTest]) -> Features:
    features: Features = frozenset()
    for slot in slots:
        if not slot.wanted:
            break
        features |= slot.wanted[0]
        if not slot.repeats:
            return features
    return frozenset([ANY])


@cache
def parse_reading(text: str) -> Reading:
    pos = sense = subject = None
    flags: set[str] = set()
    names: tuple[str, ...] = ()
    for part in text.split():
        if part in _PARTS_OF_SPEECH:
            pos = part
        elif part in _FLAGS:
            flags.add(part)
        elif part.startswith("as:"):
            names = tuple(part[3:].replace("_", " ").split("/"))
        elif part.startswith("sense:"):
            sense = part[6:]
        elif part.startswith("subject:"):
            subject = part[8:]
        else:
            raise ValueError(f"Unknown part of a reading: {part}")
    return Reading(pos, frozenset(flags), names, sense, subject)
