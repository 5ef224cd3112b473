"""`signloom study create`, `link`, `report` and `export`."""

from pathlib import Path

import click

from signloom.gateway.commands.options import FILE, FOLDER
from signloom.gateway.studies import export as files
from signloom.gateway.studies.creation import create_study
from signloom.gateway.studies.plan import read_plan
from signloom.gateway.studies.results import Results, translations_in_file
from signloom.gateway.studies.store import LINK_PREFIX, open_study
from signloom.shared.core.extras import require_extra

_url = click.option(
    "--url", default="http://127.0.0.1:8080", show_default=True, help="Where raters reach the gateway."
)


@click.command()
@click.argument("plan", type=FILE)
@click.option("--name", help="Default: the plan's file name.")
@_url
def create(plan: Path, name: str | None, url: str) -> None:
    """Render the study that the TOML file PLAN describes, and print each rater's link."""
    name = name or plan.stem
    for rater, secret in create_study(name, read_plan(plan)).items():
        _print_link(url, name, rater, secret)
    click.echo("Give each rater one link; they are not shown again. Then run: signloom serve", err=True)


@click.command()
@click.argument("name")
@click.argument("rater")
@_url
def link(name: str, rater: str, url: str) -> None:
    """Print a new link for RATER. The old one stops working, and the ratings stay."""
    with open_study(name) as study:
        secret = study.new_link(rater)
    _print_link(url, name, rater, secret)


@click.command()
@click.argument("name")
@click.option("-o", "--output", type=FOLDER, help="For the plot and corrections. Default: NAME-report.")
def report(name: str, output: Path | None) -> None:
    """Rank the systems of the study NAME, or of a file of ratings such as `train qe` reads."""
    require_extra("study", "scipy", "matplotlib")
    from signloom.gateway.studies.analysis import rank_systems
    from signloom.gateway.studies.report import describe_raters, describe_systems, plot

    results = None if Path(name).suffix else _results(name)
    translations = results.translations() if results else translations_in_file(Path(name))
    standings = rank_systems(translations)
    click.echo("\n".join(describe_systems(standings, translations)))
    folder = output or Path(f"{Path(name).stem}-report")
    folder.mkdir(parents=True, exist_ok=True)
    plot(standings, folder / "systems.png")
    if results:
        click.echo("\n".join(describe_raters(results)))
        files.write_corrections(results, folder / "corrections.csv")
    click.echo(f"\nWrote systems.png{' and corrections.csv' if results else ''} to {folder}.", err=True)


@click.command()
@click.argument("name")
@click.option("-o", "--output", type=FOLDER, help="Default: NAME-export.")
def export(name: str, output: Path | None) -> None:
    """Write the ratings of the study NAME for Appraise's tools and for `train qe`, and its comments."""
    results = _results(name)
    folder = output or Path(f"{name}-export")
    folder.mkdir(parents=True, exist_ok=True)
    files.write_appraise_scores(results, folder / "scores.csv")
    files.write_training_ratings(results, folder / "ratings.jsonl")
    files.write_comments(results, folder / "comments.csv")
    options = f"--direction {results.contents.direction} --spoken {results.contents.spoken}"
    click.echo(f"Wrote scores.csv, comments.csv and ratings.jsonl to {folder}.", err=True)
    click.echo(f"Train on them with: signloom train qe {folder / 'ratings.jsonl'} {options}", err=True)


def _results(name: str) -> Results:
    with open_study(name) as study:
        return Results(study)


def _print_link(url: str, name: str, rater: str, secret: str) -> None:
    click.echo(f"{rater}\t{url.rstrip('/')}{LINK_PREFIX}/{name}/{secret}/")
