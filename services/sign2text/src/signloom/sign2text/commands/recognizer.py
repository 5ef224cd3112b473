"""`signloom train recognizer`."""

from pathlib import Path

import click

from signloom.shared.core.extras import require_extra
from signloom.shared.signs.library.installed import library
from signloom.shared.transformer.options import refuse_overwriting
from signloom.sign2text.spotting.model import FILE
from signloom.sign2text.spotting.vocabulary import recognizer_folder, vocabulary
from signloom.sign2text.training.examples import read_examples


@click.command()
@click.argument("examples", type=click.Path(exists=True, path_type=Path))
@click.option("--signed", required=True, help="The sign language, such as ase.")
@click.option("--steps", type=click.IntRange(min=1), default=800, show_default=True, help="Of tuning.")
@click.option("--seed", type=click.IntRange(0, 2**32), default=1, show_default=True)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for the model. [default: install it for this language]",
)
@click.option("--replace", is_flag=True, help="Replace the model that is there, once this one is whole.")
def train_recognizer(
    examples: Path, signed: str, steps: int, seed: int, output: Path | None, replace: bool
) -> None:
    """Fit the spotter to EXAMPLES of isolated signs, which it then finds beside the lexicon's.

    EXAMPLES is a CSV file (path, label and optionally split), a folder with a folder of videos or .pose
    files for each sign, or an .npz file of hand landmarks. Validation and test splits are only scored.
    """
    require_extra("train", "torch")
    library().lexicon(signed)
    folder = output or recognizer_folder(signed)
    refuse_overwriting(folder / FILE, replace=replace)
    folder.mkdir(parents=True, exist_ok=True)

    takes = read_examples(examples, click.echo)
    training = takes.pop("train", [])
    labels = {take.label for take in training}
    click.echo(f"{len(training):,} examples of {len(labels):,} signs for training.")

    from signloom.sign2text.training.recognizer import accuracy, fit_recognizer  # needs the extra

    model = fit_recognizer(training, steps, seed)
    model.write(folder / FILE)
    for split, held_out in sorted(takes.items(), reverse=True):
        scored = accuracy(model, held_out)
        click.echo(f"{split}: top-1 {scored.top1:.1%}, top-5 {scored.top5:.1%} of {scored.takes:,} examples.")
    click.echo(f"Saved the model in {folder}.")
    if not output:
        vocabulary(library().lexicon(signed))  # or the first request would wait for it
