"""Glosses in Formal SignWriting (FSW), with spelling, numbers and punctuation."""

import json
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby

from signloom.shared.contracts.glosses import Gloss, Place, Sentence
from signloom.shared.core.errors import NotInstalledError
from signloom.shared.languages import language_with
from signloom.shared.languages.schemas import ManualAlphabet
from signloom.shared.signs.lexicon.entry import WRITING_ONLY
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.notation.signwriting.package import package_file
from signloom.shared.signs.numerals import numeral, read_number
from signloom.shared.signs.spelling import PAUSE, spell_word
from signloom.shared.spoken.folding import lookup_key
from signloom.text2gloss.job import Glossed, GlossingJob
from signloom.text2gloss.signwriting.pictures import WrittenSign, stacked
from signloom.text2gloss.spelling import omitting, spelled_instead, with_glosses

_FULL_STOP, _QUESTION_MARK = "S38800464x496", "S38900464x493"
_ENDINGS = {"wh-question": _QUESTION_MARK, "polar-question": _QUESTION_MARK, "exclamation": "S38810463x495"}
_HEADSHAKE = "M518x524S30122482x476"
# The index finger and its movement, for each place. Model-labelled.
_POINTING: dict[Place, tuple[str, str]] = {
    "signer": ("S10043", "S20500"),
    "addressee": ("S26500", "S10040"),
    "right": ("S26507", "S10047"),
    "left": ("S26501", "S10041"),
    "far-right": ("S26506", "S10046"),
    "far-left": ("S26502", "S10042"),
    "here": ("S10004", "S22a04"),
    "there": ("S22a00", "S10040"),
}
_SWEEP = "S2d508"
_LETTERS_IN_A_SIGN = 8  # FSW's coordinates hold no taller column


class FswWriter:
    def __init__(self, job: GlossingJob) -> None:
        self._job, self._lexicon = job, job.lexicon
        self._signs = lru_cache(4096)(self._without_entry)
        if not _has_signwriting(job.lexicon):
            message = (
                f"No installed sign of '{job.signed}' has SignWriting. Fetch it with: "
                f"signloom lexicon add signpuddle --signed {job.signed}"
            )
            raise NotInstalledError("no-signwriting", message)

    def writable(self, result: Glossed) -> Glossed:
        """A sign that is not written is spelled, and what cannot be spelled is listed as omitted."""
        glosses = [self._written(gloss) for gloss in result.sentence.glosses]
        written = Glossed(with_glosses(result.sentence, glosses), result.omitted)
        return omitting(written, lambda gloss, _: not gloss.signwriting, self._job)

    def _written(self, gloss: Gloss) -> Gloss:
        if gloss.signwriting:
            return gloss
        if gloss.pointing == "index" and gloss.place:
            return gloss.model_copy(update={"signwriting": _pointing(gloss.place, gloss.plural)})
        if gloss.pointing:
            words = self._job.text[slice(*gloss.span)] if gloss.span and not gloss.shows else ""
            return gloss.model_copy(update={"signwriting": self._in_lexicon(words) or self._spelled(words)})
        if twin := self._written_twin(gloss):
            notation = {"hamnosys": twin.entry.hamnosys, "signwriting": twin.entry.signwriting}
            return gloss.model_copy(update={"entry": twin.id, **notation})
        gloss = spelled_instead(gloss, self._job) if gloss.entry else gloss
        signs = self._signs(gloss.gloss, gloss.step == "number")
        return gloss.model_copy(update={"hamnosys": None, "signwriting": signs})

    def _written_twin(self, gloss: Gloss) -> LexiconSign | None:
        """A written sign of the same name and sense, which a recording has outranked."""
        chosen = self._lexicon.by_id.get(gloss.entry or "")
        for sign in self._lexicon.by_gloss.get(lookup_key(gloss.gloss), ()):
            if chosen and sign.entry.signwriting and sign.entry.sense == chosen.entry.sense:
                return sign
        return None

    def _without_entry(self, text: str, is_number: bool) -> str | None:
        numerals = read_number(text, self._job.signed) if is_number else None
        if not numerals:
            return self._spelled(text)
        signs = [self._number(each.name) or self._spelled(each.word or "") for each in numerals]
        return self._number(text) or (" ".join(filter(None, signs)) if all(signs) else None)

    def _number(self, name: str) -> str | None:
        word = numeral(name, self._job.signed)
        return self._in_lexicon(WRITING_ONLY + name) or (
            None if word.ambiguous else self._in_lexicon(word.word)
        )

    def _spelled(self, text: str) -> str | None:
        signs = []
        for paused, pieces in groupby(spell_word(text, self._job.signed) or (), lambda piece: piece is PAUSE):
            letters = [] if paused else [sign for piece in pieces for sign in self._letters(piece.name)]
            if not all(letters):
                return None
            pictures = [WrittenSign.of(letter) for letter in letters if letter]
            starts = range(0, len(pictures), _LETTERS_IN_A_SIGN)
            signs += [stacked(pictures[start : start + _LETTERS_IN_A_SIGN]).fsw() for start in starts]
        return " ".join(signs) or None

    def _letters(self, name: str) -> list[str | None]:
        """A sign for several letters, such as SCH, is written letter by letter where it is not known."""
        if name.isdigit():
            return [self._number(name)]
        sign = _alphabet(self._job.signed).get(name) or self._in_lexicon(WRITING_ONLY + name)
        return [sign] if sign or len(name) == 1 else [self._letters(letter)[0] for letter in name]

    def _in_lexicon(self, gloss: str | None) -> str | None:
        signs = self._lexicon.by_gloss.get(lookup_key(gloss or ""), ())
        return next((sign.entry.signwriting for sign in signs if sign.entry.signwriting), None)


def to_fsw(sentences: Sequence[Sentence]) -> str:
    """Of sentences whose glosses are all written."""
    return " ".join(sign for sentence in sentences for sign in _sentence(sentence))


def _sentence(sentence: Sentence) -> Iterator[str]:
    for shaken, run in groupby(sentence.glosses, lambda gloss: "headshake" in gloss.non_manual):
        glosses = list(run)
        if shaken and not any(gloss.negation for gloss in glosses):  # the head alone says "not"
            yield _HEADSHAKE
        yield from (gloss.signwriting for gloss in glosses if gloss.signwriting)
    yield _ENDINGS.get(sentence.type, _FULL_STOP)


@cache
def _pointing(place: Place, plural: bool) -> str:
    symbols: Sequence[str] = _POINTING[place]
    if plural:
        symbols = (_SWEEP, *(symbol for symbol in symbols if symbol < "S22000"))  # in place of its arrow
    return stacked([WrittenSign.of(f"{symbol}500x500") for symbol in symbols]).fsw()


@lru_cache(maxsize=16)
def _has_signwriting(lexicon: Lexicon) -> bool:
    return any(sign.entry.signwriting for sign in lexicon.signs)


@cache
def _alphabet(signed: str) -> dict[str, str]:
    """The letters of the `signwriting` package, where it is installed and has them."""
    path = package_file(f"fingerspelling/data/{language_with(signed, ManualAlphabet)}.json")
    written = json.loads(path.read_bytes()) if path else {}
    return {
        letter: (signs["default"] if isinstance(signs, dict) else signs)[0]
        for letter, signs in written.items()
    }
