"""`signloom lexicon export` and `remove`."""

from pathlib import Path

import click

from signloom.gloss2pose.importing.exporting import export_pack
from signloom.gloss2pose.importing.installing import open_pack, remove_pack


@click.command()
@click.argument("name")
@click.argument("folder", type=click.Path(path_type=Path))
def export(name: str, folder: Path) -> None:
    """Write the lexicon NAME to a new FOLDER, as index.csv and .pose files."""
    pack = open_pack(name)
    export_pack(pack, folder)
    click.echo(f"{folder}: {len(pack.entries)} exported.")


@click.command()
@click.argument("name")
def remove(name: str) -> None:
    """Remove the imported lexicon NAME. The files that it was made from stay."""
    remove_pack(name)
    click.echo(f"{name}: removed.")
