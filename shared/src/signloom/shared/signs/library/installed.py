"""Where packs are found: in the wheel, in the `signwriting` package, or in `SIGNLOOM_HOME`."""

import logging
import os
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from threading import Lock

from signloom.shared.core.current_request import current_request
from signloom.shared.core.errors import InvalidInputError, UnavailableError
from signloom.shared.core.settings import settings
from signloom.shared.languages import codes, with_fallback
from signloom.shared.signs.lexicon.lexicon import Lexicon
from signloom.shared.signs.lexicon.pack import SUFFIX, Pack
from signloom.shared.signs.library.dsgs import dsgs_pack
from signloom.shared.signs.library.known_languages import read_known_languages, write_known_languages

SHIPPED = Path(__file__).parent / "packs"


class Library:
    """The packs installed at one moment. A user's pack takes the place of a shipped one of the same name.

    A damaged pack stops the languages that it is known to have held, since they would be signed differently
    without it. Others go on, with a warning. So it is with every pack of a folder that has gone.
    """

    def __init__(self, folder: Path, gone: bool = False) -> None:
        self.imported: list[Pack] = []
        self.damaged: dict[str, str] = {}  # what is wrong, by name
        for path in sorted(folder.glob(f"*{SUFFIX}")):
            try:
                self.imported.append(Pack(path))
            except UnavailableError as error:
                if os.path.lexists(path):  # else it was removed just now
                    self.damaged[path.stem] = error.message
        known = read_known_languages()
        self.missing = sorted(known) if gone else []
        for name in self.missing:
            self.damaged[name] = (
                f"The lexicon '{name}' has gone with the lexicons folder. Mount that, or create it empty."
            )
        for damage in self.damaged.values():
            logging.getLogger("signloom").warning(damage)
        self._lost = {name: known[name] for name in self.damaged if name in known}
        write_known_languages({pack.name: pack.languages for pack in self.imported} | self._lost)
        self._brought = {signed for pack in self.imported for signed in pack.languages}
        self._lexicons: dict[str, Lexicon] = {}
        self._lock = Lock()

    def shipped(self, languages: list[str] | None = None) -> list[Pack]:
        """The packs that come with Signloom and are not hidden."""
        hidden = {pack.name for pack in self.imported}
        return [pack for pack in shipped_packs(languages) if pack.name not in hidden]

    def packs(self) -> list[Pack]:
        return [*self.imported, *self.shipped()]

    def signed_codes(self) -> list[str]:
        """The sign languages that Signloom knows and any that a pack brings, less those that are stopped."""
        return [code for code in sorted({*codes("signed"), *self._brought}) if not self._damage_to(code)]

    def lexicon(self, signed: str) -> Lexicon:
        """The lexicon of a known sign language, which may hold no sign."""
        if signed not in self._lexicons:
            with self._lock:
                if signed not in self._lexicons:
                    self._lexicons[signed] = self._gather(signed)
        return self._lexicons[signed]

    def _gather(self, signed: str) -> Lexicon:
        if damage := self._damage_to(signed):
            raise UnavailableError("damaged-lexicon", damage)
        if signed not in codes("signed") and signed not in self._brought:
            message = f"Unknown sign language '{signed}'. Use one of: {', '.join(self.signed_codes())}."
            raise InvalidInputError("unknown-language", message)
        languages = with_fallback(signed)
        own = {pack.name: pack for pack in self.imported}
        shipped = [own.pop(pack.name, pack) for pack in shipped_packs(languages)]
        return Lexicon(languages, list(own.values()), shipped)

    def _damage_to(self, signed: str) -> str | None:
        languages = with_fallback(signed)
        for name, damage in self.damaged.items():
            hides = any(pack.name == name for pack in shipped_packs(languages))
            if hides or not set(self._lost.get(name, ())).isdisjoint(languages):
                return damage
        return None


def shipped_packs(languages: list[str] | None = None) -> list[Pack]:
    """Those with signs of `languages`, or all."""
    packs = [*_pack_files(), *filter(None, [dsgs_pack() if not languages or "sgg" in languages else None])]
    return [pack for pack in packs if not languages or not set(languages).isdisjoint(pack.languages)]


def library() -> Library:
    """The current library: a pack that was added, replaced or removed shows in the next call."""
    folder, state = settings().lexicons, []
    with suppress(OSError):
        for entry in os.scandir(folder):
            if entry.name.endswith(SUFFIX):
                with suppress(FileNotFoundError):
                    status = entry.stat()
                    state.append((entry.name, status.st_ino, status.st_ctime_ns, status.st_size))
    if state:
        _devices[folder] = _device(folder)
    with _OPENING:
        installed = _library(folder, frozenset(state), not state and _has_gone(folder))
    if installed.damaged:
        current_request().warnings.update(installed.damaged.values())
    return installed


def check_library() -> None:
    """Raise unless the shipped lexicons and the folder of imported ones can be read."""
    shipped_packs(["fsl"])
    if missing := (installed := library()).missing:
        raise UnavailableError("damaged-lexicon", installed.damaged[missing[0]])


def _has_gone(folder: Path) -> bool:
    """Whether a folder with no packs is not the one that held them: a lost mount may leave an empty one."""
    device = _device(folder)
    return device is None or device != _devices.get(folder, device)


def _device(folder: Path) -> int | None:
    try:
        return folder.stat().st_dev
    except OSError:
        return None


@lru_cache(maxsize=1)
def _library(folder: Path, _state: frozenset[object], gone: bool) -> Library:
    return Library(folder, gone)


@cache
def _pack_files() -> list[Pack]:
    return [Pack(path) for path in sorted(SHIPPED.glob(f"*{SUFFIX}"))]


_OPENING = Lock()
_devices: dict[Path, int | None] = {}  # where a folder's packs were last seen
