"""Arrays that are slow to make, kept on disk."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeAlias
from zipfile import BadZipFile

import numpy as np

from signloom.shared.core.atomic_files import replacing

Arrays: TypeAlias = dict[str, Any]


def cached_arrays(path: Path, make: Callable[[], Arrays], digest: str = "") -> Arrays:
    """The arrays kept at `path`. They are made anew if it is missing, damaged or from another `digest`."""
    with suppress(OSError, ValueError, EOFError, BadZipFile), path.open("rb") as file, np.load(file) as kept:
        if kept.get("digest", "") == digest:
            return {name: kept[name] for name in kept if name != "digest"}
    arrays = make()
    with suppress(OSError):  # a read-only home only costs time
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as target:
            np.savez(target, digest=digest, **arrays)
    return arrays
