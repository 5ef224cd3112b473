"""Which sign stands for which words, in any order, and what is left over on either side."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from os.path import commonprefix
from typing import Generic, TypeVar

from signloom.qe.evidence.findings import Findings
from signloom.qe.evidence.meanings import Meaning
from signloom.qe.inputs.numbers import parts_of
from signloom.qe.inputs.signing import Shown
from signloom.qe.inputs.text import Text, families, key_of, lemma_keys
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import WordForms
from signloom.shared.spoken.folding import written_words
from signloom.shared.spoken.morphology import LONGEST_WORD
from signloom.shared.spoken.wording import is_grammar, is_negative_sign

T = TypeVar("T")

_STEM = 4  # letters
_MOST_NEIGHBOURS = 20
_LONGEST_RUN = 6  # signs of one number
_POINTING = re.compile(r"(?:ix|index|poss|pro)(?![a-z])", re.IGNORECASE)


@dataclass
class Alignment:
    text: Text
    signs: list[Shown]
    unsigned: list[Meaning]  # words with no sign
    unworded: list[Shown]  # signs with no words
    pairs: list[tuple[Meaning, Shown]] = field(default_factory=list)

    def pair_by(
        self, of_meaning: Callable[[Meaning], Hashable], of_sign: Callable[[Shown], Hashable]
    ) -> None:
        """One to one, where both keys are equal and not None."""
        if not (self.unsigned and self.unworded):
            return
        waiting: dict[Hashable, deque[Shown]] = defaultdict(deque)
        for sign in self.unworded:
            waiting[of_sign(sign)].append(sign)
        waiting.pop(None, None)
        self._take(lambda meaning: queue.popleft() if (queue := waiting.get(of_meaning(meaning))) else None)

    def pair_numbers(self) -> None:
        """A number may be signed in parts, as VIER ZWANZIG or 1 1 7, and a time as one gloss."""
        if not (self.unworded and any(meaning.number for meaning in self.unsigned)):
            return
        language, spare = self.text.language, {id(sign) for sign in self.unworded}
        runs: dict[tuple[str, ...], list[Shown]] = {}
        for start in range(len(self.signs)):
            parts: list[str] = []
            for end, sign in enumerate(self.signs[start : start + _LONGEST_RUN], start + 1):
                if id(sign) not in spare or not (own := parts_of(sign.gloss, language)):
                    break
                parts += own
                values = [tuple(parts), ("".join(parts),)]
                if end == start + 1:
                    values += [(part,) for part in own]
                if all(part.isdigit() and len(part) < 10 for part in parts):
                    values.append((str(sum(map(int, parts))),))
                for value in values:
                    runs.setdefault(value, self.signs[start:end])
        used: set[int] = set()

        def partner(meaning: Meaning) -> Shown | None:
            run = runs.get(parts_of(meaning.gloss, language) or ()) if meaning.number else None
            used.update(map(id, run or ()))
            return run[0] if run else None

        self._take(partner)
        self.unworded = [sign for sign in self.unworded if id(sign) not in used]

    def pair_negations(self) -> None:
        """Any negative sign negates. What else is in a phrase or sign, as in PAS-CONTENT, is left to pair."""
        before = len(self.pairs)
        self.pair_by(lambda meaning: meaning.negation or None, lambda sign: self.negates(sign) or None)
        for meaning, sign in self.pairs[before:]:
            if rest := self._besides_negation(sign.gloss):
                self.unworded.append(replace(sign, gloss=rest))
            if meaning.step == "phrase" and (rest := self._besides_negation(meaning.gloss)):
                self.unsigned.append(replace(meaning, gloss=rest, negation=False))

    def _besides_negation(self, gloss: str) -> str:
        language = self.text.language
        content = (word for word in written_words(gloss) if not is_grammar(word, language))
        return "-".join(word for word in content if not is_negative_sign(word, language))

    def pair_by_words(self) -> None:
        """Many to many: a gloss may hold several words, and a phrase or compound take several signs."""
        if not self.unworded:
            return
        holders = _WordIndex[Shown](self.text.language)
        for sign in self.unworded:
            # Negations and numbers have had their turn, and are never near enough to anything else.
            if not self.negates(sign) and not self.counts(sign):
                holders.add(sign.gloss, sign)
        self._take(
            lambda meaning: (
                None
                if meaning.negation or meaning.number or meaning.added
                else holders.find(f"{meaning.words(self.text)} {meaning.gloss}")
            )
        )

    def excuse_grammar(self) -> None:
        """A sign for a word that needs none, a sign repeated, or pointing, invents nothing."""
        if not self.unworded:
            return
        written = _WordIndex[bool](self.text.language)
        for word in self.text.words:
            written.add(word.text, True, grammar=True)
        negative = self.text.negations or any(meaning.negation for meaning, _ in self.pairs)
        counted = {parts_of(sign.gloss, self.text.language) for _, sign in self.pairs}

        def excused(sign: Shown) -> bool:
            if self.counts(sign):
                return parts_of(sign.gloss, self.text.language) in counted
            if self.negates(sign) and not (negative or self.text.implied_negations):
                return False
            return bool(
                _POINTING.match(sign.gloss) or written.find(sign.gloss, grammar=not self.negates(sign))
            )

        self.unworded = [sign for sign in self.unworded if not excused(sign)]

    def points(self, sign: Shown) -> bool:
        words = Text(sign.gloss[:LONGEST_WORD].lower(), self.text.language).words
        return bool(_POINTING.match(sign.gloss)) or [word.reading.pos for word in words] in (
            ["PRON"],
            ["DET"],
        )

    def negates(self, sign: Shown) -> bool:
        return is_negative_sign(sign.gloss, self.text.language)

    def counts(self, sign: Shown) -> bool:
        return parts_of(sign.gloss, self.text.language) not in (None, ("1",)) or sign.gloss == "1"

    def report_breaches(self, findings: Findings, words_are_source: bool) -> None:
        only_written, only_signed = ("lost", "added") if words_are_source else ("added", "lost")
        for meaning in self.unsigned:
            if meaning.negation or meaning.number:
                kind = "negation" if meaning.negation else "number"
                findings.breach(f"{kind}-{only_written}", meaning.words(self.text), meaning.span)
        for sign in self.unworded:
            if self.negates(sign) or self.counts(sign):
                kind = "negation" if self.negates(sign) else "number"
                findings.breach(f"{kind}-{only_signed}", sign.gloss, None, sign)
        for meaning, sign in self._swapped_numbers():
            findings.breach("numbers-swapped", meaning.words(self.text), meaning.span, sign)

    def _swapped_numbers(self) -> Iterator[tuple[Meaning, Shown]]:
        """Signing may reorder phrases, but a number that moves takes its neighbours along."""
        if sum(meaning.number for meaning, _ in self.pairs) < 2:
            return
        places = {id(sign): place for place, sign in enumerate(self.signs)}
        written = sorted(
            (pair for pair in self.pairs if pair[0].span and id(pair[1]) in places),
            key=lambda pair: pair[0].span or (),
        )
        signed = sorted(written, key=lambda pair: places[id(pair[1])])
        in_text, in_signs = _neighbours(written), _neighbours(signed)
        numbers = [pair for pair in written if pair[0].number]
        for index, (one, sign) in enumerate(numbers):
            for other, other_sign in numbers[index + 1 : index + _LONGEST_RUN]:
                if (
                    one.span != other.span
                    and one.gloss != other.gloss
                    and places[id(sign)] > places[id(other_sign)]
                ):
                    a, b = id(one), id(other)
                    kept = len(in_text[a] & in_signs[a]) + len(in_text[b] & in_signs[b])
                    if len(in_text[a] & in_signs[b]) + len(in_text[b] & in_signs[a]) > kept:
                        yield one, sign
                        break

    def _take(self, partner: Callable[[Meaning], Shown | None]) -> None:
        found = [(meaning, partner(meaning)) for meaning in self.unsigned]
        self.pairs += [(meaning, sign) for meaning, sign in found if sign]
        self.unsigned = [meaning for meaning, sign in found if not sign]
        taken = {id(sign) for _, sign in found}
        self.unworded = [sign for sign in self.unworded if id(sign) not in taken]


def align(text: Text, meanings: list[Meaning], signs: list[Shown], trust_spans: bool = False) -> Alignment:
    """`trust_spans` where the signs were made from these very meanings, though maybe under other names."""
    language = text.language
    alignment = Alignment(text, signs, meanings, signs)
    alignment.pair_by(lambda m: m.span and (m.span, m.gloss), lambda s: s.span and (s.span, s.gloss))
    alignment.pair_by(lambda m: key_of(m.gloss), lambda s: key_of(s.gloss))
    if trust_spans:
        alignment.pair_by(lambda m: m.span, lambda s: s.span)
    alignment.pair_by(
        lambda m: parts_of(m.gloss, language) if m.number else None, lambda s: parts_of(s.gloss, language)
    )
    alignment.pair_numbers()
    alignment.pair_negations()
    alignment.pair_by_words()
    alignment.pair_by(lambda m: (m.pointing and not m.added) or None, lambda s: alignment.points(s) or None)
    alignment.unsigned = [meaning for meaning in alignment.unsigned if trust_spans or not meaning.added]
    alignment.excuse_grammar()
    return alignment


def _neighbours(pairs: list[tuple[Meaning, Shown]]) -> dict[int, set[tuple[int, str]]]:
    """For each meaning, by its identity: the glosses up to two places away, with their distances."""
    return {
        id(meaning): {
            (step, pairs[place + step][0].gloss)
            for step in (-2, -1, 1, 2)
            if 0 <= place + step < len(pairs) and not pairs[place + step][0].number
        }
        for place, (meaning, _) in enumerate(pairs)
    }


class _WordIndex(Generic[T]):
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
