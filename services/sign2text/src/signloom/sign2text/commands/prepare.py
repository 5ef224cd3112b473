"""`signloom lexicon prepare`."""

import click

from signloom.shared.signs.library.installed import library
from signloom.sign2text.spotting.vocabulary import vocabulary


@click.command()
@click.option("--signed", multiple=True, help="A sign language, such as ase. May be repeated. [default: all]")
def prepare(signed: tuple[str, ...]) -> None:
    """Prepare the installed signs for recognition, so that no request waits for that.

    ASL takes about a minute. What is already prepared is kept.
    """
    for code in signed or library().signed_codes():
        click.echo(f"{code}: {len(vocabulary(library().lexicon(code)).known):,} signs can be recognised.")
