"""`signloom train qe`."""

from pathlib import Path

import click

from signloom.qe.svr.model import default_path
from signloom.shared.core.extras import require_extra


@click.command()
@click.argument(
    "ratings_file", metavar="RATINGS", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--direction",
    type=click.Choice(["signed-to-spoken", "spoken-to-signed"]),
    default="signed-to-spoken",
    show_default=True,
)
@click.option(
    "--spoken", default="de", show_default=True, help="The language of the texts, for their lemmas."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The model's .json file; its report and plot go beside it. Default: where qe looks for it.",
)
def train_qe(ratings_file: Path, direction: str, spoken: str, output: Path | None) -> None:
    """Train the svr quality estimator on RATINGS, a .jsonl, .csv or .tsv file of rated translations."""
    require_extra("qe", "sklearn", "matplotlib")
    from signloom.qe.svr.training import train

    path = output or default_path()
    report = train(ratings_file, direction, spoken, path)
    features = (f"{name} in {count} rows" for name, count in report["features"].items())
    click.echo(f"Features: {', '.join(features)}")
    click.echo(f"{'':24}{'ratings':>10}{'mean':>10}{'Pearson':>10}{'Spearman':>10}")
    for name, figures in [("pooled", report["pooled"]), *report["within_systems"].items()]:
        cells = (f"{'-' if value is None else value:>10}" for value in figures.values())
        click.echo(f"{name:24}{''.join(cells)}")
    click.echo(f"Wrote {path}, with its report and plot beside it as {path.stem}.{direction}.*")
