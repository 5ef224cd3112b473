"""`signloom keys issue`, `list` and `revoke`."""

from typing import get_args

import click

from signloom.gateway.access.keys import Right, issue_key, read_keys, revoke_key
from signloom.shared.core.settings import settings


@click.command()
@click.argument("name")
@click.option(
    "--right",
    "rights",
    multiple=True,
    type=click.Choice(get_args(Right)),
    help="phrasebook: the key may save and remove rows.",
)
def issue(name: str, rights: tuple[Right, ...]) -> None:
    """Print a new API key. From then on the gateway asks for one."""
    click.echo(issue_key(name, rights))
    click.echo(f"Keep this key: it is not shown again. Revoke it with: signloom keys revoke {name}", err=True)


@click.command()
def list_keys() -> None:
    """List the keys' names, dates of issue and rights."""
    for name, key in read_keys().items():
        click.echo("\t".join([name, str(key.issued), *key.rights]))


@click.command()
@click.argument("name")
def revoke(name: str) -> None:
    """Revoke the key NAME. A running gateway refuses it at once."""
    revoke_key(name)
    click.echo(f"{name}: revoked.")
    if not read_keys():
        click.echo(f"No key is left, but one is still needed as long as {settings().keys} exists.", err=True)
