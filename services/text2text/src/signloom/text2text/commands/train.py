"""`signloom train text2text` and `signloom train fudge`."""

import json
import shlex
from pathlib import Path
from typing import Any

import click

from signloom.shared.core.errors import InvalidInputError
from signloom.shared.core.extras import require_extra
from signloom.shared.languages import language_data, require_spoken
from signloom.shared.languages.schemas import GenderForms
from signloom.shared.spoken.text_files import read_text
from signloom.text2text.corpora import read_labelled, read_pairs
from signloom.text2text.gender.classifier import own_classifier_path
from signloom.text2text.gender.grammar import Grammar
from signloom.text2text.gender.training import train_classifier
from signloom.text2text.models.store import CONVERSION_MODULES, RUNTIME_MODULES
from signloom.text2text.models.table import SETTING, model_table

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_POSITIVE = click.IntRange(1)


@click.command()
@click.argument("tables", nargs=-1, required=True, type=_FILE)
@click.option("--base", help="A Marian, T5 or mT5 model: a hub name or a folder. Default: the pair's model.")
@click.option("--source", help="The source language, for rows that name none.")
@click.option("--target", help="The target language, for rows that name none.")
@click.option("-o", "--output", required=True, type=click.Path(file_okay=False, path_type=Path))
@click.option("--vocabulary-size", type=_POSITIVE, help="Keep only this many of the most frequent pieces.")
@click.option("--vocabulary-text", multiple=True, type=_FILE, help="More text to count those pieces in.")
@click.option("--epochs", default=3, show_default=True, type=_POSITIVE)
@click.option("--batch-size", default=32, show_default=True, type=_POSITIVE)
@click.option(
    "--learning-rate", type=click.FloatRange(0, 1, min_open=True), help="Default: 5e-5 for Marian, else 5e-4."
)
@click.option("--seed", default=0, show_default=True, type=click.IntRange(0, 2**32))
@click.option("--device", default="auto", show_default=True, type=click.Choice(["auto", "cpu", "cuda"]))
def train_text2text(
    tables: tuple[Path, ...],
    base: str | None,
    source: str | None,
    target: str | None,
    output: Path,
    vocabulary_text: tuple[Path, ...],
    device: str,
    **recipe: Any,
) -> None:
    """Fine-tune a translation model with gender tags.

    TABLES are CSV or TSV files with the columns source, target and gender (feminine, masculine or empty).
    Run the same command again to resume.
    """
    require_extra("text2text", *RUNTIME_MODULES, *CONVERSION_MODULES)
    pairs = read_pairs(tables, source, target)
    names = sorted({"-".join(pair.languages) for pair in pairs})
    if not (base := base or (model_table().get(names[0]) if len(names) == 1 else None)):
        raise InvalidInputError("invalid-request", f"Give --base: no one model serves {', '.join(names)}.")
    more_text = [line for path in vocabulary_text for line in read_text(path).splitlines()]
    # These need the extra.
    from transformers.utils import logging

    from signloom.text2text.tuning.fine_tuning import Recipe, fine_tune

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]

    fine_tune(pairs, output.resolve(), Recipe(base, **recipe), device, more_text, click.echo)
    table = json.dumps(dict.fromkeys(names, str(output.resolve())))
    click.echo(f"Saved. To use it: export {SETTING}={shlex.quote(table)}")


@click.command()
@click.argument("tables", nargs=-1, required=True, type=_FILE)
@click.option("--spoken", required=True, help="The language of the sentences.")
@click.option("--credit", default="", help="Where the sentences come from; stored with the classifier.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Default: models/fudge/SPOKEN.json in SIGNLOOM_HOME, where it is used instead of a shipped one.",
)
def train_fudge(tables: tuple[Path, ...], spoken: str, credit: str, output: Path | None) -> None:
    """Train the classifier that steers translations to the speaker's gender.

    TABLES are CSV or TSV files with the columns text and gender: feminine, masculine, or empty for a
    sentence in which no word agrees with the speaker.
    """
    require_spoken(spoken)
    if "classes" not in (grammar := language_data(spoken, GenderForms).model_dump(exclude_unset=True)):
        message = f"No words are known to agree with the speaker in '{spoken}': its gender.toml lists none."
        raise InvalidInputError("unknown-language", message)
    sentences = read_labelled(tables)
    classifier = train_classifier(Grammar(spoken, grammar), sentences, credit)
    classifier.write(path := output or own_classifier_path(spoken))
    click.echo(f"Learnt {len(classifier.weights)} weights from {len(sentences)} sentences: {path}")
