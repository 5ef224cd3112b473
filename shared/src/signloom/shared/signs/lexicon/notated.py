"""Lexicon entries for signs that were synthesised from notation."""

from dataclasses import replace

from signloom.shared.signs.lexicon.entry import Entry
from signloom.shared.signs.motion.layout import Motion
from signloom.shared.signs.notation.hamnosys import read_hamnosys
from signloom.shared.signs.notation.model import Sign
from signloom.shared.signs.notation.symbols import read_symbols
from signloom.shared.signs.notation.synthesis import Synthesis


def notated_sign(synthesis: Synthesis, entry: Entry) -> tuple[Entry, Motion]:
    """Complete `entry`. Its quality falls a little with each symbol that the motion does not show."""
    quality = round(max(1 - 0.05 * len(synthesis.unrealised), 0.5), 2)
    notes = tuple(f"not realised: {symbol}" for symbol in synthesis.unrealised)
    entry = replace(entry, via="notation", hamnosys=synthesis.hamnosys, quality=quality, notes=notes)
    return entry, synthesis.motion


def read_notation_of(entry: Entry) -> Sign:
    return read_hamnosys(read_symbols(entry.hamnosys or ""))
