"""`signloom train sign2text`."""

import dataclasses
from math import isnan
from pathlib import Path
from typing import Any

import click

from signloom.shared.languages import require_spoken
from signloom.shared.signs.library.installed import library
from signloom.shared.transformer.options import require_trainable, training_options
from signloom.shared.transformer.recipe import Recipe
from signloom.shared.transformer.stored import StoredModel
from signloom.sign2text.training.corpus import read_corpus
from signloom.sign2text.wording.sources import model_folder

_CORPUS = click.Path(exists=True, path_type=Path)
_DEFAULTS = Recipe(dropout=0.1, piece_dropout=0.05, label_smoothing=0.1)
_TUNING_RATE = 0.25  # of the learning rate, after pretraining


@click.command()
@click.argument("corpus", type=_CORPUS)
@click.option("--signed", required=True, help="The sign language, such as sgg.")
@click.option("--spoken", required=True, help="The language of the sentences, such as de.")
@click.option(
    "--input",
    "kind",
    type=click.Choice(["poses", "features", "glosses"]),
    default="poses",
    show_default=True,
    help="What the model reads: landmarks, .npy arrays such as I3D, or the glosses that the spotter finds.",
)
@click.option("--validation", type=_CORPUS, help="Like CORPUS. [default: 10% of its sentences, held out]")
@click.option("--pretrain", type=_CORPUS, help="A loosely aligned corpus to learn from first.")
@click.option(
    "--start-from",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A model to fine-tune.",
)
@click.option(
    "--offset",
    type=click.FloatRange(-3600, 3600),
    default=0,
    help="Seconds by which the signing follows the subtitles: those of --pretrain if given, else of CORPUS.",
)
@click.option(
    "--padding",
    type=click.FloatRange(0, 30),
    default=1,
    show_default=True,
    help="Seconds added to each end of a --pretrain sentence.",
)
@click.option(
    "--feature-rate", type=click.FloatRange(0.01, 1000), help="Frames per second of the .npy arrays."
)
@training_options(_DEFAULTS)
def train_sign2text(
    corpus: Path,
    signed: str,
    spoken: str,
    kind: Any,
    validation: Path | None,
    pretrain: Path | None,
    start_from: Path | None,
    offset: float,
    padding: float,
    feature_rate: float | None,
    output: Path | None,
    replace: bool,
    restart: bool,
    device: str,
    **recipe_fields: Any,
) -> None:
    """Train a model that translates signing into sentences.

    CORPUS is a folder of videos, .pose or .npy files with subtitles of the same names, or a CSV file with
    the columns path and text (start and end optional) or path and subtitles. After an interruption, repeat
    the command to resume.
    """
    if isnan(offset + padding + (feature_rate or 0)):
        raise click.UsageError("--offset, --padding and --feature-rate must be numbers.")
    require_spoken(spoken)
    library().lexicon(signed)
    recipe = dataclasses.replace(_DEFAULTS, **recipe_fields)
    folder = output or model_folder(kind, signed, spoken)
    require_trainable(folder, replace=replace)
    start = StoredModel.read(start_from) if start_from else None
    lag = 0 if pretrain else offset
    lines = read_corpus(corpus, kind, spoken, lag)
    loose_lines = read_corpus(pretrain, kind, spoken, offset) if pretrain else []
    validation_lines = read_corpus(validation, kind, spoken, lag) if validation else []

    # These need the extra.
    from signloom.sign2text.training.preparing import Preparation
    from signloom.sign2text.training.translator import fit_translator, hold_out, pretrained

    prepare = Preparation(kind, signed, feature_rate, click.echo).examples
    training, held_out = (
        (prepare(lines), prepare(validation_lines)) if validation else hold_out(prepare(lines))
    )
    options: dict[str, Any] = {"device": device, "restart": restart, "say": click.echo}
    if pretrain:
        # With the corrected sentences too, so that the word pieces can write them.
        held = {example.target for example in held_out}
        loose = [
            example for example in prepare(loose_lines, padding) if example.target not in held
        ] + training
        start = pretrained(folder / "pretrained", kind, recipe, loose, held_out, start=start, **options)
        recipe = dataclasses.replace(recipe, learning_rate=recipe.learning_rate * _TUNING_RATE)
    click.echo(f"{len(training):,} sentences for training, {len(held_out):,} for validation.")
    fit_translator(folder, kind, recipe, training, held_out, start=start, **options)
    click.echo(f"Saved the model in {folder}.")
