"""Arrays that are slow to make, kept on disk."""

from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import ZipFile

import numpy as np

from signloom.shared.core.atomic_files import replacing
from signloom.shared.core.settings import settings

Arrays: TypeAlias = dict[str, Any]


def cached_arrays(path: Path, make: Callable[[], Arrays], digest: str = "") -> Arrays:
    """The arrays kept at `path`. They are made anew if it is missing, damaged or from another `digest`."""
    for place in _places(path):
        # A damaged archive makes zipfile and NumPy raise errors of many kinds.
        with suppress(Exception), ZipFile(place) as archive:
            # NumPy alone may stop before the end of an array, where its checksum is compared.
            kept = {name[:-4]: np.load(BytesIO(archive.read(name))) for name in archive.namelist()}
            if kept and kept.pop("digest", "") == digest:
                return kept
    arrays = make()
    with suppress(OSError):  # a read-only home only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as target:
            np.savez(target, **arrays, digest=digest)
    return arrays


def _places(path: Path) -> list[Path]:
    """`path`, then the same file in each cache that was filled in advance."""
    if not path.is_relative_to(cache := settings().cache):
        return [path]
    return [path, *(prepared / path.relative_to(cache) for prepared in settings().prepared_caches)]
