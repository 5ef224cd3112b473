"""Gloss lines against a lexicon: which sign a name stands for, and the shortest way to write a sign."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from itertools import product
from typing import Any, get_args

from signloom.shared.contracts.glosses import Gloss, Place, Sentence
from signloom.shared.core.errors import TooLargeError
from signloom.shared.core.settings import settings
from signloom.shared.signs.gloss_line.syntax import (
    SPELL_PREFIX,
    ParsedLine,
    format_line,
    mistake,
    parse_line,
    slot_of,
)
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.pointing import pointing_gloss, pointing_signs
from signloom.shared.spoken.folding import lookup_key

_ENTRY_ID = re.compile(r"[a-z][\w.-]*:(?!//)\S.*")
_LINE_MARKS = re.compile(rf"^(?i:{SPELL_PREFIX}).|.\]$|^<.*>$")
_LONGEST_COMPARED = 60
_MOST_NAMED = 20  # unknown signs
_POINTING: dict[str, dict[str, Any]] = {
    pointing_gloss(place, possessive=possessive, plural=plural): {
        "pointing": "possessive" if possessive else "index",
        "place": place,
        "plural": plural,
    }
    for place, possessive, plural in product(get_args(Place), (False, True), (False, True))
}
_UNSET = Gloss(gloss="-")
# What a name may imply, most first.
_IMPLIED = (
    ("entry", "hamnosys", "signwriting", "pointing", "place", "plural"),
    ("entry", "hamnosys", "signwriting"),
    ("hamnosys", "signwriting", "pointing", "place", "plural"),
    ("hamnosys", "signwriting"),
    ("hamnosys",),
    ("signwriting",),
)


def text_lines(text: str) -> list[str]:
    return [line for line in re.split(r"[\r\n]+", text) if line.strip()]


def check_length(characters: int) -> None:
    """Glosses may be longer than their text: "%" becomes a word."""
    if characters > (limit := 2 * settings().max_text_characters):
        message = f"The glosses have {characters} characters; the limit is {limit}. Send fewer at a time."
        raise TooLargeError("text-too-long", message)


class GlossLines:
    """Reads and writes the lines of one sign language. Without `spoken`, any keyword names a sign."""

    def __init__(self, lexicon: Lexicon, spoken: str | None = None) -> None:
        self._lexicon, self._spoken = lexicon, spoken
        self._pointing = pointing_signs(lexicon.signed)
        self._pointing_names = {name.upper(): name for name in self._pointing}

    def read(self, line: str, spell_unknown: bool = False) -> Sentence:
        """A sentence that can be signed as it is, so with no slot."""
        parsed = parse_line(line)
        for gloss, position in zip(parsed.sentence.glosses, parsed.positions, strict=True):
            if slot_of(gloss):
                raise mistake(line, position, "Only a phrasebook row can have a slot.")
        return self.resolve(parsed, spell_unknown)

    def whole_name(self, name: str) -> Gloss | None:
        """The sign of this name, whatever marks the name holds."""
        return self.completed(Gloss(gloss=name)) if self._named(name) else None

    def listed(self, item: str) -> list[Gloss]:
        """An item of a list of glosses: a name, even with spaces in it, unless it is written as a line."""
        is_line = _LINE_MARKS.search(item) or _ENTRY_ID.fullmatch(item)
        if not is_line:
            return [Gloss(gloss=item)]
        return [whole] if (whole := self.whole_name(item)) else self.read(item, spell_unknown=True).glosses

    def resolve(self, parsed: ParsedLine, spell_unknown: bool = False) -> Sentence:
        """With each sign's entry and notation. An unknown entry id is never spelled."""
        glosses = []
        unknown: dict[str, tuple[Gloss, int]] = {}
        for gloss, position in zip(parsed.sentence.glosses, parsed.positions, strict=True):
            if found := self.completed(gloss):
                glosses.append(found)
            elif spell_unknown and not (gloss.entry or _ENTRY_ID.fullmatch(gloss.gloss)):
                spelled = {"gloss": gloss.gloss.upper(), "step": "fingerspelling"}
                glosses.append(gloss.model_copy(update=spelled))
            else:
                unknown.setdefault((gloss.entry or gloss.gloss)[:_LONGEST_COMPARED], (gloss, position))
        if unknown:
            (gloss, position), others = next(iter(unknown.values())), list(unknown)[1:_MOST_NAMED]
            also = f" Also unknown: {', '.join(others)}." if others else ""
            raise mistake(parsed.text, position, self._unknown(gloss) + also)
        return parsed.sentence.model_copy(update={"glosses": glosses})

    def write(self, sentence: Sentence, full_stop: bool = False) -> str:
        return format_line(self.shortened(sentence), full_stop)

    def shortened(self, sentence: Sentence, keep_entries: bool = False) -> Sentence:
        """Without what the names imply."""
        implied = [fields for fields in _IMPLIED if not (keep_entries and "entry" in fields)]
        return sentence.model_copy(
            update={"glosses": [self._short(one, implied) for one in sentence.glosses]}
        )

    def completed(self, gloss: Gloss) -> Gloss | None:
        """The gloss with what its name or entry implies; None where that is no sign."""
        if gloss.entry:
            sign = self._entry(gloss.entry, gloss.gloss)
        elif gloss.step in ("fingerspelling", "number") or gloss.hamnosys or gloss.signwriting:
            return gloss
        elif name := self._pointing_names.get(gloss.gloss.upper()):
            implied = _POINTING.get(name, {"pointing": "index"})
            return _filled(gloss, name, hamnosys=self._pointing[name], **implied)
        elif slot_of(gloss) or (gloss.pointing and gloss.place and not self._named(gloss.gloss)):
            return gloss
        else:
            sign = self._named(gloss.gloss)
        if sign is None:
            return None
        entry = sign.entry
        return _filled(
            gloss, entry.gloss, entry=sign.id, hamnosys=entry.hamnosys, signwriting=entry.signwriting
        )

    def _named(self, name: str) -> LexiconSign | None:
        """The best sign with this id, gloss or keyword."""
        lexicon, key = self._lexicon, lookup_key(name)
        if sign := lexicon.by_id.get(name):
            return sign
        if signs := lexicon.by_gloss.get(key):
            return signs[0]
        languages = [self._spoken] if self._spoken else lexicon.spoken_languages
        return next((signs[0] for one in languages if (signs := lexicon.by_keyword(one).get(key))), None)

    def _entry(self, entry: str, name: str) -> LexiconSign | None:
        """None unless `name` is one of its glosses: someone may have edited the one and left the other."""
        signs = self._lexicon.by_gloss.get(lookup_key(name), ())
        return next((sign for sign in signs if sign.id == entry), None)

    def _short(self, gloss: Gloss, implied: Sequence[Sequence[str]]) -> Gloss:
        gloss = (
            gloss if gloss.step in ("fingerspelling", "number") else gloss.model_copy(update={"step": None})
        )
        whole = self.completed(gloss)
        for fields in implied if whole else ():
            short = gloss.model_copy(update={field: getattr(_UNSET, field) for field in fields})
            if self.completed(short) == whole:
                return short
        return gloss

    def _unknown(self, gloss: Gloss) -> str:
        lexicon, name = self._lexicon, (gloss.entry or gloss.gloss)[:_LONGEST_COMPARED]
        if other := lexicon.by_id.get(gloss.entry or ""):
            return f"The entry {other.id} is the sign {other.entry.gloss}."
        if gloss.entry or _ENTRY_ID.fullmatch(name):
            problem, advice = f"has no entry {name}", ""
            nearest = get_close_matches(name, lexicon.by_id)
        else:
            problem, advice = f"has no sign {name}", f" To spell it, write {SPELL_PREFIX}{name}."
            keys = get_close_matches(lookup_key(name), lexicon.by_gloss)
            nearest = list(dict.fromkeys(lexicon.by_gloss[key][0].entry.gloss for key in keys))
        hint = f" Nearest: {', '.join(nearest)}." if nearest else ""
        return f"'{lexicon.signed}' {problem}.{hint}{advice}"


def _filled(gloss: Gloss, name: str, **implied: Any) -> Gloss:
    unset = {field: value for field, value in implied.items() if not getattr(gloss, field)}
    return gloss.model_copy(update={"gloss": name, **unset})
