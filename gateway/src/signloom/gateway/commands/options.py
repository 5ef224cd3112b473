"""Options and checks that `translate` and `recognize` have in common."""

from collections.abc import Sequence
from pathlib import Path

import click

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)


def output_kind(output: Path | None, kinds: Sequence[str]) -> str | None:
    """The suffix of `output`, without its dot. Checked before any work is done for it."""
    if output is None:
        return None
    kind = output.suffix.lower().removeprefix(".")
    if kind not in kinds:
        raise click.UsageError(f"Name the output with one of: {', '.join(f'.{one}' for one in kinds)}.")
    if not output.parent.is_dir():
        raise click.UsageError(f"The folder {output.parent} does not exist.")
    return kind
