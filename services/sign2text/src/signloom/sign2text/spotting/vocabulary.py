"""Everything that can be recognised in one sign language, embedded once for each lexicon and model."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path
from threading import Lock

import numpy as np

from signloom.shared.core.array_cache import Arrays, cached_arrays
from signloom.shared.core.settings import settings
from signloom.shared.languages import language_with
from signloom.shared.languages.schemas import ManualAlphabet
from signloom.shared.signs.lexicon.entry import lookup_key
from signloom.shared.signs.lexicon.lexicon import Lexicon, LexiconSign
from signloom.shared.signs.lexicon.pack import Pack
from signloom.shared.signs.motion.geometry import Array
from signloom.sign2text.spotting import model as stored
from signloom.sign2text.spotting.letters import Alphabet
from signloom.sign2text.spotting.model import SpotterModel
from signloom.sign2text.spotting.spotter import Spotter
from signloom.sign2text.spotting.templates import embed_takes, take_of

_CACHE_VERSION = 1  # raise it when templates are made differently
_building = Lock()


@dataclass(frozen=True)
class Known:
    gloss: str
    sign: LexiconSign | None  # None for a recogniser's example that the lexicon has no entry for


class SignVocabulary:
    def __init__(self, lexicon: Lexicon, model: SpotterModel, signs: list[LexiconSign] | None = None) -> None:
        """`signs` narrows the lexicon."""
        if signs is None:
            # The ranked variants of a SignWriting dictionary take a minute to animate, and are unchecked.
            signs = [sign for sign in lexicon.signs if not sign.entry.word_priorities]
        self.signed, self.model = lexicon.signed, model
        self.known = [Known(sign.entry.gloss, sign) for sign in signs]
        for label in model.labels:
            sign = next(iter(lexicon.by_gloss.get(lookup_key(label), [])), None)
            self.known.append(Known(sign.entry.gloss if sign else label, sign))
        by_pack = {pack: _embedded(pack, model) for pack in {sign.pack for sign in signs}}
        parts = [by_pack[sign.pack][sign.position] for sign in signs]
        lengths = np.array([*map(len, parts), *model.lengths], np.intp)
        names = [lookup_key(known.gloss) for known in self.known]
        self.spotter = Spotter(model.weights, np.concatenate([*parts, model.states]), lengths, names)

    @cached_property
    def alphabet(self) -> Alphabet | None:
        language = language_with(self.signed, ManualAlphabet)
        return Alphabet(self.model.weights, language) if language else None


def recognizer_folder(signed: str) -> Path:
    return settings().models / "recognizer" / signed


def vocabulary(lexicon: Lexicon) -> SignVocabulary:
    """With the recogniser trained for the language, if there is one, else with the shipped weights."""
    path = recognizer_folder(lexicon.signed) / stored.FILE
    path = path if path.is_file() else stored.SHIPPED
    with _building:
        return _vocabulary(lexicon, path, path.stat().st_mtime_ns)


@lru_cache(maxsize=12)
def _vocabulary(lexicon: Lexicon, path: Path, _revision: int) -> SignVocabulary:
    return SignVocabulary(lexicon, SpotterModel.read(path))


def _embedded(pack: Pack, model: SpotterModel) -> list[Array]:
    """Each entry's states. They are kept on disk, since 20,000 entries take seconds."""
    count = len(pack.entries)
    # Each release may animate a notated sign differently.
    digest = f"{_CACHE_VERSION} {model.fingerprint} {pack.fingerprint} {version('signloom')}"
    path = settings().cache / "templates" / f"{pack.name}-{model.fingerprint[:8]}.npz"

    def embed() -> Arrays:
        states, lengths = embed_takes(model.weights, (take_of(pack, position) for position in range(count)))
        return {"states": states, "lengths": lengths}

    kept = cached_arrays(path, embed, digest)
    return np.split(kept["states"], kept["lengths"].cumsum()[:-1])
