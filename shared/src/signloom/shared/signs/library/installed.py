"""Where packs are found: in the wheel, compiled on first use, or in `SIGNLOOM_HOME`."""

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
from signloom.shared.signs.library.first_use import first_use_packs
from signloom.shared.signs.library.ledger import read_ledger, write_ledger

SHIPPED = Path(__file__).parent / "packs"


class Library:
    """The packs installed at one moment. A user's pack hides a shipped one of the same name.

    A damaged pack stops the languages that it is known to have held, since they would be signed differently
    without it. Others go on, with a warning.
    """

    def __init__(self, folder: Path) -> None:
        self.imported: list[Pack] = []
        self.damaged: dict[str, str] = {}  # what is wrong, by name
        for path in sorted(folder.glob(f"*{SUFFIX}")):
            try:
                self.imported.append(Pack(path))
            except UnavailableError as error:
                if os.path.lexists(path):  # else it was removed just now
                    self.damaged[path.stem] = error.message
                    logging.getLogger("signloom").warning(error.message)
        ledger = read_ledger()
        self._lost = {name: ledger[name] for name in self.damaged if name in ledger}
        held = {pack.name: sorted({entry.signed for entry in pack.entries}) for pack in self.imported}
        if held | self._lost != ledger:
            write_ledger(held | self._lost)
        self._brought = {signed for languages in held.values() for signed in languages}
        self._lexicons: dict[str, Lexicon] = {}
        self._lock = Lock()

    def shipped(self, languages: list[str] | None = None) -> list[Pack]:
        """The packs that come with Signloom. Naming `languages` avoids compiling those of others."""
        paths = [*sorted(SHIPPED.glob(f"*{SUFFIX}")), *first_use_packs(languages or codes("signed"))]
        hidden = {pack.name for pack in self.imported}
        return [_open_shipped(path) for path in paths if path.stem not in hidden]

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
        return Lexicon(languages, self.imported, self.shipped(languages))

    def _damage_to(self, signed: str) -> str | None:
        for name, damage in self.damaged.items():
            languages = with_fallback(signed)
            hidden = (
                entry.signed
                for pack in self.shipped(languages)
                if pack.name == name
                for entry in pack.entries
            )
            if not {*self._lost.get(name, ()), *hidden}.isdisjoint(languages):
                return damage
        return None


def library() -> Library:
    """The current library: a pack that was added, replaced or removed shows in the next call."""
    folder, state = settings().lexicons, []
    with suppress(FileNotFoundError):
        for entry in os.scandir(folder):
            if entry.name.endswith(SUFFIX):
                with suppress(FileNotFoundError):
                    status = entry.stat()
                    state.append((entry.name, status.st_ino, status.st_ctime_ns, status.st_size))
    with _OPENING:
        installed = _library(folder, frozenset(state))
    if installed.damaged:
        current_request().warnings.update(installed.damaged.values())
    return installed


def check_library() -> None:
    """Raise unless the shipped lexicon and the folder of imported ones can be read."""
    library().shipped(["fsl"])


@lru_cache(maxsize=1)
def _library(folder: Path, _state: frozenset[object]) -> Library:
    return Library(folder)


_OPENING = Lock()
_open_shipped = cache(Pack)
