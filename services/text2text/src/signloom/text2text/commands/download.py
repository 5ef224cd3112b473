"""`signloom models download`."""

import click

from signloom.shared.core.errors import InvalidInputError, SignloomError
from signloom.text2text.models.manifest import Manifest
from signloom.text2text.models.store import converted, discard_if_damaged, is_ready
from signloom.text2text.models.table import model_table, route


@click.command()
@click.argument("pairs", nargs=-1)
@click.option("--all", "everything", is_flag=True, help="Every model of the table.")
def download(pairs: tuple[str, ...], everything: bool) -> None:
    """Fetch and convert the models for PAIRS, such as en-fr or de-it, for offline use.

    Without PAIRS, list the table of models.
    """
    if not pairs and not everything:
        for pair, model in model_table().items():
            click.echo(f"{pair}  {'ready' if is_ready(model) else 'not downloaded':14}  {model}")
        click.echo("Name pairs to download, such as en-fr, or give --all.")
        return
    wanted = [pair.lower().split("-") for pair in (*pairs, *(model_table() if everything else ()))]
    if malformed := ["-".join(pair) for pair in wanted if len(set(pair)) != 2 or len(pair) != 2]:
        raise InvalidInputError("invalid-request", f"'{malformed[0]}' is not a pair such as en-fr.")
    failures = []
    for leg in dict.fromkeys(leg for source, target in wanted for leg in route(source, target)):
        click.echo(f"{leg.source}-{leg.target}  {leg.model} ... ", nl=False)
        try:
            discard_if_damaged(leg.model)
            Manifest.read(converted(leg.model)).instruction(leg)
        except SignloomError as error:
            failures.append(error)
            click.echo("failed")
        else:
            click.echo("ready")
    if failures:
        raise failures[0]
