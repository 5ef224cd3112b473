"""What a sentence shows of the meaning of one of its words."""

from collections.abc import Callable, Sequence

from signloom.shared.spoken.analysis.sentence import negates
from signloom.shared.spoken.word import Word

_NEAR, _FAR = 4, 10  # in words
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
# WordNet's letters. Any other part of speech is grammatical, "x".
_WORD_CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r", "": ""}


def part_of_speech(word: Word) -> str:
    if word.kind != "word":
        return "NUM" if word.kind == "number" else "PUNCT"
    return word.reading.pos or word.tag.pos


def word_class(pos: str | None) -> str:
    return _WORD_CLASSES.get(pos or "", "x")


def is_content(word: Word) -> bool:
    return word_class(part_of_speech(word)) != "x" and word.reading.flags.isdisjoint(("omit", "negation"))


def is_essential(word: Word) -> bool:
    """Whether it negates or is a pronoun, and so is signed even in some doubt."""
    return negates(word) or part_of_speech(word) in ("PRON", "DET")


class Context:
    """`topic_of` gives a lemma's WordNet topic, such as food or time, or 0."""

    def __init__(self, words: Sequence[Word], topic_of: Callable[[str], int]) -> None:
        self._words, self._topic_of = words, topic_of
        self._content = [position for position, word in enumerate(words) if is_content(word)]
        self._parts = list(map(part_of_speech, words))
        self._names = ["#" if word.kind == "number" else word.lemma_key for word in words]

    def around(self, span: range) -> list[int]:
        """The positions of the other words that may tell the topic."""
        own, window = self._names[span.start], range(max(span.start - _FAR, 0), span.stop + _FAR)
        return [at for at in self._content if at in window and at not in span and self._names[at] != own]

    def features(self, span: range, around: Sequence[int]) -> list[str]:
        word, names = self._words[span.start], self._names
        before = range(span.start - 1, -1, -1)[:_NEAR]
        after = range(span.stop, len(names))[:_NEAR]
        found = [f"form {word.key}", f"tag {word.tag.pos} {word.tag.form}", f"length {len(span)}"]
        found += [f"flag {flag}" for flag in word.reading.flags]
        for side, positions in (("<", before), (">", after)):
            if not positions:
                found.append(f"{side}1 PUNCT")
                continue
            first, pair = positions[0], positions[:2]
            found += [
                f"{side}1 {self._parts[first]}",
                f"{side}1 {names[first]}",
                f"{side}1 :{self._words[first].tag.form}",
                f"{side}2 {' '.join([names[at] for at in pair])}",
                f"{side}3 {' '.join([self._parts[at] for at in pair])}",
            ]
            found += self._nearest(side, positions)
        found += {f"with {names[at]}" for at in around}
        return found

    def _nearest(self, side: str, positions: range) -> list[str]:
        """The first word of each part of speech, up to the first noun: often the subject or the object."""
        found: dict[str, str] = {}
        for at in positions:
            pos = self._parts[at]
            if pos == "PUNCT":
                break
            found.setdefault(pos, f"{side}{pos} {self._names[at]}")
            if pos in _NOMINAL:
                topic = self._topic_of(self._names[at]) if pos == "NOUN" else 0
                found.setdefault("topic", f"{side}topic {topic or pos}")
            if pos == "NOUN":
                break
        return list(found.values())
