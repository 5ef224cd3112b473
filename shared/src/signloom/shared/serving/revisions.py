"""What a service's answers depend on besides the request."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from stat import S_ISDIR

import signloom
from signloom.shared.contracts.operation import Service
from signloom.shared.core.settings import Settings, settings

HEADER = "Signloom-Revision"


_bases: dict[Service, tuple[Settings, str, list[str]]] = {}  # worked out once: this runs on every request


def revision(service: Service) -> str:
    """A digest that changes with the code, the settings and the data of `service`."""
    chosen = settings()
    if service not in _bases or _bases[service][0] is not chosen:
        # A model's hub name counts as a folder that does not exist.
        paths = [str(Path(path).expanduser()) for path in service.data(chosen) if path]
        _bases[service] = chosen, _digest(_code(), repr(chosen)), paths
    _, fixed, paths = _bases[service]
    return _digest(fixed, *_states(paths))


@cache
def _code() -> str:
    """A digest of the installed files, which tells two builds of one version apart."""
    roots = sorted(signloom.__path__)
    files = (path for root in roots for path in Path(root).rglob("*.*") if path.suffix != ".pyc")
    return _digest(version("signloom"), *_states(sorted(map(str, files))))


def _states(paths: Iterable[str]) -> Iterator[tuple[str, int, int]]:
    for path in paths:
        try:
            status = os.stat(path)  # noqa: PTH116 - pathlib would triple the time
            yield path, status.st_size, status.st_mtime_ns
            if S_ISDIR(status.st_mode):
                yield from _states(sorted(entry.path for entry in os.scandir(path)))
        except OSError:
            continue


@lru_cache(maxsize=32)
def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
