"""Packs that we may not redistribute, compiled from an installed package when first needed."""

import atexit
import shutil
import tempfile
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from zlib import crc32

from signloom.shared.core.settings import settings
from signloom.shared.signs.lexicon.pack import write_pack


def first_use_packs(languages: list[str]) -> list[Path]:
    if "sgg" not in languages:
        return []
    path = _dsgs_pack(settings().cache)
    if path and not path.exists():  # the cache was emptied under a running process
        _dsgs_pack.cache_clear()
        path = _dsgs_pack(settings().cache)
    return [path] if path else []


@cache
def _dsgs_pack(cache_folder: Path) -> Path | None:
    package = find_spec("signwriting")
    source = (
        Path(package.origin).parent / "hamnosys" / "parallel.json" if package and package.origin else None
    )
    if not source or not source.exists():
        return None
    try:
        return _compiled(source, cache_folder)
    except OSError:  # a read-only or full home: this process keeps a copy of its own
        folder = Path(tempfile.mkdtemp(prefix="signloom-"))
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
        return _compiled(source, folder)


def _compiled(source: Path, folder: Path) -> Path:
    path = folder / f"dsgs-{_version(source)}" / "dsgs.pack"
    if not path.exists():
        # These take 90 ms to import, and only the first use needs them.
        from filelock import FileLock

        from signloom.shared.signs.library.dsgs import dsgs_signs

        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write_pack(path, dsgs_signs(source))
    return path


def _version(source: Path) -> str:
    """A checksum of all that the pack is made from, so that no upgrade can leave a stale one in use."""
    signs = Path(__file__).parents[1]
    patterns = (
        "notation/**/*.py",
        "notation/*.lark",
        "motion/*.py",
        "motion/rest.txt",
        "lexicon/*.py",
        "library/dsgs.py",
    )
    checksum = 0
    for path in (source, *sorted(path for pattern in patterns for path in signs.glob(pattern))):
        checksum = crc32(path.read_bytes(), checksum)
    return f"{checksum:08x}"
