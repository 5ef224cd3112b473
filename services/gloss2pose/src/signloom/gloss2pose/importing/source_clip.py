"""What a source hands to the compiler."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

from signloom.shared.signs.lexicon.entry import Entry

# Told the name of what is left out, and why.
OnSkip: TypeAlias = Callable[[str, str], None]

UNNUMBERED = 0  # a variant for the compiler to number


@dataclass(frozen=True)
class SourceClip:
    path: Path  # a video or a .pose file
    entry: Entry  # the compiler fills in quality, notes and seams, and makes the id unique
    name: str  # for messages
    # The part of the file to search, in seconds.
    start: float = 0
    end: float | None = None
    # The sign's own bounds, in seconds from the start of the file, where they are known.
    sign_start: float | None = None
    sign_end: float | None = None
    left_dominant: bool | None = None  # None: find out
    redrawn_hand: str | None = None  # HamNoSys for a dominant hand whose fingers the camera cannot see
    compiled: bool = False  # an exported sign, which is taken as it is
