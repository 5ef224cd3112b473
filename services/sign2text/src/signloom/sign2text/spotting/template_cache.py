"""Embedded signs, kept on disk: animating a dictionary of 10,000 written signs takes a minute."""

import logging
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from importlib.metadata import version

from signloom.shared.core.array_cache import cached_arrays
from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.pack import Pack
from signloom.sign2text.observation import Take, from_motion
from signloom.sign2text.spotting.model import SpotterModel
from signloom.sign2text.spotting.templates import Templates, animated_take, embed_takes, take_of

_VERSION = 4  # raise it when templates are made differently
_PROGRESS_SIGNS = 1000


@lru_cache(maxsize=16)
def pack_templates(pack: Pack, model: SpotterModel) -> Templates:
    def takes() -> Iterator[Take]:
        for position in range(count := len(pack.entries)):
            if position % _PROGRESS_SIGNS == 0 and count > _PROGRESS_SIGNS:
                message = "Preparing %s for recognition, once: %d of %d signs."
                logging.getLogger("signloom").warning(message, pack.name, position, count)
            yield take_of(pack, position)

    return _kept(pack.name, pack.fingerprint, model, takes)


@lru_cache(maxsize=16)
def notation_templates(signed: str, notation: tuple[str, ...], model: SpotterModel) -> Templates:
    """Of signs in HamNoSys."""

    def takes() -> Iterator[Take]:
        from signloom.shared.signs.notation.synthesis import from_hamnosys  # 80 ms to import

        for hamnosys in notation:
            yield animated_take(hamnosys, from_motion(from_hamnosys(hamnosys).motion))

    return _kept(f"{signed}.notation", zlib.crc32("\n".join(notation).encode()), model, takes)


def _kept(name: str, checksum: int, model: SpotterModel, takes: Callable[[], Iterable[Take]]) -> Templates:
    # Each release may animate a notated sign differently.
    digest = f"{_VERSION} {model.fingerprint} {checksum} {version('signloom')}"
    path = settings().cache / "templates" / f"{name}-{model.fingerprint[:8]}.npz"
    return Templates(**cached_arrays(path, lambda: vars(embed_takes(model.weights, takes())), digest))
