"""What a language's `gender.toml` says: how words inflect for gender, and its closed word classes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import regex
from simplemma import is_known

from signloom.shared.contracts.text import Gender

OPPOSITE: dict[Gender, Gender] = {"feminine": "masculine", "masculine": "feminine"}

# Classes whose words also inflect. Any other listed word never does.
_INFLECTING = {"determiner", "being", "greeting", "quantifier", "no_object"}


@dataclass(frozen=True)
class TextWord:
    text: str
    start: int
    key: str  # lower case, and masculine where it inflects: the same for both genders
    kind: str  # its closed class, else "name", "inflecting" or "word"
    gender: Gender | None = None
    counterparts: tuple[str, ...] = ()  # its forms in the other gender

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Grammar:
    def __init__(self, language: str, data: Mapping[str, Any]) -> None:
        self.language = language
        self.data = data
        self._classes = {
            word.replace("_", " "): kind for kind, words in data["classes"].items() for word in words.split()
        }
        self._endings, self._regular, self._irregular = (
            [pair.split("/") for pair in data.get(name, "").split()]
            for name in ("endings", "regular_endings", "irregular")
        )
        self._same_before_vowel = data.get("same_before_vowel", "").split()
        self._uninflected = data.get("uninflected", "").split()
        self._adverb_ending = tuple(data.get("adverb_endings", "").split())
        phrases = [word for word in self._classes if regex.search(r"[ -]|'.", word)]
        self._token = regex.compile(
            r"\L<phrases>(?!\p{L})|\p{L}+(?:'|\d*)|\d+|[^\s\p{L}]",
            regex.IGNORECASE,
            phrases=phrases or ["\0"],
        )
        self._inflection = lru_cache(20_000)(self._inflect)

    def words(self, text: str) -> list[TextWord]:
        matches = list(self._token.finditer(text.replace("’", "'")))
        words: list[TextWord] = []
        opening = True
        capitals_mark_names = not (text.isupper() or self.data.get("capitalises_nouns"))
        for match in matches:
            lower = match[0].lower()
            kind = self._classes.get(lower)
            gender: Gender | None = None
            counterparts: tuple[str, ...] = ()
            if kind is None and match[0][0].isupper() and not opening and capitals_mark_names:
                kind = "name"
            elif (kind is None or kind in _INFLECTING) and not self._is_neutralised(lower, text, match.end()):
                gender, counterparts = self._inflection(lower)
            key = counterparts[0] if gender == "feminine" else lower
            kind = kind or self._classes.get(key) or self._open_class(lower, gender)
            words.append(TextWord(text[slice(*match.span())], match.start(), key, kind, gender, counterparts))
            opening = lower in ".!?:" or (opening and not lower[0].isalnum())
        # In "un homme", the determiner's gender is the noun's own.
        return [
            replace(word, gender=None, counterparts=())
            if word.kind in ("determiner", "quantifier") and following and following.kind == "fixed"
            else word
            for word, following in zip_longest(words, words[1:])
        ]

    def _open_class(self, word: str, gender: Gender | None) -> str:
        return "inflecting" if gender else "adverb" if word.endswith(self._adverb_ending) else "word"

    def _is_neutralised(self, word: str, text: str, end: int) -> bool:
        """French says "ton amie", not "ta amie"."""
        return word in self._same_before_vowel and bool(regex.match(r"\s[aeéèêiîouh]", text, pos=end))

    def _inflect(self, word: str) -> tuple[Gender | None, tuple[str, ...]]:
        sides: list[tuple[Gender, int]] = [("masculine", 0), ("feminine", 1)]
        for gender, side in sides:
            if listed := [pair[1 - side] for pair in self._irregular if pair[side] == word]:
                return gender, tuple(listed)
        if len(word) < 2 or word.endswith("'") or word in self._uninflected:
            return None, ()
        for gender, side in reversed(sides):
            forms = [
                form
                for pair in self._regular + self._endings
                if word.endswith(pair[side])
                and len(form := word.removesuffix(pair[side]) + pair[1 - side]) > 1
                and self._classes.get(form, "being") in _INFLECTING
                and (pair in self._regular or is_known(form, self.language))
                # "malade" does not give "maladee", and "fatigué" has only one feminine.
                and not (pair[side] == "" and word.endswith(pair[1 - side]))
            ]
            if forms:
                return gender, tuple(dict.fromkeys(forms))
        return None, ()


def rewrite(text: str, changes: Mapping[TextWord, str]) -> str:
    """`text` with other forms for some words, in their case, and spaced as elision needs."""
    for word, form in sorted(changes.items(), key=lambda change: -change[0].start):
        if word.text[0].isupper():
            form = form.upper() if word.text.isupper() and len(word.text) > 2 else form.capitalize()
        rest = text[word.end :]
        if form.endswith("'") != word.text.endswith(("'", "’")):
            rest = rest.lstrip() if form.endswith("'") else f" {rest}"
        text = text[: word.start] + form + rest
    return text
