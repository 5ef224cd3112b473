"""Which sign stands for which words, in any order, and what is left over on either side."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, replace

from signloom.qe.evidence.meanings import MeaningUnit
from signloom.qe.evidence.word_index import WordIndex
from signloom.qe.inputs.numbers import parts_of
from signloom.qe.inputs.signing import ShownSign
from signloom.qe.inputs.text import Text, key_of
from signloom.shared.spoken.folding import written_words
from signloom.shared.spoken.morphology import LONGEST_WORD
from signloom.shared.spoken.wording import is_grammar, is_negative_sign

_LONGEST_RUN = 6  # signs of one number
_POINTING = re.compile(r"(?:ix|index|poss|pro)(?![a-z])", re.IGNORECASE)


@dataclass
class Alignment:
    text: Text
    signs: list[ShownSign]
    unsigned: list[MeaningUnit]  # words with no sign
    unworded: list[ShownSign]  # signs with no words
    pairs: list[tuple[MeaningUnit, ShownSign]] = field(default_factory=list)

    def pair_by(
        self, of_meaning: Callable[[MeaningUnit], Hashable], of_sign: Callable[[ShownSign], Hashable]
    ) -> None:
        """One to one, where both keys are equal and not None."""
        if not (self.unsigned and self.unworded):
            return
        waiting: dict[Hashable, deque[ShownSign]] = defaultdict(deque)
        for sign in self.unworded:
            waiting[of_sign(sign)].append(sign)
        waiting.pop(None, None)
        self._take(lambda meaning: queue.popleft() if (queue := waiting.get(of_meaning(meaning))) else None)

    def pair_numbers(self) -> None:
        """A number may be signed in parts, as VIER ZWANZIG or 1 1 7, and a time as one gloss."""
        if not (self.unworded and any(meaning.number for meaning in self.unsigned)):
            return
        language, spare = self.text.language, {id(sign) for sign in self.unworded}
        runs: dict[tuple[str, ...], list[ShownSign]] = {}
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

        def partner(meaning: MeaningUnit) -> ShownSign | None:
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
        holders = WordIndex[ShownSign](self.text.language)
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
        written = WordIndex[bool](self.text.language)
        for word in self.text.words:
            written.add(word.text, True, grammar=True)
        negative = self.text.negations or any(meaning.negation for meaning, _ in self.pairs)
        counted = {parts_of(sign.gloss, self.text.language) for _, sign in self.pairs}

        def excused(sign: ShownSign) -> bool:
            if self.counts(sign):
                return parts_of(sign.gloss, self.text.language) in counted
            if self.negates(sign) and not (negative or self.text.implied_negations):
                return False
            return bool(
                _POINTING.match(sign.gloss) or written.find(sign.gloss, grammar=not self.negates(sign))
            )

        self.unworded = [sign for sign in self.unworded if not excused(sign)]

    def points(self, sign: ShownSign) -> bool:
        words = Text(sign.gloss[:LONGEST_WORD].lower(), self.text.language).words
        return bool(_POINTING.match(sign.gloss)) or [word.reading.pos for word in words] in (
            ["PRON"],
            ["DET"],
        )

    def negates(self, sign: ShownSign) -> bool:
        return is_negative_sign(sign.gloss, self.text.language)

    def counts(self, sign: ShownSign) -> bool:
        return parts_of(sign.gloss, self.text.language) not in (None, ("1",)) or sign.gloss == "1"

    def _take(self, partner: Callable[[MeaningUnit], ShownSign | None]) -> None:
        found = [(meaning, partner(meaning)) for meaning in self.unsigned]
        self.pairs += [(meaning, sign) for meaning, sign in found if sign]
        self.unsigned = [meaning for meaning, sign in found if not sign]
        taken = {id(sign) for _, sign in found}
        self.unworded = [sign for sign in self.unworded if id(sign) not in taken]


def align(
    text: Text, meanings: list[MeaningUnit], signs: list[ShownSign], trust_spans: bool = False
) -> Alignment:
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
