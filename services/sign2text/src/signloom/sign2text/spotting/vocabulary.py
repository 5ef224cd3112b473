"""Everything that can be recognised in one sign language, embedded once for each lexicon and model."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate
from pathlib import Path
from threading import Lock
from typing import Literal

from signloom.shared.core.settings import settings
from signloom.shared.languages import language_with, sign_language_data, spoken_around
from signloom.shared.languages.schemas import ManualAlphabet, NumberSigns
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.numerals import numeral
from signloom.shared.signs.pointing import pointing_signs, pointing_words
from signloom.shared.spoken.folding import lookup_key
from signloom.sign2text.spotting import model as stored
from signloom.sign2text.spotting.alphabet import Alphabet
from signloom.sign2text.spotting.meanings import Meanings, rarity
from signloom.sign2text.spotting.model import SpotterModel
from signloom.sign2text.spotting.spotter import Spotter
from signloom.sign2text.spotting.template_cache import notation_templates, pack_templates
from signloom.sign2text.spotting.templates import Templates

_building: defaultdict[str, Lock] = defaultdict(Lock)  # by sign language


@dataclass(frozen=True)
class Known:
    gloss: str
    name: str  # shared by the variants of a sign
    synonyms: frozenset[str]
    sign: LexiconSign | None = None  # a recogniser's example, a number or pointing may have no entry
    via: Literal["lexicon", "number", "pointing"] = "lexicon"

    @property
    def is_common(self) -> bool:
        return self.via == "pointing" and not self.gloss.endswith("-PL")


class SignVocabulary:
    def __init__(self, lexicon: Lexicon, model: SpotterModel, signs: list[LexiconSign] | None = None) -> None:
        """`signs` narrows the lexicon."""
        self.signed, self.model = lexicon.signed, model
        signs, notated = lexicon.signs if signs is None else signs, dict(_numbers_and_pointing(lexicon))
        numbers = [known for known in notated if known.via == "number"]
        self.numbers = {word for known in numbers for word in (known.name, *known.synonyms)}
        if not model.reads_written_signs:
            signs, notated = [sign for sign in signs if not sign.entry.word_priorities], {}
        self.known = [*map(_known, signs), *notated]
        for label in model.labels:
            sign = next(iter(lexicon.by_gloss.get(lookup_key(label), [])), None)
            self.known.append(_known(sign) if sign else Known(label, lookup_key(label), frozenset()))
        parts = [_templates_of(signs, model)]
        parts += [notation_templates(self.signed, tuple(notated.values()), model)] if notated else []
        spoken = spoken_around(self.signed)
        rarities = [rarity({known.name, *known.synonyms}, spoken) for known in self.known[: len(signs)]]
        meanings = Meanings(
            [known.name for known in self.known],
            [known.synonyms for known in self.known],
            [known.name for known in notated if known.is_common],
            rarities + [0] * (len(self.known) - len(signs)),
        )
        self.spotter = Spotter(model.weights, Templates.joined([*parts, model.examples]), meanings)

    @cached_property
    def alphabet(self) -> Alphabet | None:
        language = language_with(self.signed, ManualAlphabet)
        return Alphabet(language) if language else None


def recognizer_folder(signed: str) -> Path:
    return settings().models / "recognizer" / signed


def vocabulary(lexicon: Lexicon) -> SignVocabulary:
    """With the recogniser trained for the language, if there is one, else with the shipped weights."""
    path = recognizer_folder(lexicon.signed) / stored.FILE
    path = path if path.is_file() else stored.SHIPPED
    with _building[lexicon.signed]:
        return _vocabulary(lexicon, _model(path, path.stat().st_mtime_ns))


@lru_cache(maxsize=12)
def _model(path: Path, _revision: int) -> SpotterModel:
    return SpotterModel.read(path)


@lru_cache(maxsize=12)
def _vocabulary(lexicon: Lexicon, model: SpotterModel) -> SignVocabulary:
    return SignVocabulary(lexicon, model)


def _templates_of(signs: list[LexiconSign], model: SpotterModel) -> Templates:
    packs = {pack: pack_templates(pack, model) for pack in {sign.pack for sign in signs}}
    offsets = dict(
        zip(packs, accumulate((len(own.lengths) for own in packs.values()), initial=0), strict=False)
    )
    return Templates.joined(packs.values()).only([offsets[sign.pack] + sign.position for sign in signs])


def _known(sign: LexiconSign) -> Known:
    entry = sign.entry
    words = entry.keywords.get(spoken_around(entry.signed) or "", ())
    return Known(entry.gloss, lookup_key(entry.gloss), frozenset(map(lookup_key, words)), sign)


def _numbers_and_pointing(lexicon: Lexicon) -> Iterator[tuple[Known, str]]:
    """The signs that gloss2pose makes with no entry, each with its HamNoSys."""
    signed = lexicon.signed
    for digits, hamnosys in sign_language_data(signed, NumberSigns).signs.items():
        if digits.isdigit():
            word = lookup_key(numeral(digits, signed).word or digits)
            yield Known(digits, digits, frozenset([word]), via="number"), hamnosys
    for gloss, hamnosys in pointing_signs(signed).items():
        words = [lookup_key(word) for word in pointing_words(gloss, spoken_around(signed)) or [gloss]]
        yield Known(gloss, words[0], frozenset(words), via="pointing"), hamnosys
