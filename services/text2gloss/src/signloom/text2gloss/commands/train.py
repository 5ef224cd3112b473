"""`signloom train gloss`"""

from pathlib import Path
from typing import Any

import click

from signloom.shared.transformer.gloss_model.installed import model_folder
from signloom.shared.transformer.options import require_trainable, training_options
from signloom.shared.transformer.recipe import Recipe
from signloom.text2gloss.commands.corpus_options import (
    FILE,
    gloss_column_option,
    read_pairs,
    text_column_option,
)
from signloom.text2gloss.nmt.corpus import hold_out


@click.command()
@click.argument("corpus", type=FILE)
@click.option("--spoken", required=True, help="The language of the sentences, such as de.")
@click.option("--signed", required=True, help="The sign language of the glosses, such as gsg.")
@click.option("--validation", type=FILE, help="A table like CORPUS. [default: 5% of CORPUS, held out]")
@text_column_option
@gloss_column_option
@training_options(Recipe())
def train_gloss(
    corpus: Path,
    spoken: str,
    signed: str,
    validation: Path | None,
    text_column: str,
    gloss_column: str,
    output: Path | None,
    replace: bool,
    restart: bool,
    device: str,
    **recipe_fields: Any,
) -> None:
    """Train the nmt glosser on CORPUS, a CSV file of sentences and their glosses.

    One model learns text to gloss and gloss to text. After an interruption, repeat the command to resume.
    """
    recipe = Recipe(**recipe_fields)
    installed = model_folder(spoken, signed)
    folder = output or installed
    require_trainable(folder, replace=replace)
    pairs = read_pairs(corpus, text_column, gloss_column, spoken)
    training, held_out = (
        (pairs, read_pairs(validation, text_column, gloss_column, spoken)) if validation else hold_out(pairs)
    )
    click.echo(f"{len(training):,} pairs for training, {len(held_out):,} for validation.")

    from signloom.shared.transformer.runs import train_model
    from signloom.text2gloss.nmt.training import examples, is_punctuated, measure

    train_model(
        folder,
        recipe,
        examples(training, punctuated=is_punctuated(training)),
        examples(held_out),
        device=device,
        restart=restart,
        annotate=lambda model: measure(model, training, held_out, click.echo),
        say=click.echo,
    )
    click.echo(f"Saved the model in {folder}.")
