"""The progress of a long job: a bar in a terminal, and elsewhere a line now and then."""

import io
import sys
from collections.abc import Iterable
from typing import Any, TypeVar

from tqdm import tqdm

LOGGED_SECONDS = 10.0
_Item = TypeVar("_Item")


def progress(items: Iterable[_Item] | None, title: str | None = None, **options: Any) -> "tqdm[_Item]":
    """`options` are those of tqdm."""
    if not sys.stderr.isatty():
        options |= {"file": _Lines(), "ncols": 0, "mininterval": LOGGED_SECONDS, "delay": LOGGED_SECONDS}
    return tqdm(items, title, **options)


class _Lines(io.StringIO):
    """Gives each state of a bar its own line of standard error."""

    def write(self, text: str) -> int:
        if line := text.strip():
            print(line, file=sys.stderr, flush=True)
        return len(text)
