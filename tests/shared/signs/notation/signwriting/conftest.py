import pytest

from signloom.shared.signs.notation.synthesis import from_signwriting


@pytest.fixture(scope="session")
def fsw():
    """fsw("10020@0,0 22a04@0,35") puts each symbol's top left corner that far from 500x500."""

    def written(symbols, sequence=""):
        placed = (symbol.replace(",", "@").split("@") for symbol in symbols.split())
        prefix = "".join(f"S{key}" for key in sequence.split())
        spatials = "".join(f"S{key}{500 + int(x)}x{500 + int(y)}" for key, x, y in placed)
        return f"{'A' * bool(prefix)}{prefix}M600x600{spatials}"

    return written


@pytest.fixture(scope="session")
def drawn(fsw):
    return lambda *args: from_signwriting(fsw(*args)).motion
