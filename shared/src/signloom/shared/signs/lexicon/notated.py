"""Lexicon entries for signs that are synthesised from notation."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.notation.model import Sign

if TYPE_CHECKING:  # the animator is slow to load, and listing entries does not need it
    from signloom.shared.signs.notation.synthesis import Synthesis


def notated_sign(synthesis: "Synthesis", entry: Entry) -> tuple[Entry, Sign]:
    return notated_entry(replace(entry, hamnosys=synthesis.hamnosys), synthesis.unrealised), synthesis.sign


def notated_entry(entry: Entry, unrealised: Sequence[str]) -> Entry:
    """Its quality falls a little with each symbol that the motion does not show."""
    quality = round(max(1 - 0.05 * len(unrealised), 0.5), 2)
    notes = tuple(f"not realised: {symbol}" for symbol in unrealised)
    return replace(entry, via="notation", quality=quality, notes=notes)
