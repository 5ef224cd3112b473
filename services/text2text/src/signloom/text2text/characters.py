"""Replaces what a model cannot read by placeholders, and restores the letters that it cannot write."""

import unicodedata
from dataclasses import dataclass, replace
from itertools import count
from typing import TypeAlias

import regex
from simplemma import is_known

from signloom.shared.contracts.text import Untranslated
from signloom.text2text.models.pieces import UNWRITABLE, Pieces

_LONGEST_WORD = 40
_PART = regex.compile(
    # Copied whatever the model: addresses, mark-up (which could pass for a control token), and numbers
    # such as 1½ or 10², which tokenizers flatten to other numbers.
    r"""(?P<verbatim>(?:https?://|www\.)[^\s<>"«»]*[^\s<>"«».,;:!?)\]'] | [\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+
        | <[^\s<>]{1,40}> | >>\w+<< | (?:\d[\d.,]*|\p{L}+)?\p{No}+)
    | (?P<word>[\p{L}\p{M}\p{Nd}]+) | (?P<sign>(?!\s)\X)""",
    regex.VERBOSE,
)
_PLAIN = str.maketrans(
    {"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae", "ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d"}
    | dict.fromkeys("“”„«»", '"')
    | dict.fromkeys("‘’‚‹›`´", "'")
    | dict.fromkeys("–—‑−", "-")
)
_INVISIBLE = regex.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_PLACEHOLDER = regex.compile(r"X\d+")
_DAMAGED_WORD = regex.compile(rf"[\p{{L}}{UNWRITABLE}]*{UNWRITABLE}[\p{{L}}{UNWRITABLE}]*")
_LETTERS = "œçàéèêëïîôùûâäöüßìòÿ" + "άέήίόύώϊϋΐΰ"

# Its start, its end, and what the model reads instead: None for a run that is copied.
_Run: TypeAlias = tuple[int, int, str | None]


@dataclass(frozen=True)
class ShieldedText:
    """A sentence as a model can read it."""

    text: str
    before: str  # unreadable signs at either end, such as emoji, never reach the model
    after: str
    copied: dict[str, str]  # placeholder: original
    respelled: dict[str, str]  # Munoz: Muñoz
    unreadable: list[str]

    @property
    def has_words(self) -> bool:
        return any(character.isalpha() for character in _PLACEHOLDER.sub("", self.text))

    def without_stop(self) -> "ShieldedText":
        bare = self.text.rstrip(". ")
        return replace(self, text=bare, after=self.text[len(bare) :] + self.after)

    def restore(self, translation: str) -> str:
        originals = self.respelled | self.copied
        missing = dict(self.copied)

        def original(match: regex.Match[str]) -> str:
            missing.pop(match[0], None)
            return originals[match[0]]

        if originals:
            patterns = [rf"{name}(?!\d)" for name in self.copied]
            patterns += [rf"\b{regex.escape(word)}\b" for word in self.respelled]
            translation = regex.sub("|".join(patterns), original, translation)
        return self.before + " ".join([translation, *missing.values()]) + self.after


def shield(sentence: str, pieces: Pieces) -> ShieldedText:
    text = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", sentence)).split())
    runs, respelled, unreadable = _obstacles(text, pieces)
    taken = set(_PLACEHOLDER.findall(text))
    names = (name for number in count(1) if (name := f"X{number}") not in taken)
    copied: dict[str, str] = {}
    before = after = shown = ""
    position = 0
    for start, end, instead in runs:
        shown += text[position:start]
        position = end
        decoration = instead is None and not any(character.isalnum() for character in text[start:end])
        if decoration and start == 0:
            before = text[: end + text.startswith(" ", end)]
        elif decoration and end == len(text):
            after = text[start - text.endswith(" ", 0, start) :]
        elif instead is None:
            copied[name := next(names)] = text[start:end]
            shown += " " * shown[-1:].isalnum() + name + " " * text[end : end + 1].isalnum()
        else:
            shown += instead
    return ShieldedText((shown + text[position:]).strip(), before, after, copied, respelled, unreadable)


def _obstacles(text: str, pieces: Pieces) -> tuple[list[_Run], dict[str, str], list[str]]:
    """The runs that the model must not see, and `ShieldedText`'s `respelled` and `unreadable`."""

    def readable(part: str) -> bool:
        return all(map(pieces.can_read, part))

    respelled: dict[str, str] = {}
    runs: list[_Run] = []
    unreadable = []
    for part in _PART.finditer(text):
        start, end = part.span()
        if part.lastgroup != "verbatim" and len(part[0]) <= _LONGEST_WORD:
            if readable(part[0]):
                continue
            if (plain := _plain(part[0])).strip() and readable(plain):
                runs.append((start, end, plain))
                if part.lastgroup == "word":
                    respelled[plain] = part[0]
                continue
            unreadable.append(part[0])
        if runs and runs[-1][2] is None and not text[runs[-1][1] : start].strip():
            start = runs.pop()[0]
        runs.append((start, end, None))
    return runs, respelled, unreadable


def repair(translation: str, source: str, language: str, pieces: Pieces) -> tuple[str, list[Untranslated]]:
    """Restore letters that the model cannot write ("c?ur" for "cœur"), from the source or the dictionary."""
    if UNWRITABLE not in translation:
        return translation, []

    lost = []

    def restored(match: regex.Match[str]) -> str:
        word: str = match[0]
        opens_sentence = not any(character.isalnum() for character in translation[: match.start()])
        letters = (
            _LETTERS.upper() if word[0] == UNWRITABLE and opens_sentence else _LETTERS + _LETTERS.upper()
        )
        candidates = [word.replace(UNWRITABLE, letter) for letter in letters if not pieces.can_write(letter)]
        found = next((candidate for candidate in candidates if candidate in source), None) or next(
            (candidate for candidate in candidates if is_known(candidate.lower(), language)), None
        )
        if found is None:
            lost.append(Untranslated(text=word, reason="unwritable"))
        return found or word

    return _DAMAGED_WORD.sub(restored, translation), lost


def _plain(text: str) -> str:
    """Latin letters without their accents, and plain punctuation."""
    letters = unicodedata.normalize("NFD", text.translate(_PLAIN))
    return str(regex.sub(r"(?<=\p{Latin})\p{Mn}+", "", letters))
