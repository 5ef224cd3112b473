"""Whether the recognised signs support a sentence that a model wrote."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from os.path import commonprefix

import regex

from signloom.shared.contracts.glosses import Span
from signloom.shared.languages import language_data
from signloom.shared.languages.schemas import Wording
from signloom.shared.spoken.accents import without_accents
from signloom.shared.spoken.analysis.number_words import number_value
from signloom.shared.spoken.folding import fold, written_words
from signloom.shared.spoken.scanning.scanner import scanner
from signloom.shared.spoken.wording import is_grammar, is_negative, is_negative_sign

_MOST_UNSUPPORTED = 1 / 3  # of the sentence's content words
_MOST_DROPPED = 1 / 4  # of the signs


@dataclass(frozen=True)
class Signed:
    """One recognised sign."""

    gloss: str
    keywords: Sequence[str] = ()
    headshake: bool = False


@dataclass(frozen=True)
class _ContentWord:
    folded: str
    span: Span
    number: int | None


class Support:
    """`signable` holds folded words that have a sign: writing one that was not signed is an invention."""

    def __init__(self, signs: Sequence[Signed], spoken: str, signable: Collection[str] = ()) -> None:
        self._spoken, self._signable = spoken, signable
        self._wording = language_data(spoken, Wording)
        self._signs = [
            {
                fold(word)
                for word in written_words(" ".join([sign.gloss, *sign.keywords]))
                if self._is_content(word)
            }
            for sign in signs
        ]
        self._signed = set[str]().union(*self._signs)
        self._negative = any(
            sign.headshake or any(is_negative_sign(name, spoken) for name in (sign.gloss, *sign.keywords[:1]))
            for sign in signs
        )

    def unsupported(self, text: str) -> list[Span]:
        """The content words with no sign behind them."""
        return [word.span for word in self._content(text) if not self._stands_for(word, self._signed)]

    def lost_negation(self, text: str) -> str | None:
        if self._negative and not is_negative(text, self._spoken):
            return "its sentence lacks the negation that was signed"
        return None

    def objection(self, text: str) -> str | None:
        """Why `text` may not stand for the signs, if there is a reason."""
        if lost := self.lost_negation(text):
            return lost
        if is_negative(text, self._spoken) and not self._negative:
            return "its sentence has a negation that was not signed"
        content = self._content(text)
        if any(self._reverses_a_sign(word) for word in content):
            return "its sentence says the opposite of a sign"
        unsupported = [word for word in content if not self._stands_for(word, self._signed)]
        if any(map(self._has_sign, unsupported)) or len(unsupported) > _MOST_UNSUPPORTED * len(content):
            return "its sentence says things that were not signed"
        dropped = [
            own for own in self._signs if own and not any(self._stands_for(word, own) for word in content)
        ]
        if len(dropped) > _MOST_DROPPED * len(self._signs):
            return "its sentence leaves out signs"
        return None

    def _has_sign(self, word: _ContentWord) -> bool:
        return word.number is not None or any(form in self._signable for form in _forms(word.folded))

    def _stands_for(self, word: _ContentWord, signed: set[str]) -> bool:
        """A word with a sign of its own needs that sign. Any other may be derived from one."""
        if not self._has_sign(word):
            return any(_related(word.folded, own) for own in signed)
        if self._is_compound_number(word):
            return any(form in word.folded for own in signed for form in _forms(own))
        forms = _forms(word.folded) & signed
        # Without their endings, "sixty" and "1000" are other numbers.
        return any(word.number is None or self._number(form) in (word.number, None) for form in forms)

    def _is_compound_number(self, word: _ContentWord) -> bool:
        """Whether it has no sign of its own, and all its parts were signed: FÜNF ZWANZIG, fünfundzwanzig."""
        if word.number is None or not word.folded.isalpha() or word.folded in self._signable:
            return False
        parts = [form for own in self._signed for form in _forms(own)]
        compound = r"\L<parts>(?:\L<joints>?\L<parts>)+"
        return bool(
            parts and regex.fullmatch(compound, word.folded, parts=parts, joints=self._wording.grammar)
        )

    def _reverses_a_sign(self, word: _ContentWord) -> bool:
        """As "impossible" does POSSIBLE, or "hope" HOPELESS."""
        if not _forms(word.folded).isdisjoint(self._signed):
            return False
        return any(self._negates(word.folded, own) or self._negates(own, word.folded) for own in self._signed)

    def _negates(self, word: str, other: str) -> bool:
        stems = {word.removeprefix(prefix) for prefix in self._wording.negating_prefixes}
        stems |= {word.removesuffix(suffix) for suffix in self._wording.negating_suffixes}
        return any(stem in _forms(other) or other in _forms(stem) for stem in stems - {word})

    def _number(self, word: str) -> int | None:
        return int(word) if regex.fullmatch("-?[0-9]{1,18}", word) else number_value(word, self._spoken)

    def _content(self, text: str) -> list[_ContentWord]:
        return [
            _ContentWord(fold(part), word.span, self._number(part.lower()))
            for word in scanner(self._spoken).words(text)
            for part in written_words(word.text)
            if self._is_content(part)
        ]

    def _is_content(self, word: str) -> bool:
        return word[-1].isalnum() and not (
            is_grammar(word, self._spoken) or is_negative_sign(word, self._spoken)
        )


def _forms(word: str) -> set[str]:
    """Itself, and without a short ending."""
    return {word, *(word[:-cut] for cut in (1, 2) if len(word) - cut >= 3)}


def _related(first: str, second: str) -> bool:
    """The same word, a form of it, or a compound that holds it. Numbers must be equal."""
    short, long = sorted(map(without_accents, (first, second)), key=len)
    if short.isdigit() or len(short) < 3:
        return short == long
    shared = len(commonprefix([short, long]))  # noqa: RUF071 - these are words, not paths
    is_inflected = shared >= max(3, len(short) - 2) and len(long) - shared <= 5
    return is_inflected or (len(short) >= 4 and short in long)
