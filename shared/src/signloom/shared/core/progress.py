"""The progress of a long job: a bar in a terminal, and elsewhere a line now and then."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from tqdm import tqdm

LOGGED_SECONDS = 10.0
_Item = TypeVar("_Item")


def progress(items: Iterable[_Item] | None, title: str | None = None, **options: Any) -> "tqdm[_Item]":
    """`options` are those of tqdm."""
    if not sys.stderr.isatty():
        options |= {"file": _Lines(), "mininterval": LOGGED_SECONDS, "delay": LOGGED_SECONDS}
        if "bar_format" not in options:
            options["ncols"] = 0  # the figures, with no bar
    return tqdm(items, title, **options)


@contextmanager
def progress_of_passes(first: str, later: str) -> Iterator[Callable[[float], None]]:
    """For a job that goes through its input more than once, and tells the share done: 0 as a pass starts."""
    bars: list[tqdm[object]] = []

    def show(share: float) -> None:
        if share:
            bars[-1].update(share - bars[-1].n)
            return
        if bars:
            bars[-1].close()
        title, layout = later if bars else first, "{l_bar}{bar}| {elapsed}<{remaining}"
        bars.append(progress(None, title, total=1, bar_format=layout, miniters=0, delay=0.5, leave=False))

    try:
        yield show
    finally:
        if bars:
            bars[-1].close()


class _Lines(io.StringIO):
    """Gives each state of a bar its own line of standard error."""

    def write(self, text: str) -> int:
        if line := text.strip():
            print(line, file=sys.stderr, flush=True)
        return len(text)
