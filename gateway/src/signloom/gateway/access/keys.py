"""API keys. The file holds only their SHA-256, which is enough for 256 random bits."""

import hashlib
import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, date, datetime
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from signloom.shared.core.atomic_files import write_whole
from signloom.shared.core.errors import InvalidInputError, NotFoundError, UnavailableError
from signloom.shared.core.settings import settings

_NAME = re.compile(r"[\w.@-]{1,64}", re.ASCII)


Right: TypeAlias = Literal["phrasebook"]  # beyond translating, which every key may do


class Key(BaseModel):
    sha256: str
    issued: date
    rights: list[str] = []


class _KeyFile(BaseModel):
    version: Literal[1]
    keys: dict[str, Key]


def issue_key(name: str, rights: Iterable[Right] = ()) -> str:
    if not _NAME.fullmatch(name):
        raise InvalidInputError("invalid-name", "A key's name is up to 64 letters, digits and . @ _ -")
    secret = f"slk_{secrets.token_urlsafe(32)}"
    with _editing() as keys:
        if name in keys:
            raise InvalidInputError("key-exists", f"The key '{name}' exists. Revoke it, or use another name.")
        keys[name] = Key(sha256=_hashed(secret), issued=datetime.now(UTC).date(), rights=sorted(set(rights)))
    return secret


def revoke_key(name: str) -> None:
    with _editing() as keys:
        if keys.pop(name, None) is None:
            raise NotFoundError("unknown-key", f"No key is named '{name}'. See: signloom keys list")


def read_keys() -> dict[str, Key]:
    try:
        return _KeyFile.model_validate_json(settings().keys.read_bytes()).keys
    except FileNotFoundError:
        return {}
    except (OSError, ValidationError):
        message = "The file of API keys cannot be read. Check SIGNLOOM_KEYS_FILE and its permissions."
        raise UnavailableError("damaged-keys", message) from None


class Keyring:
    """The keys as the file has them now."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._state: tuple[int, int, int] | None = None
        self._keys: dict[str, Key] = {}
        self._names: dict[str, str] = {}
        # Never unset: neither revoking the last key nor losing the file may open the gateway.
        self.in_use = settings().keys_file is not None

    def refresh(self) -> None:
        try:
            status = self._path.stat()
        except OSError as error:
            self._state, self._keys, self._names = None, {}, {}
            self.in_use |= not isinstance(error, FileNotFoundError | NotADirectoryError)
            return
        self.in_use = True
        if (state := (status.st_ino, status.st_mtime_ns, status.st_size)) != self._state:
            self._keys = read_keys()
            self._names = {key.sha256: name for name, key in self._keys.items()}
            self._state = state

    def digest_of(self, name: str) -> str | None:
        return key.sha256 if (key := self._keys.get(name)) else None

    def grants(self, name: str, right: Right) -> bool:
        return name in self._keys and right in self._keys[name].rights

    def name_of(self, secret: str) -> str | None:
        return self._names.get(_hashed(secret))


def keyring() -> Keyring:
    ring = _keyring(settings().keys)
    ring.refresh()
    return ring


_keyring = cache(Keyring)


@contextmanager
def _editing() -> Iterator[dict[str, Key]]:
    path = settings().keys
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock")):
        keys = read_keys()
        yield keys
        write_whole(path, _KeyFile(version=1, keys=keys).model_dump_json(indent=2).encode())


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
